from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Field, Router, Schema

from terrace.accounts.api_auth import api_auth
from terrace.accounts.rate import limit_searches
from terrace.library.queries import open_collections
from terrace.search.api import Item, Refusal
from terrace.search.parameters import fields_of, parse
from terrace.search.topics.parameters import TopicParams
from terrace.search.topics.queries import search_topic
from terrace.search.topics.three_levels import three_levels

router = Router()


class TopicItem(Item):
    snippet: str = Field(description="HTML: escaped text, with `<mark>` around the matches.")
    relevance: float = Field(description="BM25; 0 for a text that the index did not find.")
    cost: float | None = Field(description="In an SNCM order. Higher is harder.")


class TopicReply(Schema):
    collection: str = Field(description="The one that was searched.")
    language: str
    still_coming: str | None = Field(description="Set while older articles cannot be found yet.")
    results: list[TopicItem]
    passages: list[TopicItem] = Field(
        description="At the level, where articles are fewer than `top`."
    )
    related: list[TopicItem] = Field(
        description="Where articles are fewer than `top`: others of the topic's subject. "
        "Unless the topic is that subject's name, each mentions the topic."
    )
    subject: str = Field(description="The subject of `related`, if it has texts.")
    nearest: list[TopicItem] = Field(description="Not at the level, where no article is.")
    shelf: list[TopicItem] = Field(description="Her own texts on the topic, at any level.")
    emptied_by: list[str] = Field(description="The filters that emptied `results`.")
    uncosted: int = Field(
        description="Results with no SNCM cost yet. They come last, easiest first."
    )


# Described by hand so that `parse` reads them, and refuses a bad value as every other route does.
PARAMETERS = [
    {
        "in": "query",
        "name": name,
        "required": name == "q",
        "schema": schema,
        "description": schema.get("description", ""),
    }
    for name, schema in TopicParams.model_json_schema()["properties"].items()
]


@router.get(
    "/topics",
    auth=api_auth,
    response={200: TopicReply, 400: Refusal, 404: Refusal, 409: Refusal, 429: Refusal},
    openapi_extra={
        "parameters": sorted(PARAMETERS, key=lambda parameter: not parameter["required"])
    },
)
def topics(request: HttpRequest) -> HttpResponse:
    """Find texts that are about a topic, and order them by relevance or by readability."""
    limit_searches(request)
    params = parse(TopicParams, fields_of(request.GET))
    topic = params.topic(params.open(open_collections()), request.user.pk)
    found = three_levels(topic) if params.three else search_topic(topic, params.order, params.top)
    return JsonResponse(found.as_json(), json_dumps_params={"ensure_ascii": False})

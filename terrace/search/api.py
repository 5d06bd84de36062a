"""The JSON API. Its OpenAPI page is /api/docs."""

import datetime
import json
from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import Field, NinjaAPI, Schema, Swagger

from terrace.accounts.api_auth import api_auth
from terrace.accounts.rate import limit_searches
from terrace.errors import USER_ERRORS, InputError
from terrace.library.queries import open_collections
from terrace.middleware import error_page
from terrace.search.examples import example_text
from terrace.search.inputs import SampleParams, read_sample
from terrace.search.parameters import CountParams, fields_of, parse
from terrace.search.results import find_texts


class OwnFiles(Swagger):
    """ninja would load the page's script from a CDN, as it is not among the installed apps."""

    template_cdn = str(Path(Swagger.template_cdn).with_name("swagger.html"))


api = NinjaAPI(title="Terrace", description="Find texts at the level of a sample.", docs=OwnFiles())


class Item(Schema):
    id: int
    external_id: str = Field(description="The id that the text had in the imported file.")
    title: str
    url: str
    source: str
    date: datetime.date | None
    length: int
    excerpt: str
    rank: int
    level: str | None
    close: bool
    age: str | None = Field(description="The youngest that it suits; null without a model.")
    subjects: list[str]
    invented: bool = Field(description="A model-written starter text, not real news.")
    start: int | None = Field(description="For a passage, its first character in the article.")
    end: int | None
    link: str = Field(description="The path of the text's page in Terrace.")
    similar: list["Item"] = Field(description="Nearly the same story, folded into this item.")


class MarkerRank(Schema):
    label: str
    rank: int


class SearchReply(Schema):
    collection: str
    language: str
    rank: int = Field(description="From 1, the easiest, to `total`.")
    total: int
    still_coming: str | None = Field(description="Set while older articles cannot be found yet.")
    level: str | None
    level_range: str | None = Field(description="Two levels where the evidence is thin.")
    approximate: bool = Field(description="The markers were inherited from another comparator.")
    close_match: bool = Field(description="If false, `closest` is merely the nearest there is.")
    markers: list[MarkerRank]
    closest: list[Item]
    easier: list[Item]
    harder: list[Item]
    passages: list[Item]
    shelf: list[Item] = Field(description="Her own texts, which only the length filter hides.")
    more: list[str] = Field(description="The lists that a higher `top` would make longer.")
    emptied_by: dict[str, list[str]] = Field(description="The filters that emptied each list.")
    recognised: str | None = Field(description="The text, if it was read from a photo or a scan.")
    unread: list[str] = Field(description="Which of its pages or lines could not be read, and why.")
    warnings: list[str] = Field(description="Reasons to doubt the level.")


class Refusal(Schema):
    detail: str


for kind in USER_ERRORS:
    api.add_exception_handler(kind, error_page)  # type: ignore[arg-type]


def _request_body() -> dict[str, Any]:
    """One route takes JSON or a form, which ninja cannot describe from a signature."""
    fields = SampleParams.model_json_schema()["properties"]
    # The OpenAPI page would put a default of null into a form as the word "null".
    form = {"file": {"type": "string", "format": "binary"}} | {
        name: field | {"default": ""} if field["default"] is None else field
        for name, field in fields.items()
    }
    example = {"text": example_text("en:1")}
    return {
        "required": True,
        "content": {
            "application/json": {
                "schema": {"type": "object", "properties": fields},
                "example": example,
            },
            "multipart/form-data": {"schema": {"type": "object", "properties": form}},
        },
    }


@api.post(
    "/search",
    auth=api_auth,
    response={200: SearchReply, 400: Refusal, 404: Refusal, 409: Refusal, 429: Refusal},
    openapi_extra={"requestBody": _request_body()},
)
def search(request: HttpRequest) -> HttpResponse:
    """Place a text in a collection, and list the closest, the easier and the harder texts."""
    limit_searches(request)
    params = parse(SampleParams, fields_of(request.GET) | _body(request))
    sample = read_sample(params, next(iter(request.FILES.values()), None), open_collections())
    sample.place.require_scale()
    results = find_texts(
        sample.place, params.filters(), request.user.pk, CountParams.each(params.top)
    )
    reply = results.as_json() | sample.as_json()
    return JsonResponse(reply, json_dumps_params={"ensure_ascii": False})


def _body(request: HttpRequest) -> dict[str, Any]:
    # `curl -d` calls its data a form even when it is JSON.
    if request.content_type == "multipart/form-data" or (
        request.content_type == "application/x-www-form-urlencoded"
        and not request.body.lstrip().startswith(b"{")
    ):
        return fields_of(request.POST)
    try:
        body = json.loads(request.body)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError(_("Send a JSON object with “text”, or a form with “file”."))
    return body

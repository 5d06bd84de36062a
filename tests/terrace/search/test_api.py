import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from terrace.documents import MAX_CHARACTERS, clean_text
from terrace.library.analysis import Draft
from terrace.library.collections import ensure_collection
from terrace.library.filters import Filters
from terrace.library.markers import place_markers
from terrace.library.models import Marker
from terrace.library.queries import open_collection
from terrace.library.shelf import shelve
from terrace.search.api import SearchReply
from terrace.search.places import Place
from terrace.search.results import find_texts
from tests.support.texts import add, drafts, example, make_collection

pytestmark = pytest.mark.django_db
LISTS = ("closest", "easier", "harder", "passages")
GERMAN = (
    "Am Samstag fahren wir mit dem Zug in die Berge. Dort wandern wir zu einem kleinen See und "
    "essen in einer Hütte zu Mittag. Am Abend sind alle müde, aber niemand möchte nach Hause."
)
THAI = "วันนี้อากาศดีมาก เราไปเดินเล่นที่สวนสาธารณะและกินข้าวกับเพื่อน"
MURDER = "A man was murdered last night. Police say that the killer stabbed him to death.\n\n"


def search(client, **body):
    return client.post("/api/search", {"text": example(), **body}, content_type="application/json")


def items(reply):
    return [item for name in LISTS for item in reply.json()[name]]


def test_the_reply_is_as_documented(client, news):
    reply = search(client, collection="news").json()
    assert SearchReply(**reply).model_dump(mode="json") == reply
    assert [marker["label"] for marker in reply["markers"]] == ["A1", "A2", "B1", "B2", "C1", "C2"]
    assert max(i["rank"] for i in reply["easier"]) < min(i["rank"] for i in reply["closest"])
    assert min(i["rank"] for i in reply["harder"]) > max(i["rank"] for i in reply["closest"])
    assert "/api/search" in client.get("/api/openapi.json").json()["paths"]
    page = client.get("/api/docs").text
    assert 'src="/static/ninja/swagger-ui-bundle.js"' in page and "https://" not in page


def test_easier_and_harder_are_a_noticeable_step_away(client, news):
    collection = open_collection("news")
    scores = collection.articles.ladder
    reply = search(client, text=drafts()[20].text).json()
    at = scores[reply["closest"][0]["rank"] - 1]
    away = [abs(scores[item["rank"] - 1] - at) for item in reply["easier"] + reply["harder"]]
    assert min(away) >= collection.comparator.step


def test_a_file_gives_what_its_text_gives(client, news):
    file = SimpleUploadedFile("sample.txt", example().encode("utf-16"))
    assert (
        client.post("/api/search", {"collection": "news", "file": file}).json()
        == search(client).json()
    )


def test_the_collection_follows_the_language(client, news):
    make_collection("ニュース", drafts("ja"), "ja")
    assert search(client, text=example("ja")).json()["collection"] == "ニュース"


def test_with_no_close_match_the_nearest_are_marked_as_such(client):
    make_collection("hard", drafts()[-6:])
    reply = search(client, text=drafts()[0].text).json()
    assert (reply["rank"], reply["close_match"], reply["easier"]) == (1, False, [])
    assert [item["close"] for item in reply["closest"]] == [False] * 6


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"text": GERMAN}, 400, "German, and Terrace has no comparator"),
        (
            {"text": GERMAN, "collection": "news"},
            400,
            "German, but the collection “news” is in English",
        ),
        ({"text": example("ja")}, 400, "no collection in Japanese"),
        ({"text": "a " * MAX_CHARACTERS}, 400, "too long"),
        ({"text": THAI}, 400, "cannot measure (Thai)"),
        ({"text": example("ja"), "language": "en"}, 400, "Japanese, not in English"),
        ({"scale": "grades"}, 400, "no scale “grades”. Choose one of: CEFR, US grade."),
        ({"text": 5}, 400, "text: "),
        ({"days": "soon"}, 400, "days: "),
        ({"language": "xx"}, 400, "xx"),
        ({"collection": "new\0"}, 404, "Choose one of: empty, news"),
        ({"collection": "empty"}, 409, "is empty"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_refusal_names_its_cause(client, news, body, status, cause):
    ensure_collection("empty", "en")
    reply = search(client, **body)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("body", ["", "[1]", "{", "[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object_is_refused(client, body):
    assert client.post("/api/search", body, content_type="application/json").status_code == 400


def test_the_openapi_example_works_even_as_curl_sends_it(client, news):
    route = client.get("/api/openapi.json").json()["paths"]["/api/search"]["post"]
    body = json.dumps(route["requestBody"]["content"]["application/json"]["example"])
    for kind in ("application/json", "application/x-www-form-urlencoded"):
        assert client.post("/api/search", body, content_type=kind).json()["total"] == 40


def test_harder_texts_are_offered_when_the_nearest_took_the_whole_next_step(news):
    collection = open_collection("news")
    step, ladder = collection.comparator.step, collection.articles.ladder
    # Only the easiest text lies between one and two steps above this place.
    place = Place(collection, ladder[0] - 2 * step + (ladder[1] - ladder[0]) / 2)
    found = find_texts(place, Filters(age="adults"))
    assert [card.rank for card in found.closest.cards + found.harder.cards] == [*range(1, 13)]


def test_the_language_can_be_overridden_with_a_warning(client, news):
    reply = search(client, text=GERMAN, language="en").json()
    assert reply["collection"] == "news"
    assert "German, not in English" in reply["warnings"][0]
    assert reply["warnings"][0] in client.post("/", {"text": GERMAN, "language": "en"}).text
    assert search(client, language="en").json()["warnings"] == []


def test_filters_narrow_every_list(client, news):
    found = items(search(client, source="Daily", max_length=130, days=30))
    assert found
    assert all(item["source"] == "Daily" and item["length"] <= 130 for item in found)
    assert all(int(item["url"].rpartition("/")[2]) <= 30 for item in found)
    reply = search(client, min_length=5000).json()
    assert (reply["closest"], reply["emptied_by"]["closest"]) == ([], ["length"])


def test_sensitive_subjects_stay_out_unless_asked_for(client, news):
    (article,) = add(news, [Draft("Murder in town", MURDER + example())])
    for value, shown in [("", False), ("0", False), (False, False), ("true", True)]:
        reply = search(client, text=article.text, sensitive=value)
        assert (article.id in [item["id"] for item in items(reply)]) == shown


def test_an_admins_marker_shows_and_can_be_the_scale(client, news):
    Marker.objects.create(collection=news, label="Unit 3", text=example())
    place_markers(news)
    reply = search(client, scale="own").json()
    assert (reply["level"], reply["markers"]) == (
        "Unit 3",
        [{"label": "Unit 3", "rank": reply["rank"]}],
    )
    assert len(search(client).json()["markers"]) == 7


def test_a_shelf_is_searched_for_its_owner_alone(client, news, django_user_model):
    owner, other = (django_user_model.objects.create_user(name) for name in ("owner", "other"))
    shelve(owner, clean_text(example()), "Mine")
    assert search(client).json()["shelf"] == []
    for user, titles in [(owner, ["Mine"]), (other, [])]:
        client.force_login(user)
        assert [item["title"] for item in search(client).json()["shelf"]] == titles


def test_of_a_text_and_its_translation_the_chosen_language_is_measured(client, news):
    english = "The boats came home early, and the children ran down to the harbour to meet them."
    french = "Les bateaux sont rentrés tôt, et les enfants ont couru au port pour les accueillir."
    alone = search(client, text=english).json()
    for choice in {"language": "en"}, {"collection": "news"}:
        assert search(client, text=f"{french}\n\n{english}", **choice).json() == alone

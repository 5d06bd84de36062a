import re
from dataclasses import replace
from html import unescape

import lxml.html
import pytest
from django.apps import apps
from django.core import serializers

from ranking.training import LabelledText
from terrace.documents import clean_text
from terrace.library.analysis import Draft
from terrace.library.installation import load_starter
from terrace.library.markers import place_markers
from terrace.library.models import Marker
from terrace.library.queries import open_collection
from terrace.library.shelf import shelve
from terrace.library.training import train_comparator
from terrace.search.places import Place
from tests.support.databases import on_both, on_sqlite
from tests.support.handouts import html, one
from tests.support.texts import add, drafts, example, make_collection

pytestmark = [pytest.mark.django_db, on_sqlite]


def text_of(response):
    return unescape(response.content.decode())


def titles(response):
    return [link.text_content().strip() for link in html(response).xpath("//li/h3/a")]


def test_a_results_address_gives_the_same_texts_and_holds_none_of_the_sample(client, news):
    posted = client.post("/", {"text": example()})
    assert re.search(r"\d+(st|nd|rd|th) easiest of 40", text_of(posted))
    address = posted.context["address"]
    assert len(address) < 100
    assert titles(client.get(address)) == titles(posted) != []


@on_both
def test_a_sample_is_stored_nowhere(client, news, admin_user):
    client.force_login(admin_user)
    client.post("/", {"text": example() + " Zanzibarish things happen."})
    rows = [row for model in apps.get_models() for row in model.objects.all()]
    assert "Zanzibarish" not in serializers.serialize("json", rows) + str(dict(client.session))


@on_both
def test_a_stale_address_asks_for_the_text_again(client, news):
    response = client.get("/results/?collection=news&f=older&at=0.5")
    assert response.status_code == 409
    assert "give it again" in text_of(response)
    assert "<textarea" in text_of(response)


def test_a_chosen_level_carries_over_to_another_comparator(client, news):
    assert "f=" not in client.get("/results/?collection=news&level=B2").context["address"]
    for level in ("level=B2", "near=B2"):
        response = client.get(f"/results/?collection=news&f=another&at=-99&{level}")
        assert response.context["place"].level == "B2"


def test_a_language_without_levels_or_examples_is_not_offered_as_a_start(client):
    texts = [
        "Das ist mein Haus.",
        "Ich habe einen Hund.",
        "Die Reform bleibt umstritten.",
        "Das Urteil wurde aufgehoben.",
    ]
    train_comparator("de", "de", [[LabelledText(text, i // 2) for i, text in enumerate(texts)]])
    make_collection("Nachrichten", [Draft("Haus", texts[0])], "de")
    page = lxml.html.fromstring(text_of(client.get("/")))
    assert page.xpath("//option[normalize-space()='German']")
    assert not page.xpath("//summary[contains(., 'German')]")


@on_both
@pytest.mark.parametrize(
    "query",
    ["", "collection=news", "collection=news&at=nan", "collection=news&level=B1&nudges=1e9"],
)
def test_a_damaged_address_gets_a_message(client, news, query):
    response = client.get(f"/results/?{query}")
    assert response.status_code == 400
    assert 'role="alert"' in text_of(response)


@pytest.mark.parametrize("text", ["", "Hello there.", "12 34 56 78 " * 50, example("ja")], ids=len)
def test_a_refused_text_stays_in_the_box(client, news, text):
    response = client.post("/", {"text": text, "collection": "news"})
    assert response.status_code == 400
    assert f"\n{text}</textarea>" in text_of(response)
    assert 'role="alert"' in text_of(response)


def test_a_level_can_be_chosen_and_nudged(client, news):
    start = client.get("/results/?collection=news&level=B1")
    assert start.context["place"].level == "B1"
    targets = [
        client.get(start.context[name]).context["place"].target
        for name in ("easier_address", "address", "harder_address")
    ]
    assert targets[0] < targets[1] < targets[2]


@on_both
def test_an_emptied_list_names_its_filter(client, news):
    page = text_of(client.get("/results/?collection=news&level=B1&source=Nobody&days=365"))
    assert "these filters hide them all: source." in page
    assert "No close match" not in page


def test_no_close_match_is_said(client):
    make_collection("hard", drafts()[-6:])
    assert "No close match" in text_of(client.post("/", {"text": drafts()[0].text}))


@pytest.mark.parametrize(("side", "sign"), [("hard", -1), ("easy", 1)])
def test_texts_of_her_level_that_are_not_close_are_not_denied(client, side, sign):
    """Beyond a scale's ends every score has the last marker's label."""
    make_collection("one", [drafts()[0 if sign < 0 else -1]])
    collection = open_collection("one")
    far = Place(collection, float(collection.articles.ladder[0]) + 2 * sign)
    notice = one(client.get("/results/", far.params()), "//*[@id='no-match']")
    assert f"are {far.level}, but on the {side} side" in notice


def test_the_reasons_follow_the_text(client, news):
    easy, hard = (client.post("/", {"text": drafts()[i].text}).context["reasons"] for i in (0, -1))
    assert (easy[0].harder, hard[0].harder) == (False, True)


def test_starter_texts_are_marked_on_every_card(client):
    load_starter("en")
    response = client.post("/", {"example": "en:1"})
    assert text_of(response).count(">Invented<") == len(titles(response)) > 0


def test_markup_in_texts_and_labels_stays_text(client, news):
    tag = "<img src=x>"
    add(news, [Draft(tag, example(), source=tag)])
    Marker.objects.create(collection=news, label=tag, text=example())
    place_markers(news)
    page = client.post(
        "/", {"text": f"{example()} </textarea>{tag}", "scale": "own"}
    ).content.decode()
    assert tag not in page
    assert "&lt;img src=x&gt;" in page


@pytest.mark.parametrize("language", ["en", "fr", "ja", "zh"])
def test_each_reason_quotes_the_sample_and_no_jargon_is_on_the_page(client, language):
    texts = drafts(language)
    make_collection("news", texts[::4], language)
    for sample in (texts[1].text, texts[-1].text):
        page = client.post("/", {"text": sample})
        reasons = page.context["reasons"]
        assert reasons
        read = page.context["sample_text"]
        assert all(r.examples and all(e in read for e in r.examples) for r in reasons)
        assert not re.search("comparator|lighter|heavier", page.text)
        assert not html(page).xpath("//details[@open]")


def test_she_can_state_the_level_and_the_scale_of_her_class(client, news):
    estimated = client.post("/", {"text": example(number=0)})
    page = client.get(estimated.context["address"] + "&level=Grade+8")
    assert one(page, "//h1") == "Texts at Grade 8"
    assert page.context["rank"] == estimated.context["rank"]
    assert not {*titles(page)[:3]} & {*titles(estimated)[:3]}
    assert all(card.level.startswith("Grade") for card in page.context["results"].closest.cards)
    reply = client.post("/api/search", {"text": example(number=0), "level": "Grade 8"}).json()
    assert [item["title"] for item in reply["closest"]] == titles(page)[: len(reply["closest"])]


@on_both
def test_near_identical_stories_fold_into_one(client, news):
    told = [Draft(f"The fair, day {day}", f"{example()} It is day {day}.") for day in range(5)]
    add(news, told)
    page = client.post("/", {"text": example()})
    cards = page.context["results"].closest.cards
    [card] = [card for card in cards if card.title.startswith("The fair")]
    assert len(card.similar) == 4 and len(cards) > 3
    assert sum(title.startswith("The fair") for title in titles(page)) == 1
    assert one(page, "//details[@class='similar']/summary") == "4 more like it"


def test_more_lengthens_one_list_until_there_is_no_more(client, news):
    short = client.get("/results/?collection=news&level=B1&closest=2&easier=1")
    [link] = html(short).xpath("//a[@id='more-closest']/@href")
    longer = client.get(link)
    assert titles(longer)[:2] == titles(short)[:2]
    assert len(longer.context["results"].closest.cards) > 2
    assert len(longer.context["results"].easier.cards) == 1
    assert not html(longer).xpath("//a[@id='more-closest']")
    reply = client.post("/api/search", {"text": example(), "top": 1}).json()
    assert (len(reply["closest"]), "closest" in reply["more"]) == (1, True)


def test_no_filter_is_blamed_for_texts_that_an_earlier_list_has(client):
    hard = drafts()[-4:]
    make_collection("hard", [replace(one, source="AB"[i % 2]) for i, one in enumerate(hard)])
    page = client.get("/results/?collection=hard&level=A1&source=A")
    assert len(titles(page)) == 2
    assert "filters hide" not in page.text


@on_both
def test_her_own_texts_are_not_hidden_as_sensitive_or_old(client, news, admin_user):
    text = f"{example()} A gunman murdered two people. He stabbed a man to death."
    shelve(admin_user, clean_text(text), "Murder")
    client.force_login(admin_user)
    page = client.post("/", {"text": text, "source": "Daily"})
    assert [card.title for card in page.context["results"].shelf.cards] == ["Murder"]
    assert not client.post("/", {"text": text, "max_length": 20}).context["results"].shelf.cards

import datetime
import json
import uuid
from dataclasses import replace

import pytest
from django.core.management import call_command

from terrace.classroom.classes.forms import create_class
from terrace.documents import clean_text
from terrace.library.analysis import Draft
from terrace.library.articles import hide_articles
from terrace.library.filters import Filters
from terrace.library.models import Entry
from terrace.library.queries import open_collection
from terrace.library.shelf import shelve
from terrace.search.places import Place, place_of_level
from terrace.search.topics.api import TopicReply
from terrace.search.topics.matching import Topic
from terrace.search.topics.queries import search_topic
from terrace.search.topics.three_levels import three_levels
from tests.support.axe import serious_findings
from tests.support.handouts import html
from tests.support.texts import add, drafts, example, make_collection
from tests.support.topics import subject_drafts

ASIDE = "I am Tom. I have a dog. It is big. " * 9 + "It is no zebra."


@pytest.fixture
def zebras(db):
    """Forty texts from easy to hard. The harder a text is, the more it says of zebras."""
    texts = [
        replace(
            draft,
            title=f"Zebra {i}",
            text=f"See the zebra. {draft.text} See the {'zebra, ' * (i // 4)}zebra.",
            source="A",
        )
        for i, draft in enumerate(drafts())
    ]
    return make_collection("zoo", texts)


def at(number):
    score = Entry.objects.get(order__kind="articles", article__title=f"Zebra {number}").score
    return Place(open_collection("zoo"), score)


def titles(cards):
    return [card.title for card in cards]


def api(client, **query):
    return client.get("/api/topics", {"q": "zebra", "collection": "zoo", **query})


def test_a_text_at_the_level_is_found_however_far_down_the_plain_list(zebras):
    topic = Topic(open_collection("zoo"), "zebras")
    assert titles(search_topic(topic, top=40).results).index("Zebra 0") > 20
    found = search_topic(replace(topic, place=at(0)), top=20)
    assert "Zebra 0" in titles(found.results)
    assert all(card.close for card in found.results + found.passages)


def test_of_too_many_texts_the_freshest_that_pass_the_filters_are_scored(zebras, monkeypatch):
    monkeypatch.setattr("terrace.search.topics.proposals.MOST_SCORED", 3)
    text = f"See the zebra. {example()}"
    add(zebras, [Draft("Zebra today", text, source="B", date=datetime.date.today())])
    topic = Topic(open_collection("zoo"), "zebras", Filters(age="adults"))
    assert set(titles(search_topic(topic).results)) == {"Zebra today", "Zebra 39", "Zebra 38"}
    older = replace(topic, filters=Filters(age="adults", source="A"), place=at(0))
    assert len(search_topic(older).results) == 3


@pytest.mark.parametrize("topic", ["see the zebra yawn", "zebra, yawn"])
def test_an_old_text_with_more_or_rarer_words_is_scored_before_fresh_ones(
    zebras, monkeypatch, topic
):
    monkeypatch.setattr("terrace.search.topics.proposals.MOST_SCORED", 3)
    add(zebras, [Draft("See a zebra yawn", f"See the zebra yawn. {example()}", source="A")])
    Entry.objects.exclude(article__title__endswith="yawn").update(day=700_000)
    zebras.orders.update(epoch=uuid.uuid4())
    found = search_topic(Topic(open_collection("zoo"), topic, Filters(age="adults")))
    assert titles(found.results)[0] == "See a zebra yawn"


def test_a_stray_word_at_the_level_does_not_hide_the_nearest_texts(db):
    make_collection("zoo", [Draft("Tom", ASIDE), replace(drafts()[-1], title="Zebras")])
    collection = open_collection("zoo")
    place = Place(collection, collection.articles.ladder[0])
    found = search_topic(Topic(collection, "zebra", place=place))
    assert (found.results, titles(found.nearest), found.emptied_by) == ([], ["Zebras"], [])
    assert not found.nearest[0].close


def test_the_page_says_so_when_texts_only_mention_the_topic(db, client):
    make_collection("zoo", [Draft("Tom", ASIDE)])
    assert "No text here is about this topic" in client.get("/topics/", {"q": "zebra"}).text


def test_two_words_are_both_needed_and_initials_match_with_or_without_dots(db, client):
    text = "The town will meet again on Monday to talk about it."
    names = ["US election nears", "U.S. election over", "US trade grows", "Election for us"]
    make_collection("zoo", [Draft(name, f"{name}. {text}") for name in names])
    for topic in ("U.S. election", "US elections"):
        assert {item["title"] for item in api(client, q=topic).json()["results"]} == {*names[:2]}


def test_the_command_lists_the_nearest_where_no_text_is_at_the_level(db, capsys):
    make_collection("zoo", [Draft("Zebra", "I am Tom. I have a zebra. It is big.")])
    call_command("topics", "zebra", "--level=C2")
    out, err = capsys.readouterr()
    assert "The nearest" in out and "[zebra]" in out
    assert "No text is about" not in err


def test_a_passage_is_offered_only_if_it_is_on_the_topic_itself(zebras):
    offered = []
    for entry in Entry.objects.filter(order__kind="passages")[:8]:
        place = Place(open_collection("zoo"), entry.score)
        offered += Topic(place.collection, "zebra", place=place).matches(40, passages=True)
    assert offered
    assert all("zebra" in found.text[:100] or found.text.count("zebra") > 1 for found in offered)


@pytest.mark.parametrize(
    ("level", "levels", "steps"),
    [
        ("B1", ["A2", "B1", "B2"], ["easier", "own", "harder"]),
        ("B2", ["B1", "B2", "C1"], ["easier", "own", "harder"]),
        ("A1", ["A1", "A2", "B1"], ["own", "harder", "harder"]),
    ],
)
def test_three_levels_centre_on_the_class(zebras, level, levels, steps):
    zoo = open_collection("zoo")
    cards = three_levels(Topic(zoo, "zebra", place=place_of_level(zoo, level))).results
    assert ([card.level for card in cards], [card.hit.step for card in cards]) == (levels, steps)


def test_three_levels_differ_without_a_class_and_pass_over_a_mere_mention(zebras, client, capsys):
    add(zebras, [Draft("aside", ASIDE)])
    reply = api(client, three="true").json()
    assert len({item["level"] for item in reply["results"]}) == 3
    assert "aside" not in [item["title"] for item in reply["results"]]
    call_command("topics", "zebra", "--three", "--json")
    assert json.loads(capsys.readouterr().out) == reply
    assert set(TopicReply(**reply).model_dump()) == set(reply)


def test_texts_of_one_level_are_not_passed_off_as_three(db, client):
    easy = "I am Tom. I have a zebra. It is big. I like my zebra. "
    make_collection("zoo", [Draft("Zebra", f"{easy}It is {n}.") for n in ("two", "six", "ten")])
    page = client.get("/topics/", {"q": "zebra", "three": "true"})
    assert len(page.context["found"].results) == 1
    assert "fewer than three levels" in page.text


def test_hidden_used_and_foreign_texts_are_left_out(zebras):
    make_collection("other", [Draft("foreign", "A zebra is a zebra.")])
    hide_articles(zebras.articles.filter(title="Zebra 39"))
    filters = Filters(age="adults", leave_out=(zebras.articles.get(title="Zebra 38").id,))
    found = search_topic(Topic(open_collection("zoo"), "zebra", filters), top=100)
    assert set(titles(found.results)) == {f"Zebra {i}" for i in range(38)}


def test_her_shelf_is_searched_whatever_its_subject_and_for_her_alone(zebras, client, admin_user):
    text = "A gunman murdered two people near the zebra. He stabbed a man to death, police said."
    shelve(admin_user, clean_text(text), "Murder of a zebra")
    shelve(admin_user, clean_text(ASIDE), "Tom")
    assert api(client).json()["shelf"] == []
    client.force_login(admin_user)
    for query in ({}, {"level": "A1"}, {"three": "true"}):
        assert [one["title"] for one in api(client, **query).json()["shelf"]] == [
            "Murder of a zebra"
        ]
    assert "From your shelf" in client.get("/topics/", {"q": "zebras"}).text


def test_a_class_keeps_its_buttons_and_comes_back_to_the_topic(zebras, client, admin_user):
    client.force_login(admin_user)
    place = place_of_level(open_collection("zoo"), "B1")
    path = create_class(admin_user, "3B", place, Filters()).get_absolute_url() + "topics/"
    page = client.get(path, {"q": "zebra", "level": "B1"})
    first = page.context["found"].results[0]
    assert "class=" in first.link
    form = html(page).xpath("//li[@class='card']/form")[0]
    after = client.post(form.action, {"text": form.fields["text"], "kind": "used"}, follow=True)
    assert after.redirect_chain[0][0].startswith(f"{path}?q=zebra&level=B1")
    assert first.title not in titles(after.context["found"].results)
    assert "Marked as used" in after.text


def test_the_api_reorders_the_same_top_and_applies_filters(zebras, client):
    relevant, easiest = (api(client, order=o).json()["results"] for o in ("relevance", "easiest"))
    assert len(relevant) == 10
    assert easiest == sorted(relevant, key=lambda item: item["rank"])
    for three in ("false", "true"):
        reply = api(client, source="B", min_length=1, three=three).json()
        assert (reply["results"], reply["emptied_by"]) == ([], ["source"])


def test_sensitive_subjects_need_asking_for(db, client):
    text = "A gunman murdered two people near the zebra. He stabbed a man to death, police said."
    make_collection("zoo", [Draft("Murder of a zebra", text)])
    assert api(client).json()["emptied_by"] == ["sensitive"]
    assert len(api(client, sensitive="true").json()["results"]) == 1


def test_markup_in_texts_and_queries_stays_text(db, client):
    make_collection("zoo", [Draft("<i>zebra</i>", "The zebra knows 1 < 2 & more.")])
    assert "<mark>zebra</mark> knows 1 &lt; 2 &amp;" in api(client).json()["results"][0]["snippet"]
    page = client.get("/topics/", {"q": '"><i>zebra'}).text
    assert "<i>" not in page
    assert "<mark>zebra</mark>" in page


def test_bad_requests_are_refused_with_their_cause(db, client):
    assert "no collections yet" in client.get("/topics/").text
    make_collection("zoo", subject_drafts(1))
    for query, status, cause in [
        ({"q": " "}, 400, "Type a topic"),
        ({"q": "a" * 501}, 400, "too long"),
        ({"q": " ".join(f"w{i}" for i in range(41))}, 400, "40 words"),
        ({"order": "best"}, 400, "order"),
        ({"top": 0}, 400, "top"),
        ({"at": "nan"}, 400, "at"),
        ({"level": "Z9"}, 400, "no level"),
        ({"collection": "none"}, 404, "no collection"),
        ({"at": 1, "f": "old"}, 409, "in another way"),
    ]:
        reply = api(client, **query)
        assert (reply.status_code, cause in reply.json()["detail"]) == (status, True)
        if query != {"q": " "}:
            assert client.get("/topics/", {"q": "zebra", **query}).status_code == status
    for query in [{"q": "?!"}, {"q": "\0"}, {"q": "火山"}, {"q": ",,"}, {"source": "\0"}]:
        assert api(client, **query).json()["results"] == []


def test_a_teacher_goes_from_her_sample_to_a_topic_and_to_three_levels(page, zebras):
    page.goto("/")
    page.locator("textarea[name=text]").first.fill(example())
    page.locator("button.primary").first.click()
    page.get_by_label("A topic at this level").fill("zebras")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Easiest first").click()
    page.wait_for_url("**order=easiest**")
    assert page.locator("#found .card", has_text="Close match").count() > 1
    assert page.locator("#found mark").first.inner_text() == "Zebra"
    assert serious_findings(page) == []
    page.get_by_role("button", name="One topic, three levels").click()
    page.wait_for_url("**three=true**")
    steps = page.locator(".step").all_text_contents()
    assert [step.strip() for step in steps] == ["Easier", "Your class’s level", "Harder"]


def test_a_scarce_topic_takes_texts_that_are_near_it_in_meaning(db, client):
    climate = (
        "Scientists say that the climate is heating up, as carbon emissions raise temperatures in "
        "the atmosphere and the oceans. Glaciers are melting, and greenhouse gases keep rising. "
    )
    tennis = "The champion won the final set of the match, and the crowd cheered her serve. " * 2
    late = "They blame global warming. Global warming is a worry."
    make_collection("zoo", [Draft("Hot", climate * 2 + late), Draft("Final", tennis * 2 + late)])
    assert [item["title"] for item in api(client, q="global warming").json()["results"]] == ["Hot"]


ZOO = "The zoo's baby elephant played with its mother, two zebras and a monkey."
MATCH = "The champion won the final in three sets. It was the best tennis match of the tournament."
TAXES = "The bank's profits rose, as sales grew in every market. Its boss also plays tennis."


@pytest.fixture
def mixed(db):
    long_match = f"{MATCH} {'She served well, and beat the top seed to win the title. ' * 3}"
    texts = {"Jumbo": ZOO, "Champion": long_match, "Profits": TAXES * 2 + " Shares rose." * 30}
    make_collection("zoo", [Draft(title, text) for title, text in texts.items()])
    return open_collection("zoo")


@pytest.mark.parametrize("name", ["animals", "Animals", "the animals", "wildlife"])
def test_a_subjects_name_brings_its_texts_though_none_has_the_word(client, mixed, name):
    reply = api(client, q=name).json()
    assert ([item["title"] for item in reply["related"]], reply["subject"]) == (
        ["Jumbo"],
        "animals",
    )
    page = client.get("/topics/", {"q": name, "collection": "zoo"}).text
    assert "From the subject “Animals”" in page and "No text" not in page


def test_a_subjects_texts_keep_to_the_level_and_the_filters(mixed):
    topic = Topic(mixed, "animals")
    far = Place(mixed, mixed.articles.ladder[-1] + 10 * mixed.comparator.step)
    assert search_topic(replace(topic, place=far)).related == []
    assert search_topic(replace(topic, filters=Filters(min_length=100))).related == []
    assert search_topic(Topic(mixed, "animation")).related == []


def test_one_mention_makes_a_text_related_only_within_the_topics_subject(mixed):
    found = search_topic(Topic(mixed, "tennis"))
    assert (found.results, titles(found.related), found.subject) == ([], ["Champion"], "sport")
    assert search_topic(Topic(mixed, "rugby")).related == []


def test_a_text_on_the_topic_is_not_offered_again_as_related(mixed):
    found = search_topic(Topic(mixed, "elephant"))
    assert (titles(found.results), found.related) == (["Jumbo"], [])


def test_three_levels_of_a_subjects_name_come_from_its_texts(mixed):
    assert titles(three_levels(Topic(mixed, "animals")).results) == ["Jumbo"]


def test_a_typed_topic_stands_in_for_the_interests_but_keeps_the_age(client, mixed):
    query = {"collection": "zoo", "level": "B1", "subject": "animals", "age": "children"}
    [box] = html(client.get("/results/", query)).xpath("//form[@class='topic-box']")
    assert box.fields["age"] == "children" and "subject" not in box.fields

"""One choice of age, and interests, on the pages, in classes, in the API and in the commands."""

import io
import json

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from ranking.subjects import Age, Subject, model
from terrace.classroom.classes.levels import place_of
from terrace.classroom.classes.offers import filters_of
from terrace.classroom.models import SchoolClass
from terrace.documents import clean_text
from terrace.library.analysis import Draft
from terrace.library.filters import passing
from terrace.library.models import Entry, ShelfText
from terrace.library.queries import open_collection
from terrace.library.shelf import shelve
from terrace.search.results import find_texts
from tests.support import released
from tests.support.handouts import html
from tests.support.texts import example, make_collection, write_rows

pytestmark = pytest.mark.django_db

TEXTS = {
    "Zoo": "The town zoo has a baby elephant. It plays with two monkeys. Animals like the town.",
    "Match": "The town football team won the match. The players and their coach love this town.",
    "Trial": "A town banker was drunk. He took money from the town. Now he must pay it all back.",
    "Murder": "A man was murdered in the town. The police of the town are looking for the killer.",
}


@pytest.fixture
def town():
    return make_collection("news", [Draft(title, text) for title, text in TEXTS.items()])


def titles(page):
    return {title.strip() for title in html(page).xpath("//li[@class='card']//h3/a/text()")}


def chosen_age(page):
    return html(page).xpath("normalize-space(//select[@name='age']/option[@selected])")


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def in_lists(reply):
    lists = ("closest", "easier", "harder", "results")
    return {item["title"] for name in lists for item in reply.get(name, [])}


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, "Zoo Match Trial"),
        ({"age": "children"}, "Zoo Match"),
        ({"age": "adults"}, "Zoo Match Trial Murder"),
        ({"sensitive": "true"}, "Zoo Match Trial Murder"),
        ({"sensitive": "true", "age": "children"}, "Zoo Match"),
        ({"subject": "animals"}, "Zoo"),
        ({"subject": "Sport, animals"}, "Zoo Match"),
        ({"subject": ["sport", "animals"]}, "Zoo Match"),
    ],
)
def test_the_pages_and_both_routes_filter_alike(client, town, filters, expected):
    expected = set(expected.split())
    sample = {"text": example(), **filters}
    assert in_lists(client.post("/api/search", sample).json()) == expected
    assert in_lists(client.post("/api/search", sample, "application/json").json()) == expected
    assert in_lists(client.get("/api/topics", {"q": "town", **filters}).json()) == expected
    assert titles(client.post("/", sample)) == expected


@pytest.mark.parametrize(("name", "choice"), [("age", "teens"), ("subject", "animals")])
def test_an_unknown_value_is_refused_with_the_choices(client, town, name, choice):
    reply = client.get("/api/topics", {"q": "town", name: "kittens"})
    assert reply.status_code == 400 and choice in reply.json()["detail"]


def test_an_item_says_its_age_and_subjects_and_an_empty_list_its_cause(client, town):
    [item] = client.get("/api/topics", {"q": "elephant"}).json()["results"]
    assert item["age"] == "children" and "animals" in item["subjects"]
    reply = client.get("/api/topics", {"q": "elephant", "subject": "sport"}).json()
    assert reply["emptied_by"] == ["subject"]
    assert client.get("/api/topics", {"q": "banker", "age": "children"}).json()["emptied_by"] == [
        "age"
    ]


def test_the_commands_take_an_age_and_subjects(town, tmp_path):
    (sample := tmp_path / "sample.txt").write_text(example())
    for command in (("search", sample), ("topics", "town")):
        assert in_lists(json.loads(run(*command, "--json", "--age=children"))) == {"Zoo", "Match"}
        both = ("--subject=animals", "--subject=violence", "--age=adults")
        assert in_lists(json.loads(run(*command, "--json", *both))) == {"Zoo", "Murder"}


@pytest.mark.parametrize(
    ("query", "age"),
    [
        ({"level": "Grade 6"}, "Children"),
        ({"level": "Grade 6", "nudges": 4}, "Children"),
        ({"level": "Grade 6", "age": "teens"}, "Teenagers"),
        ({"level": "Grade 7"}, "Teenagers"),
        ({"level": "A1"}, "Teenagers"),
    ],
)
def test_a_us_grade_of_six_or_below_starts_at_children(client, town, query, age):
    page = client.get("/results/", {"collection": "news", **query})
    assert chosen_age(page) == age and ("Trial" in titles(page)) == (age != "Children")
    links = html(page).xpath("//li[@class='card']//h3/a/@href")
    assert all(("age=children" in link) == (age == "Children") for link in links)
    topic = client.get("/api/topics", {"q": "banker", **query}).json()
    assert bool(topic["results"] + topic["nearest"]) == (age != "Children")


def test_an_age_that_she_did_not_state_follows_a_change_of_level(client, town):
    page = html(client.get("/results/", {"collection": "news", "level": "B1"}))
    assert page.xpath("//select[@name='age']/option[@selected]/@value") == [""]


def test_a_class_remembers_its_age_and_interests_and_keeps_its_other_filters(teacher, town):
    teacher.post("/classes/", {"name": "Year 5", "level": "en:US grade:Grade 5"})
    school_class = SchoolClass.objects.get()
    assert school_class.filters == {"age": "children"}
    address = school_class.get_absolute_url()
    teacher.post(f"{address}settings/", {"name": "Year 5", "age": "children", "max_length": 90})
    teacher.post(f"{address}interests/", {"age": "children", "subject": ["animals", "food"]})
    page = teacher.get(address)
    assert html(page).xpath("//input[@name='subject'][@checked]/@value") == ["animals", "food"]
    assert titles(page) == {"Zoo"} and chosen_age(page) == "Children"
    assert "Animals" in html(page).xpath("//li[@class='card']//*[@class='badge plain']/text()")
    assert SchoolClass.objects.get().filters["max_length"] == "90"


def test_another_teacher_cannot_change_a_classs_interests(teacher, colleague, town):
    teacher.post("/classes/from-results/?collection=news&level=B1&subject=food", {"name": "B"})
    address = SchoolClass.objects.get().get_absolute_url()
    assert colleague.post(f"{address}interests/", {"age": "adults"}).status_code == 404
    assert SchoolClass.objects.get().filters == {"subject": "food"}


def test_her_own_text_is_tagged_and_warns_a_class_that_is_too_young(teacher, town):
    shelve(teacher.user, clean_text(TEXTS["Murder"]), "Mine")
    assert ShelfText.objects.get().age == Age.ADULTS
    page = html(teacher.get("/topics/", {"q": "killer"}))
    assert page.xpath("//li[@class='card']//*[@class='badge warm']/text()") == ["For adults"]


def test_a_passage_has_its_articles_age_and_subjects():
    story = "\n\n".join(f"Bees visit {n} gardens. " + "They like flowers. " * 15 for n in range(9))
    make_collection("news", [Draft("Bees", f"{story}\n\n{TEXTS['Murder']}")])
    assert Entry.objects.filter(order__kind="passages").exists()
    [(age, subjects)] = set(Entry.objects.values_list("age", "subjects"))
    assert age == Age.ADULTS and Subject.VIOLENCE in Subject(subjects)


def test_a_text_that_is_not_yet_tagged_counts_as_adults():
    assert Entry().age == ShelfText().age == Age.ADULTS


@pytest.fixture
def no_model(town, monkeypatch, tmp_path):
    monkeypatch.setattr(model, "model_path", lambda language: tmp_path / "none")
    model.has_model.cache_clear()
    yield
    model.has_model.cache_clear()


def test_without_a_model_the_page_says_so_and_has_no_switch(client, no_model):
    page = client.post("/", {"text": example(), "age": "children", "subject": "food"})
    assert titles(page) == set(TEXTS) and "not filtered by age or subject" in page.text
    names = set(html(page).xpath("//input/@name | //select/@name"))
    assert not names & {"age", "subject", "no_war", "no_politics", "no_disasters"}


def test_released_classes_keep_their_meaning_before_texts_are_tagged_again(tmp_path):
    marks = (
        "UPDATE library_entry SET subjects = 0",
        f"UPDATE library_entry SET subjects = {Subject.DRUGS.value} WHERE article_id % 3 = 1",
        f"UPDATE library_entry SET subjects = {Subject.WAR.value} WHERE article_id % 3 = 2",
    )
    with released.upgraded_database(tmp_path, *marks):
        order = open_collection("news").articles
        offered = {}
        for one in User.objects.get().classes.all():
            place = place_of(one)
            conditions = filters_of(one, place).conditions(order.state.sources)
            shown = passing(conditions, order.columns, slice(None))
            offered[one.name] = set(order.columns["subjects"][shown].tolist())
            assert find_texts(place, filters_of(one, place)).closest.cards
    assert offered == {"Class A2": {0}, "Class B2": {0, Subject.DRUGS, Subject.WAR}}


def test_describe_gives_a_line_for_each_text_in_its_own_language(tmp_path):
    rows = [{"id": title, "text": text} for title, text in TEXTS.items()]
    rows.append(
        {"id": "ゾウ", "text": "動物園でゾウの赤ちゃんが生まれました。元気に遊んでいます。"}
    )
    path = write_rows(tmp_path / "texts.jsonl", rows)
    zoo, _, _, murder, japanese = map(json.loads, run("describe", path, "--json").splitlines())
    assert (zoo["id"], zoo["age"], murder["age"]) == ("Zoo", "children", "adults")
    assert "animals" in zoo["subjects"] and "animals" in japanese["subjects"]
    assert zoo["level"] in ("A1", "A2", "B1") and japanese["level"].startswith("N")
    assert "adults   Murder  violence" in run("describe", path)
    german = json.loads(run("describe", path, "--json", "--language=de").splitlines()[0])
    assert (german["level"], german["age"], german["subjects"]) == (None, None, [])
    assert not Entry.objects.exists()

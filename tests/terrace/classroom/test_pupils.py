"""What she says of her class follows her from a list to the reader and the handout."""

import pytest

from terrace.classroom.classes.forms import create_class
from terrace.library.filters import Filters
from terrace.library.queries import open_collection
from terrace.search.places import Place, place_of_level
from tests.support.databases import on_sqlite
from tests.support.handouts import Editor, html, one
from tests.support.texts import drafts, example, make_collection

pytestmark = [pytest.mark.django_db, on_sqlite]

CHOSEN = "//select[@id='level']/option[@selected]"


def first_link(page):
    return html(page).xpath("//li/h3/a/@href")[0]


def test_a_grade_stays_a_grade_in_the_reader_and_in_a_saved_handout(client, news):
    reader = client.get(first_link(client.get("/results/?collection=news&level=Grade+5")))
    assert one(reader, CHOSEN) == "Grade 5"
    assert "known at Grade 5" in one(reader, "//*[@id='coverage']")
    assert reader.context["level"].label.startswith("Grade")
    [link] = html(reader).xpath("//a[normalize-space()='Make a handout']/@href")
    saved = client.get(Editor(client, client.get(link)).press("save").url)
    assert one(saved, CHOSEN) == "Grade 5"
    assert saved.context["level"].label.startswith("Grade")


def test_a_class_brings_its_scale(teacher, news):
    place = place_of_level(open_collection("news"), "Grade 5")
    school_class = create_class(teacher.user, "5B", place, Filters())
    reader = teacher.get(f"/texts/{news.articles.first().id}/?class={school_class.pk}")
    assert one(reader, CHOSEN) == "Grade 5"


def test_a_sample_on_a_border_is_read_at_the_easier_level(client):
    make_collection("news", drafts("ja")[::3], "ja")
    collection = open_collection("news")
    border = sum(place_of_level(collection, label).score for label in ("N3", "N2")) / 2
    place = Place(collection, border + 1e-6, length=300)
    assert place.level_range == "N3-N2"
    assert one(client.get(first_link(client.get("/results/", place.params()))), CHOSEN) == "N3"


def test_a_handout_of_her_sample_is_for_the_level_that_she_stated(client, news):
    page = html(client.post("/", {"text": example(), "level": "Grade 2"}))
    fields = {field.name: field.value for field in page.xpath("//input[@form='sample-form']")}
    editor = client.post("/handouts/from-my-text/", fields | {"text": example()})
    assert one(editor, CHOSEN) == "Grade 2"

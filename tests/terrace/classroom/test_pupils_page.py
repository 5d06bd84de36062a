"""What is in the pupils' page, with each of its switches."""

import json
from itertools import permutations

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from terrace.classroom.models import PupilLink
from tests.support.databases import on_sqlite
from tests.support.handouts import HER_QUESTIONS, Editor, article, html, one, tasks

pytestmark = on_sqlite

PAIRS = {"barrier": "a wall against water", "crane": "a lifting machine", "fragile": "weak"}


@pytest.fixture
def editor(teacher):
    editor = Editor.of(teacher, article(), level="A2")
    words = PAIRS | {"flood": "to fill with water", "applaud": "to clap"}
    editor.press(**tasks(), word=[""])
    for word in words:
        editor.press("add", new_word=word)
    editor.press(meaning=list(words.values()))
    return editor


def shared(editor, **fields):
    assert editor.press("share", **fields).status_code == 302
    return Client().get(PupilLink.objects.get().get_absolute_url())


def matching(meanings=None):
    pairs = zip(PAIRS, meanings or PAIRS.values(), strict=True)
    return ("matching", *({"prompt": word, "answer": meaning} for word, meaning in pairs))


def test_with_checking_off_the_page_is_the_same_whatever_her_answers_are(editor):
    def source(answers, truth):
        gaps = ({"prompt": f"Gap {n} ___.", "answer": word} for n, word in enumerate(answers))
        questions = (
            {"style": "choice", "prompt": "Which?", "answer": answers[0]}
            | {"wrong": "\n".join(answers[1:])},
            {"style": "truth", "prompt": "It is.", "answer": truth},
            {"style": "open", "prompt": "Why?", "answer": answers[0]},
        )
        grammar = {"prompt": "It ___ (go).", "answer": answers[0]}
        made = tasks(("gaps", *gaps), ("questions", *questions), ("grammar", grammar))
        return shared(editor, tapping="on", listening="on", **made).content

    assert source(["ant", "bee", "cow"], "true") == source(["cow", "ant", "bee"], "false")


def test_one_page_of_pairs_or_of_parts_stands_for_several_keys(editor):
    """Only a key that is too near the printed order is avoided, so the page cannot betray it."""
    pages = {shared(editor, **tasks(matching(key))).content for key in permutations(PAIRS.values())}
    assert len(pages) < 6
    parts = ([{"prompt": part} for part in order] for order in permutations("xyz"))
    assert len({shared(editor, **tasks(("ordering", *order))).content for order in parts}) < 6


def test_a_meaning_that_a_task_asks_for_is_tapped_only_where_answers_are_given(editor):
    made = tasks(matching(), ("cloze", {"answer": "applaud"}))
    page = shared(editor, tapping="on", **made)
    assert html(page).xpath("//button[@class='listed']/text()") == ["flooded"]
    assert not html(page).xpath("//script | //*[@data-right] | //*[@class='key']")
    assert all(page.content.count(meaning.encode()) == 1 for meaning in PAIRS.values())
    assert b"applauded" not in page.content
    page = html(shared(editor, tapping="on", checking="on", line_numbers="on", **made))
    tapped = page.xpath("//button[@class='listed']")
    assert [word.text for word in tapped] == ["flooded", "barrier", "fragile", "crane", "barrier"]
    assert PAIRS["crane"] in page.get_element_by_id(tapped[3].get("popovertarget")).text_content()


def test_with_checking_on_the_answers_are_there_and_nothing_is_stored(editor):
    shared(editor, checking="on", **tasks(HER_QUESTIONS))
    address = PupilLink.objects.get().get_absolute_url()
    with CaptureQueriesContext(connection) as queries:
        page = Client().get(address)
    assert all(query["sql"].startswith("SELECT") for query in queries) and not page.cookies
    assert not html(page).xpath("//form | //b[.='finished']")
    truth, choice = (json.loads(right)[0] for right in html(page).xpath("//@data-right"))
    assert truth == "false" and one(page, f"//label[input/@value='{choice}']/span") == "a crane"
    assert "Against the tides." in one(page, "//details")

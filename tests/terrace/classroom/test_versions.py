"""One story in up to three versions, for a mixed class."""

import csv
import io
import re
import zipfile

import docx
import pytest
from django.test import Client

from terrace.classroom.handouts.store import content_of
from terrace.classroom.handouts.symbols import SYMBOLS
from terrace.classroom.handouts.versions import Telling, told_as, versions_of
from terrace.classroom.models import Handout
from terrace.classroom.stored import to_json
from tests.support.databases import on_both, on_sqlite
from tests.support.handouts import HARBOUR, HER_QUESTIONS, Editor, article, html, one, tasks

pytestmark = on_sqlite

EASY = (
    "The sea came into the old town. The town wants a wall. Engineers looked at the fragile walls."
)
MIDDLE = "The old harbour flooded twice, so the council promised a barrier. Residents applauded."
LEVEL = re.compile(r"\b[ABC][12]\b")
SIGNS = [symbol.sign for symbol in SYMBOLS.values()]


def add(editor, level, text):
    editor.press("version:add", version_level=level)
    editor.press(paragraph=[text], chosen=["0"])
    editor.press("suggest")


def symbol_for(editor, level):
    [button] = html(editor.page).xpath(f"//button[@aria-pressed][b='for {level}']")
    return button.get("value").split(":")[-1]


def open_level(editor, level):
    editor.press(f"version:open:{symbol_for(editor, level)}")


def saved(editor):
    editor.press("save")
    return Handout.objects.get()


@pytest.fixture
def single(teacher):
    return Editor.of(teacher, article(), level="B2")


@pytest.fixture
def editor(single):
    single.press("add", new_word="barrier")
    single.press(**tasks(("cloze", {"answer": "crane"}), HER_QUESTIONS))
    add(single, "A2", EASY)
    add(single, "B1", MIDDLE)
    return single


def test_each_version_keeps_its_text_level_words_and_tasks(editor):
    open_level(editor, "A2")
    assert (editor.fields["paragraph"], editor.fields["level"]) == ([EASY], ["A2"])
    words = editor.fields["word"]
    editor.press("task:remove:0", title="A wall", meaning=["mine"] * len(words))
    open_level(editor, "B2")
    assert "\n\n".join(editor.fields["paragraph"]) == HARBOUR
    assert editor.fields["task"] == ["cloze", "questions"]
    assert editor.fields["title"] == ["A wall"] and "mine" not in editor.fields["meaning"]
    open_level(editor, "A2")
    assert (editor.fields["word"], set(editor.fields["meaning"])) == (words, {"mine"})


def test_print_has_every_version_with_the_shared_questions_and_only_the_keys_have_levels(editor):
    page = html(editor.press("print"))
    sheets, keys = page.xpath("//article"), page.xpath("//section[contains(@class, 'answer-key')]")
    assert [sheet.find_class("symbol")[0].text for sheet in sheets] == SIGNS
    for sheet in sheets:
        assert "Why was it built?" in sheet.get_element_by_id("task-Q").text_content()
        assert not LEVEL.search(sheet.text_content())
    legends = [key.find_class("legend")[0].text for key in keys]
    assert [legend[0] for legend in legends] == SIGNS
    [easy] = (i for i, sheet in enumerate(sheets) if EASY in sheet.text_content())
    assert "is the version for A2" in legends[easy]


def test_the_default_lesson_keeps_the_questions_that_other_versions_share(editor):
    editor.press("task:default")
    assert editor.fields["task"][-1] == "questions"


def test_she_is_told_of_a_question_that_rests_on_another_versions_sentence(editor):
    question = {"style": "open", "prompt": "Who wants it?", "sentence": "The town wants a wall."}
    response = editor.press(**tasks(("questions", question)))
    assert "Questions 1: Written for another version" in one(response, "//*[@id='status']")


def test_word_has_a_section_for_each_version_and_then_the_keys(editor):
    response = editor.press("docx", line_numbers="on")
    assert not LEVEL.search(response["Content-Disposition"])
    document = docx.Document(io.BytesIO(response.content))
    assert [section.header.paragraphs[0].text for section in document.sections] == [*SIGNS, ""]
    sheets, keys = "\n".join(p.text for p in document.paragraphs).split("Answer key", 1)
    assert sheets.count("Why was it built?") == 3 and not LEVEL.search(sheets)
    assert sorted(re.findall(r"version for (\w+)", keys)) == ["A2", "B1", "B2"]
    xml = zipfile.ZipFile(io.BytesIO(response.content)).read("word/document.xml")
    assert xml.count(b'w:restart="newSection"') == 4


def test_the_other_formats_have_every_version_and_no_level(editor):
    files = {name: editor.press(name).content.decode() for name in ("csv", "gift", "quizlet")}
    assert not LEVEL.search("".join(files.values()))
    assert {row[-1][0] for row in list(csv.reader(io.StringIO(files["csv"])))[1:]} == set(SIGNS)
    assert all(f"::{sign} Q Questions" in files["gift"] for sign in SIGNS)
    fronts = [line.split("\t")[0] for line in files["quizlet"].splitlines()]
    assert len(fronts) == len(set(fronts))


@on_both
def test_pupils_choose_a_symbol_and_are_shown_no_level(editor):
    easy = symbol_for(editor, "A2")
    editor.press("share")
    address = Handout.objects.get().link.get_absolute_url()
    choice = Client().get(address, {"version": "unknown"})
    assert html(choice).xpath("//nav//a/@href") == [f"?version={name}" for name in SYMBOLS]
    page = Client().get(address, {"version": easy})
    assert EASY in one(page, "//article") and MIDDLE not in page.content.decode()
    assert not LEVEL.search(choice.content.decode() + page.content.decode())


def test_no_symbol_is_always_the_easy_one(teacher):
    easy = set()
    for number in range(5):
        editor = Editor.of(teacher, article(f"It rained for {number} days.", title=f"{number}"))
        editor.press("version:add", version_level="A1")
        easy.add(symbol_for(editor, "A1"))
    assert len(easy) > 1


@on_both
def test_a_saved_handout_opens_whole_and_looking_at_another_version_is_no_change(editor):
    again = Editor(editor.client, editor.client.get(saved(editor).get_absolute_url()))
    open_level(again, "A2")
    assert again.fields["paragraph"] == [EASY]
    assert not html(again.page).xpath("//form[@data-unsaved]")


def test_a_fourth_version_is_refused_and_nothing_is_lost(editor):
    response = editor.press("version:add", version_level="A1")
    assert response.status_code == 400 and "3 versions" in one(response, "//*[@id='status']")
    assert len(versions_of(content_of(saved(editor)))) == 3


def test_with_the_others_removed_a_handout_has_no_symbol(editor):
    editor.press("version:remove", chosen=None)
    editor.press("version:remove")
    assert not html(editor.press("print")).xpath("//*[@class='symbol' or @class='legend']")
    assert editor.fields["task"][-1] == "questions"


def test_a_models_credit_stays_with_its_version_in_every_output(single):
    handout = saved(single)
    tellings = [Telling("A2", EASY, by_model=True), Telling("B2", HARBOUR)]
    handout.content = to_json(told_as(content_of(handout), tellings, lambda c: c.audience(None)))
    handout.save()
    editor = Editor(single.client, single.client.get(handout.get_absolute_url()))
    open_level(editor, "A2")
    editor.press(paragraph=[EASY + " It is new."])
    credit = "Adapted by a language model from “A wall for the harbour”"
    credits = html(editor.press("print")).xpath("//p[contains(@class, 'credit')]/text()")
    assert sorted(one.startswith(credit) for one in credits) == [False, True]
    assert all(credit in editor.press(name).content.decode() for name in ("csv", "gift", "anki"))
    document = docx.Document(io.BytesIO(editor.press("docx").content))
    assert any(paragraph.text.startswith(credit) for paragraph in document.paragraphs)

"""The editor's marks, and its easier words, as a browser without JavaScript meets them."""

import pytest

from terrace.classroom.models import SchoolClass
from tests.support.databases import on_sqlite
from tests.support.handouts import Editor, article, html, one

pytestmark = on_sqlite

LONG = "We went to the shop and " * 4 + "we went home."
TEXT = f"An adversary erected a wall.\n\n{LONG}"


@pytest.fixture
def editor(teacher):
    return Editor.of(teacher, article(TEXT), level="A2")


def marked(response, kind):
    return html(response).xpath(f"//*[@class='marks']/*[contains(@class, '{kind}')]/text()")


def buttons(editor, verb):
    return html(editor.page).xpath(f"//button[starts-with(@value, '{verb}:')]/@value")


def test_the_marks_follow_the_text_the_level_and_her_ticks(editor):
    assert marked(editor.page, "word") == ["adversary", "erected"]
    assert marked(editor.page, "sentence") == [LONG]
    assert "27 words: aim for 22 or fewer" in one(editor.page, "//*[@id='paragraph-1']")
    assert not marked(editor.press(level="B1"), "sentence")
    assert not marked(editor.press(chosen=["1"]), "word")
    assert not html(editor.press("print")).xpath("//*[@class='marks' or @class='advice']")


def test_she_takes_an_easier_word_and_puts_the_old_one_back(editor):
    editor.press(buttons(editor, "easier")[1])
    assert editor.fields["paragraph"][0] == "An adversary built a wall."
    assert "An adversary built a wall." in one(editor.page, "//article")
    editor.press(*buttons(editor, "undo"))
    assert "\n\n".join(editor.fields["paragraph"]) == TEXT and not buttons(editor, "undo")


@pytest.mark.parametrize(
    "action", ["easier:[", 'easier:[9, 0, "", "x"]', 'undo:[0, 0, "", "\\u0000"]', ""]
)
def test_a_stale_or_damaged_button_changes_nothing(editor, action):
    typed = ["Then an adversary came.", LONG]
    response = editor.press(action or buttons(editor, "easier")[0], paragraph=typed)
    assert response.status_code == 400 and editor.fields["paragraph"] == typed


def test_while_she_types_the_marks_lie_on_the_text_as_typed(editor):
    typed = "  An <b>adversary</b>\r\ncame.  "
    fields = editor.fields | {"paragraph": [typed]}
    response = editor.client.post(editor.address, fields, headers={"X-Live-Preview": "true"})
    [marks] = html(response).find_class("marks")
    assert marks.text_content() == typed.replace("\r", "")


def test_known_words_and_names_are_not_marked(teacher):
    anchor = {"fingerprint": "", "score": 0, "bearings": [], "percentile": 50}
    known = SchoolClass.objects.create(
        owner=teacher.user, name="2b", language="en", anchor=anchor, known="erect"
    )
    made = article("They met Philip Pullman.\n\nPullman, an adversary, erected a wall.")
    editor = Editor.of(teacher, made, level="A2", **{"class": known.pk})
    assert marked(editor.page, "word") == ["adversary"]

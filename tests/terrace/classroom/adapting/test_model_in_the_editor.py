import json

import pytest

from terrace.classroom.models import Errand, ModelWork
from tests.support.databases import on_sqlite
from tests.support.handouts import Editor, html
from tests.support.jobs import run_waiting
from tests.support.modelserver import RATE_LIMITED

REPLY = {
    "question": "Who gives food to the donkeys?",
    "answer": "Volunteers",
    "questions": ["Do you like animals?"],
    "meaning": "a thing from the story",
}


@pytest.fixture
def editor(teacher, story, model):
    model.script = json.dumps(REPLY)
    return Editor.of(teacher, story, level="A2")


def marks(editor):
    return len(html(editor.page).find_class("model-written"))


def test_questions_come_while_she_edits_and_are_marked_until_she_changes_them(
    editor, teacher, model
):
    for _ in range(2):
        editor.press("task:model:ask", title="Her title")
    [state] = html(editor.page).xpath("//@data-errand")
    assert Errand.objects.count() == 1 and not model.requests
    run_waiting()
    assert "Add its questions" in teacher.get(state).text

    editor.press("task:model:look", title="Her next title")
    sent = editor.fields
    editor.press("task:model:take")
    assert not ModelWork.objects.exists()
    editor.fields = sent  # The script asks again if she has typed meanwhile.
    editor.press("task:model:take")
    prompts = f"prompt-{editor.fields['task'].index('questions')}"
    assert editor.fields[prompts] == [REPLY["question"], *REPLY["questions"]]
    assert editor.fields["title"] == ["Her next title"] and marks(editor) == 2
    printed = editor.press("print").text
    assert "Volunteers (“Approximately 40 donkeys" in printed and "Model-written" not in printed

    saved = editor.press("save", **{prompts: [REPLY["question"], "Have you a pet?"]})
    reopened = Editor(teacher, teacher.get(saved.url))
    assert marks(reopened) == 1 and "data-unsaved" not in reopened.press().text


@on_sqlite
def test_she_can_save_while_the_model_writes(editor, teacher):
    editor.press("task:model:ask")
    saved = editor.press("save")
    run_waiting()
    assert "Add its questions" in teacher.get(saved.url).text


@on_sqlite
def test_only_missing_meanings_are_written_and_one_typed_meanwhile_stays(editor, model):
    _first, _second, *rest = (meaning or "hers" for meaning in editor.fields["meaning"])
    assert "has a meaning" in editor.press("words:model:ask:", meaning=["a", "b", *rest]).text
    editor.press("words:model:ask:", meaning=["", "", *rest])
    run_waiting()
    assert len(model.requests) == 2
    editor.press("words:model:look")
    editor.press("words:model:take", meaning=["her own", "", *rest])
    assert editor.fields["meaning"] == ["her own", REPLY["meaning"], *rest] and marks(editor) == 1
    assert "; a language model." in editor.press("print").text


@on_sqlite
@pytest.mark.parametrize(
    ("script", "said"), [(RATE_LIMITED, "busy"), ("Hm.", "nothing that is fit")]
)
def test_a_failure_is_said_beside_the_button_and_loses_no_edit(editor, model, script, said):
    model.script = script
    editor.press("task:model:ask", title="Her title")
    run_waiting()
    assert said in editor.press("task:model:look").text and "task:model:ask" in editor.page.text
    assert "out of date" in editor.press("task:model:take", **{"model-questions": "[{"}).text
    assert said not in editor.press("task:model:drop").text
    assert editor.fields["title"] == ["Her title"]

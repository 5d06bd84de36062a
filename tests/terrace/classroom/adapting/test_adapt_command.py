"""The command needs no database: none of these tests may use one."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.adapting import STORY
from tests.support.databases import on_sqlite
from tests.support.modelserver import RATE_LIMITED, CutShort

pytestmark = on_sqlite


@pytest.fixture
def adapt(tmp_path):
    def run(*options):
        (tmp_path / "text.txt").write_text(STORY, encoding="utf-8")
        out = io.StringIO()
        call_command("adapt", tmp_path / "text.txt", *options, stdout=out, stderr=io.StringIO())
        return out.getvalue()

    return run


def test_it_prints_the_text_or_json_with_the_measured_level(adapt, model):
    made = json.loads(adapt("--level", "a2", "--json"))
    assert made.keys() == {"text", "level", "reached", "warnings"}
    assert made["text"].startswith("The town has") and made["reached"] == (made["level"] == "A2")
    assert adapt("--level", "A2") == made["text"] + "\n"
    assert "Children" not in adapt("--level", "grade 3", "--length", "15", "--language", "en")


@pytest.mark.parametrize(
    ("script", "options", "message"),
    [
        (RATE_LIMITED, [], "busy"),
        (CutShort("1. The"), [], "cut short"),
        ("", ["--level", "N4"], "Choose one of: A1"),
        ("", ["--length", "0"], "positive"),
    ],
)
def test_it_fails_with_the_cause(adapt, model, script, options, message):
    model.script = script
    with pytest.raises(CommandError, match=message):
        adapt("--level", "A2", *options)


def test_without_a_model_it_names_the_settings(adapt):
    with pytest.raises(CommandError, match="TERRACE_LLM_URL"):
        adapt("--level", "A2")

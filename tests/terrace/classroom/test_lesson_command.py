"""The command needs no database: none of these tests may use one."""

import io
import json

import docx
import pytest
from django.core.management import CommandError, call_command

from terrace.classroom.handouts.content import MOST_CHARACTERS
from tests.support.databases import on_sqlite
from tests.support.texts import news_of

pytestmark = on_sqlite


@pytest.fixture
def lesson(tmp_path):
    def run(*options, text=None):
        (tmp_path / "text.txt").write_text(news_of(250) if text is None else text, encoding="utf-8")
        out = io.StringIO()
        call_command("lesson", tmp_path / "text.txt", *options, stdout=out, stderr=io.StringIO())
        return out.getvalue()

    return run


@pytest.mark.parametrize(
    ("language", "level"), [("en", "grade 5"), ("ja", "N4"), ("fr", "B1"), ("zh", "hsk4")]
)
def test_the_json_has_words_and_tasks_with_their_answers(lesson, language, level):
    made = json.loads(lesson("--level", level, "--json", text=news_of(250, language)))
    assert made["words"]
    assert all({"form", "part_of_speech", "meaning"} <= word.keys() for word in made["words"])
    tasks = {task["kind"]: task["items"] for task in made["tasks"]}
    assert {"gaps", "ordering", "matching"} <= tasks.keys()
    assert all(item["prompt"] and item["answer"] for items in tasks.values() for item in items)
    assert all(item["prompt"].count("_____") == 1 for item in tasks["gaps"])


def test_a_text_of_any_length_takes_the_words_that_she_adds(lesson):
    last = "The puffins waddled home."
    filler = "\n\n".join(f"{n} more people came to the town hall." * 9 for n in range(110))
    for text in (last, f"{news_of(250)}\n\n{filler}\n\n{last}"):
        made = json.loads(
            lesson("--level=C2", "--word=waddled", "--word=home", "--json", text=text)
        )
        assert {"waddle", "home"} <= {word["form"] for word in made["words"]}
    assert len(text) > MOST_CHARACTERS and made["tasks"]


def test_it_prints_the_lesson_or_writes_it_for_word(lesson, tmp_path):
    key = lesson("--level=B1").partition("Answer key")[2]
    assert lesson("--level=B1", "--output", tmp_path / "a.docx") == ""
    paragraphs = [paragraph.text for paragraph in docx.Document(tmp_path / "a.docx").paragraphs]
    assert paragraphs[0].startswith("Name:")
    assert key.strip().endswith(paragraphs[-1].replace("\t", ". "))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--level=N4"], "no level “N4”. Choose one of: A1, .*Grade 5"),
        (["--level=B1", "--word=zebra"], "zebra"),
        (["--level=B1", "--output=a.pdf"], "End its name in .docx"),
        (["--level=B1", "--output=no/such/folder/a.docx"], "Cannot write"),
        (["--level=B1", "--json", "--output=a.docx"], "not allowed with"),
    ],
)
def test_it_says_why_it_cannot(lesson, options, message):
    with pytest.raises(CommandError, match=message):
        lesson(*options)


def test_it_does_not_overwrite_the_text(tmp_path):
    document, path = docx.Document(), tmp_path / "text.docx"
    document.add_paragraph(news_of(80))
    document.save(path)
    with pytest.raises(CommandError, match="overwrite its own text"):
        call_command("lesson", path, "--level=B1", "--output", path)

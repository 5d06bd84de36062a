import json
from dataclasses import replace

import pytest
from django.contrib.auth.models import User

from terrace.documents import Problem, clean_text, read_upload_records
from terrace.errors import InputError
from terrace.library.articles import delete_articles
from terrace.library.importing import import_records
from terrace.library.records import with_problems
from terrace.library.shelf import shelve
from tests.support.office import pdf, placed
from tests.support.texts import example, make_collection

STORY = "It's Monday, and the town's library is open. \"Come in,\" says the man at the door."


@pytest.fixture
def empty(db):
    return make_collection("news", [])


def bring(collection, *texts):
    data = "\n".join(json.dumps({"text": text}) for text in texts).encode()
    return import_records(collection, read_upload_records("a.jsonl", data))


@pytest.mark.parametrize(
    "again",
    [STORY, STORY.replace("'", "’", 1), STORY.replace("'", "ʼ"), STORY.lower(), f"(CNN) {STORY}"],
)
def test_a_text_is_known_however_it_is_typed_and_a_deleted_one_is_called_deleted(empty, again):
    bring(empty, STORY)
    assert bring(empty, again).summary() == "Added: 0. Already there: 1. Skipped: 0."
    delete_articles(empty.articles.all())
    assert bring(empty, again, STORY.replace("Monday", "Friday")).summary() == (
        "Added: 1. Already there: 0. Skipped: 0. Left out because an admin deleted them: 1."
    )


def test_a_text_in_the_same_words_is_not_analysed_again(empty):
    def analysing(work, records):
        assert not list(records)
        return ()

    raw = f"WASHINGTON (CNN) -- {STORY}\u200b"
    bring(empty, raw)
    rows = read_upload_records("a.jsonl", json.dumps({"text": raw}).encode())
    assert import_records(empty, rows, mapper=analysing).known == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hello", "too short"),
        ("12345", "no words"),
        ("cat, dog, cow, hen, pig, fox, owl, ant, bee, rat, elk", "list of words"),
    ],
)
def test_a_row_that_is_no_text_is_a_fault_with_its_cause(empty, text, cause):
    (problem,) = bring(empty, STORY, text).problems
    assert problem.place == "a.jsonl, line 2" and cause in problem.message
    assert empty.articles.count() == 1


@pytest.mark.parametrize(
    ("opening", "kept", "source"),
    [
        ("(CNN) ", "", "CNN"),
        ("New York (CNN Business) — ", "", "CNN Business"),
        ("A standfirst (short).\n\nLONDON (Reuters) - ", "A standfirst (short).\n\n", "Reuters"),
        ("JOHN — ", "JOHN — ", ""),
    ],
)
def test_an_agencys_dateline_becomes_the_source(empty, opening, kept, source):
    bring(empty, opening + STORY)
    assert empty.articles.values_list("text", "source").get() == (kept + STORY, source)


def test_a_pdf_that_would_lose_pages_is_refused_but_can_be_measured(empty):
    book = pdf([placed(50, 500, f"The {'big ' * (n % 7)}cat {n} sat down.") for n in range(101)])
    (problem,) = import_records(empty, read_upload_records("book.pdf", book)).problems
    assert "limit is 100 pages" in problem.message and not empty.articles.exists()
    assert "cat 100 sat" in problem.measurable.text


def test_a_cut_list_of_faults_says_so_and_counts_the_rest():
    problems = [Problem(f"row {n}", "Empty." if n < 130 else "Short.") for n in range(150)]
    assert with_problems("Done.", problems).splitlines()[100:] == [
        "row 99: Empty.",
        "Those are the first 100 of 150 faults. Among the rest:",
        "30 × Empty.",
        "20 × Short.",
    ]
    assert "first" not in with_problems("Done.", problems[:100])


def test_scattered_pages_are_not_shelved(empty):
    with pytest.raises(InputError, match="too long to store whole"):
        shelve(User.objects.create(), replace(clean_text(example()), partial=True))

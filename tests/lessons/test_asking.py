import json

import pytest

from lessons.asking import explain_words, write_questions
from lessons.llm import LanguageModel
from tests.support.modelserver import ModelServer

SENTENCE = "About 40 donkeys live on the farm near the river."


def asking(reply, function, *arguments, **options):
    with ModelServer(reply if isinstance(reply, str) else json.dumps(reply)) as server:
        return function(*arguments, LanguageModel(server.url, server.model), **options)


def comprehension(reply):
    return asking(reply, write_questions, SENTENCE, "en", "A2", discussion=0)


@pytest.mark.parametrize(
    ("question", "answer"),
    [("Where do the donkeys live?", "On the farm."), ("How many donkeys are there?", "40")],
)
def test_an_answer_quotes_its_sentence(question, answer):
    (item,) = comprehension({"question": question, "answer": answer})
    assert (item.prompt, item.sentence) == (question, SENTENCE)
    assert item.answer == f"{answer.rstrip('.')} (“{SENTENCE}”)"


@pytest.mark.parametrize(
    "reply",
    [
        {"question": "What do the donkeys eat?", "answer": "Grass"},
        {"question": "How many donkeys are there?", "answer": "50"},
        {"question": "Where does Peter keep donkeys?", "answer": "On the farm"},
        {"question": "Do donkeys live on the farm?", "answer": "On the farm"},
        {"question": "Où vivent les ânes ?", "answer": "On the farm"},
        {"question": "Say where they live", "answer": "On the farm"},
        {"question": ["Where?"], "answer": None},
        "[" * 500,
    ],
)
def test_a_question_that_the_sentence_does_not_answer_is_left_out(reply):
    assert comprehension(reply) == ()


def test_the_easiest_discussion_questions_are_kept_once_each():
    easy = ["Do you like animals?", "Do you want to live on a farm?"]
    reply = {"questions": ["Is domestication ethically justifiable?", easy[0], *easy, 7]}
    items = asking(reply, write_questions, SENTENCE, "en", "A2", comprehension=0)
    assert [item.prompt for item in items] == easy


@pytest.mark.parametrize(
    ("meaning", "into", "kept"),
    [
        ("an animal like a small horse.", "", "an animal like a small horse"),
        ("a donkey", "", None),
        ("an animal " * 20, "", None),
        ("un âne", "", None),
        ("ロバ", "ja", "ロバ"),
        ("small horse", "ja", None),
        ("burro", "es", "burro"),
    ],
)
def test_a_meaning_is_short_in_its_language_and_not_the_word(meaning, into, kept):
    found = asking({"meaning": meaning}, explain_words, [("donkey", SENTENCE)], "en", "A2", into)
    assert found.get("donkey") == kept

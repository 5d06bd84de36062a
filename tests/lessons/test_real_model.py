"""The protocol, against llama.cpp's server and a model too small to write well."""

import json
import shutil

import pytest

from lessons.adapting import NothingFit, Wish, adapt
from lessons.llm import LanguageModel, ModelError
from ranking.pretrained import default_comparator
from tests.support.smallmodel import llama_server, write_gguf

pytestmark = pytest.mark.services

KEY = "for this test"
CAPITAL = [("user", "What is the capital of France?")]
HARD = "Municipal authorities have prohibited swimming owing to substantial contamination."


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    if not shutil.which("llama-server"):
        pytest.skip("needs llama.cpp's llama-server")
    write_gguf(file := tmp_path_factory.mktemp("model") / "model.gguf")
    options = ["--ctx-size", "4096", "--parallel", "2", "--seed", "1", "--api-key", KEY]
    with llama_server(file, *options) as url:
        yield url
    file.unlink()


@pytest.fixture
def model(url):
    return LanguageModel(url, "small", KEY)


def test_an_answer_ends_by_itself_or_is_cut_short(model):
    (whole,) = model.ask(CAPITAL, most_tokens=40)
    assert "Paris" in whole.text and not whole.cut_short
    spent = model.tokens
    (part,) = model.ask(CAPITAL, most_tokens=2)
    assert part.cut_short and whole.text.startswith(part.text)
    assert 2 < model.tokens - spent < spent


@pytest.mark.parametrize("count", [2, 3])
def test_several_answers_even_if_the_server_has_too_few_slots(model, count):
    answers = model.ask(CAPITAL, most_tokens=3, count=count, temperature=0.8)
    assert len(answers) == count and all(answer.text for answer in answers)


def test_several_answers_are_all_counted_and_their_prompt_once(url):
    one, two = (LanguageModel(url, "small", KEY) for _ in range(2))
    one.ask(CAPITAL, most_tokens=3)
    two.ask(CAPITAL, most_tokens=3, count=2)
    assert two.tokens == one.tokens + 3


def test_the_odds_favour_the_word_that_was_said(model):
    (answer,) = model.ask(CAPITAL, most_tokens=1, odds=True)
    assert max(answer.odds, key=answer.odds.get) == answer.text.lower()
    assert len(answer.odds) > 1 and sum(answer.odds.values()) <= 1


def test_a_schema_is_kept(model):
    schema = {"type": "object", "properties": {"city": {"enum": ["Paris"]}}, "required": ["city"]}
    (answer,) = model.ask(CAPITAL, most_tokens=30, schema=schema)
    assert json.loads(answer.text) == {"city": "Paris"}


def test_a_wrong_key_and_a_text_past_the_context_are_named(url, model):
    with pytest.raises(ModelError, match="refused the key"):
        LanguageModel(url, "small", "another").ask(CAPITAL, most_tokens=2)
    with pytest.raises(ModelError, match="too long"):
        model.ask([("user", "and on " * 3000)], most_tokens=2)


def test_a_text_is_adapted_and_measured_or_refused_with_a_cause(model):
    comparator = default_comparator("en")
    scale = comparator.scales["CEFR"]
    try:
        adaptation = adapt(HARD, Wish("A2", scale), comparator, model)
    except NothingFit as refusal:
        assert refusal.cause and str(refusal)
    else:
        assert [rewrite.original for rewrite in adaptation.rewrites] == [HARD]
        assert adaptation.text not in ("", HARD)
        assert adaptation.level == scale.level(adaptation.score)
        assert adaptation.reached == (adaptation.level == "A2")
    assert model.tokens > len(HARD.split())

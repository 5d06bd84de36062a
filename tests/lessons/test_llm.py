"""The client, against a scripted server that fails in each way."""

import json
import logging
import math
import pickle
import threading
import traceback
from base64 import b64encode
from itertools import chain, repeat

import pytest

from lessons import completions, llm
from lessons.llm import Answer, LanguageModel, ModelError
from tests.support.modelserver import (
    RATE_LIMITED,
    WEB_PAGE,
    CutShort,
    ModelServer,
    Raw,
    Refusal,
    Stall,
    data,
    event,
)

KEY = "sk-not-a-real-key"
QUESTION = [("system", "Be brief."), ("user", "Who won?")]
SCHEMA = {"type": "object", "properties": {"winner": {"type": "string"}}}


class Cancelled(Exception):
    pass


@pytest.fixture
def server():
    with ModelServer("Ann won.", key=KEY) as server:
        yield server


@pytest.fixture
def model(server, monkeypatch):
    monkeypatch.setattr(llm, "WAITS", (0, 0))
    return LanguageModel(server.url, server.model, KEY)


def ask(model, **options):
    return model.ask(QUESTION, most_tokens=20, **options)


def cause(model):
    with pytest.raises(ModelError) as caught:
        ask(model)
    return caught.value.cause


def in_turn(*answers):
    answers = iter(answers)
    return lambda request: next(answers)


def test_several_answers_cost_one_prompt(server, model):
    server.script = in_turn("Ann won.", CutShort("It was"), "安が勝った。")
    assert ask(model, count=3, temperature=0.5) == [
        Answer("Ann won."),
        Answer("It was", cut_short=True),
        Answer("安が勝った。"),
    ]
    (request,) = server.requests
    assert (request.text, request.body["temperature"]) == ("Be brief.\nWho won?", 0.5)
    assert model.tokens == 4 + 5


def test_a_server_that_ignores_n_is_asked_again(server, model):
    server.ignores = ["n"]
    assert ask(model, count=3) == [Answer("Ann won.")] * 3
    assert model.tokens == 3 * (4 + 2)


def test_tokens_that_are_not_reported_are_estimated(server, model):
    server.ignores = ["stream_options"]
    ask(model)
    assert 6 <= model.tokens <= 12


def test_a_server_may_answer_all_at_once(server, model):
    choice = {"message": {"content": "Ann."}, "finish_reason": "stop"}
    server.script = Raw([json.dumps({"choices": [choice]}).encode()], "application/json")
    assert ask(model) == [Answer("Ann.")]


@pytest.mark.parametrize(
    ("field", "status", "words"),
    [
        ("n", 400, "'n' : number must be at most 1"),
        ("chat_template_kwargs", 400, "Unknown parameter: 'chat_template_kwargs'."),
        ("reasoning_effort", 422, "Error:\nreasoning_effort should be 'low', 'medium' or 'high'"),
        ("temperature", 400, "'temperature' does not support 0 with this model."),
        ("max_tokens", 400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
    ],
)
def test_only_the_field_that_a_server_refuses_is_left_out(server, model, field, status, words):
    ask(model, count=2, schema=SCHEMA)
    usual = set(server.requests[0].body)
    server.script = lambda request: Refusal(status, words) if field in request.body else "{}"
    assert ask(model, count=2, schema=SCHEMA) == [Answer("{}")] * 2

    server.requests.clear()
    ask(model, count=2, schema=SCHEMA)
    assert all(field not in request.body for request in server.requests)
    body = server.requests[0].body
    assert usual - set(body) == {field}
    assert body.get("max_tokens", body.get("max_completion_tokens")) == 20


@pytest.mark.parametrize(("field", "status"), [("n", 500), ("response_format", 400)])
def test_a_field_that_is_refused_without_its_name_is_found(server, model, field, status):
    server.script = lambda request: Refusal(status) if field in request.body else "{}"
    assert ask(model, count=2, schema=SCHEMA) == [Answer("{}")] * 2
    assert server.requests[-1].body["max_tokens"] == 20


def test_a_server_that_fails_for_a_while_is_not_asked_for_less_afterwards(server, model):
    server.script = Refusal(500)
    assert cause(model) == "failed" and len(server.requests) < 10
    server.script = in_turn(Refusal(500), Refusal(500), "Ann won.", "Ann won.")
    ask(model)
    ask(model)
    assert server.requests[-1].body == server.requests[0].body


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("<think>\nAnn? Ben?\n</think>\n\nAnn won.", "Ann won."),
        ("Ann? Ben?</think>Ann won.", "Ann won."),
        (CutShort("\n<think>Ann? Or"), ""),
        (Raw([event(reasoning_content="Ann?"), event("Ann won.", "stop")]), "Ann won."),
        (
            Raw(
                [
                    b'data: {"choices": [{"delta": {"content": "A\\u0000n\\ud83dn"}}]}\n\n',
                    event("", "stop"),
                ]
            ),
            "Ann",
        ),
    ],
)
def test_thoughts_and_what_no_database_stores_are_left_out(server, model, said, meant):
    server.script = said
    assert ask(model)[0].text == meant


def test_json_is_taken_out_of_its_fence(server, model):
    server.script = '```json\n{"winner": "Ann"}\n```'
    assert ask(model, schema=SCHEMA) == [Answer('{"winner": "Ann"}')]
    assert server.requests[0].schema == SCHEMA


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (Refusal(400, "This model's maximum context length is 4096 tokens."), "too_long"),
        (Refusal(403), "refused_key"),
        (Refusal(502), "unreachable"),
        (Refusal(503), "rate_limited"),
        (Refusal(504), "slow"),
        (Raw([event("Ann"), b'data: {"error": {"message": "Out of memory"}}\n\n']), "failed"),
        (Raw([event("Ann w")]), "failed"),
        (WEB_PAGE, "nonsense"),
        (Raw([]), "nonsense"),
        (Raw([b"data: \xff\xfe\n\n"]), "nonsense"),
        (Raw([b"data: Ann won.\n\n"]), "nonsense"),
        (Raw([b"data: [1]\n\n"]), "nonsense"),
        (Raw([b"data: " + b"[" * 100_000 + b"\n\n"]), "nonsense"),
        (Raw([event(["Ann"], "stop")]), "nonsense"),
        (Raw([event("Ann", "stop", index=7)]), "nonsense"),
        (Raw([b'{"status": "ok"}'], "application/json"), "nonsense"),
        (Raw(chain([b"data: "], repeat(b"a" * 50_000))), "nonsense"),
        (Raw(repeat(b": " + b"still here " * 5000 + b"\n\n")), "nonsense"),
        (Refusal(404, "a" * 1_000_000), "nonsense"),
    ],
)
def test_each_fault_has_its_cause(server, model, fault, expected):
    server.script = fault
    assert cause(model) == expected


def test_an_address_may_have_a_password_and_a_query(server):
    server.key, url = "", server.url.replace("//", "//ann:a%40b@") + "/?api-version=1"
    assert ask(LanguageModel(url, server.model)) == [Answer("Ann won.")]
    (request,) = server.requests
    assert request.headers["authorization"] == f"Basic {b64encode(b'ann:a@b').decode()}"
    assert request.query == "api-version=1"


def test_a_wrong_address_model_or_key(server):
    with ModelServer() as down:
        pass
    assert cause(LanguageModel(down.url, down.model)) == "unreachable"
    assert cause(LanguageModel("http://127.0.0.1:port/v1", server.model)) == "unreachable"
    assert cause(LanguageModel(server.url.removesuffix("/v1"), "", KEY)) == "no_such_model"
    assert cause(LanguageModel(server.url, "another", KEY)) == "no_such_model"
    for key in ("", "another", "鍵", "two\nlines"):
        assert cause(LanguageModel(server.url, server.model, key)) == "refused_key"


@pytest.mark.parametrize("piece", [event("and on "), event(reasoning="and on ")])
def test_a_model_that_never_stops_is_cut_short(server, model, piece):
    server.script = Raw(repeat(piece))
    (answer,) = ask(model)
    assert answer.cut_short and len(answer.text) < 300 and model.tokens > 20


@pytest.mark.parametrize("limit", ["SILENT_SECONDS", "MOST_SECONDS"])
def test_a_slow_server_is_given_up(server, model, monkeypatch, limit):
    monkeypatch.setattr(completions, limit, 0.05)
    server.script = Stall()
    assert cause(model) == "slow"


def test_a_busy_server_is_tried_again_but_not_for_ever(server, model):
    server.script = in_turn(RATE_LIMITED, Refusal(503), "Ann won.")
    assert ask(model) == [Answer("Ann won.")]
    server.script = RATE_LIMITED
    assert (cause(model), len(server.requests)) == ("rate_limited", 6)
    server.script = Refusal(429, headers={"Retry-After": "3600"})
    assert (cause(model), len(server.requests)) == ("rate_limited", 7)


@pytest.mark.parametrize("said", ["", "Ann"])
def test_a_cancel_hangs_up_before_or_after_the_first_word(server, said):
    def pulse():
        assert threading.current_thread() is caller
        if server.stalling.is_set():
            raise Cancelled

    caller, server.script = threading.current_thread(), Stall(said)
    with pytest.raises(Cancelled):
        ask(LanguageModel(server.url, server.model, KEY, pulse=pulse))
    assert server.hung_up.wait(60)


def test_the_wait_that_a_server_asks_for_is_kept_and_can_be_cancelled(server, monkeypatch):
    def pulse():
        if server.requests and not next(patience, False):
            raise Cancelled

    monkeypatch.setattr(llm, "WAITS", (0, 0))
    patience, server.script = repeat(True, 3), Refusal(429, headers={"Retry-After": "50"})
    with pytest.raises(Cancelled):
        ask(LanguageModel(server.url, server.model, KEY, pulse=pulse))
    assert len(server.requests) == 1


def test_nothing_goes_to_another_server_and_nothing_comes_from_its_settings(server, monkeypatch):
    with ModelServer() as other:
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
            monkeypatch.setenv(name, "foreign")
        headers = "Authorization: foreign\nX-Key: foreign\nHost: foreign\nUser-Agent: foreign"
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", headers)
        monkeypatch.setenv("no_proxy", "")
        server.key = ""
        server.script = Refusal(307, headers={"Location": f"{other.url}/chat/completions"})
        assert cause(LanguageModel(server.url, server.model)) == "nonsense"
    (request,) = server.requests
    assert "foreign" not in str(request) and "authorization" not in request.headers
    assert other.requests == []


def test_neither_key_nor_text_is_in_an_error_or_a_log(server, model, caplog):
    caplog.set_level(logging.DEBUG)
    server.script = lambda request: Refusal(400, str(request))
    with pytest.raises(ModelError) as caught:
        ask(model)
    error = pickle.loads(pickle.dumps(caught.value))
    assert "HTTP 400" in str(error)
    shown = [*traceback.format_exception(caught.value), repr(error), repr(model), caplog.text]
    assert KEY not in str(shown) and "Who won?" not in str(shown)


def test_the_odds_are_those_of_the_first_word(server, model):
    def piece(token, **others):
        top = [{"token": word, "logprob": math.log(odds)} for word, odds in others.items()]
        logprobs = {"content": [{"token": token, "top_logprobs": top}]}
        return data({"choices": [{"delta": {"content": token}, "logprobs": logprobs}]})

    pieces = [piece("\n", the=0.9), piece("Yes", Yes=0.5, yes=0.2, No=0.3), piece(".", so=0.9)]
    server.script = Raw([*pieces, event("", "stop")])
    assert ask(model, odds=True)[0].odds == pytest.approx({"yes": 0.7, "no": 0.3})


def test_a_server_that_refuses_to_give_odds_still_answers(server, model):
    server.script = lambda request: Refusal(400) if "top_logprobs" in request.body else "Yes"
    assert ask(model, odds=True) == [Answer("Yes")]

"""A language model behind an OpenAI-compatible server: Ollama, llama.cpp, vLLM or a hosted one."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ranking.errors import RankingError

if TYPE_CHECKING:
    from lessons.completions import Reply

# The waits, in seconds, before each new try of a busy server that does not name one.
WAITS = (1.0, 4.0, 15.0)
LONGEST_WAIT = 60.0
PULSE_SECONDS = 0.1

_MESSAGES = {
    "unreachable": "The language model's server cannot be reached. Check that it is running, "
    "and its address.",
    "slow": "The language model took too long to answer. Try again later, or use a smaller model.",
    "rate_limited": "The language model's server is busy, or its quota is spent. Try again later.",
    "refused_key": "The language model's server refused the key. Check the key.",
    "no_such_model": "The server has no such model. Check the model's name, and that the "
    "server's address ends as its manual says, usually in /v1.",
    "too_long": "The text is too long for the language model. Shorten it, or give the model a "
    "longer context.",
    "failed": "The language model's server failed. Its log says more.",
    "nonsense": "The server's answer is not that of a language model. Check its address.",
}
# What a request can do without, in the order in which it is given up.
_OPTIONAL = (
    "n",
    "logprobs",
    "reasoning_effort",
    "chat_template_kwargs",
    "response_format",
    "stream_options",
    "temperature",
    "max_tokens",
)
# A server whose template opens the block for the model sends only its end.
_THOUGHTS = re.compile(r"\A.*</think>|\A\s*<think>.*", re.DOTALL)
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_FENCED = re.compile(r"\A```\w*\n(.*)```\Z", re.DOTALL)


class ModelError(RankingError):
    """The server gave no answer. Its own words are left out: they may quote the key or the text."""

    def __init__(self, cause: str, status: int = 0) -> None:
        super().__init__(cause, status)
        self.cause = cause
        self.status = status

    def __str__(self) -> str:
        return _MESSAGES[self.cause] + (f" (HTTP {self.status})" if self.status else "")


@dataclass(frozen=True)
class Answer:
    text: str
    cut_short: bool = False
    #: How likely each first word was, in lower case. Empty unless asked for, and the server says.
    odds: Mapping[str, float] = field(default_factory=dict)


class LanguageModel:
    """`pulse` is called often, in the caller's thread. What it raises ends the request.

    `tokens` counts prompts and answers so far, estimated where the server does not report them.
    """

    def __init__(
        self, url: str, model: str, key: str = "", *, pulse: Callable[[], None] = lambda: None
    ) -> None:
        self.url = url
        self.model = model
        self.tokens = 0
        self._key = key
        self._pulse = pulse
        self._refused: set[str] = set()

    def ask(
        self,
        messages: Sequence[tuple[str, str]],
        *,
        most_tokens: int,
        temperature: float = 0.0,
        count: int = 1,
        schema: dict[str, Any] | None = None,
        odds: bool = False,
    ) -> list[Answer]:
        """`count` answers to messages given as (role, content).

        A server may ignore `schema`, so the prompt should describe it and the caller check it.
        """
        request: dict[str, Any] = {
            "model": self.model,
            "messages": [{"role": role, "content": content} for role, content in messages],
            "max_tokens": most_tokens,
            "temperature": temperature,
            "stream": True,
            "stream_options": {"include_usage": True},
            # No thinking: for Ollama and OpenAI, and for llama.cpp and vLLM.
            "reasoning_effort": "none",
            "chat_template_kwargs": {"enable_thinking": False},
        }
        if schema is not None:
            request["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": schema},
            }
        if odds:
            request["logprobs"] = True
        answers: list[Answer] = []
        while (missing := count - len(answers)) > 0:
            reply = self._negotiate(request | {"n": missing} if missing > 1 else request)
            for text, cut_short in reply.choices():
                text = _UNSTORABLE.sub("", _THOUGHTS.sub("", text)).strip()
                text = _FENCED.sub(r"\1", text).strip() if schema else text
                answers.append(Answer(text, cut_short, reply.odds))
        return answers[:count]

    def _negotiate(self, request: dict[str, Any]) -> "Reply":
        """Leave out what the server refuses, until it answers."""
        named: set[str] = set()
        guessed: set[str] = set()
        while True:
            reply = self._insist(request, self._refused | named | guessed)
            if (failure := reply.failure) is None:
                self._refused |= named  # Not the guesses: the error may have had another cause.
                return reply
            sent = [name for name in _OPTIONAL if name in reply.body]
            if not (failure.may_be_refusal and sent):
                raise ModelError(failure.cause, failure.status)
            if found := failure.words.intersection(sent):
                named |= found
            else:
                guessed.add(sent[0])

    def _insist(self, request: dict[str, Any], left_out: set[str]) -> "Reply":
        """Send the request, and again while the server is busy."""
        body = {name: value for name, value in request.items() if name not in left_out}
        if "logprobs" in body:
            body["top_logprobs"] = 5
        if "max_tokens" in left_out:
            body["max_completion_tokens"] = request["max_tokens"]
        for usual in WAITS:
            reply = self._send(body, request["max_tokens"])
            if not (reply.failure and reply.failure.is_passing):
                return reply
            wait = usual if reply.failure.retry_after is None else reply.failure.retry_after
            if wait > LONGEST_WAIT:
                return reply
            self._wait(wait)
        return self._send(body, request["max_tokens"])

    def _send(self, body: dict[str, Any], most_tokens: int) -> "Reply":
        from lessons import completions  # Importing the client takes a second.

        self._pulse()
        reply = completions.Reply(body, most_tokens)
        try:
            with completions.receiving(self.url, self._key, reply) as is_done:
                while not is_done(PULSE_SECONDS):
                    self._pulse()
        finally:
            self.tokens += reply.tokens
        return reply

    def _wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._pulse()
            time.sleep(min(left, PULSE_SECONDS))

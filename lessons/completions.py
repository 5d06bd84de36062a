"""One streamed request to an OpenAI-compatible server, bounded in time and size."""

import math
import re
from base64 import b64encode
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import anyio
import httpx2
import openai
from anyio.from_thread import start_blocking_portal
from pydantic import AliasChoices, BaseModel, Field, NonNegativeInt

CONNECT_SECONDS = 10.0
# A local server may first have to load its model, and then read the prompt on a CPU.
SILENT_SECONDS = 300.0
MOST_SECONDS = 1200.0
# More than a token has, so that only a server that ignores `max_tokens` is cut off.
LETTERS_PER_TOKEN = 12
# A token comes wrapped in some 300 bytes of JSON.
BYTES_PER_TOKEN = 4096
SPARE_BYTES = 1 << 18

_CAUSES = {
    401: "refused_key",
    402: "rate_limited",
    403: "refused_key",
    404: "no_such_model",
    405: "no_such_model",
    408: "slow",
    413: "too_long",
    429: "rate_limited",
    502: "unreachable",
    503: "rate_limited",
    504: "slow",
}
_TOO_LONG = re.compile(r"context[ _](length|size|window)", re.IGNORECASE)
_authorities = cache(httpx2.create_ssl_context)


@dataclass(frozen=True, repr=False)
class Failure:
    cause: str
    status: int = 0
    words: frozenset[str] = frozenset()
    retry_after: float | None = None

    @property
    def is_passing(self) -> bool:
        return self.status in (429, 502, 503)

    @property
    def may_be_refusal(self) -> bool:
        """Of a field of the request. llama.cpp answers some with status 500."""
        return self.cause == "failed" and self.status in (400, 422, 500)


class _Delta(BaseModel):
    content: str | None = None
    thoughts: str | None = Field(
        None, validation_alias=AliasChoices("reasoning_content", "reasoning")
    )


class _Token(BaseModel):
    token: str
    logprob: float | None = None
    top_logprobs: list["_Token"] | None = None


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Choice(BaseModel):
    logprobs: _Logprobs | None = None
    index: NonNegativeInt = 0
    delta: _Delta | None = Field(None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None


class Reply:
    """What has arrived in answer to the request `body`."""

    def __init__(self, body: dict[str, Any], most_tokens: int) -> None:
        self.body = body
        self.failure: Failure | None = None
        self._count: int = body.get("n", 1)
        self.most_bytes = SPARE_BYTES + BYTES_PER_TOKEN * most_tokens * self._count
        self._most_letters = LETTERS_PER_TOKEN * most_tokens * self._count
        self._texts: dict[int, str] = {}
        self._endings: dict[int, str] = {}
        self._thoughts = ""
        self._usage = _Usage()
        self._pieces = 0
        #: What the answer's first word might have been, in lower case, and how likely each was.
        self.odds: dict[str, float] = {}

    def add(self, data: object) -> None:
        chunk = _Chunk.model_validate(data)
        for choice in chunk.choices or ():
            if choice.index >= self._count:
                raise ValueError("An answer that was not asked for")
            delta = choice.delta or _Delta.model_construct()
            self._texts[choice.index] = self._texts.get(choice.index, "") + (delta.content or "")
            self._thoughts += delta.thoughts or ""
            self._pieces += bool(delta.content or delta.thoughts)
            if choice.logprobs and not self.odds:
                self.odds = _first_odds(choice.logprobs.content or [])
            if choice.finish_reason:
                self._endings[choice.index] = choice.finish_reason
        self._usage = chunk.usage or self._usage

    @property
    def has_overrun(self) -> bool:
        return sum(map(len, self._texts.values())) + len(self._thoughts) > self._most_letters

    @property
    def has_begun(self) -> bool:
        return bool(self._texts)

    @property
    def has_ended(self) -> bool:
        return bool(self._endings)

    def choices(self) -> list[tuple[str, bool]]:
        """Each text, and whether it was cut short."""
        return [
            (text, self._endings.get(index) in (None, "length", "content_filter", "abort"))
            for index, text in sorted(self._texts.items())
        ]

    @property
    def tokens(self) -> int:
        asked, answered = self._usage.prompt_tokens or 0, self._usage.completion_tokens or 0
        if asked or answered or not self.has_begun:
            # Of several answers, llama.cpp counts only one. Each piece holds at least a token.
            return asked + (max(answered, self._pieces) if self._count > 1 else answered)
        prompt = [message["content"] for message in self.body["messages"]]
        text = "".join([*prompt, *self._texts.values(), self._thoughts])
        return math.ceil(len(text.encode(errors="replace")) / 4)


def _first_odds(tokens: list[_Token]) -> dict[str, float]:
    odds: dict[str, float] = {}
    first = next((token for token in tokens if token.token.strip()), None)
    for other in (first and first.top_logprobs) or ():
        if other.logprob is not None:
            word = other.token.strip().lower()
            odds[word] = odds.get(word, 0.0) + math.exp(min(other.logprob, 0.0))
    return odds


@contextmanager
def receiving(url: str, key: str, reply: Reply) -> Iterator[Callable[[float], bool]]:
    """Fill `reply` in another thread, and give a function that waits some seconds for its end.

    The request is asynchronous because a blocking one cannot be broken off while it waits.
    """
    with start_blocking_portal() as portal:
        future = portal.start_task_soon(_receive, url, key, reply)
        yield lambda seconds: bool(wait([future], seconds).done)
        reply.failure = future.result()


async def _receive(url: str, key: str, reply: Reply) -> Failure | None:
    if not (key.isascii() and key.isprintable()):
        return Failure("refused_key")
    try:
        with anyio.fail_after(MOST_SECONDS):
            async with _client(url, key, reply.most_bytes) as client:
                await _read(client, reply)
    except (TimeoutError, openai.APITimeoutError) as error:
        unanswered = isinstance(error.__cause__, httpx2.ConnectTimeout)
        return Failure("unreachable" if unanswered else "slow")
    except openai.APIStatusError as error:
        return _refusal(error)
    except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL):
        return Failure("failed" if reply.has_begun else "unreachable")
    except openai.APIError as error:
        return Failure("too_long" if _TOO_LONG.search(error.message) else "failed")
    except (ValueError, RecursionError):
        return Failure("nonsense")
    if reply.has_ended or reply.has_overrun:
        return None
    return Failure("failed" if reply.has_begun else "nonsense")


async def _read(client: openai.AsyncOpenAI, reply: Reply) -> None:
    stream = await client.post(
        "/chat/completions",
        body=reply.body,
        cast_to=object,
        stream=True,
        stream_cls=openai.AsyncStream[object],
    )
    async with stream:
        if stream.response.headers.get("content-type", "").startswith("application/json"):
            await stream.response.aread()
            reply.add(stream.response.json())
            return
        async for chunk in stream:
            reply.add(chunk)
            if reply.has_overrun:
                return


def _refusal(error: openai.APIStatusError) -> Failure:
    status, message = error.status_code, error.message
    cause = _CAUSES.get(status, "nonsense" if status < 400 else "failed")
    if cause == "failed" and _TOO_LONG.search(message):
        cause = "too_long"
    words = frozenset(re.findall(r"\w+", message.replace("\\n", " ")))
    seconds = error.response.headers.get("retry-after", "")
    return Failure(cause, status, words, float(seconds) if seconds.isdecimal() else None)


def _client(url: str, key: str, most_bytes: int) -> openai.AsyncOpenAI:
    address = httpx2.URL(url)

    async def set_headers(request: httpx2.Request) -> None:
        # The client's own would include those of OPENAI_* variables, meant for another server.
        request.headers = httpx2.Headers(
            {
                "host": request.url.netloc.decode(),
                "content-type": "application/json",
                "content-length": str(len(request.content)),
                "user-agent": "Terrace",
            }
        )
        if key:
            request.headers["authorization"] = f"Bearer {key}"
        elif address.userinfo:
            pair = f"{address.username}:{address.password}".encode()
            request.headers["authorization"] = f"Basic {b64encode(pair).decode()}"

    async def bound(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Bounded(response.stream, most_bytes)

    return openai.AsyncOpenAI(
        base_url=address.copy_with(userinfo=b"", query=None),
        default_query=dict(address.params),
        api_key="set by the hook",
        max_retries=0,
        timeout=httpx2.Timeout(SILENT_SECONDS, connect=CONNECT_SECONDS),
        http_client=httpx2.AsyncClient(
            follow_redirects=False,
            verify=_authorities(),
            # A proxy could read what is not encrypted.
            trust_env=address.scheme == "https",
            event_hooks={"request": [set_headers], "response": [bound]},
        ),
    )


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, most_bytes: int) -> None:
        self._stream = stream
        self._left = most_bytes

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for data in self._stream:
            self._left -= len(data)
            if self._left < 0:
                raise ValueError("The reply is too large")
            yield data

    async def aclose(self) -> None:
        await self._stream.aclose()

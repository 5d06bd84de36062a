"""A scripted OpenAI-compatible server on loopback.

    with ModelServer(lambda request: request.prompt.upper()) as server:
        LanguageModel(server.url, server.model).ask(...)

The script is a text, or a function of the `Request`, and is asked once for each of its `n`
answers. In place of a text it may give one of the faults below. It runs in the server's thread.
"""

import json
import re
import select
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import LoopbackServer


@dataclass(frozen=True)
class Request:
    body: dict
    headers: dict
    query: str

    @property
    def prompt(self):
        """The last message."""
        return self.body["messages"][-1]["content"]

    @property
    def text(self):
        """All the messages."""
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")


class CutShort(str):
    """A text that ends because its tokens are spent."""


@dataclass(frozen=True)
class Refusal:
    status: int
    message: str = "Refused"
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Raw:
    """Bytes as they are, from any iterable. The connection is closed after the last."""

    parts: object
    content_type: str = "text/event-stream"


@dataclass(frozen=True)
class Stall:
    """Says `text`, if any, and then nothing until the client hangs up."""

    text: str = ""


RATE_LIMITED = Refusal(429, "Slow down", {"Retry-After": "0"})
WEB_PAGE = Raw([b"<html><script>alert(1)</script></html>"], "text/html")


def event(text="", finish_reason=None, index=0, **delta):
    choice = {"index": index, "delta": {"content": text, **delta}, "finish_reason": finish_reason}
    return data({"object": "chat.completion.chunk", "choices": [choice]})


def data(value):
    return f"data: {json.dumps(value)}\n\n".encode()


class ModelServer(LoopbackServer):
    """Counts a word as a token. After the `with` block, `url` is that of a server that is down."""

    model = "scripted"

    def __init__(self, script="Hello.", *, key="", ignores=()):
        super().__init__(_Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/v1"
        self.script = script
        self.key = key
        self.ignores = ignores
        self.requests = []
        self.stalling = threading.Event()
        self.hung_up = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = {name: value for name, value in body.items() if name not in self.server.ignores}
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.path, _, query = self.path.partition("?")
        request = Request(body, headers, query)
        self.server.requests.append(request)
        with suppress(ConnectionError):
            self._send(request, self._answers(request))

    def _answers(self, request):
        server, given = self.server, request.headers.get("authorization")
        if server.key and given != f"Bearer {server.key}":
            return Refusal(401, f"Incorrect API key provided: {given}")
        if self.path != "/v1/chat/completions" or request.body["model"] != server.model:
            return Refusal(404, "Not found")
        answers = []
        for _ in range(request.body.get("n", 1)):
            answer = server.script(request) if callable(server.script) else server.script
            if not isinstance(answer, str):
                return answer
            answers.append(answer)
        return answers

    def _send(self, request, answers):
        match answers:
            case Refusal(status, message, headers):
                self._start(status, "application/json", headers)
                self.wfile.write(json.dumps({"error": {"message": message}}).encode())
            case Raw(parts, content_type):
                self._start(200, content_type)
                for part in parts:
                    self.wfile.write(part)
            case Stall(text):
                if text:
                    self._start()
                    self.wfile.write(event(text))
                self.server.stalling.set()
                select.select([self.connection], [], [])
                self.server.hung_up.set()
            case _:
                self._start()
                self.wfile.write(b"".join(_events(request, answers)))

    def _start(self, status=200, content_type="text/event-stream", headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": content_type, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


def _events(request, answers):
    for index, answer in enumerate(answers):
        for piece in re.findall(r".{1,40}", answer, re.DOTALL):
            yield event(piece, index=index)
        yield event("", "length" if isinstance(answer, CutShort) else "stop", index)
    if "stream_options" in request.body:
        usage = {
            "prompt_tokens": len(request.text.split()),
            "completion_tokens": len(" ".join(answers).split()),
        }
        yield data({"choices": [], "usage": usage})
    yield b"data: [DONE]\n\n"

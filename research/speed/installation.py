"""A scratch installation of Terrace, driven from outside as its users drive it."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil

from research.speed import inside

CALL = """
import django, json, sys
django.setup()
from django.utils.module_loading import import_string
print(json.dumps(import_string(sys.argv[1])(*json.loads(sys.argv[2]))))
"""


def megabytes(pid: int, children: bool = False) -> float:
    """A process's resident memory; with its children, pages that they share count once."""
    total = 0
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        if not children:
            return parent.memory_info().rss / 1e6
        for process in [parent, *parent.children(recursive=True)]:
            total += process.memory_full_info().pss
    return total / 1e6


@dataclass
class Client:
    """One browser: a kept-alive connection and its cookies."""

    port: int
    cookies: SimpleCookie = field(default_factory=SimpleCookie)
    body: bytes = b""
    location: str = ""

    def __post_init__(self) -> None:
        self.connection = HTTPConnection("127.0.0.1", self.port, timeout=300)

    def send(self, path: str, body: bytes | None = None, kind: str = "") -> float:
        """Milliseconds until the last byte of the reply. An error status raises."""
        headers = {"Cookie": "; ".join(f"{k}={v.value}" for k, v in self.cookies.items())}
        if body is not None:
            headers |= {"Content-Type": kind, "X-CSRFToken": self.cookies["csrftoken"].value}
        start = time.perf_counter()
        self.connection.request("GET" if body is None else "POST", path, body, headers)
        reply = self.connection.getresponse()
        self.body = reply.read()
        elapsed = time.perf_counter() - start
        if reply.status >= 400:
            raise RuntimeError(f"{path}: {reply.status} {self.body[-300:]!r}")
        self.location = reply.headers.get("Location", "")
        for cookie in reply.headers.get_all("Set-Cookie") or []:
            self.cookies.load(cookie)
        return 1000 * elapsed

    def form(self, path: str, **fields: Any) -> float:
        return self.send(
            path, urlencode(fields, True).encode(), "application/x-www-form-urlencoded"
        )

    def page(self, **fields: Any) -> float:
        return self.form("/", **fields)

    def api(self, **fields: Any) -> float:
        return self.send("/api/search", json.dumps(fields).encode(), "application/json")

    def upload(self, path: str, files: dict[str, bytes], field: str = "file") -> float:
        head = '--cut-here\r\nContent-Disposition: form-data; name="{}"; filename="{}"\r\n\r\n'
        parts = (head.format(field, name).encode() + data for name, data in files.items())
        body = b"\r\n".join([*parts, b"--cut-here--\r\n"])
        return self.send(path, body, "multipart/form-data; boundary=cut-here")


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    seconds_to_start: float

    def client(self) -> Client:
        client = Client(self.port)
        client.send("/")
        return client


@dataclass(frozen=True)
class Installation:
    name: str
    folder: Path
    database_url: str = ""

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | {
            "DJANGO_SETTINGS_MODULE": "terrace.settings",
            "TERRACE_DATA_DIR": str(self.folder),
            "DATABASE_URL": self.database_url,
            "REDIS_URL": "",
            "PYTHONDONTWRITEBYTECODE": "",  # an installation has its bytecode
            "TERRACE_SEARCH_RATE": "1000000",  # counted as ever, but never reached
            "TERRACE_CRAWL_ALLOW": "127.0.0.0/8",
            "TERRACE_CRAWL_DELAY": "0",
        }

    def start(self, *arguments: Any, **options: Any) -> subprocess.Popen[str]:
        command = [sys.executable, *map(str, arguments)]
        options.setdefault("env", self.environment)
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)

    def command(self, *arguments: Any) -> tuple[float, float]:
        """Run `manage.py`, and give its seconds and its peak megabytes."""
        start, peak, ended = time.perf_counter(), [0.0], threading.Event()
        process = self.start("manage.py", *arguments, stderr=subprocess.PIPE)

        def watch() -> None:
            while not ended.wait(1):
                peak.append(megabytes(process.pid, children=True))

        threading.Thread(target=watch).start()
        errors = process.communicate()[1]
        ended.set()
        if process.returncode:
            raise RuntimeError(errors)
        return time.perf_counter() - start, max(peak)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Run a function in a process that has this installation's Django set up."""
        name = f"{function.__module__}.{function.__name__}"
        process = self.start("-c", CALL, name, json.dumps(arguments, default=str))
        return json.loads(process.communicate()[0])

    @contextmanager
    def serve(self, **settings: str) -> Iterator[Server]:
        self.call(inside.skip_tonight)
        start = time.perf_counter()
        process = self.start("manage.py", "serve", "--port", 0, env=self.environment | settings)
        try:
            for line in process.stdout or ():
                if address := re.search(r"is at http://127.0.0.1:(\d+)", line):
                    yield Server(int(address[1]), process.pid, time.perf_counter() - start)
                    break
        finally:
            process.kill()
            process.wait()


@contextmanager
def scratch_postgresql(server_url: str) -> Iterator[str]:
    """The address of a new database on that server, which is dropped afterwards."""
    import psycopg2

    name = f"terrace_benchmark_{os.getpid()}"
    connection = psycopg2.connect(server_url)
    connection.autocommit = True
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server_url.rpartition('/')[0]}/{name}"
        finally:
            cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")
    connection.close()

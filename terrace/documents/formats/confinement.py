"""Run a reader in a process of its own, with limits on its time and memory.

A few kilobytes of PDF can take for ever to draw, and a thread cannot be stopped.
"""

import json
import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from django.utils.translation import gettext as _

from terrace.documents.limits import READER_MEMORY, READER_SECONDS
from terrace.errors import InputError

_PROJECT = Path(__file__).resolve().parents[3]
# On a busy server, threads spend their limits waiting for each other.
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}
# These read a page in far less time than Python takes to start, so their processes are forked
# from a template that has imported them. Only Linux can fork safely.
_FORKED = ("terrace.documents.formats.pdf.pages", "terrace.documents.formats.rtf")
# The limit proper counts CPU time, so that a busy server refuses no ordinary file.
_PATIENCE = 4


def confined(
    reader: Callable[..., Any], *arguments: object, seconds: int = 0, memory: int = READER_MEMORY
) -> Any:
    """Return `reader(*arguments)`, which must be JSON data. Django is not set up there."""
    seconds = seconds or READER_SECONDS
    job = pickle.dumps((seconds, memory)) + pickle.dumps((reader, arguments))
    run = _in_a_fork if reader.__module__ in _FORKED and sys.platform == "linux" else _afresh
    try:
        return json.loads(run(job, _PATIENCE * seconds))
    except (subprocess.SubprocessError, ConnectionError, TimeoutError, ValueError) as error:
        raise InputError(
            _(
                "The file is too complex or damaged: reading it takes too long or too much "
                "memory. Save only the pages you need as a new file, or paste their text."
            )
        ) from error


def _python(call: str) -> dict[str, Any]:
    return {
        "args": [sys.executable, "-c", f"import sys, {__name__} as here; here.{call}"],
        "cwd": _PROJECT,
        "env": os.environ | _ONE_THREAD,
        "stderr": subprocess.DEVNULL,
    }


def _afresh(job: bytes, timeout: int) -> bytes:
    python = _python("_serve(sys.stdin.buffer, sys.stdout.buffer)")
    reply: bytes = subprocess.check_output(**python, input=job, timeout=timeout)
    return reply


def _in_a_fork(job: bytes, timeout: int) -> bytes:
    if _template()[0].poll() is not None:
        _template.cache_clear()
    ours, theirs = socket.socketpair()
    with ours, ours.makefile("rb") as reply:
        with theirs:
            socket.send_fds(_template()[1], [b"."], [theirs.fileno()])
        ours.settimeout(timeout)
        ours.sendall(job)
        return reply.read()


@cache
def _template() -> tuple[subprocess.Popen[bytes], socket.socket]:
    """The template, and the socket that asks it for a fork. It ends when that is closed."""
    ours, theirs = socket.socketpair()
    with theirs:
        python = _python("_fork_on_request()")
        return subprocess.Popen(**python, stdin=theirs.fileno(), stdout=subprocess.DEVNULL), ours


def _fork_on_request() -> None:
    """The template only passes connections on, so no file can leave anything for the next."""
    for module in _FORKED:
        import_module(module)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # which leaves no zombies
    requests = socket.socket(fileno=sys.stdin.fileno())
    while passed := socket.recv_fds(requests, 1, 1)[1]:
        if not os.fork():
            try:
                requests.close()
                connection = socket.socket(fileno=passed[0])
                _serve(connection.makefile("rb"), connection.makefile("wb"))
                connection.shutdown(socket.SHUT_WR)
            finally:
                os._exit(0)
        os.close(passed[0])


def _serve(job: IO[bytes], reply: IO[bytes]) -> None:
    seconds, memory = pickle.load(job)
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(_PATIENCE * seconds)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        if sys.platform == "linux":  # macOS does not enforce this limit
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    reader, arguments = pickle.load(job)
    reply.write(json.dumps(reader(*arguments)).encode())
    reply.flush()

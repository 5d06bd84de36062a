"""Spreading a re-sort over Celery's workers, or else over this machine's cores.

`resort` works from the newest article down, and the others from the oldest up, until they meet.
A new process imports this module before Django is set up, so the models are imported late.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
from django.utils.translation import gettext as _

# A part is a range of this many ids. The ranges are fixed, so a second run asks for the same jobs.
PART = 2_000
# Writing is a quarter of the work, and one process writes at a time.
MOST_PROCESSES = 4

# Each process loads its own word lists, so collections that are sorted at once share the cores.
_idle_cores = threading.Semaphore(min(os.cpu_count() or 1, MOST_PROCESSES) - 1)


@contextmanager
def on_workers(collection_id: int, ids: list[int]) -> Iterator[None]:
    from terrace.jobs.queue import enqueue

    for start, stop in _parts(ids):
        title = _("Sort a part of a collection again")
        enqueue(
            "library.resort_part", title=title, collection_id=collection_id, start=start, stop=stop
        )
    yield


@contextmanager
def on_cores(collection_id: int, ids: list[int]) -> Iterator[None]:
    parts, count = _parts(ids), 0
    with ExitStack() as stack:
        while count < len(parts) and _idle_cores.acquire(blocking=False):
            stack.callback(_idle_cores.release)
            count += 1
        for number in range(count):
            # A job's process has threads, so it cannot fork.
            process = multiprocessing.get_context("spawn").Process(
                target=_work, args=(collection_id, parts[number::count]), daemon=True
            )
            process.start()
            stack.callback(process.join)
            stack.callback(process.kill)
        yield


def _parts(ids: list[int]) -> list[tuple[int, int]]:
    """Oldest first. The newest articles are left to `resort`, which has them done by then."""
    starts = {id - id % PART for id in sorted(ids)[: -PART // 2]}
    return [(start, start + PART) for start in sorted(starts)]


def _work(collection_id: int, parts: list[tuple[int, int]]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too.
    django.setup()
    from terrace.library.resorting import resort_part

    def end_with_parent(done: int, total: int) -> None:
        if (parent := multiprocessing.parent_process()) and not parent.is_alive():
            sys.exit()

    for start, stop in parts:
        resort_part(collection_id, start, stop, end_with_parent)

"""Searches over HTTP, and inserts, in one built installation."""

import json
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from research.speed.growth import inside
from research.speed.growth.building import HELD_OUT
from research.speed.installation import Client, Installation, megabytes
from research.speed.texts import PAPER_SIZE, news, samples
from research.speed.topics import TOPICS, ask

FILTERS: dict[str, dict[str, Any]] = {
    "age": {"age": "children"},
    "subject": {"subject": "animals"},
    "grammar": {"grammar": "passive"},
    "date": {"days": 30},
    "length": {"max_length": 300},
}
ALL_FILTERS = {name: value for one in FILTERS.values() for name, value in one.items()}


class Timing:
    def __init__(self, shared: Path, cpu: bool) -> None:
        """With `cpu`, the time is that of Terrace's process, which a busy machine changes less."""
        self._cpu, self._samples = cpu, samples(shared, count=len(TOPICS))
        self._new = news(shared)[PAPER_SIZE : PAPER_SIZE + HELD_OUT]

    def of(self, site: Installation, size: int) -> dict[str, str]:
        passages = site.call(inside.freshen, size)
        path = site.folder / "new.json"
        path.write_text(json.dumps([(row["title"], row["text"]) for row in self._new]))
        found = {"Passages": f"{passages:,}"}
        with site.serve() as server:
            client = server.client()
            start = _cpu_seconds(server.pid) if self._cpu else server.seconds_to_start
            timed = partial(self._timed, server.pid)
            for name, ms in self._searches(client, timed).items():
                found[name] = f"{median(ms):.0f} ms ({max(ms):.0f})"
            found["Web process; its start"] = f"{megabytes(server.pid):.0f} MB; {start:.0f} s"
            inserted = site.call(inside.insert, path, self._cpu)
            after = timed(partial(server.client().api, text=self._samples[0]))
        return found | {
            "A worker reads the orders, once": f"{inserted['read_s']:.1f} s",
            f"Storing an article, {inside.FEW} at a time": f"{inserted['few_ms']:.1f} ms",
            f"Storing an article, {inside.MANY} at a time": f"{inserted['many_ms']:.1f} ms",
            "The first search afterwards": f"{after:.0f} ms",
            "A re-sort, until the newest articles serve": f"{inserted['upgrade_s']:.1f} s",
        }

    def _searches(self, client: Client, timed: Callable[..., float]) -> dict[str, list[float]]:
        """Each kind takes its turn. The first round only warms the process, and is not counted."""
        rounds = list(
            zip(self._samples, TOPICS, self._new[:: HELD_OUT // len(TOPICS)], strict=True)
        )
        times = defaultdict(list)
        for text, topic, row in [(self._samples[-1], "water", self._new[1]), *rounds]:
            search, on_topic = partial(client.api, text=text), partial(ask, client, topic)
            kinds = {
                "Search, page": partial(client.page, text=text),
                "Search, API": search,
                **{f"… by {name}": partial(search, **one) for name, one in FILTERS.items()},
                "… by all five": partial(search, **ALL_FILTERS),
                "Topic, a word or two": on_topic,
                "… at B1": partial(on_topic, level="B1"),
                "… at three levels": partial(on_topic, three="true"),
                "… by all five filters": partial(on_topic, **ALL_FILTERS),
                "Topic, a headline": partial(ask, client, row["title"]),
            }
            for name, request in kinds.items():
                times[name].append(timed(request))
        return {name: ms[1:] for name, ms in times.items()}

    def _timed(self, pid: int, request: Callable[[], float]) -> float:
        before, ms = _cpu_seconds(pid), request()
        return 1000 * (_cpu_seconds(pid) - before) if self._cpu else ms


def _cpu_seconds(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | 2)  # Linux's clock_getcpuclockid, which Python lacks

"""Topic search over HTTP, and the time and memory of fitting a latent space."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from research.speed import inside
from research.speed.installation import Client, Installation
from research.speed.texts import PAPER_SIZE, corpus, news, samples, write_rows

FITS = (5_000, 20_000, 60_000)
TOPICS = [
    "volcanoes", "climate change", "football", "space travel", "school lunch", "immigration",
    "health care", "music", "electric cars", "ocean pollution", "china trade", "social media",
    "minimum wage", "hurricane", "dogs", "election", "video games", "supreme court", "vaccines",
    "president",
]  # fmt: skip


def fit(shared: str, count: int) -> dict[str, float]:
    """Past the end of the corpora the articles come again, with their words rotated."""
    from ranking.languages import get_language
    from ranking.topics.fitting import fit_space
    from ranking.topics.sncm import connect, sncm2

    rows = news(Path(shared))

    def documents() -> Iterator[list[str]]:
        for turn in range(count):
            for row in rows:
                words = get_language("en").analyse(row["text"]).terms
                yield words[turn:] + words[:turn]

    start = time.perf_counter()
    space = fit_space(islice(documents(), count))
    seconds, times = time.perf_counter() - start, []
    for words in islice((words[:1000] for words in documents() if len(words) >= 1000), 200):
        connections = connect(space, space.fold(words))
        start = time.perf_counter()
        sncm2(connections)
        times.append(1000 * (time.perf_counter() - start))
    # getrusage would give the peak of the process that started this one, if that is higher.
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1e6
    return {"seconds": seconds, "gigabytes": peak, "programme_ms": median(times)}


def ask(client: Client, query: str, **params: str) -> float:
    return client.send("/api/topics?" + urlencode({"q": query, "collection": "news", **params}))


def _headlines(shared: Path) -> list[str]:
    return [row["title"] for row in news(shared)[:PAPER_SIZE:150]]


def top_tens(site: Installation, shared: Path) -> dict[str, list[str]]:
    found = {}
    with site.serve() as server:
        client = server.client()
        for query in TOPICS + _headlines(shared):
            ask(client, query)
            found[query] = [hit["external_id"] for hit in json.loads(client.body)["results"]]
    return found


def topic_searches(site: Installation, shared: Path) -> dict[str, Any]:
    """The collection takes every English news article first, which makes over 20,000."""
    rest = news(shared)[PAPER_SIZE:] + corpus(shared, "en/bbc_news")
    site.command("import_texts", "news", write_rows(site.folder / "rest.jsonl", rest))
    kinds = {"a word or two": {}, "at B2": {"level": "B2"}, "easiest": {"order": "easiest"}}
    kinds["three levels"] = {"three": "true"}
    times = defaultdict(list)
    with site.serve() as server:
        client = server.client()
        for number, (text, headline) in enumerate(
            zip(samples(shared), _headlines(shared), strict=False)
        ):
            times["plain"].append(client.api(text=text, collection="news"))
            times["a headline"].append(ask(client, headline))
            for kind, params in kinds.items():
                times[kind].append(ask(client, TOPICS[number % len(TOPICS)], **params))
    medians = {kind: median(values) for kind, values in times.items()}
    return {"articles": site.call(inside.size_of, "news"), "ms": medians}

"""Large collections from 20,000 real articles, each analysed once and stored many times.

The functions that import Django's parts run inside an installation, through `Installation.call`.
"""

import datetime
import pickle
import random
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from research.speed.texts import PAPER_SIZE, corpus, news

if TYPE_CHECKING:
    from terrace.library.analysis import Analysed

DISTINCT = 20_000
HELD_OUT = 1_000
DAYS = 1_000
JITTER = 0.1  # the standard deviation of a copy's score from the original's, in steps


def stored_rows(shared: Path) -> list[dict[str, Any]]:
    rows = news(shared)
    rows = rows[:PAPER_SIZE] + rows[PAPER_SIZE + HELD_OUT :] + corpus(shared, "en/bbc_news")
    return random.Random(0).sample(rows, DISTINCT)


def analyse_once(shared: str, path: str) -> float:
    """Save the articles' analyses, and give the CPU milliseconds that each took."""
    from ranking.pretrained import default_comparator
    from terrace.library.analysis import Draft, analyse

    comparator, rows = default_comparator("en"), stored_rows(Path(shared))
    start = time.process_time()
    texts = [
        analyse(comparator, Draft(row["title"], row["text"], source=row.get("source", "")))
        for row in rows
    ]
    spent = time.process_time() - start
    Path(path).write_bytes(pickle.dumps(texts))
    return 1000 * spent / len(texts)


def grow(path: str, size: int) -> dict[str, float]:
    """Fill "news" through `insert_articles`, from where an earlier run stopped."""
    from terrace.library.articles import BATCH, insert_articles
    from terrace.library.collections import ensure_collection
    from terrace.library.parallel import batched
    from terrace.library.queries import open_collection

    texts = pickle.loads(Path(path).read_bytes())
    collection = ensure_collection("news", "en")
    step, start = open_collection("news").comparator.step, time.process_time()
    numbers = range(collection.articles.count(), size)
    for batch in batched(numbers, BATCH):
        insert_articles(collection, [_copy(texts[n % len(texts)], n, size, step) for n in batch])
    return {"added": len(numbers), "cpu_s": time.process_time() - start}


def _copy(text: "Analysed", number: int, size: int, step: float) -> "Analysed":
    """Dates rise with the numbers, as in a collection that is crawled every night."""
    shift = random.Random(number).gauss(0, JITTER * step) if number >= DISTINCT else 0
    whole, *passages = (
        replace(span, score=span.score + shift, signature=span.signature + shift)
        for span in (text.whole, *text.passages)
    )
    date = datetime.date.today() - datetime.timedelta(DAYS * (size - 1 - number) // size)
    return replace(
        text,
        draft=replace(text.draft, date=date),
        digest=(key := f"{random.Random(number).getrandbits(128):032x}"),
        wording=key,
        keys=frozenset([key]),
        whole=whole,
        passages=tuple(passages),
    )

"""Importing, and whole searches over HTTP, at the paper's 14,877 texts."""

from pathlib import Path
from typing import Any

import numpy as np

from research.speed.installation import Installation, megabytes
from research.speed.literal import LiteralPaper
from research.speed.texts import PAPER_SIZE, corpus, news, samples, write_rows


def spread(milliseconds: list[float]) -> dict[str, float]:
    return {"median": float(np.median(milliseconds)), "p99": float(np.percentile(milliseconds, 99))}


def importing(site: Installation, shared: Path, literal: LiteralPaper) -> dict[str, Any]:
    site.command("prepare")
    rows = news(shared)
    small = write_rows(site.folder / "small.jsonl", rows[: PAPER_SIZE // 10])
    full = write_rows(site.folder / "news.jsonl", rows[:PAPER_SIZE])
    return {
        "tenth": site.command("import_texts", "tenth", small),
        "news": site.command("import_texts", "news", full),
        "literal_s": literal.import_s(),
        "again": site.command("import_texts", "news", full),
    }


def at_paper_size(site: Installation, shared: Path, literal: LiteralPaper) -> dict[str, Any]:
    texts = samples(shared)
    with site.serve() as server:
        client = server.client()
        first = client.page(text=texts[-1], collection="news")
        ours, theirs = [], []
        # The machine's speed drifts, so the paper's search is timed in between.
        for some in (texts[i : i + 15] for i in range(0, len(texts), 15)):
            ours += [(client.page(text=text), client.api(text=text)) for text in some]
            theirs.append(literal.search_ms(some[0]))
        return {
            "start_s": server.seconds_to_start,
            "first_ms": first,
            "page": spread([page for page, _ in ours]),
            "api": spread([api for _, api in ours]),
            "literal_ms": float(np.median(theirs)),
            "long sample": spread([client.page(text=text) for text in samples(shared, 5000, 50)]),
            "megabytes": megabytes(server.pid),
        }


def in_japanese(site: Installation, shared: Path) -> dict[str, Any]:
    seconds, _ = site.command("import_texts", "ja", shared / "corpora/ja/wikinews.jsonl.gz")
    texts = [row["text"][:550] for row in corpus(shared, "ja/nhk") if len(row["text"]) > 550]
    with site.serve() as server:
        client = server.client()
        page = spread([client.page(text=text) for text in texts[:100]])
        return {"import_s": seconds, "page": page, "megabytes": megabytes(server.pid)}

"""The real texts that are timed."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

PAPER_SIZE = 14_877


def corpus(shared: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(shared / "corpora" / f"{name}.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


@cache
def news(shared: Path) -> list[dict[str, Any]]:
    """CNN, then other outlets: the first PAPER_SIZE make the collection, and the rest are new."""
    rows = corpus(shared, "en/cnn") + corpus(shared, "en/news_mixed")
    return list({"".join(row["text"].split()): row for row in rows}.values())


def cut(text: str, words: int) -> str:
    """The text's first words, with its paragraphs."""
    paragraphs = []
    for paragraph in text.split("\n\n"):
        if words > 0:
            paragraphs.append(" ".join(paragraph.split()[:words]))
            words -= len(paragraph.split())
    return "\n\n".join(paragraphs)


def samples(shared: Path, words: int = 500, count: int = 300) -> list[str]:
    """Samples of exactly that length, from articles that are in no collection."""
    texts = [row["text"] for row in news(shared)[PAPER_SIZE:]]
    if words > 1000:
        group = words // 400
        texts = ["\n\n".join(texts[i : i + group]) for i in range(0, len(texts), group)]
    return [cut(text, words) for text in texts if len(text.split()) >= words][:count]


def write_rows(path: Path, rows: list[dict[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path

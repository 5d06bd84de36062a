"""The web process's memory under mixed requests in four languages."""

from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

import psutil

from research.speed import inside
from research.speed.editor import Editor
from research.speed.installation import Client, Installation
from research.speed.texts import corpus, write_rows

#: Each language's collection, and the source of its samples.
CORPORA = {
    "en": ("en/bbc_news", "en/clear"),
    "fr": ("fr/wikinews", "fr/wivico"),
    "ja": ("ja/wikinews", "ja/nhk"),
    "zh": ("zh/cctv_news", "zh/children_wikipedia"),
}
#: Each kind's share of ten requests.
MIX = {"page": 3, "api": 1, "short": 1, "topic": 1, "reader": 2, "editor": 1, "download": 1}
READINGS = 6


def under_mixed_requests(
    site: Installation, shared: Path, requests: int = 3000, articles: int = 1000
) -> dict[str, Any]:
    """Megabytes after each sixth of the requests: all that is resident, and what no file backs."""
    samples, titles, ids = {}, {}, {}
    for code, (held, others) in CORPORA.items():
        rows = corpus(shared, held)[:articles]
        site.command("import_texts", f"mixed-{code}", write_rows(site.folder / "rows.jsonl", rows))
        samples[code] = [row["text"] for row in corpus(shared, others) if len(row["text"]) > 300]
        titles[code] = [row["title"] or row["text"][:20] for row in rows]
        ids[code] = site.call(inside.article_ids, f"mixed-{code}")

    def send(client: Client, kind: str, code: str) -> None:
        name, sample = f"mixed-{code}", chance.choice(samples[code])[:5000]
        id = chance.choice(ids[code])
        match kind:
            case "page" | "short":
                client.page(text=sample[: 150 if kind == "short" else None], collection=name)
            case "api":
                client.api(text=sample, collection=name)
            case "topic":
                query = {"q": chance.choice(titles[code])[:80], "collection": name}
                client.send(f"/api/topics?{urlencode(query)}")
            case "reader":
                client.send(f"/texts/{id}/")
            case "editor":
                client.send(f"/handouts/new/?text=article:{id}")
            case "download":
                client.send(f"/handouts/new/?text=article:{id}")
                Editor.shown_to(client).press("docx")

    chance, resident, private, refused = Random(0), [], [], 0
    with site.serve() as server:
        client = server.client()
        client.cookies["sessionid"] = site.call(inside.admin_session)
        for _ in range(READINGS):
            for kind in chance.choices([*MIX], [*MIX.values()], k=requests // READINGS):
                try:
                    send(client, kind, chance.choice([*CORPORA]))
                except RuntimeError:  # a sample that is no prose, or a title without a word
                    refused += 1
            memory = psutil.Process(server.pid).memory_info()
            resident.append(round(memory.rss / 1e6))
            private.append(round((memory.rss - memory.shared) / 1e6))
    return {"requests": requests, "refused": refused, "resident": resident, "private": private}

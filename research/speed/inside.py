"""Work that runs inside an installation, through `Installation.call`."""

import datetime
import time
from pathlib import Path

import numpy as np

from research.speed.texts import PAPER_SIZE, news


def grow(name: str, size: int) -> None:
    """Bulk-load a collection whose entries are resampled from "news", with one-line bodies.

    Passages come in the same proportion. The topic index is left empty.
    """
    from django.db import connection, transaction
    from django.utils import timezone

    from terrace.library.collections import ensure_collection
    from terrace.library.keys import SPACING
    from terrace.library.models import Article
    from terrace.library.orders import write_entries
    from terrace.library.parallel import batched
    from terrace.library.queries import open_collection
    from terrace.library.tags import TAGS

    real, random = open_collection("news"), np.random.default_rng(size)
    collection = ensure_collection(name, "en")
    body = Article.objects.values_list("text", flat=True).filter(collection=real.id)[0][:200]
    fixed = [collection.id, "", "A resampled text", "", "CNN", datetime.date.today()]
    fixed += [connection.ops.adapt_datetimefield_value(timezone.now()), 35, False, body, "[]"]
    columns = (
        "collection_id, external_id, title, url, source, date, added, length, hidden, text, ruby"
    )
    row = f"({', '.join(['%s'] * (len(fixed) + 1))})"
    with transaction.atomic(), connection.cursor() as cursor:
        for batch in batched(range(size), 500):
            cursor.execute(
                f"INSERT INTO library_article ({columns}, digest) VALUES "
                + ", ".join([row] * len(batch)),
                [value for number in batch for value in (*fixed, str(number))],
            )
        ids = np.array(collection.articles.values_list("id", flat=True))
        for kind, snapshot in (("articles", real.articles), ("passages", real.passages)):
            order = collection.orders.get(kind=kind)
            order.size = size * len(snapshot) // len(real.articles)
            order.revision, order.sources = 1, snapshot.state.sources
            order.save()
            drawn = random.integers(len(snapshot), size=order.size)
            scores = snapshot.columns["score"][drawn] + random.normal(0, 0.01, order.size)
            keys = (scores.argsort().argsort() - order.size // 2) * SPACING
            columns = {c: snapshot.columns[c][drawn] for c in ("length", "day", "source", *TAGS)}
            columns |= {"article_id": np.resize(ids, order.size), "key": keys, "score": scores}
            columns["start"] = np.arange(order.size) // size
            same = {"order_id": order.id, "end": len(body), "revision": 1, "signature": b""}
            write_entries(
                same | dict(zip(columns, values, strict=True))
                for values in zip(*(column.tolist() for column in columns.values()), strict=True)
            )
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")


def queries_in_a_search(name: str, text: str) -> int:
    from django.conf import settings
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    settings.TERRACE_LOOPBACK = True
    client = Client(headers={"host": "localhost"})
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            assert client.post("/", {"collection": name, "text": text}).status_code == 200
    return len(queries)


def insert_new_articles(name: str, shared: str, count: int) -> dict[str, float]:
    """Seconds to read the orders, as a worker does once, and then to add so many articles."""
    from terrace.library.analysis import Draft
    from terrace.library.articles import BATCH, analyse_drafts, insert_articles
    from terrace.library.models import Collection
    from terrace.library.parallel import batched
    from terrace.library.queries import open_collection

    drafts = [Draft(row["title"], row["text"]) for row in news(Path(shared))[PAPER_SIZE:][-count:]]
    collection = Collection.objects.get(name=name)
    analyse_drafts(collection, drafts[:1])
    start = time.perf_counter()
    opened = open_collection(name)
    assert len(opened.articles) + len(opened.passages)
    read = time.perf_counter()
    for batch in batched(drafts, BATCH):
        insert_articles(collection, analyse_drafts(collection, batch))
    return {"read_s": read - start, "insert_s": time.perf_counter() - read}


def skip_tonight() -> None:
    """Or `serve` would catch up on the night's backup and fits while it is being timed."""
    from django.utils import timezone

    from terrace.jobs.models import Night
    from terrace.jobs.nights import latest_night

    Night.objects.get_or_create(date=latest_night(timezone.now()))


def admin_session() -> str:
    from django.contrib.auth.models import User
    from django.test import Client

    client = Client()
    client.force_login(
        User.objects.get_or_create(username="timer", is_staff=True, is_superuser=True)[0]
    )
    return client.cookies["sessionid"].value


def collection_id(name: str) -> int:
    from terrace.library.models import Collection

    return Collection.objects.get(name=name).id


def articles_of_about(words: int, count: int) -> list[int]:
    from terrace.library.models import Article

    articles = Article.objects.filter(collection__name="news", length__gte=words)
    return list(articles.order_by("length").values_list("id", flat=True)[:count])


def crawl_in_the_background(feeds: list[str]) -> None:
    from terrace.library.models import Collection
    from terrace.sources.adding import add_source
    from terrace.sources.runs import start_runs

    collection = Collection.objects.get(name="news")
    start_runs([add_source(collection, feed) for feed in feeds])


def size_of(name: str) -> int:
    from terrace.library.queries import open_collection

    return open_collection(name).size


def article_ids(name: str) -> list[int]:
    from terrace.library.models import Article

    return list(Article.objects.filter(collection__name=name).values_list("id", flat=True))

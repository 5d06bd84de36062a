"""Writing entries into orders and taking them out. Callers hold the collection's lock."""

import uuid
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import QuerySet

from ranking.comparator import Comparator
from ranking.sorting import locate, sort_order
from terrace.library.analysis import Analysed, Span
from terrace.library.keys import assign_keys
from terrace.library.models import Article, Entry, Order, day_number
from terrace.library.parallel import batched
from terrace.library.snapshots import OrderState, exact_snapshot


def add_entries(
    orders: Iterable[Order], comparator: Comparator, articles: Mapping[int, Analysed]
) -> None:
    """Insert articles, given by id, and their passages into the orders of one comparator."""
    for order in orders:
        whole = order.kind == Order.Kind.ARTICLES
        spans = [
            (article_id, analysed, span)
            for article_id, analysed in articles.items()
            for span in ([analysed.whole] if whole else analysed.passages)
        ]
        if spans:
            _insert(order, comparator, spans)


def remove_entries(orders: Iterable[Order], articles: QuerySet[Article]) -> None:
    for order in orders:
        removed, _ = order.entries.filter(article__in=articles).delete()
        if removed:
            order.size -= removed
            order.epoch = uuid.uuid4()
            order.save(update_fields=["size", "epoch"])


def _insert(order: Order, comparator: Comparator, spans: list[tuple[int, Analysed, Span]]) -> None:
    snapshot = exact_snapshot(OrderState.of(order))
    signatures = np.array([span.signature for *_, span in spans])
    ordered = snapshot.signatures
    gaps = [
        locate(comparator, signature, ordered) if len(ordered) else 0 for signature in signatures
    ]
    # Texts that fall between the same two neighbours are then sorted among themselves.
    sequence: list[int] = []
    for _, group in groupby(sorted(range(len(spans)), key=gaps.__getitem__), gaps.__getitem__):
        members = list(group)
        if len(members) > 1:
            members = [members[i] for i in sort_order(comparator, signatures[members])]
        sequence.extend(members)
    keys, moved = assign_keys(snapshot.columns["key"], [gaps[i] for i in sequence])

    order.revision += 1
    order.size += len(spans)
    ids = snapshot.columns["id"]
    Entry.objects.bulk_update(
        [Entry(id=int(ids[at]), key=key, revision=order.revision) for at, key in moved.items()],
        ["key", "revision"],
        batch_size=200,
    )
    sources = {name: number for number, name in enumerate(order.sources)}
    key_of = dict(zip(sequence, keys, strict=True))
    write_entries(
        {
            "order_id": order.id,
            "article_id": article_id,
            "start": span.start,
            "end": span.end,
            "key": key_of[i],
            "revision": order.revision,
            "score": span.score,
            "signature": _stored_signature(span),
            "length": span.length,
            "day": day_number(analysed.draft.date),
            "source": sources.setdefault(analysed.draft.source, len(sources)),
            **span.tags,
        }
        for i, (article_id, analysed, span) in enumerate(spans)
    )
    order.sources = list(sources)
    order.save(update_fields=["revision", "size", "sources"])


def _stored_signature(span: Span) -> bytes:
    is_score = span.signature.tolist() == [span.score]
    return b"" if is_score else span.signature.astype("<f8").tobytes()


def write_entries(rows: Iterable[Mapping[str, Any]]) -> None:
    """Insert rows, given by column. `bulk_create` spends several times as long on its models."""
    columns = [str(field.column) for field in Entry._meta.fields if not field.primary_key]
    quoted = ", ".join(map(connection.ops.quote_name, columns))
    head = f"INSERT INTO {Entry._meta.db_table} ({quoted})"
    one_row = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for batch in batched(rows, 500):
            values = [row[column] for row in batch for column in columns]
            cursor.execute(f"{head} VALUES {', '.join([one_row] * len(batch))}", values)

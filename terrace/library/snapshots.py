"""Each process's copy of an order, as NumPy arrays. The database stays the truth.

Rows written since a snapshot's revision are merged in. A new epoch means that rows were removed,
and the order is read again.
"""

import threading
import uuid
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from django.db import connection, models, transaction

from ranking.comparator import Comparator
from ranking.sorting import locate
from terrace.library.models import Entry, Order
from terrace.library.tags import TAGS

_TYPES: dict[type, str] = {
    models.SmallIntegerField: "i2",
    models.IntegerField: "i4",
    models.BigIntegerField: "i8",
}
ROW = np.dtype(
    [
        ("id", "i8"),
        ("article_id", "i4"),
        ("key", "i8"),
        ("score", "f8"),
        ("length", "i4"),
        ("day", "i4"),
        ("source", "i4"),
        *((name, _TYPES[type(Entry._meta.get_field(name))]) for name in TAGS),
    ]
)
NAMES: tuple[str, ...] = ROW.names or ()
CHUNK = 20_000
# An order of up to this many entries is read again within a request; a larger one in a thread.
QUICK_RELOAD = 30_000

Columns = dict[str, np.ndarray]


@dataclass(frozen=True)
class OrderState:
    """What one read of an order's row says about it."""

    id: int
    epoch: uuid.UUID
    revision: int
    size: int
    sources: list[str]

    @classmethod
    def of(cls, order: Order) -> "OrderState":
        return cls(order.id, order.epoch, order.revision, order.size, order.sources)


@dataclass(frozen=True)
class Snapshot:
    """An order's entries, easiest first."""

    state: OrderState
    columns: Columns
    # likely.py keeps its work here, so that it goes when these columns do.
    judged: dict[int, "Snapshot"] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.columns["score"])

    @property
    def signatures(self) -> np.ndarray:
        return self.columns.get("signature", self.columns["score"][:, None])

    @cached_property
    def ladder(self) -> np.ndarray:
        """The scores in rising order, one for each position.

        The paper's recipe sorts by votes, which now and then disagree with its scores.
        """
        scores = self.columns["score"]
        return np.sort(scores) if "signature" in self.columns else scores

    @property
    def likely(self) -> np.ndarray:
        """Where the text at each position most likely lies (likely.py)."""
        return self.columns.get("likely", self.ladder)

    def position(self, score: float) -> int:
        """How many entries are easier than that score, or level with it."""
        return int(self.ladder.searchsorted(score, "right"))

    def rank(self, score: float) -> int:
        return max(1, min(self.position(score) + 1, len(self)))

    def place(self, comparator: Comparator, signature: np.ndarray) -> float:
        """Find a text's position by the robust search, and give it as a score on the ladder.

        Unlike a position, a score still means the same after tonight's inserts.
        """
        score = comparator.score(signature)
        if not len(self):
            return score
        position = locate(comparator, signature, self.signatures)
        if position > 0:
            score = max(score, float(self.ladder[position - 1]))
        if position < len(self) and score > self.ladder[position]:
            score = float(np.nextafter(self.ladder[position], -np.inf))
        return score


_snapshots: dict[int, Snapshot] = {}
_reading: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)


def exact_snapshot(state: OrderState) -> Snapshot:
    """The order at this state or a later one."""
    held = _snapshots.get(state.id)
    if held and _covers(held, state):
        return held
    if connection.in_atomic_block:
        # The rows may yet be rolled back, so other threads get them only after the commit.
        snapshot = _refreshed(held, state)
        transaction.on_commit(lambda: _snapshots.update({state.id: snapshot}))
        return snapshot
    with _reading[state.id]:
        held = _snapshots.get(state.id)
        if not (held and _covers(held, state)):
            held = _snapshots[state.id] = _refreshed(held, state)
        return held


def quick_snapshot(state: OrderState) -> Snapshot:
    """For readers: while a large order is read in the background, its last whole copy serves."""
    held = _snapshots.get(state.id)
    if not held or _covers(held, state) or len(held) <= QUICK_RELOAD:
        return exact_snapshot(state)
    if not _reading[state.id].locked():
        threading.Thread(target=_read_in_background, args=[state], daemon=True).start()
    return held


def _forget_deleted_orders() -> None:
    held = set(_snapshots.copy())
    for order_id in held - set(Order.objects.values_list("id", flat=True)):
        _snapshots.pop(order_id, None)


def _read_in_background(state: OrderState) -> None:
    try:
        exact_snapshot(state)
    finally:
        connection.close()


def _covers(snapshot: Snapshot, state: OrderState) -> bool:
    return snapshot.state.epoch == state.epoch and snapshot.state.revision >= state.revision


def _refreshed(held: Snapshot | None, state: OrderState) -> Snapshot:
    _forget_deleted_orders()
    if not held or not len(held) or held.state.epoch != state.epoch:
        return Snapshot(state, read_columns(state.id))
    new = read_columns(state.id, after=held.state.revision)
    old = held.columns
    if not len(new["id"]):
        return replace(held, state=state)
    # A new row replaces its held copy: its key has moved, or the last read caught it early.
    if new["id"].min() <= old["id"].max():
        kept = ~np.isin(old["id"], new["id"])
        old = {name: column[kept] for name, column in old.items()}
    at = old["key"].searchsorted(new["key"]) + np.arange(len(new["key"]))
    from_old = np.ones(len(old["key"]) + len(at), bool)
    from_old[at] = False
    merged = {}
    for name, column in old.items():
        merged[name] = np.empty((len(from_old), *column.shape[1:]), column.dtype)
        merged[name][from_old], merged[name][at] = column, new[name]
    return Snapshot(state, merged)


def read_columns(order_id: int, after: int = -1) -> Columns:
    """One statement, so that it sees whole commits only; streamed, so that memory stays small."""
    entries = Entry.objects.filter(order_id=order_id, revision__gt=after)
    query = entries.values_list(*NAMES, "signature").query
    chunks, signatures = [np.empty(0, ROW)], bytearray()
    with connection.chunked_cursor() as cursor:
        cursor.execute(*query.sql_with_params())
        while rows := cursor.fetchmany(CHUNK):
            chunks.append(np.array([row[:-1] for row in rows], ROW))
            if len(rows[0][-1]):
                signatures += b"".join(row[-1] for row in rows)
    by_key = np.concatenate([chunk["key"] for chunk in chunks]).argsort()
    columns = {name: np.concatenate([chunk[name] for chunk in chunks])[by_key] for name in NAMES}
    if signatures:
        columns["signature"] = np.frombuffer(signatures, "<f8").reshape(len(by_key), -1)[by_key]
    return columns

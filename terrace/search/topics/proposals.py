"""The entries that the index proposes for a topic, best first by BM25."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ranking.topics.bm25 import idf
from ranking.topics.query import Query
from terrace.library.filters import Condition, passing
from terrace.library.fulltext import holders, relevances
from terrace.library.likely import judged
from terrace.library.queries import OpenCollection
from terrace.library.snapshots import Snapshot

# Of the entries that pass the filters, this many are scored: those with the most of the topic's
# words, and then the freshest.
MOST_SCORED = 2_000
# Up to this many articles are all scored at once, which costs less than to ask the index twice.
FEW = 500

Scores = tuple[float, float]


@dataclass(frozen=True)
class Match:
    entry_id: int
    article_id: int
    score: float  # the comparator's
    relevance: float  # BM25


class Proposals:
    """One search asks at several levels, and all its questions share the index's answers."""

    def __init__(self, collection: OpenCollection, query: Query) -> None:
        self._collection, self._query = collection, query
        self._rows: dict[bool, np.ndarray] = {}
        self._relevances: dict[int, float] = {}

    def exist(self) -> bool:
        return bool(len(self._holding(passages=False)))

    def best(
        self,
        conditions: Sequence[Condition],
        top: int,
        scores: Scores | None = None,
        passages: bool = False,
    ) -> list[Match]:
        """Level and filters apply first, so a match is found however many they leave out."""
        snapshot, rows = judged(self._collection, passages), self._holding(passages)
        columns = snapshot.columns
        rows = rows[at_level(snapshot, rows, scores)]
        rows = rows[passing(conditions, columns, rows)]
        if len(rows) > MOST_SCORED:
            ids = columns["article_id"][rows]
            # One number orders by weight, then by day, then by id.
            claim = self._weights[ids] * 1e7 + columns["day"][rows] + ids / len(self._weights)
            rows = rows[np.argpartition(claim, -MOST_SCORED)[-MOST_SCORED:]]
        relevance = self._relevance_of(columns["article_id"][rows].tolist())
        best = np.lexsort((columns["id"][rows], relevance))[::-1][:top]
        return matches_at(snapshot, rows[best], relevance[best])

    @cached_property
    def _weights(self) -> np.ndarray:
        """By article id, the words that it holds, of which a rare alternative's count for more.

        0 where it holds too few, and in the last place, which stands for all higher ids.
        """
        found = [holders(groups, least) for groups, least in self._query.needs]
        weights = np.zeros(max((ids.max(initial=0) for ids, _ in found), default=0) + 2, np.int16)
        for ids, counts in found:
            weights[ids] += counts * (1 + int(idf(len(weights), len(ids))))
        return weights

    def _holding(self, passages: bool) -> np.ndarray:
        """The rows of the order whose article has enough of the topic's words."""
        if passages not in self._rows:
            snapshot = self._collection.passages if passages else self._collection.articles
            held = self._weights.take(snapshot.columns["article_id"], mode="clip")
            self._rows[passages] = np.flatnonzero(held)
        return self._rows[passages]

    def _relevance_of(self, article_ids: list[int]) -> np.ndarray:
        known = self._relevances
        if unknown := set(article_ids).difference(known):
            if len(every := np.flatnonzero(self._weights)) <= FEW:
                unknown = set(every.tolist())
            known |= dict.fromkeys(unknown, 0) | relevances(self._query.terms, unknown)
        return np.array([known[id] for id in article_ids], float)


def at_level(snapshot: Snapshot, rows: slice | np.ndarray, scores: Scores | None) -> np.ndarray:
    """For each row, whether its score is in the range, and it does not likely lie above."""
    (low, high), own = scores or (-np.inf, np.inf), snapshot.columns["score"][rows]
    likely = snapshot.columns["likely"][rows] if "likely" in snapshot.columns else own
    return (low <= own) & (np.maximum(own, likely) <= high)


def matches_at(snapshot: Snapshot, rows: np.ndarray, relevance: np.ndarray) -> list[Match]:
    columns = (snapshot.columns[name][rows].tolist() for name in ("id", "article_id", "score"))
    return list(map(Match, *columns, relevance.tolist()))

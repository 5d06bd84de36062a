"""Okapi BM25, with the constants and the idf of SQLite's FTS5 so that every index agrees."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

K1 = 1.2
B = 0.75
TITLE_WEIGHT = 2


def idf(documents: int, containing: int) -> float:
    """The weight of a term. It stays positive even when most documents hold the term."""
    return max(math.log((documents - containing + 0.5) / (containing + 0.5)), 1e-6)


def with_title(title: Sequence[str], text: Sequence[str]) -> list[str]:
    """The terms that stand for a document in an index."""
    return [*title] * TITLE_WEIGHT + [*text]


class Index:
    """An index in memory, for documents that are in no database."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self._postings: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for number, terms in enumerate(documents):
            for term, count in Counter(terms).items():
                self._postings[term].append((number, count))
        lengths = np.array([len(terms) for terms in documents])
        self._damping = K1 * (1 - B + B * lengths / lengths.mean())

    def search(self, query: Iterable[str], top: int) -> list[int]:
        """The numbers of the best documents that hold any term of the query, best first."""
        scores = np.zeros(len(self._damping))
        for term in sorted(set(query) & self._postings.keys()):
            numbers, counts = np.array(self._postings[term]).T
            weight = idf(len(scores), len(numbers))
            scores[numbers] += weight * counts * (K1 + 1) / (counts + self._damping[numbers])
        best = np.argsort(-scores, kind="stable")[:top]
        return [int(number) for number in best if scores[number] > 0]

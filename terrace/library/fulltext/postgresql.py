"""The index on tsvector and GIN.

`ts_rank` is not BM25, so the query computes BM25. For that, a term's one "position" in the
tsvector is its count in the article.
"""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

import numpy as np
from django.db import connection

from ranking.topics.bm25 import K1, B, idf

KEY = "article_id"
# Counts of this many articles or more are cached: they are slow, and change little.
LARGE = 2_000
SECONDS_KEPT = 300


@dataclass
class _LargeCounts:
    totals: tuple[int, float] | None = None
    holding: dict[str, int] = field(default_factory=dict)


def add(rows: list[tuple[int, list[str]]]) -> None:
    vectors = [
        " ".join([f"'{term}':{times}" for term, times in Counter(terms).items()])
        for _, terms in rows
    ]
    with connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO library_fulltext (article_id, length, terms)
            SELECT * FROM unnest(%s::bigint[], %s::integer[], %s::tsvector[])
            ON CONFLICT (article_id) DO UPDATE SET length = excluded.length, terms = excluded.terms
            """,
            [[id for id, _ in rows], [len(terms) for _, terms in rows], vectors],
        )


def holders(groups: Sequence[Sequence[str]], least: int) -> tuple[np.ndarray, np.ndarray]:
    queries = [f"({_any_of(group)})" for group in groups]
    if least == len(groups):
        wanted, held, queries = " & ".join(queries), str(least), []
    else:
        # The index finds the rows with one or two of the rarest groups, as any holder has.
        holding, few = _count([term for group in groups for term in group])[1], min(least, 2)
        rarest = sorted(groups, key=lambda group: sum(map(holding.__getitem__, group)))
        rare = [f"({_any_of(group)})" for group in rarest[: len(groups) - least + few]]
        wanted = " | ".join(map(" & ".join, combinations(rare, few)))
        held = " + ".join(["(terms @@ %s::tsquery)::int"] * len(queries))
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SET LOCAL jit = off;
            SELECT string_agg(article_id || ',' || held, ',') FROM (
                SELECT article_id, {held} AS held FROM library_fulltext
                WHERE terms @@ %s::tsquery OFFSET 0
            ) narrowed WHERE held >= %s""",
            [*queries, wanted, least],
        )
        pairs = np.fromstring(cursor.fetchone()[0] or "", np.int64, sep=",")
    return pairs[::2], pairs[1::2]


def relevances(terms: Sequence[str], article_ids: list[int]) -> dict[int, float]:
    (articles, holding), mean_length = _count(terms), _totals()[1]
    terms, weights = list(terms), [idf(articles, holding[term]) * (K1 + 1) for term in terms]
    with connection.cursor() as cursor:
        # setweight and ts_filter cut a tsvector down to the query's terms before it is unpacked.
        # JIT is off as it costs more than it saves.
        cursor.execute(
            """SET LOCAL jit = off;
            SELECT article_id, (
                SELECT sum(
                    (%s::float8[])[array_position(%s::text[], lexeme)] * positions[1]
                    / (positions[1] + %s::float8 + %s::float8 * indexed.length)
                ) FROM unnest(ts_filter(setweight(indexed.terms, 'A', %s::text[]), '{a}'))
            ) FROM library_fulltext indexed WHERE article_id = ANY(%s::bigint[])""",
            [weights, terms, K1 * (1 - B), K1 * B / mean_length, terms, article_ids],
        )
        return {id: relevance for id, relevance in cursor.fetchall() if relevance}


def _count(terms: Sequence[str]) -> tuple[int, dict[str, int]]:
    """The articles in the index, and how many of them hold each term."""
    kept = _large_counts().holding
    holding = {term: kept[term] for term in terms if term in kept}
    if rest := [term for term in terms if term not in holding]:
        counts = ["(SELECT count(*) FROM library_fulltext WHERE terms @@ %s::tsquery)"] * len(rest)
        with connection.cursor() as cursor:
            cursor.execute(
                "SET LOCAL jit = off; SELECT " + ", ".join(counts),
                [_any_of([term]) for term in rest],
            )
            holding.update(zip(rest, cursor.fetchone(), strict=True))
        kept.update({term: holding[term] for term in rest if holding[term] >= LARGE})
    return max(_totals()[0], *holding.values()), holding


def _any_of(terms: Sequence[str]) -> str:
    return " | ".join(f"'{term}'" for term in terms)


def _totals() -> tuple[int, float]:
    """The number of articles in the index, and their mean length."""
    kept = _large_counts()
    if kept.totals:
        return kept.totals
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*), greatest(avg(length), 1)::float8 FROM library_fulltext")
        totals = cursor.fetchone()
    if totals[0] >= LARGE:
        kept.totals = totals
    return totals


def _large_counts() -> _LargeCounts:
    return _counts_of_period(time.monotonic() // SECONDS_KEPT)


@lru_cache(maxsize=1)
def _counts_of_period(period: float) -> _LargeCounts:
    return _LargeCounts()

"""The index on FTS5, which computes BM25 itself."""

import json
from collections.abc import Sequence

import numpy as np
from django.db import connection

KEY = "rowid"


def add(rows: list[tuple[int, list[str]]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT OR REPLACE INTO library_fulltext (rowid, terms) VALUES (%s, %s)",
            [(id, " ".join(terms)) for id, terms in rows],
        )


def holders(groups: Sequence[Sequence[str]], least: int) -> tuple[np.ndarray, np.ndarray]:
    queries = [f"({_any_of(group)})" for group in groups]
    if least == len(groups):
        queries = [" AND ".join(queries)]
    # As one string, a long list of ids is read several times faster than as rows.
    lists = ["(SELECT group_concat(rowid) FROM library_fulltext(%s))"] * len(queries)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(lists)}", queries)
        ids = np.fromstring(",".join(filter(None, cursor.fetchone())), np.int64, sep=",")
    first = ids.min() if len(ids) else 0
    counts = np.bincount(ids - first) * (len(groups) // len(queries))
    enough = np.flatnonzero(counts >= least)
    return first + enough, counts[enough]


def relevances(terms: Sequence[str], article_ids: list[int]) -> dict[int, float]:
    with connection.cursor() as cursor:
        # Without the plus sign each id is a query of its own, which counts the terms' idf again.
        cursor.execute(
            """SELECT rowid, -bm25(library_fulltext) FROM library_fulltext(%s)
            WHERE rowid BETWEEN %s AND %s AND +rowid IN (SELECT value FROM json_each(%s))""",
            [_any_of(terms), min(article_ids), max(article_ids), json.dumps(article_ids)],
        )
        return dict(cursor.fetchall())


def _any_of(terms: Sequence[str]) -> str:
    return " OR ".join(f'"{term}"' for term in terms)

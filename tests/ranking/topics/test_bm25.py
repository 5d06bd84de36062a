import sqlite3

from hypothesis import given
from hypothesis import strategies as st

from ranking.topics.bm25 import Index

WORDS = st.sampled_from("abcdefghijkl")


@given(st.lists(st.lists(WORDS, min_size=1, max_size=8), min_size=1), st.sets(WORDS, min_size=1))
def test_the_order_is_that_of_fts5(documents, query):
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE t USING fts5(terms)")
    database.executemany(
        "INSERT INTO t(rowid, terms) VALUES (?, ?)", enumerate(map(" ".join, documents))
    )
    scores = dict(
        database.execute("SELECT rowid, bm25(t) FROM t WHERE t MATCH ?", [" OR ".join(query)])
    )
    found = [round(scores[number], 11) for number in Index(documents).search(query, len(documents))]
    assert found == sorted(round(score, 11) for score in scores.values())

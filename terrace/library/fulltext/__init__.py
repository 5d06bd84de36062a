"""The full-text index: Okapi BM25 over our own terms, in the database's own index.

Its table has no Django model. Migration 0002 makes it, and a trigger that unindexes deleted
articles.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from types import ModuleType

import numpy as np
from django.db import connection, transaction
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from ranking.topics.bm25 import with_title
from ranking.topics.terms import index_terms
from terrace.library.analysis import terms_of
from terrace.library.fulltext import postgresql, sqlite
from terrace.library.models import Article
from terrace.library.parallel import batched

BATCH = 250


def add_to_index(articles: Iterable[tuple[int, str, str]]) -> None:
    """Index each (article id, title's terms, text's terms). Terms have spaces between them."""
    rows = [(id, with_title(index_terms(title), index_terms(text))) for id, title, text in articles]
    if rows:
        _backend().add(rows)


def rebuild_index(progress: Callable[[int, int], None] | None = None) -> None:
    """Index every stored article again, as after a restore."""
    ids = list(Article.objects.order_by("id").values_list("id", flat=True))
    for number, batch in enumerate(batched(ids, BATCH)):
        with transaction.atomic():
            rows = Article.objects.filter(id__in=batch).order_by("id")
            add_to_index(
                (id, terms_of(language, title), terms_of(language, text))
                for id, language, title, text in rows.values_list(
                    "id", "collection__language", "title", "text"
                )
            )
        if progress:
            progress(number * BATCH + len(batch), len(ids))


def unindexed_articles(articles: QuerySet[Article]) -> int:
    indexed = RawSQL(f"SELECT {_backend().KEY} FROM library_fulltext", [])
    return articles.count() - articles.filter(id__in=indexed).count()


def holders(groups: Sequence[Sequence[str]], least: int) -> tuple[np.ndarray, np.ndarray]:
    """The ids of the articles with a term of at least so many groups, and of how many each has."""
    return _backend().holders(groups, least)


def relevances(terms: Sequence[str], article_ids: Collection[int]) -> dict[int, float]:
    """BM25, for those of these articles that hold any of the index terms."""
    return _backend().relevances(terms, list(article_ids))


def _backend() -> ModuleType:
    return postgresql if connection.vendor == "postgresql" else sqlite

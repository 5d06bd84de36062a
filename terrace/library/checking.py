"""Checking that a collection's orders and its index are whole."""

import numpy as np
from django.db.models import Q

from terrace.library.collections import writing
from terrace.library.fulltext import unindexed_articles
from terrace.library.models import Collection, Order
from terrace.library.snapshots import read_columns
from terrace.library.switching import is_partial, unsorted_articles


def faults_of(collection: Collection) -> list[str]:
    """What is wrong, a line each. Writers wait meanwhile; searches do not."""
    with writing(collection):
        orders = collection.orders_in_service()
        unsorted = 0 if is_partial(collection) else unsorted_articles(collection, orders).count()
        counts = {
            "orders are missing": len(Order.Kind) - orders.count(),
            "articles have no place in the order": unsorted,
            "articles are not in the topic index": unindexed_articles(collection.articles.all()),
        }
        faults = [f"{count} {what}" for what, count in counts.items() if count]
        for order in collection.orders.all():
            faults += [
                f"{order.kind}: {count} {what}" for what, count in _counts(order).items() if count
            ]
    return faults


def _counts(order: Order) -> dict[str, int]:
    columns = read_columns(order.id)
    strays = Q(article__hidden=True) | ~Q(article__collection=order.collection_id)
    # The paper's recipe sorts by votes, so its scores need not rise.
    falls = 0 if "signature" in columns else int((np.diff(columns["score"]) < 0).sum())
    return {
        "entries more or fewer than recorded": abs(len(columns["id"]) - order.size),
        "entries share a key": int((np.diff(columns["key"]) == 0).sum()),
        "entries are out of order": falls,
        "entries are of hidden or foreign articles": order.entries.filter(strays).count(),
    }

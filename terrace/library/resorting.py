"""Deriving a collection's data again, for another comparator or another version (versions.py).

New orders are built beside those in service, newest articles first. Each batch is a transaction
and places only what is still missing, so any number of runs can work at once, or be killed.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext

from django.utils.translation import gettext as _

from terrace.jobs.queue import enqueue
from terrace.library.analysis import analyse_stored
from terrace.library.articles import BATCH, draft_of, store_derived
from terrace.library.collections import comparator_of, request_resort, writing
from terrace.library.comparators import comparator_with, named_comparator
from terrace.library.identity import wording_of
from terrace.library.models import Article, Collection, Entry, Order
from terrace.library.orders import remove_entries
from terrace.library.parallel import batched
from terrace.library.shelf import outdated_shelf_texts
from terrace.library.switching import (
    Switch,
    begin_switch,
    is_partial,
    is_readable,
    unsorted_articles,
)
from terrace.library.versions import current_version

# Where the old orders cannot answer, the new ones serve once they hold this many articles.
FIRST = 100
ENTRIES_DISCARDED = 5_000

Progress = Callable[[int, int], None]

# Sets others to work on a collection's articles, given by their ids: see spreading.py.
Spread = Callable[[int, list[int]], AbstractContextManager[None]]


def needs_resort(collection: Collection) -> bool:
    """Is a switch under way, has its comparator been replaced, or is its derived data outdated?"""
    if collection.version != current_version(collection.language):
        return True
    stored = comparator_of(collection)
    if collection.next_comparator_id or named_comparator(stored.name).id != stored.id:
        return True
    return collection.orders.count() > len(Order.Kind) or not _answers_in_full(collection)


def request_needed_resorts() -> None:
    for collection in Collection.objects.all():
        if needs_resort(collection):
            request_resort(collection)
    if outdated_shelf_texts().exists():
        enqueue("library.update_shelves", title=_("Bring teachers’ own texts up to date"))


def resort(
    collection: Collection, progress: Progress | None = None, spread: Spread | None = None
) -> None:
    """Build the orders of the chosen comparator's newest version, and put them in service.

    What `spread` sets to work only makes it quicker: this run places all that they leave.
    """
    switch = begin_switch(collection)
    if not _answers_in_full(collection):
        _place(switch, _missing(switch, FIRST))
        switch.serve(whole=False)
    _word_hidden_articles(collection)
    ids = _missing(switch)
    with spread(collection.id, ids) if spread else nullcontext():
        _place(switch, ids, progress)
    # Of the articles that arrived meanwhile, only the last few are placed while writers wait.
    _place(switch, _missing(switch))
    with writing(collection):
        _place(switch, _missing(switch))
        switch.serve(whole=True)
    _discard_other_orders(switch)


def resort_part(collection_id: int, start: int, stop: int, progress: Progress) -> None:
    """Place the articles with ids in that range, oldest first, towards the run of `resort`."""
    for collection in Collection.objects.filter(id=collection_id):
        switch = Switch.chosen(collection)
        missing = unsorted_articles(collection, switch.orders).filter(id__gte=start, id__lt=stop)
        _place(switch, missing.order_by("id").values_list("id", flat=True), progress)


def _answers_in_full(collection: Collection) -> bool:
    """Orders without a version lack the tags that filters read, and so would hide every text."""
    return bool(
        collection.version and not is_partial(collection) and is_readable(comparator_of(collection))
    )


def _missing(switch: Switch, most: int | None = None) -> list[int]:
    missing = unsorted_articles(switch.collection, switch.orders)
    return list(missing.order_by("-id").values_list("id", flat=True)[:most])


def _place(switch: Switch, ids: Iterable[int], progress: Progress | None = None) -> None:
    """Give those of these articles that are shown, and lack them, their entries."""
    if not (ids := list(ids)) or not switch.stands():
        return
    comparator = comparator_with(switch.target.fingerprint)
    missing = unsorted_articles(switch.collection, switch.orders)
    sizes = switch.orders.filter(kind=Order.Kind.ARTICLES).values_list("size", flat=True)
    before = sum(sizes.all())
    for batch in batched(ids, BATCH):
        articles = missing.filter(id__in=batch).defer("ruby").order_by("id")
        if not (texts := {one.id: analyse_stored(comparator, draft_of(one)) for one in articles}):
            continue
        with writing(switch.collection):
            if not switch.stands():
                return
            # Meanwhile an article may have been placed, hidden, deleted or given another title.
            titles = dict(missing.filter(id__in=texts).values_list("id", "title"))
            texts = {id: text for id, text in texts.items() if titles.get(id) == text.draft.title}
            store_derived(switch.orders, comparator, texts)
            done = sum(sizes.all()) - before
        if progress:
            progress(min(max(done, 0), len(ids)), len(ids))


def _word_hidden_articles(collection: Collection) -> None:
    """The rest of a hidden article's data is derived when it is shown again."""
    hidden = Article.objects.filter(hidden=True)
    for id in list(hidden.values_list("id", flat=True)):
        for text in hidden.filter(id=id, collection=collection).values_list("text", flat=True):
            wording = wording_of(text)
            hidden.filter(id=id).exclude(wording=wording).update(wording=wording)


def _discard_other_orders(switch: Switch) -> None:
    """A few articles at a time, so that other writers get a turn."""
    others = switch.collection.orders.exclude(id__in=switch.orders)
    entries = Entry.objects.filter(order__in=others).values_list("article_id", flat=True)
    while True:
        ids = set(entries[:ENTRIES_DISCARDED])
        with writing(collection := switch.collection):
            if not switch.stands() or collection.next_comparator_id:
                return
            if not ids:
                others.delete()
                return
            remove_entries(others.all(), Article.objects.filter(id__in=ids))

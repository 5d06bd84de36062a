"""Which orders a collection is to have next, and putting them in service."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from ranking.comparator import Comparator
from ranking.errors import OutdatedComparator
from terrace.library.collections import comparator_of, ensure_orders, request_resort, writing
from terrace.library.comparators import choose_comparator, comparator_with, stored_comparators
from terrace.library.markers import place_markers
from terrace.library.models import Article, Collection, Entry, Order, StoredComparator
from terrace.library.versions import current_version


@dataclass(frozen=True)
class Switch:
    """A collection on its way to the orders of a comparator, as this release derives them."""

    collection: Collection
    target: StoredComparator

    @classmethod
    def chosen(cls, collection: Collection) -> "Switch":
        collection.refresh_from_db()
        return cls(collection, stored_comparators().get(id=_chosen_id(collection)))

    @property
    def version(self) -> str:
        return current_version(self.collection.language)

    @property
    def orders(self) -> QuerySet[Order]:
        return self.collection.orders.filter(comparator=self.target, version=self.version)

    def stands(self) -> bool:
        """As of the last lock. If the admin chose again, that choice has a run of its own."""
        return _chosen_id(self.collection) == self.target.id and self.orders.exists()

    def serve(self, whole: bool) -> None:
        """Put the orders in service. Unless they are whole, searches say that more is coming."""
        with writing(collection := self.collection):
            if self.stands():
                collection.comparator, collection.next_comparator = self.target, None
                collection.version = self.version
                collection.save(update_fields=["comparator", "next_comparator", "version"])
                self.orders.update(full_size=None if whole else _shown(collection).count())
                place_markers(collection)


def choose_next_comparator(collection: Collection, name: str) -> None:
    """Say which comparator `resort` is to bring the collection to."""
    stored = choose_comparator(collection.language, name)
    with writing(collection):
        _choose(collection, stored)


def begin_switch(collection: Collection) -> Switch:
    """Make the orders of the chosen comparator's newest version, if they are not there yet."""
    from terrace.library.training import usable_comparator

    chosen = Switch.chosen(collection).target
    target = usable_comparator(chosen.name)
    with writing(collection):
        if _chosen_id(collection) == chosen.id:
            _choose(collection, target)
            ensure_orders(collection, target)
    return Switch(collection, target)


def working_comparator(collection: Collection) -> Comparator:
    """The one that measures new articles. They need not wait if this release cannot read it."""
    if not is_readable(comparator_of(collection)):
        collection.refresh_from_db()
        if not is_readable(comparator_of(collection)):
            begin_switch(collection).serve(whole=False)
            request_resort(collection)
    return comparator_with(comparator_of(collection).fingerprint)


def is_readable(stored: StoredComparator) -> bool:
    try:
        comparator_with(stored.fingerprint)
    except OutdatedComparator:
        return False
    return True


def is_partial(collection: Collection) -> bool:
    return collection.orders_in_service().filter(full_size__isnull=False).exists()


def unsorted_articles(collection: Collection, orders: QuerySet[Order]) -> QuerySet[Article]:
    of_articles = orders.filter(kind=Order.Kind.ARTICLES).values("id")[:1]
    entries = Entry.objects.filter(order=of_articles, article=OuterRef("id"))
    return _shown(collection).filter(~Exists(entries))


def _shown(collection: Collection) -> QuerySet[Article]:
    # Unlike `hidden=False`, this reads indexes alone, and not a page of every article.
    return collection.articles.exclude(id__in=Article.objects.filter(hidden=True).values("id"))


def _chosen_id(collection: Collection) -> int:
    return collection.next_comparator_id or collection.comparator_id


def _choose(collection: Collection, stored: StoredComparator) -> None:
    collection.next_comparator = stored if stored.id != collection.comparator_id else None
    collection.save(update_fields=["next_comparator"])

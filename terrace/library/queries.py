"""Collections as readers see them: one query says which are in service, and at which state."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from ranking.comparator import Comparator
from ranking.errors import OutdatedComparator
from ranking.languages import SHIPPED, get_language
from ranking.levels import Marker, Scale
from terrace.errors import InputError, NotFound, NotReady, choose_one_of
from terrace.library.collections import request_resort
from terrace.library.comparators import comparator_with, current_comparators, no_comparator
from terrace.library.languages import language_name
from terrace.library.models import Collection, Order
from terrace.library.snapshots import OrderState, Snapshot, quick_snapshot

OWN_SCALE = "own"
# Nearly every request asks this, and the ORM would take longer to write it than to run it.
_IN_SERVICE = """
    SELECT o.*, c.name, c.language, c.starter, c.preferred, k.fingerprint
    FROM library_order o
    JOIN library_collection c
        ON (c.id, c.comparator_id, c.version) = (o.collection_id, o.comparator_id, o.version)
    JOIN library_storedcomparator k ON k.id = o.comparator_id
"""


class BeingSorted(NotReady):
    """The old order cannot be used, and the new one has no articles yet."""

    def __init__(self, collection: Collection) -> None:
        super().__init__(
            _(
                "Terrace was upgraded, and “%(name)s” is being sorted again. Its newest articles "
                "come first: try again in a moment."
            )
            % {"name": collection.name}
        )
        self.collection = collection


@dataclass(frozen=True)
class OpenCollection:
    id: int
    name: str
    language: str
    starter: bool
    preferred: bool
    fingerprint: str
    own_markers: tuple[Marker, ...]
    article_order: OrderState
    passage_order: OrderState
    full_size: int | None = None  # while it is being sorted again, and lacks its older articles

    @property
    def size(self) -> int:
        return self.article_order.size

    @property
    def still_coming(self) -> str | None:
        """What to tell a teacher while only the newest articles can be found."""
        if not self.full_size:
            return None
        return _(
            "Terrace was upgraded, and is sorting the articles again. You are searching the "
            "newest. Older ones are still coming: %(percent)d%% are ready."
        ) % {"percent": min(99, max(1, 100 * self.size // self.full_size))}

    @property
    def unit(self) -> str:
        return get_language(self.language).unit

    @cached_property
    def comparator(self) -> Comparator:
        try:
            return comparator_with(self.fingerprint)
        except OutdatedComparator as error:
            raise self._being_sorted() from error

    @cached_property
    def articles(self) -> Snapshot:
        return quick_snapshot(self.article_order)

    @cached_property
    def passages(self) -> Snapshot:
        return quick_snapshot(self.passage_order)

    @cached_property
    def scales(self) -> dict[str, Scale]:
        own = {OWN_SCALE: Scale(OWN_SCALE, self.own_markers)} if self.own_markers else {}
        return {**self.comparator.scales, **own}

    def scale(self, name: str | None = None) -> Scale | None:
        """The scale of that name; else the first; None where there are no markers at all."""
        return self.scales.get(name or "") or next(iter(self.scales.values()), None)

    def require_texts(self) -> None:
        if not self.size and self.full_size:
            raise self._being_sorted()
        if not self.size:
            raise NotReady(
                _(
                    "The collection “%(name)s” is empty. Choose another, or ask your admin to "
                    "import texts or to start collecting news."
                )
                % {"name": self.name}
            )

    def _being_sorted(self) -> BeingSorted:
        collection = Collection.objects.get(id=self.id)
        if not (collection.next_comparator_id or self.full_size):
            request_resort(collection)
        return BeingSorted(collection)


def open_collections() -> list[OpenCollection]:
    """All collections, each language's default first: real texts before invented ones."""
    orders: dict[int, dict[str, Any]] = defaultdict(dict)
    for order in Order.objects.raw(_IN_SERVICE):
        orders[order.collection_id][order.kind] = order
    found = [_opened(**kinds) for kinds in orders.values() if len(kinds) == len(Order.Kind)]
    return sorted(found, key=_precedence)


def _precedence(one: OpenCollection) -> tuple[bool, bool, bool, int, str]:
    size = one.full_size or one.size
    return not size, one.starter, not one.preferred, -size, one.name


def _opened(articles: Any, passages: Any) -> OpenCollection:
    return OpenCollection(
        id=articles.collection_id,
        name=articles.name,
        language=articles.language,
        starter=articles.starter,
        preferred=articles.preferred,
        fingerprint=articles.fingerprint,
        own_markers=tuple(Marker(label, score) for label, score in articles.markers),
        article_order=OrderState.of(articles),
        passage_order=OrderState.of(passages),
        full_size=articles.full_size,
    )


def open_collection(name: str, among: list[OpenCollection] | None = None) -> OpenCollection:
    among = open_collections() if among is None else among
    for collection in among:
        if collection.name == name:
            return collection
    raise NotFound(
        _("There is no collection called “%(name)s”.") % {"name": name}
        + choose_one_of(sorted(collection.name for collection in among))
    )


def default_collection(language: str, among: list[OpenCollection] | None = None) -> OpenCollection:
    for collection in open_collections() if among is None else among:
        if collection.language == language:
            return collection
    if language not in SHIPPED and not current_comparators().filter(language=language).exists():
        raise no_comparator(language)
    raise InputError(
        _("There is no collection in %(language)s yet. Ask your admin to add one.")
        % {"language": language_name(language)}
    )

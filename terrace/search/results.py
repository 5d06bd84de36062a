"""The main job: from a place in a collection to the texts at, below and above its level."""

from dataclasses import dataclass, field
from typing import Any

from ranking.levels import Marker
from terrace.library.filters import Condition, Filters
from terrace.library.likely import judged
from terrace.library.snapshots import Snapshot
from terrace.search.cards import Card, Cards, fold
from terrace.search.neighbours import Band, Picked, pick, pick_nearest
from terrace.search.parameters import CountParams
from terrace.search.places import Place
from terrace.search.pupils import suited
from terrace.search.shelf import shelf_scores

# The name of the condition that leaves out the articles of earlier lists.
OFFERED = "offered"
# The most texts that a list reads in order to find enough different stories.
MOST_READ = 500


@dataclass(frozen=True)
class TextList:
    cards: list[Card]
    # False where the collection has nothing at the wanted level, and the cards are the nearest.
    at_level: bool = True
    emptied_by: list[str] = field(default_factory=list)
    has_more: bool = False


@dataclass(frozen=True)
class Results:
    place: Place
    filters: Filters
    closest: TextList
    passages: TextList
    easier: TextList
    harder: TextList
    shelf: TextList
    counts: CountParams

    @property
    def close_match(self) -> bool:
        return self.closest.at_level and bool(self.closest.cards)

    def as_json(self) -> dict[str, Any]:
        place, collection = self.place, self.place.collection
        lists = {name: getattr(self, name) for name in CountParams.model_fields}
        return {
            "collection": collection.name,
            "language": collection.language,
            "rank": place.rank,
            "total": len(collection.articles),
            "still_coming": collection.still_coming,
            "level": place.level,
            "level_range": place.level_range,
            "approximate": bool(place.scale and place.scale.approximate),
            "close_match": self.close_match,
            "markers": [
                {"label": marker.label, "rank": collection.articles.rank(marker.score)}
                for marker in _all_markers(place)
            ],
            **{name: [card.as_json() for card in one.cards] for name, one in lists.items()},
            "more": [name for name, one in lists.items() if one.has_more],
            "emptied_by": {name: one.emptied_by for name, one in lists.items() if one.emptied_by},
        }


def find_texts(
    place: Place, filters: Filters, owner_id: int | None = None, counts: CountParams | None = None
) -> Results:
    """No article is offered twice. With `owner_id`, that teacher's shelf is searched too."""
    collection, at, counts = place.collection, place.target, counts or CountParams()
    close, step = collection.comparator.close, collection.comparator.step
    near = Band(at - close, at, at + close)
    below, above = (
        Band(at - 2 * step, at - step, at - step),
        Band(at + step, at + step, at + 2 * step),
    )
    filters = suited(filters, collection.language, place)
    lists = _Lists(place, filters)

    closest = lists.texts(collection.articles, near, counts.closest, [])
    # A passage at her level is worth more than its article, if that is merely the nearest.
    passages = lists.texts(
        collection.passages, near, counts.passages, [closest] if closest.at_level else []
    )
    earlier = [closest, passages] if closest.at_level else [closest]
    easier = lists.texts(collection.articles, below, counts.easier, earlier)
    harder = lists.texts(collection.articles, above, counts.harder, [*earlier, easier])
    shelf = lists.shelf(owner_id, counts.shelf)
    return Results(place, filters, closest, passages, easier, harder, shelf, counts)


class _Lists:
    def __init__(self, place: Place, filters: Filters) -> None:
        self._place, self._filters = place, filters
        self._cards = Cards(place.collection, place, filters)

    def texts(
        self, snapshot: Snapshot, band: Band, count: int, earlier: list[TextList]
    ) -> TextList:
        """`count` different stories, of articles that are in none of the earlier lists."""
        collection = self._place.collection
        passages = snapshot is collection.passages
        snapshot = judged(collection, passages)
        conditions = self._filters.conditions(snapshot.state.sources)
        offered = [one.id for texts in earlier for c in texts.cards for one in (c, *c.similar)]
        if offered:
            conditions.append(Condition(OFFERED, "article_id", "none of", tuple(offered)))
        wanted = count + 3
        while True:
            picked = _pick(snapshot, band, conditions, wanted, or_nearest=not passages)
            ids = snapshot.columns["id"][picked.positions].tolist()
            cards = fold(self._cards.of_entries(ids, passages).values(), collection.language)
            if len(cards) > count or len(ids) < wanted or wanted == MOST_READ:
                break
            wanted = min(3 * wanted, MOST_READ)
        # Where texts pass the filters but are all in earlier lists, no filter is to blame.
        blamed = [] if OFFERED in picked.emptied_by else picked.emptied_by
        return TextList(cards[:count], picked.in_band, blamed, len(cards) > count)

    def shelf(self, owner_id: int | None, count: int) -> TextList:
        scores = shelf_scores(owner_id, self._place.collection, self._place, self._filters)
        close = [(id, score) for id, score in scores.items() if self._place.is_close(score)]
        return TextList(self._cards.of_shelf(dict(close[:count])), has_more=len(close) > count)


def _pick(
    snapshot: Snapshot, band: Band, conditions: list[Condition], count: int, or_nearest: bool
) -> Picked:
    picked = pick(snapshot, band, conditions, count)
    if or_nearest and (not picked.in_band or OFFERED in picked.emptied_by):
        return pick_nearest(snapshot, band, conditions, count)
    return picked


def _all_markers(place: Place) -> list[Marker]:
    markers = {*(place.scale.markers if place.scale else ()), *place.collection.own_markers}
    return sorted(markers, key=lambda marker: (marker.score, marker.label))

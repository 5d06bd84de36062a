"""The texts that are offered to a class."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from django.db.models import QuerySet
from django.utils import timezone

from ranking import glossary
from terrace.classroom.audience import known_list
from terrace.classroom.classes.levels import place_of, pupils_of
from terrace.classroom.models import SHELF_KEY, Note, SchoolClass
from terrace.classroom.texts import PART_CHARACTERS, READERS, Reference, shelf_key
from terrace.library.filters import Condition, Filters
from terrace.library.models import Article, ShelfText
from terrace.search.cards import Card, Cards
from terrace.search.neighbours import Band, pick
from terrace.search.parameters import CountParams, filters_from
from terrace.search.places import Place
from terrace.search.pupils import suited
from terrace.search.results import Results, find_texts

NEW_FOR = datetime.timedelta(days=7)
NEW_SHOWN = 3
# Counting the unknown words of a whole book would hold up the page.
LONGEST_COUNTED = 3 * PART_CHARACTERS


@dataclass(frozen=True)
class ClassCard(Card):
    reference: Reference
    kept: bool
    unknown: glossary.Unknown | None


def filters_of(school_class: SchoolClass, place: Place) -> Filters:
    """Its own filters, and none of the articles that it has used or found too easy or hard."""
    articles = Article.objects.filter(
        collection_id=place.collection.id, digest__in=_done_with(school_class)
    )
    leave_out = tuple(articles.values_list("id", flat=True))
    own = place_of(school_class, [place.collection])
    shelved = _done_with(school_class).filter(key__startswith=SHELF_KEY)
    return replace(
        suited(filters_from(school_class.filters), school_class.language, own),
        leave_out=leave_out,
        leave_on_shelf=tuple(int(key.removeprefix(SHELF_KEY)) for key in shelved),
    )


def results_for(
    school_class: SchoolClass, place: Place, counts: CountParams | None = None
) -> Results:
    found = find_texts(place, filters_of(school_class, place), school_class.owner_id, counts)
    lists = {
        name: replace(texts, cards=class_cards(school_class, texts.cards))
        for name in CountParams.model_fields
        for texts in [getattr(found, name)]
    }
    return replace(found, **lists)


def whats_new(
    school_class: SchoolClass, place: Place, within: datetime.timedelta = NEW_FOR
) -> list[Card]:
    """Close matches that arrived lately: whole articles first, then passages."""
    recent = Article.objects.filter(added__gte=timezone.now() - within).order_by("added")
    # Snapshots lack the date added, but ids grow with time, so the first new id is the bound.
    if (first_new := recent.values_list("id", flat=True).first()) is None:
        return []
    collection, filters = place.collection, filters_of(school_class, place)
    close = collection.comparator.close
    band = Band(place.target - close, place.target, place.target + close)
    cards, found = Cards(collection, place, filters), list[Card]()
    for snapshot in (collection.articles, collection.passages):
        conditions = filters.conditions(snapshot.state.sources)
        conditions.append(Condition("", "article_id", "at least", first_new))
        positions = pick(snapshot, band, conditions, NEW_SHOWN).positions
        ids = snapshot.columns["id"][positions].tolist()
        found += cards.of_entries(ids, snapshot is collection.passages).values()
        offered = snapshot.columns["article_id"][positions].tolist()
        filters = replace(filters, leave_out=(*filters.leave_out, *offered))
    return class_cards(school_class, found[:NEW_SHOWN])


def class_cards(school_class: SchoolClass, cards: Iterable[Card]) -> list[Card]:
    """The cards, leading to the reader for this class, with what the class knows of each."""
    cards = list(cards)
    if not cards:
        return []
    kind = "article" if cards[0].reader == READERS["article"] else "shelf"
    ids = [card.id for card in cards]
    counted = bool(known_list(school_class))
    model = Article if kind == "article" else ShelfText
    texts = dict(model.objects.filter(id__in=ids).values_list("id", "text")) if counted else {}
    keys = {id: shelf_key(id) for id in ids}
    if kind == "article":
        keys.update(Article.objects.filter(id__in=ids).values_list("id", "digest"))
    notes = school_class.notes.kept().filter(key__in=keys.values())
    kept = set(notes.values_list("key", "part"))
    query: dict[str, object] = {"class": school_class.pk}
    if "level" not in cards[0].reader_query:  # A search at any level is still for this class.
        query |= {**pupils_of(school_class).query, **cards[0].reader_query}

    def for_class(card: Card) -> ClassCard:
        span = None if card.start is None or card.end is None else (card.start, card.end)
        reference = Reference(kind, card.id, span)
        text = texts.get(card.id, "")[card.start : card.end]
        countable = 0 < len(text) <= LONGEST_COUNTED
        return ClassCard(
            **vars(card.leading_to(**query)),
            reference=reference,
            kept=(keys[card.id], reference.part) in kept,
            unknown=_unknown(text, school_class.language, school_class.known)
            if countable
            else None,
        )

    return [for_class(card) for card in cards]


@lru_cache(maxsize=256)
def _unknown(text: str, language: str, pasted: str) -> glossary.Unknown:
    return glossary.count_unknown(text, language, glossary.parse_known(pasted, language))


def _done_with(school_class: SchoolClass) -> "QuerySet[Note, str]":
    notes = school_class.notes.exclude(kind=Note.Kind.KEPT).order_by()
    return notes.values_list("key", flat=True)

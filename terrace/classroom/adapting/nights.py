"""Each night, a few new stories for the classes that asked and whose level has too little."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain, zip_longest

from django.utils import timezone

from terrace.classroom.adapting.briefs import AdaptBrief
from terrace.classroom.adapting.errands import errands_of, order
from terrace.classroom.adapting.options import original_of_text
from terrace.classroom.classes.levels import place_of
from terrace.classroom.classes.offers import filters_of, whats_new
from terrace.classroom.handouts.sheet import licence_for
from terrace.classroom.models import Errand, SchoolClass
from terrace.classroom.reader.reading import extent_of
from terrace.classroom.texts import Reference, find_text
from terrace.errors import USER_ERRORS
from terrace.library.filters import Condition
from terrace.library.likely import judged
from terrace.library.models import Article
from terrace.llm.budget import tokens_left
from terrace.llm.trials import is_offered
from terrace.search.cards import Cards, fold
from terrace.search.neighbours import Band, pick
from terrace.search.places import Place

# Stories at its level, found or adapted, that a class should have to choose from.
ENOUGH = 3
NEW_FOR = timedelta(days=2)
# A story's opening makes a lesson, and costs a fraction of the whole.
OPENING = {"words": 250, "characters": 500}
# In the comparator's steps above the class. The nearest come first.
FARTHEST = 4
LOOKED_AT = 30


def order_for_the_night() -> int:
    """Every class gets its first story before any gets a second, in case the budget runs out."""
    if not tokens_left(None):
        return 0
    classes = SchoolClass.objects.filter(adapt_nightly=True, owner__is_active=True).order_by("?")
    stories = [_stories_for(one) for one in classes if is_offered(one.language)]
    return sum(1 for errand in chain.from_iterable(zip_longest(*stories)) if errand)


def _stories_for(school_class: SchoolClass) -> Iterator[Errand]:
    """A class that cannot be served must not keep the others from their stories."""
    with suppress(*USER_ERRORS):
        place = place_of(school_class)
        if place.collection.starter or not place.class_level:
            return
        owner_id, since = school_class.owner_id, timezone.now() - NEW_FOR
        earlier = errands_of(owner_id).filter(school_class=school_class, kind=Errand.Kind.ADAPT)
        wanted = ENOUGH - earlier.filter(nightly=True, closed=False).count()
        wanted -= len(whats_new(school_class, place, NEW_FOR))
        had = set(earlier.values_list("key", flat=True))
        for id in _harder_stories(school_class, place, since, had):
            if wanted <= 0:
                return
            if errand := _ordered(id, school_class, place):
                yield errand
                wanted -= 1


def _ordered(article_id: int, school_class: SchoolClass, place: Place) -> Errand | None:
    owner_id, length = school_class.owner_id, OPENING[place.collection.unit]
    try:
        text = find_text(Reference("article", article_id), owner_id)
        original = original_of_text(text, {"class": school_class.pk}, owner_id)
    except USER_ERRORS:
        return None
    if (licence := licence_for(original)) and not licence.allows_changes:
        return None
    is_long = extent_of(original.text, text.language).length > length
    levels = (str(place.class_level),)
    brief = AdaptBrief(original, levels, length if is_long else None, school_class.known)
    return order(owner_id, original, brief, nightly=True)


def _harder_stories(
    school_class: SchoolClass, place: Place, since: datetime, done_with: set[str]
) -> list[int]:
    """The new articles that pass the class's filters, best first, one for each story."""
    collection = place.collection
    new = Article.objects.filter(collection_id=collection.id, added__gte=since)
    if (first_new := new.order_by("id").values_list("id", flat=True).first()) is None:
        return []
    # The length that she filters by is that of a text to read, and only the opening is adapted.
    filters = replace(filters_of(school_class, place), max_length=None)
    snapshot, comparator = judged(collection, False), collection.comparator
    conditions = filters.conditions(snapshot.state.sources)
    conditions.append(Condition("", "article_id", "at least", first_new))
    low = place.target + comparator.close
    band = Band(low, low, place.target + FARTHEST * comparator.step)
    ids = snapshot.columns["id"][pick(snapshot, band, conditions, LOOKED_AT).positions].tolist()
    stories = fold(Cards(collection, place, filters).of_entries(ids).values(), collection.language)
    had = set(new.filter(digest__in=done_with).values_list("id", flat=True))
    return [
        card.id
        for card in stories
        if card.level != place.class_level
        and had.isdisjoint(one.id for one in (card, *card.similar))
    ]

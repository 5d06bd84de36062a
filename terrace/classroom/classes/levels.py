"""A class's level: where the teacher set it, moved by each "too easy" and "too hard" since."""

from dataclasses import dataclass

from django.db import transaction

from ranking.levels import Bearing
from terrace.classroom.measuring import collection_for
from terrace.classroom.models import Note, SchoolClass
from terrace.classroom.stored import from_json, to_json
from terrace.errors import USER_ERRORS
from terrace.library.comparators import former_comparator
from terrace.library.queries import OpenCollection
from terrace.search.places import Place, nudge_size
from terrace.search.pupils import Pupils

# In presses of "a little harder". A whole press is half a level, too much for one verdict.
NUDGES = {Note.Kind.TOO_EASY.value: 0.5, Note.Kind.TOO_HARD.value: -0.5}


@dataclass(frozen=True)
class Anchor:
    """A place, with what it takes to find it again under any comparator of its language."""

    fingerprint: str
    score: float
    bearings: tuple[Bearing, ...]  # the scale that the teacher chose comes first
    percentile: float

    @classmethod
    def at(cls, place: Place) -> "Anchor":
        collection, score = place.collection, place.target
        scales = sorted(collection.scales.values(), key=lambda scale: scale != place.scale)
        bearings = tuple(filter(None, (scale.bearing(score) for scale in scales)))
        return cls(collection.fingerprint, score, bearings, collection.comparator.percentile(score))

    def score_in(self, collection: OpenCollection, nudges: float = 0) -> float:
        if nudges and collection.fingerprint != self.fingerprint and self.bearings:
            # Steps differ between comparators, so the nudges are made where the level was set.
            former = former_comparator(self.fingerprint, collection.language)
            if former and (scale := self.bearings[0].scale) in former.scales:
                nudged = self.score + nudges * former.step / 2
                return former.carried(nudged, collection.comparator, scale)
        return self._unmoved_in(collection) + nudges * nudge_size(collection)

    def _unmoved_in(self, collection: OpenCollection) -> float:
        if collection.fingerprint == self.fingerprint:
            return self.score
        for bearing in self.bearings:
            if (score := bearing.score_on(collection.scales)) is not None:
                return score
        return collection.comparator.score_at(self.percentile)


def place_of(school_class: SchoolClass, among: list[OpenCollection] | None = None) -> Place:
    collection = collection_for(school_class.language, school_class.collection_id, among)
    verdicts = school_class.notes.filter(kind__in=NUDGES, settled=False)
    nudges = sum(NUDGES[kind] for kind in verdicts.values_list("kind", flat=True))
    score = from_json(Anchor, school_class.anchor).score_in(collection, nudges)
    return Place(collection, score, scale_name=school_class.scale)


@transaction.atomic
def set_level(school_class: SchoolClass, place: Place) -> None:
    """Save the class at this place. Earlier verdicts stay in its list, but no longer move it."""
    school_class.anchor = to_json(Anchor.at(place))
    school_class.scale = place.scale_name if place.scale_name in place.collection.scales else ""
    school_class.save()
    school_class.notes.filter(kind__in=NUDGES).update(settled=True)


def pupils_of(school_class: SchoolClass) -> Pupils:
    """It has no level while it cannot be placed."""
    # Late, so that the command `lesson`, which has no class, does not wait for pydantic.
    from terrace.search.parameters import filters_from

    filters = filters_from(school_class.filters)
    try:
        return Pupils.at(place_of(school_class), filters)
    except USER_ERRORS:
        return Pupils.at(None, filters)

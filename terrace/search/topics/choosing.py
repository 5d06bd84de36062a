"""Which collection a topic is meant for, when none is named.

A few words are too few for a language detector. Their script narrows the choice, real news goes
before invented texts, and how common the words are in each language settles it.
"""

import math
import re
from collections.abc import Callable
from functools import cache

from ranking.languages import SCRIPTS
from ranking.languages.frequency import frequencies as word_frequencies
from ranking.languages.scripts import CJK_LETTER, HAN_SIGNS
from terrace.library.filters import Filters
from terrace.library.queries import OpenCollection
from terrace.search.topics.matching import Topic

# The frequency of a word that wordfreq's short lists lack. They end at one in a million.
UNLISTED = 1e-7
# A language is ruled out if the words are this many times commoner in another.
COMMONER = 5


def collection_for(text: str, level: str, among: list[OpenCollection]) -> OpenCollection:
    """The default collection of the topic's language. In doubt, the first of `among` wins."""
    left = _narrowed(_defaults(among), lambda one: _written_in(text, one.language))
    left = _narrowed(left, lambda one: _has_level(one, level)) if level else left
    if len(left) == 1:
        return left[0]
    topics = {one.id: Topic(one, text, Filters(age="adults")) for one in left}
    frequencies = {id: _frequencies(topic) for id, topic in topics.items()}

    @cache
    def has_texts(id: int) -> bool:
        return bool(topics[id].matches(1))

    def is_real_choice(one: OpenCollection) -> bool:
        return not one.starter and (UNLISTED not in frequencies[one.id] or has_texts(one.id))

    left = _narrowed(left, is_real_choice)
    commonness = {one.id: sum(map(math.log, frequencies[one.id])) for one in left}
    least = max(commonness.values()) - math.log(COMMONER)
    left = [one for one in left if commonness[one.id] >= least]
    return _narrowed(left, lambda one: has_texts(one.id))[0]


def other_languages(
    text: str, searched: OpenCollection, among: list[OpenCollection]
) -> list[OpenCollection]:
    """The real collections of other languages, whose texts have the topic's words too."""
    return [
        one
        for one in _defaults(among)
        if one.size and not one.starter and one.language != searched.language
        if _written_in(text, one.language) and Topic(one, text).proposals.exist()
    ]


def _defaults(among: list[OpenCollection]) -> list[OpenCollection]:
    defaults: dict[str, OpenCollection] = {}
    for collection in _narrowed(among, lambda one: one.size > 0):
        defaults.setdefault(collection.language, collection)
    return list(defaults.values())


def _narrowed(
    among: list[OpenCollection], wanted: Callable[[OpenCollection], bool]
) -> list[OpenCollection]:
    """Those that are wanted, if that leaves any."""
    return among if len(among) == 1 else list(filter(wanted, among)) or among


def _written_in(text: str, language: str) -> bool:
    letters = "".join(CJK_LETTER.findall(text))
    if language not in SCRIPTS:
        return not letters
    return bool(re.fullmatch(f"[{HAN_SIGNS}{''.join(SCRIPTS[language])}]+", letters))


def _has_level(collection: OpenCollection, level: str) -> bool:
    scales = collection.scales.values()
    return any(marker.label == level for scale in scales for marker in scale.markers)


def _frequencies(topic: Topic) -> list[float]:
    listed = word_frequencies(topic.collection.language)
    words = topic.query.language.analyse(topic.text).words
    return [listed.get(word, UNLISTED) for word in words]

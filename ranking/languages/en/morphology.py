"""The dictionary forms and parts of speech that an English word may stand for."""

import re
from functools import lru_cache
from math import sqrt

from ranking.languages.en.inflections import inflections_of, lemmas_of
from ranking.languages.frequency import frequencies
from ranking.languages.learner import learner_dictionary

_PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
_BRITISH = re.compile(r"(?<=\w{3})is(?=(?:e[drs]?|ers|ing|ations?)$)")
_ENDINGS = {
    "noun": [("ies", "y"), ("s", ""), ("es", "")],
    "verb": [("s", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
}
# The weight of a part of speech that a word's entry lacks, and of each after its first.
_UNLISTED = 0.02
_LATER = 0.45
_RAREST = 3e-7


def headword(form: str) -> str:
    """The spelling under which the learner's dictionary holds a word: organise is organize."""
    return form if form in learner_dictionary("en") else _BRITISH.sub("iz", form)


@lru_cache(maxsize=10_000)
def analyses(word: str) -> tuple[tuple[str, str, float], ...]:
    """Each (dictionary form, part of speech, weight) that a lower-case word may stand for."""
    listed = lemmas_of(word)
    found = [(form, _PARTS[tag]) for tag in listed if tag in _PARTS for form in listed[tag]]
    if not found:  # newer than lemminflect's lists: selfies, vaping
        found = [
            (form, part)
            for part, endings in _ENDINGS.items()
            for ending, restored in endings
            if word.endswith(ending)
            and part in _entry_parts(form := word.removesuffix(ending) + restored)
        ]
    own = _entry_parts(word)
    # A form with an entry of its own is no inflection: earnings, media.
    found = [(form, part) for form, part in found if part not in own or part == "verb"]
    found += [(word, part) for part in own]
    return tuple((form, part, _weight(word, form, part)) for form, part in dict.fromkeys(found))


def _entry_parts(form: str) -> list[str]:
    entry = learner_dictionary("en").entry(headword(form))
    return list(dict.fromkeys(own.sense.part_of_speech for own in entry))


def _weight(word: str, form: str, part: str) -> float:
    parts = _entry_parts(form)
    if part in parts:
        weight = _LATER ** parts.index(part)
    else:
        weight = _UNLISTED if parts else _usual_share(form, part)
    if form == word:
        return weight
    # "found" is mostly a form of the common "find"; "ground" is seldom one of the rare "grind".
    least = 0.7 if word.endswith(("s", "ed", "ing")) else 0.0
    return weight * min(max(sqrt(_frequency(form) / _frequency(word)), least), 3)


def _usual_share(form: str, part: str) -> float:
    """How often a word without an entry is this part of speech, going by its inflections."""
    tags = {"verb": ("VBD", "VBG"), "noun": ("NNS",), "adjective": ("JJR", "JJS")}.get(part, ())
    inflections = inflections_of(form)
    inflected = {word for tag in tags for word in inflections.get(tag, ())} - {form}
    share = sum(map(_frequency, inflected)) / _frequency(form)
    return min(share, 1.0) if part == "verb" else min(0.15 + 3 * share, 1.0)


def _frequency(word: str) -> float:
    return frequencies("en").get(word, _RAREST)

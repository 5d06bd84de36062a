"""Terrace's own learner's dictionaries. README.md gives the format of their files."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ranking.languages.dictionary import Sense
from ranking.languages.folders import folder, read_table

PARTS_OF_SPEECH = {
    "n": "noun", "nm": "noun", "nf": "noun", "nmf": "noun", "v": "verb", "vp": "verb",
    "adj": "adjective", "adv": "adverb", "prep": "preposition", "conj": "conjunction",
    "phr": "phrase",
}  # fmt: skip
_GENDERS = {"nm": "m", "nf": "f", "nmf": "mf"}
_HEAD = re.compile(r"(?P<spellings>.+?)(?: \[(?P<level>\w+)\])?")
_SENSE = re.compile(
    r"(?P<code>\w+) (?P<meaning>.+?)(?: (?P<sign>[=~])(?P<easier>.+?))?(?: @(?P<cues>.+))?"
)

# The evidence for a sense, in points. The first sense of a part of speech starts ahead.
_FIRST = 1.0
_ADJOINING = 2.2
_NEAR, _NEAR_WORDS = 2.0, 3
_IN_SENTENCE = 0.9
_IN_TEXT, _MOST_IN_TEXT = 0.3, 1.2
_TOPIC_IN_SENTENCE, _MOST_TOPIC_IN_SENTENCE = 0.55, 1.1
_TOPIC_IN_TEXT, _MOST_TOPIC_IN_TEXT = 0.3, 1.5
# Before a noun, a noun and an adjective look alike, so near cues may overrule the tagger.
_MISTAKEN = 1.8
_CLEAR_LEAD = 0.35
_ALIKE = {"noun", "adjective"}


class CuedSense(NamedTuple):
    sense: Sense
    code: str
    cues: tuple[str, ...]


class Surroundings(NamedTuple):
    """The words around one use of a word, each as the set of forms that it may stand for."""

    before: Sequence[frozenset[str]]
    written: str
    after: Sequence[frozenset[str]]
    text: frozenset[str]


class LearnerDictionary:
    def __init__(self, code: str) -> None:
        self._lines: dict[str, str] = {}
        #: The level of each phrase that names one.
        self.levels: dict[str, str] = {}
        for path in sorted((folder(code) / "meanings").glob("*.txt")):
            for line in path.read_text(encoding="utf-8").splitlines():
                head, _, senses = line.partition(": ")
                if not line.startswith("#") and (found := _HEAD.fullmatch(head)):
                    for spelling in found["spellings"].split("/"):
                        self._lines[spelling] = senses
                        if found["level"]:
                            self.levels[spelling] = found["level"]
        topics = read_table(code, "meanings/topics")
        self.topics = {name: frozenset(words.split()) for name, words in topics.items()}

    @property
    def headwords(self) -> Iterable[str]:
        return self._lines.keys()

    def __contains__(self, form: str) -> bool:
        return form in self._lines

    def entry(self, form: str) -> tuple[CuedSense, ...]:
        """A word's senses, the commonest in news first."""
        return _parse(self._lines[form]) if form in self._lines else ()

    def senses(
        self, form: str, part_of_speech: str, setting: Callable[[], Surroundings]
    ) -> list[Sense]:
        """The likeliest first. A blank leads if no sense fits, or if two fit about equally."""
        entry = self.entry(form)
        parts = [own.sense.part_of_speech for own in entry]
        part_of_speech = part_of_speech or next(iter(parts), "")
        fitting = _ALIKE if part_of_speech in _ALIKE else {part_of_speech}
        if fitting.isdisjoint(parts):
            return [Sense("", part_of_speech), *(own.sense for own in entry)]
        if len(entry) == 1:
            return [entry[0].sense]
        around = setting()

        def likelihood(index: int) -> tuple[bool, float]:
            part = parts[index]
            points = _FIRST * (parts.index(part) == index) - _MISTAKEN * (part != part_of_speech)
            return part in fitting, points + self._evidence(form, entry[index].cues, around)

        ranked = sorted(((*likelihood(i), -i) for i in range(len(entry))), reverse=True)
        (_, best, _), (fits, second, _) = ranked[:2]
        doubt = [Sense("", part_of_speech)] if fits and best - second < _CLEAR_LEAD else []
        return doubt + [entry[-i].sense for *_, i in ranked]

    def _evidence(self, form: str, cues: Sequence[str], around: Surroundings) -> float:
        own = {form, around.written}
        near = frozenset().union(*around.before[-_NEAR_WORDS:], *around.after[:_NEAR_WORDS])
        sentence = frozenset().union(*around.before, *around.after)
        adjoining = {
            f"#{around.written}",
            *(f"<{word}" for forms in around.before[-1:] for word in forms),
            *(f">{word}" for forms in around.after[:1] for word in forms),
        }
        words = set(cues) - own
        topic = set().union(*(self.topics.get(cue, ()) for cue in cues)) - own
        return (
            _ADJOINING * len(adjoining & words)
            + _NEAR * len(words & near)
            + _IN_SENTENCE * len(words & (sentence - near))
            + min(_IN_TEXT * len(words & around.text), _MOST_IN_TEXT)
            + min(_TOPIC_IN_SENTENCE * len(topic & sentence), _MOST_TOPIC_IN_SENTENCE)
            + min(_TOPIC_IN_TEXT * max(len(topic & around.text) - 1, 0), _MOST_TOPIC_IN_TEXT)
        )


@cache
def learner_dictionary(code: str) -> LearnerDictionary:
    """Empty for a language that has none."""
    return LearnerDictionary(code)


@cache
def _parse(line: str) -> tuple[CuedSense, ...]:
    senses = []
    for written in line.split(" | "):
        if not (found := _SENSE.fullmatch(written)):
            raise ValueError(f"Not a sense: {written}")
        code = found["code"]
        part, gender = PARTS_OF_SPEECH[code], _GENDERS.get(code, "")
        sense = Sense(found["meaning"], part, gender, found["easier"] or "", found["sign"] == "=")
        senses.append(CuedSense(sense, code, tuple((found["cues"] or "").split())))
    return tuple(senses)

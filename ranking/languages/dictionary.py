"""What the glossary needs of each language, and the values that pass between them."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from ranking.languages.base import Language
from ranking.languages.folders import SCRIPTS
from ranking.languages.scripts import HAN, HAN_LETTER

Span = tuple[int, int]


# Named tuples, as a page of results makes thousands and frozen dataclasses are slower to make.
class Word(NamedTuple):
    """One occurrence of a whole word."""

    #: Where it stands. A split phrasal verb has two spans.
    spans: tuple[Span, ...]
    #: The dictionary form.
    form: str
    name: bool = False
    #: Articles, particles, numbers and the like, which no word list teaches.
    grammar: bool = False
    #: "noun", "verb", "adjective", "adverb", or "" when it is not known.
    part_of_speech: str = ""
    #: The reading of the dictionary form.
    reading: str = ""
    #: Other spellings and forms by which a list may know it.
    aliases: tuple[str, ...] = ()
    #: The words of a compound that can be understood from them.
    parts: tuple[str, ...] = ()

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]


class Reading(NamedTuple):
    """What to print above `text[start:end]`."""

    start: int
    end: int
    reading: str


class Sense(NamedTuple):
    meaning: str
    part_of_speech: str = ""
    #: Of a noun: "m", "f", or "mf" for either.
    gender: str = ""
    #: An easier word that is near this sense, in its dictionary form.
    easier: str = ""
    #: Whether `easier` can take the word's place in a sentence.
    stands_in: bool = False


class Swap(NamedTuple):
    """What to write in the place of `text[start:end]`."""

    start: int
    end: int
    text: str


class Context(NamedTuple):
    """Where a word is used: its sentence in three parts, and the whole text."""

    before: str = ""
    written: str = ""
    after: str = ""
    text: str = ""


class Dictionary(ABC):
    """The words, levels, meanings and readings of one language."""

    #: The levels' labels, easiest first. A word's level is an index here, or one past the end.
    labels: tuple[str, ...] = ("A1", "A2", "B1", "B2", "C1", "C2")
    #: Whose the meanings are, with the addresses that their licence asks for.
    credit = ""
    #: The language that the meanings are written in.
    explains_in = "en"
    #: Whether `words` gives a word's endings apart, as grammar: 食べ, まし, た.
    splits_endings = False

    def __init__(self, language: Language) -> None:
        self.language = language
        self.code = language.code
        #: Whether it is written in kanji or hanzi.
        self.han = HAN in SCRIPTS.get(self.code, ())

    @abstractmethod
    def words(self, text: str) -> list[Word]: ...

    @abstractmethod
    def level(self, word: Word) -> int: ...

    @abstractmethod
    def zipf(self, form: str) -> float:
        """How common a word is: log10 of its uses in a billion words."""

    def holds(self, word: str) -> bool:
        """Whether a word in lower case is one of this language's."""
        return self.zipf(word) > 0

    def senses(self, word: Word, context: Context) -> list[Sense] | None:
        """The likely one first, which is blank if none fits. None if the word is crude."""
        return []

    def ambiguity(self, word: Word) -> int:
        """How many wrong senses `senses` could pick for it."""
        return 0

    def stand_in(self, word: Word, context: Context) -> Word | None:
        """An easier word that can take its place in the sense that it has here."""
        return None

    def swap(self, word: Word, easier: Word, text: str) -> Swap | None:
        """The edit that puts `easier` for a word of the text, if it can be made to fit."""
        return None

    def readings(self, text: str) -> list[Reading]:
        return []

    def place(self, written: str, reading: str, start: int) -> list[Reading]:
        """The spans that show `reading` for `written`, which stands at `start`."""
        return [Reading(start, start + len(written), reading)]

    def characters(self, text: str) -> set[str]:
        """The kanji or hanzi of a text, spelled as lists are compared."""
        return set(HAN_LETTER.findall(text))

    def reading_level(self, written: str) -> int:
        """The level from which `written` needs no reading."""
        return 0


def level_by_frequency(zipf: float, floors: Sequence[float]) -> int:
    """The first level whose floor (they fall from level to level) a word's frequency reaches."""
    return bisect_left(floors, -zipf, key=lambda floor: -floor)

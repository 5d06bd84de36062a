"""Which words of a text a class is likely not to know."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from ranking.glossary.dictionaries import level_index
from ranking.glossary.known import KnownList
from ranking.languages import get_dictionary
from ranking.languages.dictionary import Word
from ranking.languages.spelling import repair


@dataclass(frozen=True)
class Marking:
    words: tuple[Word, ...]
    new: tuple[Word, ...]

    @property
    def coverage(self) -> float:
        """The share of the running words that are not new."""
        return 1 - len(self.new) / len(self.words) if self.words else 1.0


@dataclass(frozen=True)
class Unknown:
    """How many different ones a text has; None where the class lists none of that kind."""

    words: int | None
    characters: int | None
    #: The share of the running words that are not unknown.
    coverage: float | None = field(default=None, compare=False)


def find_words(text: str, language: str) -> list[Word]:
    """The words are read in their plain spelling, and placed in the text as it is given."""
    return list(_words(text, language))


# A lesson reads one text for its list, its tasks and its sheet.
@lru_cache(maxsize=16)
def _words(text: str, language: str) -> list[Word]:
    dictionary = get_dictionary(language)
    plain = dictionary.language.respell(text)
    words = dictionary.words(plain.text)
    if not plain.has_moved:
        return words
    return [
        word._replace(spans=tuple((plain.origin(a), plain.origin(b)) for a, b in word.spans))
        for word in words
    ]


def mark_words(
    text: str, language: str, level: str | None = None, known: KnownList | None = None
) -> Marking:
    """A list of words decides alone. Otherwise the level does, along with any list of kanji."""
    dictionary = get_dictionary(language)
    reached = level_index(dictionary, level)
    words = find_words(text, language)
    listed = known.characters if known else None
    unlisted = dictionary.characters(repair(text)) - listed if listed else None

    def written(word: Word) -> str:
        return repair(text[word.start : word.end])

    def is_new(word: Word) -> bool:
        if known and known.words:
            return not known.has(word)
        if unlisted and not unlisted.isdisjoint(dictionary.characters(written(word))):
            return True
        return dictionary.level(word) > reached

    new = (word for word in words if not word.name and not word.grammar and is_new(word))
    return Marking(tuple(words), tuple(new))


def count_unknown(text: str, language: str, known: KnownList) -> Unknown:
    """Names and grammar are no unknown words, but every kanji counts, wherever it stands."""
    words = characters = coverage = None
    if known.words:
        vocabulary, running = _vocabulary(text, language)
        unknown = [(word.form, uses) for word, uses in vocabulary if not known.has(word)]
        words = len({form for form, _uses in unknown})
        coverage = 1 - sum(uses for _form, uses in unknown) / (running or 1)
    if known.characters:
        characters = len(get_dictionary(language).characters(repair(text)) - known.characters)
    return Unknown(words, characters, coverage)


# The same results come back with each reload, step along the bar and class.
@lru_cache(maxsize=256)
def _vocabulary(text: str, language: str) -> tuple[tuple[tuple[Word, int], ...], int]:
    """Each different word with its number of uses; and the number of running words."""
    running = find_words(text, language)
    words = [word for word in running if not word.name and not word.grammar]
    uses = Counter((word.form, word.aliases) for word in words)
    different = {(word.form, word.aliases): word for word in words}
    return tuple((word, uses[key]) for key, word in different.items()), len(running)

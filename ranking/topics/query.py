"""A topic as it was typed, and the places where a text mentions it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter

from ranking.languages import Analysis, Language, lemmas
from ranking.languages.scripts import HAN, HIRAGANA
from ranking.topics.rough import fewest_stems, starts_of, unaccented
from ranking.topics.terms import index_terms, telling_words

_ALTERNATIVE = re.compile(r"[,;、，；](?!\d)")
_INITIALS = re.compile(r"[A-Za-z](?:\.[A-Za-z])+|[A-Z]{2,4}")
_INFLECTION = re.compile(f"(?<=[{HAN}])[{HIRAGANA}]+$")

# Without spaces, the text may be cut into this many words where the topic has one.
LONGEST_COMPOUND = 3
READINGS_KEPT = 100
# Of a topic of three words or more, this share is enough.
SHARE_OF_KEYWORDS = 2 / 3


@dataclass(frozen=True, eq=False)
class Keyword:
    """One of a topic's telling words."""

    language: Language
    word: str  # as typed
    term: str
    #: Without spaces, one typed word may be several keywords, which then have the same number.
    number: int

    @cached_property
    def initials(self) -> str:
        """The letters of an abbreviation such as "US" or "u.s.", and else nothing."""
        return self.word.replace(".", "").upper() if _INITIALS.fullmatch(self.word) else ""

    @cached_property
    def terms(self) -> frozenset[str]:
        """Those under which an index may hold it."""
        spellings = f"{self.initials} {'.'.join(self.initials)}"
        terms = [self.term, *self.language.analyse(spellings).terms]
        return frozenset(index_terms(" ".join(terms)))

    @cached_property
    def stems(self) -> list[str]:
        """How its forms begin in a text."""
        if self.language.unit != "words":
            # A Japanese dictionary form may be spelled otherwise than the word that was typed.
            return fewest_stems([self.word, _INFLECTION.sub("", self.term)])
        # A term need not be how its word begins: that of "city" is "citi".
        forms = [
            *self.terms,
            _plain(self.word),
            _plain(_lemma(self.word, self.language.code) or ""),
        ]
        pieces = (form.partition("_")[0] for form in forms)
        return fewest_stems(piece[: max(4, len(piece) - 1)] for piece in pieces)

    @cached_property
    def is_common_word(self) -> bool:
        """Typed in lower case, and no name: "tiger", but neither "Tiger" nor "obama"."""
        return self.word.islower() and not self.is_name(self.word)

    def is_name(self, word: str) -> bool:
        """Whether a form of it is a name in the dictionary, as "China" is and "Robots" is not."""
        lemma = _lemma(word, self.language.code)
        return not (lemma and lemma.islower())

    def has_form(self, word: str) -> bool:
        """Whether a word with the same stem is this word: "animals", but not "animation"."""
        typed, found = _plain(self.word), _plain(word)
        if self.initials:
            # A topic in capitals may be a plain word, as "LAVA" is, unless it is this short.
            strict = len(self.initials) == 2 or "." in self.word
            if word.replace(".", "") == self.initials or strict:
                return word.replace(".", "") == self.initials
        if typed == found:
            return True
        lemma = _lemma(self.word, self.language.code)
        if lemma is None:  # as when it was typed without its accents
            same_singular = typed.rstrip("sx") == found.rstrip("sx")
            return same_singular or not lemmas.covers(self.language.code)
        if _plain(_lemma(word.lower(), self.language.code) or word) != _plain(lemma):
            return False
        # A longer ending than the typed one makes a verb of a noun: "training" is not "trains".
        return found.endswith("s") or len(found) <= max(len(typed), len(lemma) + 1)


@dataclass(frozen=True)
class Mention:
    first: int  # a range of the text's words
    last: int
    keyword: Keyword


class Query:
    """Commas set alternatives apart. Nothing else in a topic is syntax."""

    def __init__(self, language: Language, text: str) -> None:
        self.language = language
        self.alternatives = [
            keywords for part in _ALTERNATIVE.split(text) if (keywords := self._keywords(part))
        ]
        self.keywords = [word for part in self.alternatives for word in part]
        self.terms = sorted({term for keyword in self.keywords for term in keyword.terms})
        self._by_term: dict[str, list[Keyword]] = {}
        self._read: dict[str, tuple[Analysis, list[Mention]]] = {}

    @cached_property
    def needs(self) -> list[tuple[list[list[str]], int]]:
        """For each alternative, its keywords' index terms, and how many of them a text needs."""
        return [
            ([sorted(keyword.terms) for keyword in keywords], enough_of(len(keywords)))
            for keywords in self.alternatives
        ]

    def rough(self, text: str) -> list[tuple[int, Keyword]]:
        """The characters at which a word begins like a keyword, in the order of the text."""
        plain, spaced = unaccented(text), self.language.unit == "words"
        hits = [(at, one) for one in self.keywords for at in starts_of(one.stems, plain, spaced)]
        return sorted(hits, key=itemgetter(0))

    def mentions(self, text: Analysis) -> list[Mention]:
        """In the order of the text."""
        if self.language.unit != "words":
            return list(self._in_unspaced(text.terms))
        # Only terms with accents or marks are spelled otherwise in the index.
        terms = set(text.terms)
        plain = set(filter(str.isalnum, filter(str.isascii, terms)))
        possible = (terms - plain) | plain.intersection(self.terms)
        return [
            Mention(i, i + 1, keyword)
            for i, term in enumerate(text.terms)
            if term in possible
            for keyword in self._holders(term)
            if keyword.has_form(text.written[i])
        ]

    def read(self, text: str) -> tuple[Analysis, list[Mention]]:
        """Its analysis and its mentions. The first are kept, as a search may judge them again."""
        if not (found := self._read.get(text)):
            found = (analysis := self.language.analyse(text)), self.mentions(analysis)
            if len(self._read) < READINGS_KEPT:
                self._read[text] = found
        return found

    def _keywords(self, part: str) -> list[Keyword]:
        analysis = self.language.analyse(part)
        words, telling = analysis.written, set(telling_words(analysis))
        keywords: dict[str, Keyword] = {}
        number = 0
        for i, (word, term) in enumerate(zip(words, analysis.terms, strict=True)):
            joined = (
                self.language.unit != "words" and i - 1 in telling and words[i - 1] + word in part
            )
            number += not joined
            keyword = Keyword(self.language, word, term, number)
            if (i in telling or keyword.initials) and keyword.terms:
                keywords.setdefault(term, keyword)
        return list(keywords.values())

    def _holders(self, term: str) -> list[Keyword]:
        if term not in self._by_term:
            held = index_terms(term)
            self._by_term[term] = [k for k in self.keywords if not k.terms.isdisjoint(held)]
        return self._by_term[term]

    def _in_unspaced(self, terms: list[str]) -> Iterator[Mention]:
        letters = {letter for keyword in self.keywords for letter in keyword.term}
        for i, term in enumerate(terms):
            for keyword in () if letters.isdisjoint(term) else self.keywords:
                if term == keyword.term:
                    yield Mention(i, i + 1, keyword)
                elif keyword.term in term:
                    # As in the index, 火山 is found in 火山爆发.
                    if keyword in self._holders(term):
                        yield Mention(i, i + 1, keyword)
                elif keyword.term.startswith(term):
                    for last in range(i + 2, i + LONGEST_COMPOUND + 1):
                        if "".join(terms[i:last]) == keyword.term:
                            yield Mention(i, last, keyword)
                            break


def enough_of(keywords: int) -> int:
    return math.ceil(keywords * SHARE_OF_KEYWORDS)


@lru_cache(maxsize=8192)
def _plain(word: str) -> str:
    return "_".join(index_terms(word))


@lru_cache(maxsize=8192)
def _lemma(word: str, language: str) -> str | None:
    """None for a word that the dictionary lacks, even as a name."""
    if lemmas.covers(language):
        for spelling in (word.lower() if word.isupper() else word, word.title()):
            if lemmas.is_known(spelling, language):
                return lemmas.lemma(spelling, language)
    return None

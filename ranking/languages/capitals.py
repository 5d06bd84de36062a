"""Capitals for a text typed without any, or with nothing else.

They mark its sentences and names, and both count towards its level. A word has a capital if the
lemmatiser does not know it without one. capitals.txt, in a language's folder, lists the words and
pairs of words that edited text writes otherwise, and as "! dit" those that go on from a cry.
`research.capitals` makes it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice

from ranking.languages.folders import folder
from ranking.languages.lemmas import is_known, lemma
from ranking.languages.spelling import Edit

WORD = re.compile(r"[^\W\d_]+")

_OPENING = re.compile(r"[.!?\n](?:(?<=\n)\r?\n|(?<!\n)[^\w\s]{0,4}+\s)\W{0,10}+([^\W\d_])")
_ENDS_SENTENCE = re.compile(r"[.!?…][^\d,;]*\Z|\n\s*\n|[:,]\s[\"“]|:\s[«–—]")
#: A question or a cry, which its sentence may go on from: "Pourquoi ?" demanda-t-il.
CRY = re.compile(r"\s?[!?](?:\s?[\"”’'»])? ")
_REPORTED = re.compile(r"[!?][\"”’'] (?:[\w'’-]+ ){1,2}[\w-]+[.,]")
# J. Smith and U.S., but not a.m., e.g. or the end of "Tom's".
_INITIAL = re.compile(r"(?<![\w'’])(?<![aeip]\.)(?![ap]\.m|e\.g|i\.e)[^\W\d_]\.", re.IGNORECASE)
_OPENINGS_SEEN = 8
_SAMPLE = 2000
_FEWEST_WORDS = 4
_MOST_CAPITAL_OPENINGS = 0.4
_MOST_SMALL_LETTERS = 0.1


@cache
def has_capitals(code: str) -> bool:
    return (folder(code) / "capitals.txt").is_file()


def is_caseless(text: str) -> bool:
    """Whether a text's capitals say nothing. A title or an "I" does not change that."""
    sample = text[:_SAMPLE]
    if sample.count(" ") < _FEWEST_WORDS - 1:
        return False
    if sample[:60].isupper() or sample[-60:].isupper():
        small, large = sum(map(str.islower, sample)), sum(map(str.isupper, sample))
        if small < _MOST_SMALL_LETTERS * large:
            return True
    openings = [found[1] for found in islice(_OPENING.finditer(f". {sample}"), _OPENINGS_SEEN)]
    if len(openings) < 2:
        return sample.islower()
    return sum(map(str.islower, openings)) >= (1 - _MOST_CAPITAL_OPENINGS) * len(openings)


def restore_capitals(text: str, code: str, abbreviations: frozenset[str]) -> Iterator[Edit]:
    if not is_caseless(text):
        return
    found = list(WORD.finditer(text))
    words = [word[0].lower() for word in found]
    shouted = sum(word[0].isupper() for word in found) > len(found) / 2
    starts = [0, *(word.end() for word in found)]
    gaps = [text[start : word.start()] for start, word in zip(starts, found, strict=False)]
    capitals = guess_names(words, gaps, code, _exceptions(code))
    for i, word in enumerate(found):
        opens = (i == 0 and not any(map(str.isdigit, gaps[0]))) or (
            _ENDS_SENTENCE.search(gaps[i][-8:])
            and not (gaps[i] in (".", ". ") and _is_short_form(words[i - 1], abbreviations))
            and not _REPORTED.match(text, starts[i])
            and not (CRY.fullmatch(gaps[i]) and f"! {words[i]}" in _exceptions(code))
        )
        if opens or capitals[i] or _INITIAL.match(text, word.start()):
            yield *word.span(), word[0][0].upper() + (words[i] if shouted else word[0])[1:]
        elif shouted:
            yield *word.span(), words[i]


def guess_names(
    words: Sequence[str], gaps: Sequence[str], code: str, exceptions: Mapping[str, str]
) -> list[bool]:
    """Which of some words in lower case have a capital even inside a sentence."""
    capitals = [
        exceptions[word][0].isupper() if word in exceptions else is_unknown(word, code)
        for word in words
    ]
    for i in range(1, len(words)):
        if pair := exceptions.get(f"{words[i - 1]}{gaps[i]}{words[i]}".replace("’", "'")):
            for place, word in enumerate(WORD.findall(pair), i - 1):
                capitals[place] = word[0].isupper()
    return capitals


@lru_cache(maxsize=10_000)
def is_unknown(word: str, code: str) -> bool:
    return not (is_known(word, code) and lemma(word, code)[0].islower())


def _is_short_form(word: str, abbreviations: frozenset[str]) -> bool:
    return len(word) == 1 or word in abbreviations


@cache
def _exceptions(code: str) -> dict[str, str]:
    lines = (folder(code) / "capitals.txt").read_text(encoding="utf-8").splitlines()
    return {line.lower(): line for line in lines}

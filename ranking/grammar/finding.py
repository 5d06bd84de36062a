"""Running the patterns over an analysed text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat
from operator import itemgetter
from weakref import WeakKeyDictionary

from ranking.grammar.patterns import ADVERB, NEGATIVE, Grammar, Key, grammar_of
from ranking.grammar.places import Places
from ranking.languages import Analysis

# A text's signature and its tags both ask.
_COUNTED: WeakKeyDictionary[Analysis, Counter[str]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Find:
    form: str
    #: Character offsets in the text as given.
    start: int
    end: int
    #: For a verb form that a gap can replace: the verb's dictionary form. Otherwise "".
    base: str = ""
    #: What else a pupil needs to fill that gap: "has not yet left" is negative, with "yet".
    negative: bool = False
    adverbs: tuple[str, ...] = ()


def count_forms(analysis: Analysis) -> Counter[str]:
    """How often each form occurs. Much cheaper than finding their places."""
    if (counts := _COUNTED.get(analysis)) is None:
        grammar = grammar_of(analysis.language)
        matches = _matches(grammar, _codes(grammar, analysis))
        counts = _COUNTED[analysis] = Counter(map(itemgetter(0), matches))
    return counts.copy()


def find_forms(analysis: Analysis, names: Collection[str] | None = None) -> list[Find]:
    """Every find of these forms, or of all, in order. Those of one form never overlap."""
    grammar = grammar_of(analysis.language)
    codes, places, tokens = _codes(grammar, analysis), Places(analysis), analysis.tokens
    edges = [start + paragraph for paragraph, start in enumerate(analysis.token_starts)]
    finds = []
    for form, match in _matches(grammar, codes):
        if names is not None and form not in names:
            continue
        first, last = (offset // grammar.width for offset in _span(match))
        shift = bisect_right(edges, first)
        start, end = places.span(shift - 1, first - shift, last - shift)
        if "verb" not in match.re.groupindex:
            finds.append(Find(form, start, end))
            continue
        verb = match.start("verb") // grammar.width - shift
        base = grammar.labeller.lemma(tokens.forms[verb], "".join(tokens.lemmas[verb : verb + 1]))
        inside = range(first, last)
        negative = any(grammar.passes(codes, token, NEGATIVE) for token in inside)
        adverbs = (tokens.forms[at - shift] for at in inside if grammar.passes(codes, at, ADVERB))
        finds.append(Find(form, start, end, base, negative, tuple(adverbs)))
    return sorted(finds, key=lambda find: find.start)


def _codes(grammar: Grammar, analysis: Analysis) -> bytes:
    tokens = analysis.tokens
    keys: Sequence[Key] = tokens.forms
    if tokens.tags:
        keys = list(zip(tokens.forms, tokens.lemmas or repeat(""), tokens.tags, strict=False))
    codes = grammar.codes.each(keys)
    edged = [grammar.edge]
    for start, end in pairwise(analysis.token_starts):
        edged += codes[start:end]
        edged.append(grammar.edge)
    return b"".join(edged)


def _matches(grammar: Grammar, codes: bytes) -> Iterator[tuple[str, re.Match[bytes]]]:
    ends: dict[str, int] = {}
    for offset, patterns in grammar.candidates(codes):
        for form, regex in patterns:
            if (match := regex.match(codes, offset)) and offset >= ends.get(form, 0):
                ends[form] = _span(match)[1] if match.lastindex else match.end()
                yield form, match


def _span(match: re.Match[bytes]) -> tuple[int, int]:
    """All of the match, unless the pattern marks a part with [ or ]."""
    marks = match.re.groupindex
    start, end = ("start" if "start" in marks else 0), ("end" if "end" in marks else 0)
    return match.start(start), match.end(end)

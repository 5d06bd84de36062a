"""The words that settle a text's age whatever the model says: a language's subjects.toml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import compress, count

from ranking.languages import Analysis, get_language
from ranking.languages.folders import read_table

CRUDE = frozenset({"sex", "swearing", "hate"})
_CHOICE = re.compile(r"\(([^()]*)\)")
# f***, sh*t, a**hole, f--k, f---ing, $#@!; but not *emphasis*, 2*3, a footnote* or a--dash.
_MASKED = re.compile(
    r"""(?<![\w*])(?:
        (?:f|fu|s|sh|b|bi|c|d|p|a|n|bulls|bullsh|motherf|m|put|conn|encul)\*+[a-z]{1,6}
      | (?:[a-z]{1,2}|bulls?h?|motherf|put|enc|con)\*{2,}
      | (?:f|motherf)[-_]{2,}(?:c?k|c?k?(?:ing?|ed|ers?))
      | (?:s|sh|bulls|bullsh)[-_]{2,}(?:t|ty|hole) | b[-_]{2,}(?:h|ch) | a[-_]{2,}holes?
      | (?:f|s|sh|b|n|p|bulls|bullsh)[-_]{3,} | (?:f|s|sh)[@#$%&!]{2,}[a-z]*
    )(?![\w*])""",
    re.IGNORECASE | re.VERBOSE,
)
_MASK = re.compile(r"[*_@#$%&!-](?:(?<=\*)\**|[_@#$%&!-]+)")


@dataclass(frozen=True)
class _Lists:
    space: str
    names: dict[str, set[str]]  # of the lists that hold each phrase
    beginnings: frozenset[str]


def lists_in(analysis: Analysis) -> set[str]:
    """The names of the lists that have a word or phrase of the text."""
    lists, words = _load(analysis.language), analysis.words
    found = {"swearing"} if _has_masked_swearing(analysis.text) else set()
    for start in compress(count(), map(lists.beginnings.__contains__, words)):
        # A segmenter may cut a rare word in several, so tokens are joined and not compared.
        for end in range(start + 1, len(words) + 1):
            if (phrase := lists.space.join(words[start:end])) not in lists.beginnings:
                break
            found.update(lists.names.get(phrase, ()))
    return found


def is_crude(word: str, language: str) -> bool:
    return not CRUDE.isdisjoint(lists_in(get_language(language).analyse(word)))


@cache
def _load(language: str) -> _Lists:
    rules = get_language(language)
    space = " " if rules.unit == "words" else ""
    names: dict[str, set[str]] = {}
    for name, entries in read_table(language, "subjects").items():
        for entry in filter(str.strip, re.split(r"[,\n]", entries)):
            for spelling in _expand(entry):
                names.setdefault(space.join(rules.fold(spelling).split()), set()).add(name)
    parts = (phrase.split() if space else phrase for phrase in names)
    beginnings = (space.join(own[: end + 1]) for own in parts for end in range(len(own)))
    return _Lists(space, names, frozenset(beginnings))


def _expand(pattern: str) -> Iterator[str]:
    """Spell out `a(b|c|)`."""
    if choice := _CHOICE.search(pattern):
        for option in choice[1].split("|"):
            yield from _expand(pattern[: choice.start()] + option + pattern[choice.end() :])
    else:
        yield pattern


def _has_masked_swearing(text: str) -> bool:
    # Masks are rare and quick to find, so the full pattern is tried only around them.
    return any(
        _MASKED.search(text, max(0, mask.start() - 8), mask.end() + 16)
        for mask in _MASK.finditer(text)
    )

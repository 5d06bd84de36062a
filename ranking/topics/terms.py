"""Terms as a full-text index holds them, and the terms of a query."""

import re
import unicodedata
from functools import cache
from itertools import filterfalse, islice

from ranking.languages import Analysis
from ranking.languages.frequency import frequencies
from ranking.languages.scripts import HAN

LONGEST_TERM = 60
FUNCTION_WORDS = 40

_ACCENTS = re.compile("[\u0300-\u036f]")
_SYNTAX = re.compile(r"[^a-z0-9 \x80-\U0010ffff]")
# wordfreq counts all numbers of a shape as one word, such as "0,000".
_ANY_NUMBER = re.compile(r"\d[\d.,]")
_COMPOUND = re.compile(f"[{HAN}]{{3,}}")


def index_terms(terms: str) -> list[str]:
    """Terms, given with spaces between them, without accents or a character of any query syntax.

    Chinese compounds bring their pairs of characters, so that 火山 finds 火山爆发.
    """
    if not terms.isascii():
        pairs = [run[i : i + 2] for run in _COMPOUND.findall(terms) for i in range(len(run) - 1)]
        terms = _ACCENTS.sub("", unicodedata.normalize("NFKD", " ".join([terms, *pairs])))
        terms = terms.replace("œ", "oe")  # few keyboards have it
    return [term[:LONGEST_TERM] for term in _SYNTAX.sub("_", terms.lower()).split()]


def telling_words(query: Analysis) -> list[int]:
    """Function words say nothing of a topic and match every text, so they count only alone."""
    common = commonest_words(query.language, FUNCTION_WORDS)
    everything = range(len(query.words))
    return [i for i in everything if query.words[i] not in common] or list(everything)


def query_terms(query: Analysis) -> list[str]:
    return list(dict.fromkeys(index_terms(" ".join(query.terms[i] for i in telling_words(query)))))


@cache
def commonest_words(language: str, count: int) -> frozenset[str]:
    return frozenset(islice(filterfalse(_ANY_NUMBER.match, frequencies(language)), count))

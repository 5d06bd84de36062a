"""How common a word is, by wordfreq's lists."""

import gzip
from collections.abc import Iterator
from functools import cache
from math import log10

import msgpack

from ranking.languages.packaged import WordTable, packaged


@cache
def frequencies(language: str) -> dict[str, float]:
    """The words used at least once in a million, commonest first. Rarer ones are new at every
    level. A language that wordfreq lacks has none.
    """
    return {word: share for share, words in _bands("small", language) for word in words}


def exact_frequency(word: str, language: str) -> float:
    """Down to once in a hundred million, in the languages that have so long a list."""
    return frequencies(language).get(word) or float(next(iter(_rare(language)[word]), 0))


def to_zipf(frequency: float) -> float:
    return log10(frequency) + 9 if frequency else 0.0


def zipf(word: str, language: str) -> float:
    return to_zipf(frequencies(language).get(word, 0.0))


@cache
def _rare(language: str) -> WordTable:
    bands = ((repr(share), words) for share, words in _bands("large", language) if share <= 1e-6)
    return WordTable((word, share) for share, words in bands for word in words)


def _bands(size: str, language: str) -> Iterator[tuple[float, list[str]]]:
    """wordfreq's "cBpack" format: a header, then the words of each centibel below 1."""
    path = packaged("wordfreq", f"data/{size}_{language}.msgpack.gz")
    if language.isalpha() and path.is_file():
        with gzip.open(path) as file:
            bands = msgpack.Unpacker(file)
            count = bands.read_array_header() - 1
            bands.skip()
            yield from ((10 ** (-band / 100), bands.unpack()) for band in range(count))

"""The CEFR levels of English words, from cefrpy's table."""

from bisect import bisect_left
from functools import cache
from itertools import pairwise
from struct import unpack_from

from ranking.languages.packaged import packaged

#: Its numbers for the Penn tags NN, VB, JJ and RB.
_TAGS = {"noun": 8, "verb": 19, "adjective": 4, "adverb": 13}


def listed_level(word: str, part_of_speech: str) -> int | None:
    """0 is A1. A word that is not listed as this part of speech has the lowest of its levels."""
    key, size = word.encode(), len(word) + 2
    rows = _rows_by_length().get(len(key), b"")
    starts = range(0, len(rows), size)
    levels = {}
    for start in starts[bisect_left(starts, key, key=lambda at: rows[at : at + len(key)]) :]:
        if not rows.startswith(key, start):
            break
        tag, fiftieths = rows[start + len(key) : start + size]
        levels[tag] = fiftieths / 50 + 1
    if not levels:
        return None
    return round(levels.get(_TAGS.get(part_of_speech, -1), min(levels.values()))) - 1


@cache
def _rows_by_length() -> dict[int, bytes]:
    """The file has a count, so many offsets, and sorted rows of a word, a tag and a level."""
    data = packaged("cefrpy", "data.bin").read_bytes()
    offsets, rows = unpack_from(f"<{data[0]}I", data, 1), data[1 + 4 * data[0] :]
    return {length: rows[start:end] for length, (start, end) in enumerate(pairwise(offsets), 1)}

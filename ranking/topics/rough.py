"""Finding the words that begin with given stems, far faster than tokenising."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

_ACCENTED = re.compile("[\xc0-\u017f]")


def unaccented(text: str) -> str:
    """In lower case, and as long as the text, so that a place in one is a place in the other."""
    if not text.isascii():
        text = _ACCENTED.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], text)
    return text.lower()


def fewest_stems(stems: Iterable[str]) -> list[str]:
    """Without those that begin with another, and so would find nothing more."""
    plain = {unaccented(stem) for stem in stems if stem}
    plain |= {stem.replace("oe", "œ") for stem in plain}
    return [stem for stem in plain if not stem.startswith(tuple(plain - {stem}))]


def starts_of(stems: Iterable[str], plain: str, spaced: bool) -> Iterator[int]:
    """Where they stand in an `unaccented` text. With spaces, only at the start of a word."""
    for stem in stems:
        at = -1
        while (at := plain.find(stem, at + 1)) >= 0:
            if not (spaced and at and plain[at - 1].isalnum()):
                yield at

"""Pinyin for what CC-CEDICT does not settle, from pypinyin's tables; and tone marks."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from ranking.languages.packaged import WordTable, packaged

_TONES = "\u0304\u0301\u030c\u0300"
_LONGEST_PHRASE = 10
_CHARACTER = re.compile(r'"(\d+)": "([^",]+)')
_PHRASE = re.compile(r'"([^"]+)": \[([^:]*)\]')
_FIRST_READING = re.compile(r'\[\s*"([^"]+)"')
# The mark goes on a, o or e, else on the last of i, u and ü, else on a nasal that stands alone.
_BEARERS = [re.compile(letters) for letters in ("a", "o", "e", "[iuü](?![iuü])", "[nm]")]


def guess_syllables(word: str) -> list[str]:
    """With tone numbers, by the longest listed phrases. An unlisted character gives none."""
    syllables: list[str] = []
    while word:
        pieces = (word[:end] for end in range(min(len(word), _LONGEST_PHRASE), 1, -1))
        piece = next((piece for piece in pieces if piece in _table()), word[0])
        syllables += _FIRST_READING.findall("".join(_table()[piece]))
        word = word[len(piece) :]
    return list(map(_with_number, syllables))


@cache
def with_mark(syllable: str) -> str:
    """lv4 is lǜ."""
    letters = syllable.rstrip("12345").replace("v", "ü")
    bearer = next(filter(None, (letter.search(letters) for letter in _BEARERS)), None)
    if not bearer or syllable[-1] not in "1234":
        return letters
    marked = letters[: bearer.end()] + _TONES[int(syllable[-1]) - 1] + letters[bearer.end() :]
    return unicodedata.normalize("NFC", marked)


def _with_number(syllable: str) -> str:
    letters = unicodedata.normalize("NFD", syllable).replace("u\u0308", "v")
    for number, mark in enumerate(_TONES, 1):
        if mark in letters:
            return unicodedata.normalize("NFC", f"{letters.replace(mark, '')}{number}")
    return f"{letters}5"


@cache
def _table() -> WordTable:
    return WordTable(_rows())


def _rows() -> Iterator[tuple[str, str]]:
    """Parsed whole, these two JSON files take 40 MB."""
    characters, phrases = (
        packaged("pypinyin", f"{name}_dict.json").read_text(encoding="utf-8").replace("\n", "")
        for name in ("pinyin", "phrases")
    )
    yield from (
        (chr(int(found[1])), f'["{found[2]}"]') for found in _CHARACTER.finditer(characters)
    )
    yield from ((found[1], found[2]) for found in _PHRASE.finditer(phrases))

"""MeCab's short units, with their places and UniDic's readings."""

import csv
import re
from sys import intern
from typing import NamedTuple

from ranking.languages.ja.kana import hiragana
from ranking.languages.ja.mecab import parse_fully
from ranking.memo import Memo

# UniDic's fields, in the order of a morpheme's.
_WANTED = (0, 1, 2, 5, 12, 7, 10, 17, 18, 6)
_UNSAFE = re.compile("[\0-\t\v-\x1f\ud800-\udfff]")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}


class Morpheme(NamedTuple):
    start: int
    end: int
    surface: str
    #: UniDic's part of speech at three depths, such as 名詞, 固有名詞, 地名.
    tag: str
    kind: str
    detail: str
    inflection: str
    #: 和 for a native word, 漢 for a Sino-Japanese one.
    origin: str
    #: The dictionary form in UniDic's standard spelling, and as this text spells it.
    lemma: str
    base: str
    reading: str
    base_reading: str
    #: The reading without the voicing that it takes in a compound: はこ for ばこ.
    lemma_reading: str


#: Stands for the neighbour that the first and last morphemes lack.
NOTHING = Morpheme(-1, -1, "", "補助記号", "", "", "", "", "", "", "", "", "")


NOUNS = ("名詞", "接尾辞", "接頭辞")


class InContext(NamedTuple):
    """A morpheme among its neighbours."""

    before: Morpheme
    this: Morpheme
    after: Morpheme
    #: The text just before and just after it.
    left: str
    right: str

    @property
    def follows_noun(self) -> bool:
        before = self.before
        return before.tag in NOUNS and before.end == self.this.start and before.detail != "副詞可能"

    @property
    def alone(self) -> bool:
        joined = self.after.tag in NOUNS and self.after.origin != "和"
        # A word of time or amount before it makes no compound with it: 将来国を, ３回車で.
        before = self.before
        adverbial = before.detail == "副詞可能" or "助数詞" in before.detail
        beside = adverbial and self.this.surface not in "中上下前頃側者時日月年色"
        return (before.tag not in NOUNS or beside) and not joined


def widen(text: str) -> str:
    """Spell a text as UniDic does, in full-width digits and letters, keeping every offset."""
    return _UNSAFE.sub(" ", text).translate(_FULL_WIDTH)


def split(wide: str, start: int = 0, stop: int | None = None) -> list[Morpheme]:
    morphemes = []
    end = start
    for fields in _FIELDS.each(parse_fully(wide[start:stop])):
        start = wide.index(fields[0], end)
        end = start + len(fields[0])
        morphemes.append(Morpheme._make((start, end, *fields)))
    return morphemes


def _fields(line: str) -> tuple[str, ...]:
    surface, _, row = line.partition("\t")
    fields = ["" if field.startswith("*") else field for field in next(csv.reader([row]))]
    if len(fields) <= max(_WANTED):  # a word that UniDic lacks
        fields = [*fields[:3], "", "", "", "", surface, "", "", surface, *[""] * 8]
    *tags, lemma, base, reading, base_reading, lemma_reading = (fields[at] for at in _WANTED)
    readings = map(hiragana, (reading, base_reading, lemma_reading))
    return tuple(map(intern, (surface, *tags, lemma.partition("-")[0], base, *readings)))


_FIELDS = Memo(_fields, 10_000)

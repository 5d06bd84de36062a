"""JMdict and JMnedict, read in place from jmdict.sqlite, which `research.jmdict` builds.

Each table holds sorted lines of "key, tab, value" in compressed blocks, likeliest value first:

- spellings: a spelling, and one of its readings, with a star if the pair is common
- entries: a reading; a star if it is common; its spellings; then senses, as "marks gloss/gloss"
- names: a name, and its readings
- phrases: "all", and the set phrases that are more than their words
"""

import sqlite3
import threading
import zlib
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ranking.languages.ja.kana import KANJI, hiragana
from ranking.languages.senses import choices

FILE = Path(__file__).resolve().with_suffix(".sqlite")
_thread = threading.local()


class Mark(StrEnum):
    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "d"
    #: A set phrase, particle, conjunction or auxiliary.
    PHRASE = "p"
    IN_KANA = "k"
    OFFENSIVE = "!"
    #: Archaic, rare or slang.
    UNLIKELY = "?"


class Headword(NamedTuple):
    reading: str
    #: Whether one of JMdict's lists of common words holds this spelling and reading.
    common: bool


class Sense(NamedTuple):
    marks: str
    glosses: list[str]


class Definition(NamedTuple):
    reading: str
    common: bool
    spellings: list[str]
    senses: list[Sense]


def _values(table: str, key: str) -> list[str]:
    if not hasattr(_thread, "connection"):
        _thread.connection = sqlite3.connect(FILE.as_uri() + "?immutable=1", uri=True)
        # Each thread would keep 2 MB of pages that the system has cached already.
        _thread.connection.execute("PRAGMA cache_size=16")
    query = f"SELECT block FROM {table} WHERE first <= ? ORDER BY first DESC LIMIT 1"
    [block] = _thread.connection.execute(query, (key,)).fetchone()
    # EUC-JP is the dictionaries' own encoding, and a third smaller than UTF-8.
    opening = f"\n{key}\t".encode("euc_jp", "replace")
    lines = zlib.decompress(block).split(opening)[1:]
    return [line.partition(b"\n")[0].decode("euc_jp") for line in lines]


@lru_cache(maxsize=10_000)
def headwords(written: str) -> tuple[Headword, ...]:
    """The readings of a spelling, commonest first."""
    if KANJI.search(written):
        readings = _values("spellings", written)
        return tuple(Headword(own.rstrip("*"), own.endswith("*")) for own in readings)
    return tuple(Headword(written, own.startswith("*")) for own in _values("entries", written))


def is_common(written: str) -> bool:
    return any(word.common for word in headwords(written))


@lru_cache(maxsize=5000)
def name_readings(written: str) -> tuple[str, ...]:
    """A name's readings, in no useful order. In kana, only names that are also words are held."""
    return tuple(hiragana(" ".join(_values("names", written))).split())


def phrases() -> list[str]:
    return _values("phrases", "all")[0].split()


@lru_cache(maxsize=2000)
def definitions(written: str) -> list[Definition]:
    found = []
    # A spelling may have letters in place of kanji: Ｔシャツ.
    readings = [word.reading for word in headwords(written)] or _values("spellings", written)
    for reading in dict.fromkeys(own.rstrip("*") for own in readings):
        for value in _values("entries", reading):
            star, spellings, *own = value.split("\t")
            if written in (reading, *spellings.split()):
                parts = (sense.partition(" ") for sense in own)
                senses = [Sense(marks, glosses.split("/")) for marks, _, glosses in parts]
                found.append(Definition(reading, bool(star), spellings.split(), senses))
    return found


def meanings(spellings: tuple[str, ...], reading: str, part_of_speech: str) -> list[str] | None:
    """The senses of the entry with this reading. `spellings` start with the text's own."""
    found = [entry for written in spellings for entry in definitions(written)]
    if not found:
        return []
    # Kana fit many entries (かける); the standard spelling tells which is meant.
    senses = max(
        found,
        key=lambda entry: (
            hiragana(entry.reading) == reading,
            spellings[-1] in (entry.reading, *entry.spellings),
        ),
    ).senses
    if Mark.OFFENSIVE in senses[0].marks:
        return None
    senses = [sense for sense in senses if Mark.OFFENSIVE not in sense.marks]
    fit = [sense for sense in senses if Mark.UNLIKELY not in sense.marks] or senses
    mark = Mark[part_of_speech.upper()] if part_of_speech else ""
    return choices([sense.glosses for sense in [s for s in fit if mark in s.marks] or fit])

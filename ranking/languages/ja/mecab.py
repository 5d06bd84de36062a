"""MeCab with UniDic, for any number of threads."""

import re
import shlex
import threading

import MeCab
import unidic_lite

# MeCab gives up on very long input, and is quadratic in a run of one kind of character.
_PIECE = re.compile(r".{1,1000}(?:。|$)|.{1,1000}", re.MULTILINE)
_KNOWN = r"%m\t%f[10]\t%f[0],%f[1],%f[5],%f[12]\t"
_UNKNOWN = r"%m\t%m\t%f[0],%f[1],,\t"
_OPTIONS = ["-d", unidic_lite.DICDIR, "-O", "", "-F", _KNOWN, "-U", _UNKNOWN, "-E", ""]

# Threads that share a Tagger get wrong tokens silently, and a second Tagger would map the
# dictionary again. A Lattice of no Tagger's making writes all that UniDic has.
_tagger, _lattice, _lock = MeCab.Tagger(shlex.join(_OPTIONS)), MeCab.Lattice(), threading.Lock()


def parse_briefly(text: str) -> list[str]:
    """Of each morpheme in turn: its surface form, its dictionary form, and a tag.

    The tag is the part of speech, its kind, the inflection and the word's origin.
    """
    with _lock:
        return "".join(map(_tagger.parse, _PIECE.findall(text))).split("\t")[:-1]


def parse_fully(text: str) -> list[str]:
    """A line for each morpheme: its surface form, a tab, and UniDic's fields as CSV."""
    lines: list[str] = []
    with _lock:
        for piece in _PIECE.findall(text):
            _lattice.set_sentence(piece)
            _tagger.parse(_lattice)
            lines += _lattice.toString().split("\n")[:-2]  # the last is "EOS"
    return lines

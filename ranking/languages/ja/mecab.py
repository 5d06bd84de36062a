"""MeCab with UniDic, for any number of threads."""

import re
import shlex
import threading

import MeCab
import unidic_lite

# MeCab gives up on very long input, and is quadratic in a run of one kind of character.
_PIECE = re.compile(r".{1,1000}(?:。|$)|.{1,1000}", re.MULTILINE)
_KNOWN = r"%m\t%f[0]\t%f[1]\t%f[2]\t%f[5]\t%f[12]\t%f[7]\t%f[10]\t%f[17]\t%f[18]\t%f[6]\n"
_UNKNOWN = r"%m\t%f[0]\t%f[1]\t%f[2]\t\t\t%m\t%m\t\t\t\n"
_OPTIONS = ["-d", unidic_lite.DICDIR, "-O", "", "-F", _KNOWN, "-U", _UNKNOWN, "-E", ""]
# Threads that share a Tagger get wrong tokens silently, and a second Tagger would map the
# dictionary again.
_tagger, _lock = MeCab.Tagger(shlex.join(_OPTIONS)), threading.Lock()


def parse(text: str) -> list[str]:
    """A line for each morpheme: the fields of `Morpheme` from `surface` on, with tabs between."""
    with _lock:
        return "".join(map(_tagger.parse, _PIECE.findall(text))).split("\n")[:-1]

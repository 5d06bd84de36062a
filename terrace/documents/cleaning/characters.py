"""One spelling for each character, line end and space."""

import re
import unicodedata

from ranking.languages.scripts import CJK, CJK_LETTER, HIRAGANA, beyond_ascii
from ranking.languages.spelling import repair

_INVISIBLE = (
    "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ud800-\udfff\ufeff\ufff9-\uffff"
)
_SPACES = "\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
_BREAKS = "\r\x0b\x85\u2028"
# Ligatures, full-width letters and digits, and half-width kana. NFKC on everything would also
# flatten ①, ², … and Japanese punctuation.
_VARIANTS = "\ufb00-\ufb06０-９Ａ-Ｚａ-ｚ％＆＠\uff61-\uff9f"
_WORD_BULLETS = "\uf0a7\uf0b7\uf0d8\uf0fc"

_UNUSUAL = re.compile(
    f"[{_INVISIBLE}{_SPACES}{_BREAKS}{_VARIANTS}{_WORD_BULLETS}\u2010\u2011\u2029]+"
)
_REPLACEMENTS = [
    (re.compile(f"[{_INVISIBLE}]"), ""),
    (re.compile(f"[{_SPACES}]"), " "),
    (re.compile(f"[{_BREAKS}]"), "\n"),
    (re.compile("\u2029"), "\n\n"),
    (re.compile("[\u2010\u2011]"), "-"),
    (re.compile(f"[{_WORD_BULLETS}]"), "•"),
]
_VARIANT = re.compile(f"[{_VARIANTS}]+")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FULL_WIDTH = re.compile("[！-～]+")
# A table of words and meanings, pasted.
_TWO_CELLS = re.compile(r"^([^\W\d][^\t\r\n:：.。)]{1,30})\t+(?=[^\W\d_][^\t\n.。]{0,60}$)", re.M)
# Joiners are spelling in Persian, in Indic scripts and in emoji.
_JOINS = re.compile("[\u0620-\u0dff\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
_PILE = re.compile(r"[^\w\x00-\u02ff]{32,}")
_DOUBLE_SPACE = re.compile("  +")
_INSIDE_WORD = re.compile(r"[，．](?<=[0-9].)(?=[0-9])|．(?<=[A-Za-z].)(?=[A-Za-z])")
_JAPANESE = re.compile(f"[{HIRAGANA}]{{2}}")
_JAPANESE_STOP = re.compile(
    rf"．(?<!^\d.)(?<!^\d\d.)(?<!^[A-Za-z].)|\.(?<=[{CJK}].)(?![.0-9A-Za-z])", re.M
)
_JAPANESE_COMMA = re.compile(f"，|,(?<=[{CJK}].)")
_CHINESE_STOP = re.compile(f"．(?<=[{CJK}].)")
_MISSING_SPACE = re.compile(r"""[.!?](?=["“]?[A-ZÀ-Ý](?:[a-zà-ÿ'’]|\ ))(?<=[a-zà-ÿ\d]{2}.)""", re.X)


def normalise(text: str) -> str:
    """Return NFC text whose only white space is a single space, a line feed or a form feed."""
    text = repair(text)
    rare = beyond_ascii(text)
    if _UNUSUAL.search(rare):
        text = text.replace("\r\n", "\n").replace("\xad\n", "-\n")
        if "\x1b" in rare:
            text = _TERMINAL_COLOUR.sub("", text)
        if "\t" in rare:
            text = _TWO_CELLS.sub(r"\1 – ", text)
        text = _UNUSUAL.sub(_plain, text)
    if not unicodedata.is_normalized("NFC", text):
        text = unicodedata.normalize("NFC", _PILE.sub(_without_marks, text))
    if CJK_LETTER.search(rare):
        text = _punctuate(text)
    elif _FULL_WIDTH.search(rare):
        text = _FULL_WIDTH.sub(_fold, text)
    if "  " in text:
        text = _DOUBLE_SPACE.sub(" ", text)
    return text


def one_line(text: str) -> str:
    return " ".join(normalise(text.replace("\t", " ")).split())


def space_sentences(text: str) -> str:
    """Put back the space in "It rained.We left", but not in a web address."""
    return _MISSING_SPACE.sub(_spaced, text)


def _spaced(stop: re.Match[str]) -> str:
    word = stop.string[max(0, stop.start() - 200) : stop.start()].split()[-1]
    return stop[0] if "/" in word or "@" in word or "www." in word else stop[0] + " "


def _plain(match: re.Match[str]) -> str:
    run = match[0]
    if run in "\u200c\u200d" and _JOINS.match(match.string[match.start() - 1 : match.start()]):
        return run
    if run.isalnum():
        return _fold(match)
    for pattern, replacement in _REPLACEMENTS:
        run = pattern.sub(replacement, run)
    return _VARIANT.sub(_fold, run)


def _without_marks(pile: re.Match[str]) -> str:
    """No language stacks so many accents, and putting them in order takes quadratic time."""
    return "".join(c for c in pile[0] if not unicodedata.category(c).startswith("M"))


def _fold(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _punctuate(text: str) -> str:
    if "．" in text or "，" in text:
        text = _INSIDE_WORD.sub(_fold, text)
    if not _JAPANESE.search(text):
        return _CHINESE_STOP.sub("。", text)
    if "．" in text or "." in text:
        text = _JAPANESE_STOP.sub("。", text)
    if "，" in text or "," in text:
        text = _JAPANESE_COMMA.sub("、", text)
    return text

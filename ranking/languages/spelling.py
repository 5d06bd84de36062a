"""Characters that stand in for others, as keyboards and PDFs give them, and the way back."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator

from ranking.languages.scripts import HAN, HIRAGANA, beyond_ascii

#: The start and end of a piece of text, and what to put there.
Edit = tuple[int, int, str]
Rule = Callable[[str], Iterable[Edit]]

_LOOK_ALIKE = re.compile(
    f"[\u2e80-\u2fd5\uf900-\ufaff]|[{HAN}](?=[\ufe00-\ufe0f\U000e0100-\U000e01ef])"
)
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]*")
_ANY_LOOK_ALIKE = re.compile("[\u2e80-\u2fd5\uf900-\ufaff\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# NFKC leaves this block alone. The pairs are Unicode's, from EquivalentUnifiedIdeograph.txt.
_RADICALS = str.maketrans(
    "⺁⺂⺃⺄⺅⺆⺈⺉⺊⺌⺍⺎⺏⺐⺒⺓⺔⺖⺗⺘⺙⺛⺜⺝⺞⺟⺠⺡⺢⺣⺤⺥⺦⺧⺨⺩⺫⺬⺭⺯⺰⺱⺲⺴⺶⺹"
    "⺺⺻⺼⺾⺿⻀⻁⻂⻃⻄⻅⻆⻈⻉⻋⻌⻍⻎⻏⻐⻑⻒⻓⻔⻖⻗⻘⻙⻚⻛⻜⻝⻟⻠⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭"
    "⻮⻯⻰⻱⻲⻳",
    "厂乛乚乙亻冂刀刂卜小小兀尣尢巳幺彑忄心扌攵旡日月歺母民氵氺灬爫爫丬牛犭王目示礻糹纟罓罒冗羊耂"
    "肀聿肉艹艹艹虎衤覀西见角讠贝车辶辶辶邑钅長镸长门阝雨青韦页风飞食飠饣马骨鬼鱼鸟卤麦黄黾斉齐歯"
    "齿竜龙龜亀龟",
)
# NFKC gives these radicals their old forms, which neither Japan nor mainland China writes.
_NEWER = str.maketrans("⼾⾭⿈", "户青黄")
_NEWER_IN_JAPAN = _NEWER | str.maketrans("⼾⿊", "戸黒")
_KANA = re.compile(f"[{HIRAGANA}]")

_ACCENTS = {
    "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "˜": "\u0303", "˘": "\u0306",
    "¸": "\u0327",
}  # fmt: skip
_LOOSE_ACCENT = re.compile(r"[´`ˆ¨](?!am\b)[aeiouıAEIOU]|¸[cC]|[cC]¸|˜[naoN]|˘g")
# Where a mark before a vowel may as well be an apostrophe or open a quotation: l´eau, `apple'.
_IN_DOUBT = re.compile(
    r"(?:(?<![^\W\d_])(?:[cdjlmnsto]|\w*qu|ne|e|y)|(?<![^\W\d_]))[´`]\Z", re.IGNORECASE
)
_OPENING_QUOTE = re.compile(r"(?<![^\W\d_])`\w\w")
_APOSTROPHE = re.compile(r"[´`′ʼ＇](?<=[A-Za-zÀ-ÿ].)(?=[A-Za-zÀ-ÿŒœ])|´(?<=s´)(?!\w)")
_MARKS = "´`′ʼ＇ˆ¨˜˘¸"


def repair(text: str) -> str:
    return Respelt(text, REPAIRS).text


def _look_alikes(text: str) -> Iterator[Edit]:
    """Radicals and compatibility forms for kanji, and selectors that only choose a glyph."""
    if text.isascii() or not _ANY_LOOK_ALIKE.search(beyond_ascii(text)):
        return
    newer = _NEWER_IN_JAPAN if _KANA.search(text) else _NEWER
    for found in _LOOK_ALIKE.finditer(text):
        selectors = _SELECTORS.match(text, found.end())
        plain = unicodedata.normalize("NFKC", found[0].translate(newer).translate(_RADICALS))
        yield found.start(), selectors.end() if selectors else found.end(), plain


def _loose_accents(text: str) -> Iterator[Edit]:
    """TeX draws an accent as a letter of its own, before the letter that it sits on."""
    if not any(mark in text for mark in _ACCENTS):
        return
    pairs = list(_LOOSE_ACCENT.finditer(text))
    sure = [
        pair
        for pair in pairs
        if not _IN_DOUBT.search(text, max(0, pair.start() - 12), pair.start() + 1)
    ]
    # One text may have both: l´école typed, and caf´e pasted.
    for pair in pairs if 4 * len(sure) >= len(pairs) else sure:
        if not _OPENING_QUOTE.match(text, pair.start()):
            mark, letter = sorted(pair[0], key=lambda character: character not in _ACCENTS)
            accented = letter.replace("ı", "i") + _ACCENTS[mark]
            yield *pair.span(), unicodedata.normalize("NFC", accented)


def _apostrophes(text: str) -> Iterator[Edit]:
    if any(mark in text for mark in _MARKS):
        apostrophe = "’" if "’" in text else "'"
        for mark in _APOSTROPHE.finditer(text):
            yield *mark.span(), apostrophe


#: What is right in any language, and so can be done to the text that is stored and printed.
REPAIRS: tuple[Rule, ...] = (_look_alikes, _loose_accents, _apostrophes)


class Respelt:
    """A text after some rules' edits, which knows where each of its places came from."""

    def __init__(self, text: str, rules: Iterable[Rule]) -> None:
        self.text = text
        # For each rule that moved anything: the ends of its edits, after and before.
        self._moves: list[tuple[list[int], list[int]]] = []
        for rule in rules:
            self._apply(rule(self.text))

    @property
    def has_moved(self) -> bool:
        return bool(self._moves)

    def origin(self, place: int) -> int:
        """The offset in the text as given. What was left out goes with the piece before it."""
        for after, before in reversed(self._moves):
            last = bisect_right(after, place) - 1
            place += before[last] - after[last]
        return place

    def _apply(self, edits: Iterable[Edit]) -> None:
        pieces, after, before = [], [0], [0]
        for start, end, new in edits:
            pieces += [self.text[before[-1] : start], new]
            after.append(after[-1] + start - before[-1] + len(new))
            before.append(end)
        if pieces:
            self.text = "".join(pieces) + self.text[before[-1] :]
        if after != before:
            self._moves.append((after, before))

"""Readings after their words: 漢字（かんじ） in any brackets, ｜漢字《かんじ》, 汉字(hànzì)."""

import re

from ranking.languages.scripts import CJK_LETTER, HAN, HAN_SIGNS, HIRAGANA, KANA, beyond_ascii

_KANJI = HAN + HAN_SIGNS
_TONES = "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ"
_OPENING, _CLOSING = "(（【[［〔{｛〈<＜≪〖", ")）】]］〕}｝〉>＞≫〗"
_BRACKETED = re.compile(
    rf"《(?P<angled>[^《》｜\n]{{1,60}})》"
    rf"|[{re.escape(_OPENING)}](?:(?P<kana>[{HIRAGANA}][{HIRAGANA}ー・ ]{{0,30}})"
    rf"|(?P<pinyin>[a-zü {_TONES}]{{1,40}}))[{re.escape(_CLOSING)}]"
)
_MARKED_BASE = re.compile(r"[｜|]([^｜|《》\n]+)\Z")
_BASE = re.compile(rf"((?:[{_KANJI}ヶ]+ ?)?[{_KANJI}]|\d+[{_KANJI}]+)([{HIRAGANA}]{{0,4}}) ?\Z")
_ALL_KANA = re.compile(f"[{KANA}・／″＼ ]+")
_TONE = re.compile(f"[{_TONES}]")
_REMARK = re.compile("(?:など|です|ます|ません|でした|ました|ください|ない|から|まで|のみ|だけ)$")
_AOZORA_NOTE = re.compile("［＃[^［］\n]{1,200}］")
# The notation of Markdown's ruby extensions: {漢字|かんじ}.
_BRACED = re.compile(rf"[{{｛]([{_KANJI}][{_KANJI}{KANA}]{{0,20}})[|｜]([{KANA}]{{1,40}})[}}｝]")
_LONGEST_BASE = 24


def with_reading(base: str, reading: str) -> str:
    """Write a file's ruby in Aozora Bunko's notation, so that all furigana take one path."""
    base, reading = base.strip(), reading.strip()
    fits = 0 < len(base) < _LONGEST_BASE and _BRACKETED.fullmatch(f"《{reading}》")
    return f"｜{base}《{reading}》" if fits else base


def take_furigana(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Return the text without readings, and the (base, reading) pairs that were in it."""
    if not CJK_LETTER.search(beyond_ascii(text)):
        return text, []
    if "［＃" in text:
        text = _AOZORA_NOTE.sub("", text)
    if not any(bracket in text for bracket in f"《{_OPENING}"):
        return text, []
    text = _BRACED.sub(lambda match: with_reading(match[1], match[2]), text)
    pieces, ruby, done = [], [], 0
    for match in _BRACKETED.finditer(text):
        start = max(done, match.start() - _LONGEST_BASE)
        before = text[start : match.start()]
        if match["angled"] and (marked := _MARKED_BASE.search(before)):
            pieces += [text[done : start + marked.start()], marked[1]]
            ruby.append((marked[1], match["angled"]))
        elif (base := _BASE.search(before)) and (pair := _pair(base[1], base[2], match)):
            pieces.append(text[done : match.start()])
            if len(pair[1]) >= len(pair[0]):  # otherwise it reads only some part of the kanji
                ruby.append(pair)
        else:
            continue
        done = match.end()
    return "".join(pieces) + text[done:], ruby


def _pair(base: str, ending: str, bracket: re.Match[str]) -> tuple[str, str] | None:
    """The base and its reading, unless the brackets hold a remark or a book's title."""
    reading = bracket[0][1:-1]
    if bracket["pinyin"]:
        syllables = len(_TONE.findall(reading))
        return (base[-syllables:], reading) if syllables and not ending else None
    if not _ALL_KANA.fullmatch(reading) or not reading.endswith(ending) or reading == ending:
        return None
    reading = reading.removesuffix(ending)
    if " " not in reading:
        base = base.rpartition(" ")[2]
    if bracket["kana"]:
        if len(reading) > 4 * len(base) + 1:
            return None
        if len(reading) > 2 * len(base) and len(reading) > 3 and _REMARK.search(reading):
            return None
    return base, reading

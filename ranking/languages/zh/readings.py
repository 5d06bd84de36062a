"""Pinyin by word. CC-CEDICT reads the words; cues choose where one has several readings."""

import re
from collections.abc import Sequence
from functools import lru_cache

import rjieba

from ranking.languages.tables import pairs
from ranking.languages.zh import cedict, cues
from ranking.languages.zh.names import starts_with_surname
from ranking.languages.zh.pieces import GIVEN, Segment
from ranking.languages.zh.sounds import guess_syllables, with_mark

# The everyday reading, where a dictionary's first or fullest is another and no cue changes it.
_USUAL = pairs(
    "的:de5 谁:shei2 似:si4 吧:ba5 啦:la5 呀:ya5 哇:wa1 嘛:ma5 率:lv4 朝:chao2 薄:bao2 待:dai1 "
    "曲:qu3 舍:she3 尽:jin4 漂:piao1 号:hao4 勒:le4 咯:lo5 空地:kong4,di4 地方:di4,fang5 "
    "好处:hao3,chu5 多少:duo1,shao5 好吃:hao3,chi1 便宜:pian2,yi5 故事:gu4,shi5 生意:sheng1,yi5 "
    "精神:jing1,shen2 过去:guo4,qu4 大夫:dai4,fu5 起来:qi3,lai5 出来:chu1,lai5 人家:ren2,jia5 "
    "好玩:hao3,wan2 告诉:gao4,su5 妻子:qi1,zi5 孙子:sun1,zi5 女人:nv3,ren2 本事:ben3,shi5 "
    "当时:dang1,shi2 当天:dang4,tian1 当年:dang1,nian2 大学:da4,xue2 土地:tu3,di4 实在:shi2,zai4 "
    "说法:shuo1,fa3 长长:chang2,chang2 懒得:lan3,de5 过得:guo4,de5"
)
# CC-CEDICT lists some verbs with their particle, in one of their readings only.
_WITH_PARTICLE = re.compile("(?!为)(.)[着了]")
_ORDINAL_BEFORE = re.compile(r"[第十百千万零〇一二三四五六七八九之周期初唯统其\d]$")
_COUNTING_ONE = re.compile("一(?![一二三四五六七八九十〇零月号线流等楼]|年级)")
_FIRST_OF_MONTH = re.compile("(?<=月)一日")


def read(segments: Sequence[Segment], simplified: str) -> list[tuple[str, ...]]:
    """Each word's syllables with tone numbers, as the dictionary gives them."""
    return [_read(piece, segments[index - 1], simplified) for index, piece in enumerate(segments)]


def _read(piece: Segment, before: Segment, text: str) -> tuple[str, ...]:
    word = piece.word
    if piece.name:
        return syllables(word, piece.tag != GIVEN)
    if word == "地" and _makes_adverb(piece, before, text):
        return ("de5",)
    if word in cues.table():
        return cues.choose(text, piece.start, piece.end)
    if _WITH_PARTICLE.fullmatch(word) and word[0] in cues.table():
        return cues.choose(text, piece.start, piece.start + 1) + syllables(word)[1:]
    return syllables(word)


def _makes_adverb(piece: Segment, before: Segment, text: str) -> bool:
    """Whether 地 stands after a description, and before a verb."""
    if before.end != piece.start:
        return False
    describes = len(before.word) > 3 or (len(before.word) > 1 and before.tag[0] not in "nmqrfs")
    # jieba takes many words of manner for nouns (热情, 大声), so a verb after it counts too.
    describes |= len(before.word) > 1 and before.tag == "n" and _starts_with_verb(text, piece.end)
    doubled = piece.start > 1 and text[piece.start - 1] == text[piece.start - 2]
    verb_follows = re.match("(?![的上里方])\\w", text[piece.end : piece.end + 1])
    return doubled or bool(describes and not before.name and verb_follows)


def _starts_with_verb(text: str, start: int) -> bool:
    tagged = rjieba.tag(text[start : start + 6])
    return bool(tagged) and tagged[0][1] in ("v", "p") and tagged[0][0] not in "是有在"


@lru_cache(maxsize=10_000)
def syllables(word: str, name: bool = False) -> tuple[str, ...]:
    if name and (surname := cedict.surname(word)):
        return surname
    if word in _USUAL:
        return tuple(_USUAL[word].split(","))
    entries = [entry for entry in cedict.entries(word) if len(entry.syllables) == len(word)]
    if len(word) > 1 and len(entries) == 1:
        return entries[0].syllables
    sounds = guess_syllables(word)
    guess = tuple(sounds) if len(sounds) == len(word) else ("",) * len(word)
    if len(word) > 1 and entries:
        return max(
            entries,
            key=lambda e: (e.name == name, bool(e.senses), e.syllables == guess, len(e.senses)),
        ).syllables
    if name and len(word) <= 3 and starts_with_surname(word):
        return (*(cedict.surname(word[0]) or guess[:1]), *guess[1:])
    return guess


def with_tone_changes(
    word: Segment, own: tuple[str, ...], following: str, text: str
) -> tuple[str, ...]:
    """一 and 不 as they are spoken before the next syllable, which is how textbooks print them."""
    spoken = list(own)
    for index, character in enumerate(word.word):
        tone = (own[index + 1] if index + 1 < len(own) else following)[-1:]
        position = word.start + index
        if character == "不" and own[index] != "bu5":
            spoken[index] = "bu2" if tone == "4" else "bu4"
        elif character == "一" and own[index] != "yi5":
            counts = (
                tone
                and not word.name
                and (index + 1 < len(own) or index == 0)
                and not _ORDINAL_BEFORE.search(text[max(0, position - 1) : position])
                and _COUNTING_ONE.match(text, position)
                and not _FIRST_OF_MONTH.match(text, position)
            )
            spoken[index] = ("yi2" if tone in "45" else "yi4") if counts else "yi1"
    return tuple(spoken)


@lru_cache(maxsize=10_000)
def spell(numbered: tuple[str, ...], name: bool = False) -> str:
    """Write a word with tone marks: ("xi1", "an1") is xī'ān."""
    written = ""
    for syllable in numbered:
        apart = "'" if written and syllable[:1] in tuple("aeo") else ""
        written += apart + with_mark(syllable)
    return written.capitalize() if name else written

"""Cutting Chinese into the words of a dictionary."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import rjieba

from ranking.languages.frequency import zipf
from ranking.languages.scripts import HAN
from ranking.languages.zh import cedict
from ranking.languages.zh.names import find_names
from ranking.languages.zh.pieces import Segment
from ranking.languages.zh.tokens import Chinese

_RUN = re.compile(f"[{HAN}〇]+")
NUMBER = re.compile("第?[〇零一二两三四五六七八九十百千万亿几]+")
_TRANSCRIBING = frozenset(
    "阿埃艾爱安奥巴拜班邦保贝本比彼宾波伯博布查达戴丹德迪蒂杜多顿厄恩尔法菲费芬弗夫福盖戈格古哈海汉赫亨华霍基吉加"
    "贾杰捷金卡凯康柯科克肯库奎拉莱兰朗劳勒雷里利莉丽林琳卢鲁伦罗洛马玛迈麦曼梅蒙米密摩莫姆穆纳娜奈内尼妮宁纽努诺"
    "欧帕潘佩皮普奇齐乔切琼瑞萨塞赛桑瑟森沙莎什施史斯丝松苏索塔泰坦汤特提图托瓦威韦维温沃乌西希锡谢辛逊雅亚耶伊因"
    "尤约泽扎詹兹佐"
)
_LONGEST = 8


def segment(simplified: str) -> list[Segment]:
    segments = list(_segment(simplified, 0, len(simplified)))
    names = find_names(simplified, segments)
    if not names:
        return segments
    segments, last = [], 0
    for name in names:
        segments += [*_segment(simplified, last, name.start), name]
        last = name.end
    return [*segments, *_segment(simplified, last, len(simplified))]


def _segment(simplified: str, first: int, last: int) -> Iterator[Segment]:
    for run in _RUN.finditer(simplified, first, last):
        segments = []
        start = run.start()
        for cut, cut_tag in rjieba.tag(run[0]):
            for word, tag, name in _pieces(cut, cut_tag):
                segments.append(Segment(start, start + len(word), word, tag, name))
                start += len(word)
        for foreign, group in groupby(segments, key=_sounds_foreign):
            pieces = list(group)
            start, end = pieces[0].start, pieces[-1].end
            if foreign and len(pieces) > 1 and end - start > 2:
                yield Segment(start, end, simplified[start:end], "nr", True)
            else:
                yield from pieces


def _sounds_foreign(piece: Segment) -> bool:
    """jieba cuts up the foreign names that it does not know: 罗, 德里, 格, 斯."""
    return (piece.name or len(piece.word) == 1) and _TRANSCRIBING.issuperset(piece.word)


@lru_cache(maxsize=10_000)
def _pieces(word: str, tag: str) -> tuple[tuple[str, str, bool], ...]:
    """jieba also joins phrases (很高兴, 三个), and takes some everyday words for names."""
    if entries := cedict.entries(word):
        named = [entry.name for entry in entries if entry.senses] or [False]
        # CC-CEDICT has some everyday nouns only as places: 大树.
        name = all(named) and tag != "n" and len(word) > 1 and word[-1] not in "语文人节月"
        return ((word, tag, name),)
    if len(word) == 1 or NUMBER.fullmatch(word):
        return ((word, tag, False),)
    if tag.startswith(Chinese.name_tags) and len(word) <= 4 + 3 * (tag == "nr"):
        return ((word, tag, True),)
    pieces: list[tuple[str, str, bool]] = []
    for piece in _fewest_words(word):
        pieces += _pieces(piece, rjieba.tag(piece)[0][1])
    return tuple(pieces)


def _fewest_words(phrase: str) -> list[str]:
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    for end in range(1, len(phrase) + 1):
        options = []
        for start in range(max(0, end - _LONGEST), end):
            piece = phrase[start:end]
            if len(piece) == 1 or piece in cedict.index() or NUMBER.fullmatch(piece):
                cost, pieces = best[start]
                options.append((cost + 1 - zipf(piece, "zh") / 10, [*pieces, piece]))
        best.append(min(options))
    return best[-1][1]

"""Text with readings and gaps, in a Word file. Names and their order are ECMA-376's, part 1."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from ranking.languages import get_language
from terrace.classroom.pieces import Piece

# For kanji or hanzi in a text whose language has no typeface of its own.
EAST_ASIAN = ("ja-JP", "Yu Gothic")
GAP = "_" * 9
BODY, SMALL, CELL = "Handout Text", "Handout Note", "Handout Table"
TASK, ITEM, BANK, RULE = "Handout Task", "Handout Item", "Handout Words", "Handout Line"
_TEXT = qn("w:t")


def element(tag: str, *children: Any, **attributes: object) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{k}"): str(v) for k, v in attributes.items()})
    element.extend(children)
    return element


def styled(paragraph: Any, style: str) -> Any:
    """By its id: given a name, python-docx searches all the styles for each paragraph."""
    paragraph._p.style = style.replace(" ", "")
    return paragraph


def write_lines(paragraph: Any, lines: list[list[Piece]], size: int, language: str) -> None:
    for index, pieces in enumerate(lines):
        if index:
            paragraph._p.append(element("r", element("br")))
        write(paragraph, pieces, size, language)


def write(paragraph: Any, pieces: Sequence[Piece], size: int, language: str) -> None:
    """A long text has a run for each character, and copying one is far quicker than making one."""
    # Spaces keep the pinyin of neighbouring characters apart.
    space = "\N{THIN SPACE}" if get_language(language).readings == "pinyin" else ""
    for piece in pieces:
        if piece.gap:
            paragraph.add_run(f"({piece.gap})\N{NO-BREAK SPACE}{GAP}")
        elif piece.reading:
            above = f"{space}{piece.reading}{space}"
            paragraph._p.append(_filled(_ruby(size, language), above, piece.text))
        elif piece.text.isprintable():
            paragraph._p.append(_filled(_plain(), piece.text))
        else:  # tabs and line breaks are elements of their own
            paragraph.add_run(piece.text)


def _filled(blank: Any, *texts: str) -> Any:
    run = copy(blank)  # lxml copies its children too
    for place, text in zip(run.iter(_TEXT), texts, strict=True):
        place.text = text
    return run


@cache
def _plain() -> Any:
    return element("r", _blank_text())


@cache
def _ruby(size: int, language: str) -> Any:
    """Sizes are in half points, so `size` itself is half the text's size."""
    rules = get_language(language)
    properties = element(
        "rubyPr",
        element("rubyAlign", val="center" if rules.readings == "pinyin" else "distributeSpace"),
        element("hps", val=size),
        element("hpsRaise", val=2 * size),
        element("hpsBaseText", val=2 * size),
        element("lid", val=(rules.typeface or EAST_ASIAN)[0]),
    )
    above = element("rt", element("r", element("rPr", element("sz", val=size)), _blank_text()))
    base = element("rubyBase", element("r", _blank_text()))
    return element("r", element("ruby", properties, above, base))


def _blank_text() -> Any:
    return OxmlElement("w:t", {qn("xml:space"): "preserve"})

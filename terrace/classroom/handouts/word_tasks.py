"""A handout's tasks and their key, in a Word file."""

from typing import Any

from django.utils.translation import gettext as _
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Emu, Pt

import lessons
from lessons import Reply
from terrace.classroom.handouts.blocks import Block, Entry
from terrace.classroom.handouts.lines import rows_of_words
from terrace.classroom.handouts.paper import ANSWER_LINES, TASK_SIZES, task_pitch
from terrace.classroom.handouts.sheet import Sheet
from terrace.classroom.handouts.word_text import (
    BANK,
    ITEM,
    RULE,
    SMALL,
    TASK,
    element,
    styled,
    write,
    write_lines,
)

INDENT = Pt(18)
BLANK, SHORT_BLANK = "_" * 14, "_" * 4
# How far across the page the blanks of a matching task stand, and its meanings.
BLANKS_AT, OPTIONS_AT = 0.33, 0.42


def add_task(document: Any, block: Block, sheet: Sheet, width: int) -> None:
    size, language = TASK_SIZES[sheet.content.size], sheet.language
    heading = styled(document.add_paragraph(), TASK)
    heading.add_run(f"{block.letter}  {block.heading}  ").bold = True
    heading.add_run(block.instruction)
    heading.paragraph_format.page_break_before = block.overleaf
    paragraphs = [heading]
    if block.bank:
        paragraphs.append(box := styled(document.add_paragraph(), BANK))
        write_lines(box, rows_of_words(block.bank, size, sheet.has_readings), size, language)
        _frame(box)
    for entry in () if block.in_text else block.entries:
        paragraphs += _add_entry(document, entry, size, language, width)
    for paragraph in paragraphs:
        layout = paragraph.paragraph_format
        layout.keep_together, layout.keep_with_next = True, paragraph is not paragraphs[-1]
        if block.has_ruby and paragraph is not heading:
            # Where only a first line has ruby, only that line need be higher.
            only_first = block.exercise.options or paragraph.style.name == BANK
            layout.line_spacing = Pt(task_pitch(size, not only_first))
            layout.line_spacing_rule = (
                WD_LINE_SPACING.AT_LEAST if only_first else WD_LINE_SPACING.EXACTLY
            )


def add_key(document: Any, sheet: Sheet) -> None:
    document.add_heading(_("Answer key")).paragraph_format.page_break_before = True
    styled(document.add_paragraph(sheet.content.title), SMALL)
    if sheet.legend:
        document.add_heading(sheet.legend)
    for block in sheet.blocks:
        document.add_heading(f"{block.letter}  {block.title}")
        for entry in block.entries:
            _hanging(document, f"{entry.label}\t{entry.key}")


def _add_entry(document: Any, entry: Entry, size: int, language: str, width: int) -> list[Any]:
    reply = entry.question.reply
    paragraph = _hanging(document, f"{entry.label}\t")
    layout, paragraphs = paragraph.paragraph_format, [paragraph]
    if reply is Reply.NUMBER:
        paragraph.add_run(f"{SHORT_BLANK}\t")
        _indent(paragraph, INDENT + Pt(3 * size), [INDENT])
    write(paragraph, entry.before, size, language)
    if entry.hint:
        paragraph.add_run(f" ({entry.hint})").font.size = Pt(9)
    if reply is Reply.OPTION:
        blank, option = Emu(int(width * BLANKS_AT)), Emu(int(width * OPTIONS_AT))
        _indent(paragraph, option + INDENT, [INDENT, blank, option])
        paragraph.add_run(f"\t{SHORT_BLANK}")
        if entry.option:
            paragraph.add_run(f"\t{entry.option.label}\t").bold = True
            write(paragraph, entry.option.pieces, size, language)
    elif reply is Reply.WORD:
        paragraph.add_run(BLANK if lessons.BLANK in entry.question.prompt else f" {BLANK}")
        write(paragraph, entry.after, size, language)
    elif reply is Reply.TRUTH:
        names = (choice.pieces[0].text for choice in entry.choices)
        paragraph.add_run("   " + "\N{NO-BREAK SPACE}/\N{NO-BREAK SPACE}".join(names)).bold = True
    elif reply is Reply.CHOICE:
        for choice in entry.choices:
            paragraphs.append(line := _hanging(document, f"{choice.label}\t"))
            line.paragraph_format.left_indent = 2 * INDENT
            write(line, choice.pieces, size, language)
    elif reply is Reply.LINES:
        for _line in range(ANSWER_LINES):
            paragraphs.append(line := styled(document.add_paragraph("\t"), RULE))
            line.paragraph_format.left_indent = layout.left_indent
            line.paragraph_format.tab_stops.add_tab_stop(
                Emu(width), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES
            )
    return paragraphs


def _hanging(document: Any, text: str) -> Any:
    paragraph = styled(document.add_paragraph(text), ITEM)
    _indent(paragraph, INDENT, [])
    return paragraph


def _indent(paragraph: Any, indent: int, stops: list[int]) -> None:
    layout = paragraph.paragraph_format
    layout.left_indent, layout.first_line_indent = Emu(indent), Emu(-indent)
    for stop in stops:
        layout.tab_stops.add_tab_stop(Emu(stop))


def _frame(paragraph: Any) -> None:
    sides = (element(s, val="single", sz=4, space=2) for s in ("top", "left", "bottom", "right"))
    paragraph._p.pPr.append(element("pBdr", *sides))
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER

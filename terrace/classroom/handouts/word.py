"""A handout as a Word file. Element names and their order are those of ECMA-376, part 1."""

import datetime
import io
from typing import Any

import docx
from django.utils.translation import gettext as _
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.oxml.ns import qn
from docx.shared import Inches, Mm, Pt, RGBColor

from ranking.languages import get_language
from terrace.classroom.handouts.paper import TASK_SIZES, task_pitch, text_pitch
from terrace.classroom.handouts.sheet import NUMBER_EVERY, Sheet
from terrace.classroom.handouts.word_tasks import INDENT, add_key, add_task
from terrace.classroom.handouts.word_text import (
    BANK,
    BODY,
    CELL,
    EAST_ASIAN,
    ITEM,
    RULE,
    SMALL,
    TASK,
    element,
    styled,
    write,
    write_lines,
)

PAPERS = {"A4": (Mm(210), Mm(297)), "Letter": (Inches(8.5), Inches(11))}
MARGIN = Mm(23)
TITLE_SIZE, SYMBOL_SIZE = 18, 20


def as_docx(*sheets: Sheet) -> bytes:
    """The versions of one handout, and then their keys."""
    document, first = docx.Document(), sheets[0]
    _set_properties(document, first)
    _set_page(document.sections[0], first)
    _set_styles(document.styles, max(sheets, key=lambda sheet: sheet.has_ruby))
    for sheet in sheets:
        if sheet.symbol:
            _start_section(document, sheet.symbol.sign)
        _add_sheet(document, sheet)
    if first.symbol:
        _start_section(document, "")
    for sheet in sheets:
        if sheet.blocks or sheet.legend:
            add_key(document, sheet)
    if first.content.line_numbers:
        _number_only_the_text(document)
    buffer = io.BytesIO()
    document.save(buffer)
    # The parts form cycles, and the garbage collector does not know that they hold 5 MB of XML.
    for part in document.part.package.parts:
        vars(part).clear()
    return buffer.getvalue()


def _start_section(document: Any, sign: str) -> None:
    """On a new leaf, so that no two versions share one when both sides are printed."""
    if document.paragraphs:
        document.add_section(WD_SECTION.ODD_PAGE)
    section = document.sections[-1]
    section.header.is_linked_to_previous = False
    section.header_distance = Mm(7)
    corner = section.header.paragraphs[0]
    corner.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    corner.paragraph_format.line_spacing = Pt(SYMBOL_SIZE)
    corner.add_run(sign).font.size = Pt(SYMBOL_SIZE)


def _add_sheet(document: Any, sheet: Sheet) -> None:
    content = sheet.content
    width = PAPERS[content.paper][0] - 2 * MARGIN
    if content.name_line:
        line = f"{_('Name')}: {'_' * 30}    {_('Class')}: {'_' * 8}    {_('Date')}: {'_' * 12}"
        styled(document.add_paragraph(line), CELL).paragraph_format.space_after = Pt(8)
    write(document.add_paragraph(style="Title"), sheet.title, TITLE_SIZE, sheet.language)
    if sheet.warning:
        styled(document.add_paragraph(sheet.warning), SMALL)
    for block in (block for block in sheet.blocks if block.in_text):
        add_task(document, block, sheet, width)
    _add_text(document, sheet)
    if sheet.rows:
        _add_word_list(document, sheet, width)
    for block in (block for block in sheet.blocks if not block.in_text):
        add_task(document, block, sheet, width)


def _set_properties(document: Any, sheet: Sheet) -> None:
    properties = document.core_properties
    properties.title = sheet.content.title[:255]
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.datetime.now(datetime.UTC)


def _set_page(section: Any, sheet: Sheet) -> None:
    section.page_width, section.page_height = PAPERS[sheet.content.paper]
    section.left_margin = section.right_margin = MARGIN
    section.top_margin = section.bottom_margin = Mm(15)
    if sheet.content.line_numbers:
        # Word's own numbers, which stay true if she edits the file.
        restart = "newSection" if sheet.symbol else "continuous"
        numbers = element("lnNumType", countBy=NUMBER_EVERY, restart=restart)
        section._sectPr.find(qn("w:pgMar")).addnext(numbers)


def _set_styles(styles: Any, sheet: Sheet) -> None:
    size, has_ruby = sheet.content.size, sheet.has_ruby
    tag, font = get_language(sheet.language).typeface or EAST_ASIAN
    for name in (BODY, SMALL, CELL, TASK, ITEM, BANK, RULE):
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    small, over_title = TASK_SIZES[size], any(piece.reading for piece in sheet.title)
    # Size, space before, space after and line pitch, in points.
    for name, (points, before, after, pitch) in {
        "Normal": (11, 0, 2, 15),
        "Title": (TITLE_SIZE, 0, 6, TITLE_SIZE * (2.1 if over_title else 1.2)),
        "Heading 1": (small, 9, 2, task_pitch(small, False)),
        BODY: (size, 0, size / 2, text_pitch(size, sheet.has_readings, has_ruby)),
        SMALL: (8, 0, 2, 10.5),
        CELL: (10, 2, 2, 13),
        TASK: (small, 10, 3, task_pitch(small, False)),
        ITEM: (small, 0, 3, task_pitch(small, False)),
        BANK: (small, 2, 7, task_pitch(small, False)),
        RULE: (small, 8, 0, 14),
    }.items():
        style = styles[name]
        style.element.remove_all("w:rPr", "w:pPr")
        style.font.size, style.font.color.rgb = Pt(points), RGBColor(0, 0, 0)
        style.font.bold = name in ("Title", "Heading 1", BANK)
        run = style.element.rPr
        run.insert(0, element("rFonts", ascii="Arial", hAnsi="Arial", cs="Arial", eastAsia=font))
        latin = "en" if sheet.has_readings else sheet.language
        run.append(element("lang", val=latin, eastAsia=tag))
        layout = style.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        layout.line_spacing = Pt(pitch)
        layout.line_spacing_rule = WD_LINE_SPACING.EXACTLY
        layout.keep_with_next, layout.widow_control = style.font.bold, True
    # Word would widen a line by a quarter of an em on each side of every digit.
    spacing = styles[BODY].element.pPr.find(qn("w:spacing"))
    spacing.addprevious(element("autoSpaceDE", val=0))
    spacing.addprevious(element("autoSpaceDN", val=0))


def _add_text(document: Any, sheet: Sheet) -> None:
    credit = styled(document.add_paragraph(sheet.credit), SMALL)
    for number, lines in enumerate(sheet.paragraphs, 1):
        # Adding at the end would search the whole document for its end each time.
        paragraph = styled(credit.insert_paragraph_before(), BODY)
        if sheet.numbers_paragraphs:
            layout = paragraph.paragraph_format
            layout.left_indent, layout.first_line_indent = INDENT, -INDENT
            paragraph.add_run(f"{number}\t").font.size = Pt(9)
        write_lines(paragraph, [line.pieces for line in lines], sheet.content.size, sheet.language)
    if sheet.dictionary and sheet.shows_meanings:
        styled(document.add_paragraph(sheet.dictionary), SMALL)


def _add_word_list(document: Any, sheet: Sheet, width: int) -> None:
    heading = document.add_heading(_("Word list"))
    if sheet.list_instruction:
        heading.add_run(f"  {sheet.list_instruction}").bold = False
    # Each column's heading and its share of the width.
    columns = {"form": (_("Word"), 2), "reading": (_("Reading"), 2)}
    columns |= {"meaning": (_("Meaning"), 4), "sentence": (_("Sentence"), 5)}
    if not sheet.has_readings:
        del columns["reading"]
    if not sheet.shows_sentences:
        del columns["sentence"]
        columns["meaning"] = (_("Meaning"), 6)
    table = document.add_table(0, len(columns), "Table Grid")
    table.autofit = False
    unit = width // sum(s for _h, s in columns.values())
    for column, (_heading, share) in zip(table.columns, columns.values(), strict=True):
        column.width = unit * share
    headings = [heading for heading, _share in columns.values()]
    rows = [[getattr(row, name) for name in columns] for row in sheet.rows]
    labelled = list(zip(rows, (row.label for row in sheet.rows), strict=True))
    for values, label in [(headings, ""), *labelled] if sheet.shows_sentences else labelled:
        row = table.add_row()
        row._tr.get_or_add_trPr().append(element("cantSplit"))
        if values is headings:
            row._tr.trPr.append(element("tblHeader"))
        for index, (cell, value) in enumerate(zip(row.cells, values, strict=True)):
            paragraph = styled(cell.paragraphs[0], CELL)
            paragraph.paragraph_format.keep_with_next = values is headings
            paragraph.add_run(value).bold = values is headings or not index
        if label:
            row.cells[0].paragraphs[0].add_run(f" ({label})").italic = True


def _number_only_the_text(document: Any) -> None:
    numbers = document.styles.add_style("line number", WD_STYLE_TYPE.CHARACTER, builtin=True)
    numbers.font.name, numbers.font.size = "Arial", Pt(9)
    for name in ("Normal", "Title", "Heading 1", BODY):
        spacing = document.styles[name].element.pPr.find(qn("w:widowControl"))
        spacing.addnext(element("suppressLineNumbers", val=int(name != BODY)))

"""A handout for other programs: its tasks for Moodle, and its words for Anki and Quizlet."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lessons import BLANK, Question
from lessons.flashcards import for_anki, for_quizlet
from lessons.gift import as_gift
from terrace.classroom.handouts.sheet import Row, Sheet
from terrace.errors import InputError


def as_moodle(*sheets: Sheet) -> bytes:
    """Each version is whole, shared questions too, so that it can be one group's quiz."""
    if not any(sheet.blocks for sheet in sheets):
        raise InputError(_("There are no tasks to export. Add one first."))
    return "\n".join(map(_gift, sheets)).encode()


def as_anki(*sheets: Sheet) -> bytes:
    credits = [sheet.dictionary for sheet in sheets]
    credits += [sheet.credit for sheet in sheets if sheet.content.by_model]
    return for_anki(_cards(sheets), " ".join(dict.fromkeys(credits))).encode()


def as_quizlet(*sheets: Sheet) -> bytes:
    return for_quizlet(_cards(sheets)).encode()


def _gift(sheet: Sheet) -> str:
    sign = f"{sheet.symbol.sign} " if sheet.symbol else ""
    paragraphs = [
        "".join(BLANK if p.gap else p.text for line in lines for p in line.pieces)
        for lines in sheet.paragraphs
    ]
    if sheet.points_to_paragraphs:
        paragraphs = [f"({number}) {text}" for number, text in enumerate(paragraphs, 1)]
    parts = [sheet.content.title, sheet.warning, *paragraphs, sheet.credit, sheet.dictionary]

    def prompt_of(question: Question) -> str:
        if not (question.paragraph and sheet.points_to_paragraphs):
            return question.prompt
        return f"{question.prompt} ({_('paragraph %(number)d') % {'number': question.paragraph}})"

    exercises = [
        (f"{sign}{b.letter} {b.title}", f"{b.exercise.subject}\n{b.instruction}", b.exercise)
        for b in sheet.blocks
    ]
    text = "\n\n".join(filter(None, parts))
    return as_gift(sign + sheet.content.name, text, exercises, prompt_of)


def _cards(sheets: Sequence[Sheet]) -> list[tuple[str, str]]:
    """One set for the whole class, with each word once."""
    cards = {row.form: _back(row) for sheet in sheets for row in sheet.listed}
    if not cards:
        raise InputError(_("There are no words to export. Add one first."))
    return list(cards.items())


def _back(row: Row) -> str:
    """A word without a meaning is shown in its sentence, as a card cannot have an empty back."""
    return " – ".join(filter(None, [row.reading, row.meaning or row.sentence]))

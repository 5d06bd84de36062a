"""The default lesson for a file, as the command `lesson` makes it. It needs no collection."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from lessons import BLANK, Reply
from lessons.hurdles import listed_level
from ranking import glossary
from ranking.languages import SHIPPED, get_language
from ranking.pretrained import default_comparator
from terrace.classroom.audience import Audience
from terrace.classroom.handouts.blocks import Entry
from terrace.classroom.handouts.content import start_content, with_word
from terrace.classroom.handouts.lesson import with_default_lesson
from terrace.classroom.handouts.sheet import Sheet, lay_out
from terrace.classroom.texts import Credit
from terrace.dictionaries.lookup import require_installed
from terrace.documents import Document
from terrace.documents.cleaning.characters import one_line
from terrace.errors import InputError, choose_one_of
from terrace.library.languages import plain_label


def lesson_for(
    document: Document, level: str, language: str, words: Sequence[str], glosses: str = ""
) -> Sheet:
    if not document.prose:
        raise InputError(_("There is no text to make a handout of."))
    language = get_language(language or document.language).code
    dictionary = require_installed(language, glosses) if glosses else None
    audience = Audience(language, _listed_level(level, language), "level", dictionary=dictionary)
    credit = Credit(one_line(document.title), own=True)
    content = start_content(credit, document.text, document.ruby, audience, None, None)
    for word in words:
        content = with_word(content, audience, one_line(word))
    return lay_out(with_default_lesson(content, audience), audience)


def as_json(sheet: Sheet) -> dict[str, Any]:
    return {
        "title": sheet.content.title,
        "language": sheet.language,
        "words": [vars(row) for row in sheet.listed],
        "tasks": [
            {
                "kind": block.kind,
                "instruction": block.instruction,
                "grammar": block.exercise.subject,
                "bank": block.exercise.bank,
                "options": block.exercise.options,
                "items": [
                    {"prompt": question.prompt, "answer": question.answer}
                    | ({"paragraph": question.paragraph} if question.paragraph else {})
                    for question in block.exercise.questions
                ],
            }
            for block in sheet.blocks
        ],
        "credit": sheet.dictionary,
    }


def as_lines(sheet: Sheet) -> Iterator[str]:
    """The handout and its key as plain text."""
    yield from filter(None, [sheet.content.title])
    for number, paragraph in enumerate(sheet.content.text.split("\n\n"), 1):
        yield f"\n[{number}] {paragraph}" if sheet.numbers_paragraphs else f"\n{paragraph}"
    if sheet.dictionary and sheet.shows_meanings:
        yield f"\n{sheet.dictionary}"
    if sheet.rows:
        yield "\n" + _("Word list")
        yield from (
            "  ".join(filter(None, [r.form, r.reading, r.label and f"({r.label})", r.meaning]))
            for r in sheet.rows
        )
    for block in sheet.blocks:
        yield f"\n{block.letter}  {block.heading}: {block.instruction}"
        if block.bank:
            yield f"[ {' / '.join(block.exercise.bank)} ]"
        yield from map(_as_line, block.entries)
        options = (entry.option for entry in block.entries if entry.option)
        yield from (f"{option.label}. {option.pieces[0].text}" for option in options)
    if sheet.blocks:
        yield "\n" + _("Answer key")
    for block in sheet.blocks:
        yield f"{block.letter}  " + "; ".join(f"{e.label}. {e.key}" for e in block.entries)


def _as_line(entry: Entry) -> str:
    prompt = entry.question.prompt
    blank = "" if BLANK in prompt or entry.question.reply is Reply.LINES else BLANK
    return " ".join(
        filter(None, [f"{entry.label}.", prompt, entry.hint and f"({entry.hint})", blank])
    )


def _listed_level(label: str, language: str) -> str:
    """The word lists' label for a level of any of the language's scales: B1 for "grade 5"."""
    labels = list(glossary.level_labels(language))
    if plain_label(label) not in map(plain_label, labels) and language in SHIPPED:
        _main, *others = default_comparator(language).scales.values()
        labels += (marker.label for scale in others for marker in scale.markers)
    for name in labels:
        if plain_label(name) == plain_label(label):
            return listed_level(name, language)
    raise InputError(
        _("%(language)s has no level “%(label)s”.")
        % {"language": get_language(language).name, "label": label}
        + choose_one_of(labels)
    )

"""A handout laid out, ready for the page, the Word file and the spreadsheet alike."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from string import ascii_lowercase

from django.utils.translation import gettext as _

from lessons import Task, set_out
from lessons.gapping import alphabetical
from lessons.occurrences import occurrences
from ranking import glossary
from terrace.classroom.audience import Audience, dictionary_credit
from terrace.classroom.handouts.blocks import Block, Typesetter, label_at
from terrace.classroom.handouts.content import Content, is_shared
from terrace.classroom.handouts.corrections import all_corrections
from terrace.classroom.handouts.lesson import material_of
from terrace.classroom.handouts.lines import break_lines, unbroken
from terrace.classroom.handouts.paper import Paper
from terrace.classroom.handouts.symbols import SYMBOLS, Symbol
from terrace.classroom.parts_of_speech import part_of_speech
from terrace.classroom.pieces import Piece, paragraphs_of
from terrace.classroom.texts import written_date
from terrace.sources.licences import Licence, licence_of

NUMBER_EVERY = 5


@dataclass(frozen=True)
class Line:
    """A printed line; or, where lines are not numbered, a whole paragraph."""

    number: int
    pieces: list[Piece]
    #: The same pieces in runs, each with the number of the meaning that a tap shows, or 0.
    runs: list[tuple[list[Piece], int]] = field(default_factory=list)

    @property
    def shows_number(self) -> bool:
        return self.number % NUMBER_EVERY == 0


@dataclass(frozen=True)
class Row:
    form: str
    reading: str
    meaning: str
    sentence: str
    part_of_speech: str
    gender: str

    @property
    def label(self) -> str:
        return part_of_speech(self.part_of_speech, self.gender)


@dataclass(frozen=True)
class Sheet:
    content: Content
    title: list[Piece]
    paragraphs: list[list[Line]]
    credit: str
    listed: list[Row]  # in the text's order
    blocks: list[Block]
    missing: list[str]  # her words that the chosen text no longer has
    dictionary: str  # the credit for the meanings
    #: For the teacher's key alone: whom this version is for.
    legend: str = ""

    @property
    def language(self) -> str:
        return self.content.origin.language

    @property
    def symbol(self) -> Symbol | None:
        return SYMBOLS.get(self.content.symbol)

    @property
    def has_readings(self) -> bool:
        return glossary.has_readings(self.language)

    @property
    def has_ruby(self) -> bool:
        return any(p.reading for lines in self.paragraphs for line in lines for p in line.pieces)

    @cached_property
    def asked(self) -> list[str]:
        """The listed words whose meaning is the answer to a task, or leads to one."""
        asks = {form.casefold() for block in self.blocks for form in block.exercise.asks}
        return [row.form for row in self.listed if row.form.casefold() in asks]

    @property
    def rows(self) -> list[Row]:
        """The word list as pupils get it. Neither its words nor their order give answers away."""
        rows = [row for row in self.listed if self.content.word_list and row.form not in self.asked]
        if any(block.in_text for block in self.blocks):
            rows.sort(key=lambda row: alphabetical(row.reading or row.form))
        return rows

    @property
    def shows_sentences(self) -> bool:
        return not self.blocks

    @property
    def list_instruction(self) -> str:
        """In a lesson, a meaning that is missing is the pupils' to find."""
        if not self.blocks or all(row.meaning for row in self.rows):
            return ""
        return _("Guess each missing meaning from the text. Then check it in a dictionary.")

    @property
    def points_to_paragraphs(self) -> bool:
        entries = (entry for block in self.blocks for entry in block.entries)
        return len(self.paragraphs) > 1 and any(entry.question.paragraph for entry in entries)

    @property
    def numbers_paragraphs(self) -> bool:
        return self.points_to_paragraphs and not self.content.line_numbers

    @property
    def shows_meanings(self) -> bool:
        tapped = self.content.tapping and self.listed
        return bool(self.rows or tapped or any(block.exercise.asks for block in self.blocks))

    @property
    def breaks_licence(self) -> bool:
        licence = licence_for(self.content)
        return licence is not None and not licence.allows_changes and self.content.edited

    @property
    def warning(self) -> str:
        if not self.content.origin.credit.invented:
            return ""
        return _("Invented text, written by a language model. It is not real news.")


def lay_out(content: Content, audience: Audience) -> Sheet:
    text, origin = content.text, content.origin
    first = {w.form: next(occurrences(text, origin.language, w.form), None) for w in content.words}
    found = sorted(
        ((at, word) for word in content.words if (at := first[word.form])), key=lambda pair: pair[0]
    )
    corrections = all_corrections(content)
    rows = [
        Row(
            word.form,
            corrections.get(word.form, word.reading),
            word.meaning,
            at.sentence,
            word.part_of_speech,
            word.gender,
        )
        for at, word in found
        if word.listed
    ]
    material = material_of(content, audience)
    # Shared questions come last in every version.
    in_order = sorted(content.tasks, key=is_shared) if content.others else content.tasks
    set_tasks = [(t, e) for t in in_order if (e := set_out(t, material)).questions]
    tasks, exercises = [task for task, _e in set_tasks], [exercise for _t, exercise in set_tasks]
    gaps = {
        span: number
        for exercise in exercises
        for number, question in enumerate(exercise.questions, 1)
        for span in question.spans
    }
    readings = audience.readings_in(text, origin.ruby, corrections)
    printed = text if content.line_numbers else unbroken(text)
    paragraphs = _in_lines(paragraphs_of(printed, readings, gaps=gaps), content)
    # Out of its sentence, a listed word might be given another reading than the list's.
    own = {word.form: corrections.get(word.form, word.reading) for word in content.words}
    typesetter = Typesetter(
        text,
        readings,
        lambda line: audience.line_pieces(
            line, (), corrections | ({line: own[line]} if own.get(line) else {})
        ),
        {w.form: part_of_speech(w.part_of_speech, w.gender) for w in content.words},
        _places(paragraphs, content),
    )
    overleaf = Paper(content, audience, material).first_overleaf(tasks, exercises)
    return Sheet(
        content=content,
        title=audience.line_pieces(content.title, origin.ruby, corrections),
        paragraphs=paragraphs,
        credit=credit_line(content),
        listed=rows,
        blocks=[
            typesetter.block(_letter(index, tasks, content), task, exercise, index == overleaf)
            for index, (task, exercise) in enumerate(set_tasks)
        ],
        dictionary=dictionary_credit(content.dictionaries or audience.credits),
        missing=[w.form for w in content.words if w.listed and not first[w.form]],
    )


def credit_line(content: Content) -> str:
    credit = content.origin.credit
    if credit.own:
        name = content.source or _("a text supplied by the teacher")
    else:
        date = written_date(credit.date) if credit.date else ""
        source = _("Terrace’s starter texts") if credit.invented else credit.source
        source = content.source if credit.unsourced else source
        title = _("“%(title)s”") % {"title": credit.title}
        name = ", ".join(filter(None, [title, source, date]))
    if content.by_model:
        wording = _("Adapted by a language model from %(source)s.")
    elif content.edited:
        wording = _("Adapted from %(source)s.")
    elif credit.extract:
        wording = _("Extract from %(source)s.")
    else:
        wording = _("Source: %(source)s.")
    parts = [wording % {"source": name.rstrip(".")}, credit.url]
    if licence := licence_for(content):
        parts.append(_("Licence: %(name)s, %(url)s") % {"name": licence.name, "url": licence.url})
    return " ".join(filter(None, parts))


def licence_for(content: Content) -> Licence | None:
    return licence_of(content.origin.credit.url or content.source)


def _letter(index: int, tasks: list[Task], content: Content) -> str:
    """Shared questions start at Q, however many tasks a version has before them."""
    if content.others and is_shared(tasks[index]):
        index = ascii_lowercase.index("q") + sum(map(is_shared, tasks[:index]))
    return label_at(index).upper()


def _places(paragraphs: list[list[Line]], content: Content) -> list[str]:
    if len(paragraphs) == 1:
        return [""]
    if not content.line_numbers:
        return [_("paragraph %(number)d") % {"number": n + 1} for n in range(len(paragraphs))]
    return [
        _("lines %(first)d–%(last)d") % {"first": lines[0].number, "last": lines[-1].number}
        if len(lines) > 1
        else _("line %(number)d") % {"number": lines[0].number}
        for lines in paragraphs
    ]


def _in_lines(paragraphs: list[list[Piece]], content: Content) -> list[list[Line]]:
    han, numbers = glossary.has_readings(content.origin.language), count(1)
    return [
        [
            Line(next(numbers), line)
            for line in (
                break_lines(pieces, content.size, han) if content.line_numbers else [pieces]
            )
        ]
        for pieces in paragraphs
    ]

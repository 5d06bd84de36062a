"""The marks on the text that she is editing, and the buttons that put an easier word in."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.hurdles import HardSentence, HardWord, Hurdles, find_hurdles, longest_sentence
from ranking import glossary
from ranking.languages import get_language
from terrace.classroom.audience import Audience
from terrace.classroom.handouts.content import Content, Paragraph
from terrace.classroom.stored import from_json
from terrace.documents.cleaning.characters import normalise
from terrace.errors import InputError

# How much of a hard sentence names it, in words or characters.
OPENING = {"words": 3, "characters": 7}


class Edit(NamedTuple):
    """`new` in the place of `old`, which stands at `start` in the box of that number."""

    box: int
    start: int
    old: str
    new: str

    @property
    def value(self) -> str:
        return json.dumps(self, ensure_ascii=False)

    def fits(self, text: str) -> bool:
        return self.start >= 0 and text.startswith(self.old, self.start)


class Run(NamedTuple):
    text: str
    word: bool
    sentence: bool


class Note(NamedTuple):
    opening: str
    why: str


@dataclass(frozen=True)
class Marks:
    """Those of one box."""

    runs: Sequence[Run] = ()
    words: Sequence[str] = ()
    offers: Sequence[Edit] = ()
    notes: Sequence[Note] = ()
    undo: Edit | None = None


def marks_of(
    boxes: Sequence[Paragraph], text: str, audience: Audience, last_press: str
) -> list[Marks]:
    """If `last_press` took an easier word, which still stands, its box offers to undo that."""
    # Each paragraph is read alone, to be read only once; but it takes all the text to know names.
    names = {word.form for word in glossary.find_words(text, audience.language) if word.name}
    marks = [
        _marks(index, box.text, audience, names) if box.chosen else Marks()
        for index, box in enumerate(boxes)
    ]
    if last_press.startswith("easier:") and (taken := _edit_in(last_press, len(boxes))):
        undo = taken._replace(old=taken.new, new=taken.old)
        if undo.fits(boxes[undo.box].text):
            marks[undo.box] = replace(marks[undo.box], undo=undo)
    return marks


def with_edit(content: Content, action: str) -> Content:
    """The button's value is "easier" or "undo", a colon, and an `Edit`."""
    boxes = list(content.paragraphs)
    edit = _edit_in(action, len(boxes))
    if not (edit and edit.fits(text := boxes[edit.box].text)):
        raise InputError(_("You have changed that paragraph since. Choose the word again."))
    text = text[: edit.start] + edit.new + text[edit.start + len(edit.old) :]
    boxes[edit.box] = replace(boxes[edit.box], text=text)
    return replace(content, paragraphs=tuple(boxes))


def _edit_in(action: str, boxes: int) -> Edit | None:
    try:
        edit = from_json(Edit, json.loads(action.partition(":")[2][:1000]))
    except (ValueError, RecursionError):
        return None
    # A word has nothing that the form's own fields would have been cleaned of.
    return edit if 0 <= edit.box < boxes and edit.new == normalise(edit.new) else None


def _marks(box: int, text: str, audience: Audience, names: set[str]) -> Marks:
    runs: list[Run] = []
    words: list[str] = []
    offers: list[Edit] = []
    notes: list[Note] = []
    for found in re.finditer(r"[^\n]+|\n+", text):
        line = found[0]
        hurdles = find_hurdles(line, audience.language, audience.level, audience.known)
        hard = (word for word in hurdles.words if line[word.start : word.end] not in names)
        hurdles = replace(hurdles, words=tuple(hard))
        runs += _runs(line, hurdles)
        words += (line[word.start : word.end] for word in hurdles.words)
        offers += (
            Edit(box, found.start() + swap.start, line[swap.start : swap.end], swap.text)
            for word in hurdles.words
            if (swap := word.swap)
        )
        notes += (_note(line, sentence, audience) for sentence in hurdles.hard_sentences)
    return Marks(runs, words, offers, notes)


def _runs(line: str, hurdles: Hurdles) -> Iterator[Run]:
    def within(marked: Sequence[HardWord | HardSentence], at: int) -> bool:
        index = bisect_right(marked, at, key=lambda one: one.start)
        return bool(index) and at < marked[index - 1].end

    words, sentences = hurdles.words, hurdles.hard_sentences
    spans = [*((word.start, word.end) for word in words), *hurdles.sentences]
    edges = {edge for span in spans for edge in span}
    for start, end in pairwise(sorted({0, len(line), *edges})):
        yield Run(line[start:end], within(words, start), within(sentences, start))


def _note(line: str, sentence: HardSentence, audience: Audience) -> Note:
    rules, reasons = get_language(audience.language), []
    if sentence.length:
        lengths = {"length": sentence.length}
        lengths["most"] = longest_sentence(audience.level, audience.language)
        if rules.unit == "words":
            reasons.append(_("%(length)d words: aim for %(most)d or fewer") % lengths)
        else:
            reasons.append(_("%(length)d characters: aim for %(most)d or fewer") % lengths)
    if sentence.forms:
        reasons.append(_("hard grammar: %(forms)s") % {"forms": ", ".join(sentence.forms)})
    opening = rules.opening(line[sentence.start : sentence.end], OPENING[rules.unit])
    return Note(opening, "; ".join(reasons))

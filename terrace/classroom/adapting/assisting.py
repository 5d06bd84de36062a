"""The model in the editor: questions, and the meanings that the dictionaries lack.

It writes in the background while she edits. The result reaches the handout when she takes it, and
travels in her form, so no request of the editor waits for the model or overwrites an edit.
"""

import json
from contextlib import suppress
from dataclasses import replace

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from lessons import Item, Task
from lessons.occurrences import occurrences
from lessons.tasks.questions import KIND as QUESTIONS
from terrace.classroom.adapting import errands
from terrace.classroom.adapting.briefs import Brief, MeaningsBrief, QuestionsBrief
from terrace.classroom.adapting.options import opening_of
from terrace.classroom.audience import Audience
from terrace.classroom.handouts.content import (
    LONGEST_ITEM,
    LONGEST_LINE,
    Content,
    out_of_date,
    require_few,
)
from terrace.classroom.handouts.store import Draft
from terrace.classroom.models import Errand, Handout
from terrace.classroom.stored import from_json
from terrace.documents.cleaning.characters import one_line
from terrace.errors import InputError

# The part of the editor that a button's value starts with, and the errand that it is about.
KINDS = {"task": Errand.Kind.QUESTIONS, "words": Errand.Kind.MEANINGS}
PRESSES = tuple(f"{part}:model:" for part in KINDS)


def key_of(draft: Draft, handout: Handout | None) -> str:
    """Names what she is editing, before and after she saves it."""
    return (handout.draft or f"handout-{handout.pk}") if handout else draft.key


def errands_in(owner_id: int | None, draft_key: str, kind: str) -> QuerySet[Errand]:
    return errands.errands_of(owner_id).filter(draft=draft_key, kind=kind, closed=False)


def with_model_pressed(
    request: HttpRequest, draft_key: str, content: Content, audience: Audience
) -> Content:
    """The button's value is a part, "model", a verb and any argument, with colons between."""
    if not (owner_id := request.user.pk):
        raise InputError(_("Sign in to use the language model."))
    part, _model, verb, *more = request.POST.get("action", "").split(":")
    kind, ordered = KINDS[part], None
    if verb == "look":
        return content
    if verb == "ask":
        ordered = errands.order(owner_id, content, _brief(kind, content, audience, "".join(more)))
        Errand.objects.filter(pk=ordered.pk).update(draft=draft_key)
    elif verb == "take":
        content = _taken(kind, content, request.POST.get(f"model-{kind}", ""))
    for errand in errands_in(owner_id, draft_key, kind):
        if errand != ordered:
            errands.close(errand)
    return content


def meaning_languages(audience: Audience) -> list[str]:
    """That of the list's other meanings, and "" for simple words of the text's own language."""
    usual = audience.glosses or "en"
    return [""] if usual == audience.language else [usual, ""]


def _brief(kind: str, content: Content, audience: Audience, into: str) -> Brief:
    language, text = audience.language, content.text
    if kind == Errand.Kind.QUESTIONS:
        return QuestionsBrief(opening_of(text, language), language, audience.level)
    words = tuple(
        (word.form, found.sentence[:LONGEST_LINE])
        for word in content.words
        if word.listed and not word.meaning
        if (found := next(occurrences(text, language, word.form), None))
    )
    if not words:
        raise InputError(_("Every listed word has a meaning. Empty one to have it written anew."))
    if into not in meaning_languages(audience):
        raise out_of_date()
    return MeaningsBrief(words, language, audience.level, into)


def _taken(kind: str, content: Content, written: str) -> Content:
    with suppress(ValueError, RecursionError):
        if kind == Errand.Kind.QUESTIONS:
            return _with_questions(content, from_json(list[Item], json.loads(written)))
        return _with_meanings(content, from_json(dict[str, str], json.loads(written)))
    raise out_of_date()


def _with_questions(content: Content, items: list[Item]) -> Content:
    """They follow those that she has."""
    tasks = list(content.tasks)
    if not any(task.kind == QUESTIONS.name for task in tasks):
        tasks.append(Task(QUESTIONS.name))
    index = max(i for i, task in enumerate(tasks) if task.kind == QUESTIONS.name)
    hers = {item.prompt for item in tasks[index].items}
    fitting = (
        replace(item, prompt=_line(item.prompt), answer=_line(item.answer))
        for item in items
        if item.style in QUESTIONS.styles
    )
    new = [item for item in fitting if item.prompt not in hers]
    tasks[index] = replace(tasks[index], items=(*tasks[index].items, *new))
    require_few(tuple(tasks))
    return _marked(replace(content, tasks=tuple(tasks)), [item.prompt for item in new])


def _with_meanings(content: Content, meanings: dict[str, str]) -> Content:
    """A meaning that she has typed meanwhile stays."""
    new = {
        word.form: meaning
        for word in content.words
        if not word.meaning and (meaning := _line(meanings.get(word.form, ""), LONGEST_LINE))
    }
    words = tuple(replace(word, meaning=new.get(word.form, word.meaning)) for word in content.words)
    credits = dict.fromkeys([*content.dictionaries, *([_("a language model")] if new else [])])
    return _marked(replace(content, words=words, dictionaries=tuple(credits)), [*new.values()])


def _marked(content: Content, lines: list[str]) -> Content:
    return replace(content, model_written=tuple(sorted({*content.model_written, *lines})))


def _line(written: str, longest: int = LONGEST_ITEM) -> str:
    """As the form will send it back."""
    return one_line(one_line(written)[:longest])

"""A handout's tasks: the default ones, how they follow her edits, and the editor's buttons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from django.http import QueryDict

import lessons
from lessons import KINDS, Item, Material, Task, Term
from ranking import glossary
from ranking.grammar import offered_forms
from terrace.classroom.audience import Audience
from terrace.classroom.handouts.content import Content, is_shared, out_of_date, require_few
from terrace.classroom.handouts.paper import Paper
from terrace.documents.cleaning.characters import one_line

Row = TypeVar("Row")


def material_of(content: Content, audience: Audience) -> Material:
    unwanted = {word.form for word in content.words if not word.listed}

    def list_words(text: str, level: str, size: int) -> list[glossary.Gloss]:
        glosses = audience.word_list(text, level, size)
        return [gloss for gloss in glosses if gloss.form not in unwanted]

    chosen = audience.pupils.grammar
    terms = tuple(Term(w.form, w.meaning, w.part_of_speech) for w in content.words if w.listed)
    return Material(
        content.text,
        audience.language,
        audience.level,
        one_line(content.title),  # as the form will send it back
        terms,
        grammar=chosen if chosen in offered_forms(audience.language) else "",
        list_words=list_words,
    )


def with_default_lesson(content: Content, audience: Audience) -> Content:
    material = material_of(content, audience)
    tasks = lessons.default_tasks(material, Paper(content, audience, material).has_room)
    # The other versions would lose them too.
    tasks += tuple(task for task in content.tasks if content.others and is_shared(task))
    return replace(content, tasks=tasks, basis=material.digest, name_line=True)


def with_current_tasks(content: Content, audience: Audience) -> Content:
    """Only a change of hers makes tasks again, so that no upgrade alters a saved handout."""
    material = material_of(content, audience)
    if content.basis == material.digest or not any(task.untouched for task in content.tasks):
        return content
    tasks = lessons.brought_up_to_date(content.tasks, material)
    return replace(content, tasks=tasks, basis=material.digest)


def with_button_pressed(content: Content, audience: Audience, form: QueryDict) -> Content:
    """The button's value is "task", a verb, and what it acts on, with colons between them."""
    material, tasks = material_of(content, audience), content.tasks
    match form["action"].split(":")[1:]:  # type: ignore[union-attr]
        case ["default"]:
            return with_default_lesson(content, audience)
        case ["add", kind] if kind in KINDS:
            tasks = _with_task(tasks, kind, material)
        case [verb, number, *more] if number in map(str, range(len(tasks))):
            index = int(number)
            if verb == "again":
                chosen = replace(tasks[index], topic=form.get(f"new-topic-{index}", ""))
                tasks = lessons.made_again(_put(tasks, index, chosen), index, material)
            elif more:
                tasks = _put(tasks, index, _with_items(tasks[index], verb, more[0]))
            else:
                tasks = _rearranged(tasks, verb, index)
        case _:
            raise out_of_date()
    require_few(tasks)
    return replace(content, tasks=tasks)


def task_acted_on(action: str, tasks: Sequence[Task]) -> int | None:
    """The index of the task that she has just added or filled, which the editor leaves open."""
    match action.split(":"):
        case ["task", "add", kind]:
            return max((i for i, task in enumerate(tasks) if task.kind == kind), default=None)
        case ["task", "model", "take"]:
            return max((i for i, task in enumerate(tasks) if is_shared(task)), default=None)
        case ["task", "again", number] | ["task", _, number, _]:
            return next((i for i in range(len(tasks)) if str(i) == number), None)
    return None


def kinds_to_add(tasks: Sequence[Task]) -> list[str]:
    present = {task.kind for task in tasks}
    return [name for name, kind in KINDS.items() if not (kind.once and name in present)]


def _with_task(tasks: tuple[Task, ...], kind: str, material: Material) -> tuple[Task, ...]:
    return lessons.with_task(tasks, kind, material) if kind in kinds_to_add(tasks) else tasks


def _with_items(task: Task, verb: str, which: str) -> Task:
    if verb == "new" and (style := KINDS[task.kind].styles.get(which)):
        first_answer = style.answers[0][0] if style.answers else ""
        return replace(task, items=(*task.items, Item(answer=first_answer, style=which)))
    if which not in map(str, range(len(task.items))):
        raise out_of_date()
    return replace(task, items=_rearranged(task.items, verb, int(which)))


def _rearranged(rows: tuple[Row, ...], verb: str, index: int) -> tuple[Row, ...]:
    rest = rows[:index] + rows[index + 1 :]
    if verb == "remove":
        return rest
    place = max(index + {"up": -1, "down": 1}.get(verb, 0), 0)
    return (*rest[:place], rows[index], *rest[place:])


def _put(tasks: tuple[Task, ...], index: int, task: Task) -> tuple[Task, ...]:
    return (*tasks[:index], task, *tasks[index + 1 :])

"""The tasks' part of the editor's form: reading it, and the rows that show it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from lessons import KINDS, Item, Material, Task
from lessons.tasks.base import Kind, Style
from terrace.classroom.handouts.blocks import instruction_of
from terrace.classroom.handouts.content import MOST_ITEMS, Content, is_shared, out_of_date
from terrace.documents.cleaning.characters import one_line


@dataclass(frozen=True)
class ItemRow:
    item: Item
    style: Style

    @property
    def wrong(self) -> str:
        return "\n".join(self.item.wrong)


@dataclass(frozen=True)
class TaskRow:
    task: Task
    kind: Kind
    instruction: str
    topics: list[tuple[str, str]]
    additions: list[tuple[str, str]]  # each style of item, and its button's words
    items: list[ItemRow]


def tasks_from(form: QueryDict) -> tuple[Task, ...]:
    names = ("task", "instruction", "topic", "task-size", "made")
    tasks = []
    for index, (kind, instruction, topic, size, made) in enumerate(_rows(form, *names)):
        if kind not in KINDS or size not in map(str, range(MOST_ITEMS)):
            raise out_of_date()
        items = tuple(_items(form, index, KINDS[kind]))
        # The kind's own instruction is not stored, and so follows the language of the page.
        own = one_line(instruction)
        own = "" if own == instruction_of(Task(kind)) else own
        tasks.append(Task(kind, items, own, one_line(topic)[:64], int(size), one_line(made)[:64]))
    return tuple(tasks)


def task_rows(tasks: tuple[Task, ...], material: Material | None) -> list[TaskRow]:
    """There is no material while the text is one that cannot be used."""
    rows = []
    for task in tasks:
        kind = KINDS[task.kind]
        styles = {name: _translated(style) for name, style in kind.styles.items()}
        topics = list(kind.topics(material).items()) if material else []
        additions = [(name, style.add) for name, style in styles.items()]
        items = [ItemRow(item, styles[item.style]) for item in task.items]
        rows.append(TaskRow(task, kind, instruction_of(task), topics, additions, items))
    return rows


def remarks_on(content: Content, material: Material) -> Iterator[tuple[str, int, str]]:
    """What she should look at before she prints: a task's title, an item's number or 0, and why."""
    elsewhere = "\n".join(one.text for other in content.others for one in other.paragraphs)
    for task in content.tasks:
        kind = KINDS[task.kind]
        if not task.items:
            yield _(kind.title), 0, _("Left out, as it has no items.")
        for number, item in enumerate(task.items, 1):
            doubt = kind.doubt(item, task.items, material)
            if doubt and is_shared(task) and item.sentence in elsewhere:
                doubt = gettext_noop("Written for another version. Does this one answer it?")
            if remark := kind.lack(item, material) or doubt:
                yield _(kind.title), number, _(remark)


def _items(form: QueryDict, index: int, kind: Kind) -> Iterator[Item]:
    names = (f"{name}-{index}" for name in ("prompt", "answer", "wrong", "style", "sentence"))
    for prompt, answer, wrong, style, sentence in _rows(form, *names):
        if style not in kind.styles:
            raise out_of_date()
        if (offered := dict(kind.styles[style].answers)) and answer not in offered:
            raise out_of_date()
        choices = tuple(filter(None, map(one_line, wrong.splitlines())))
        yield Item(one_line(prompt), one_line(answer), choices, style, one_line(sentence))


def _rows(form: QueryDict, *names: str) -> Iterator[tuple[str, ...]]:
    return zip(*map(form.getlist, names), strict=False)


def _translated(style: Style) -> Style:
    add, prompt, answer, wrong = (words and _(words) for words in style[:4])
    return Style(add, prompt, answer, wrong, tuple((v, _(label)) for v, label in style.answers))

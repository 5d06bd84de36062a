"""One story at up to three levels. A `Content` has one version open, and carries the others.

The title, the layout and her questions are common to all.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

from django.utils.translation import gettext as _

from lessons import Task
from lessons.tasks.base import mixed
from terrace.classroom.audience import Audience
from terrace.classroom.handouts.content import (
    Content,
    Paragraph,
    Version,
    is_shared,
    out_of_date,
    require_usable,
    with_suggested_words,
)
from terrace.classroom.handouts.lesson import with_default_lesson
from terrace.classroom.handouts.meter import level_now
from terrace.classroom.handouts.sheet import Sheet, lay_out
from terrace.classroom.handouts.symbols import SYMBOLS, Symbol
from terrace.errors import InputError

MOST_VERSIONS = len(SYMBOLS)

AudienceOf = Callable[[Content], Audience]


@dataclass(frozen=True)
class Telling:
    """The story as told for one level. `text` has a blank line between paragraphs."""

    level: str
    text: str
    by_model: bool = False


def versions_of(content: Content) -> list[Content]:
    """The handout with each version open in turn, in an order that says nothing of levels."""
    return [opened(content, name) for name, _symbol in symbols_of(content)] or [content]


def symbols_of(content: Content) -> list[tuple[str, Symbol]]:
    """Each version's symbol, after its stored name. A handout of one version has none."""
    names = {content.symbol, *(other.symbol for other in content.others)}
    return [(name, symbol) for name, symbol in SYMBOLS.items() if name in names]


def sheets_of(content: Content, audience_of: AudienceOf) -> list[Sheet]:
    """Every version, laid out for the teacher to print or download."""
    return [keyed_sheet(version, audience_of(version)) for version in versions_of(content)]


def keyed_sheet(content: Content, audience: Audience) -> Sheet:
    """The open version, with the line for the key that says whom it is for."""
    sheet = lay_out(content, audience)
    if not sheet.symbol:
        return sheet
    legend = _("%(symbol)s is the version for %(level)s.")
    legend %= {"symbol": sheet.symbol, "level": audience.shown_level}
    if measured := level_now(content):
        legend += " " + _("Its text measures %(level)s.") % {"level": measured.label}
    return replace(sheet, legend=legend)


def opened(content: Content, symbol: str) -> Content:
    if symbol == content.symbol:
        return content
    wanted = next((other for other in content.others if other.symbol == symbol), None)
    if wanted is None:
        raise out_of_date()
    others = [other for other in content.others if other is not wanted]
    return _showing(content, wanted, [*others, _open_version(content)])


def with_version(content: Content, telling: Telling, audience_of: AudienceOf) -> Content:
    """Add a version with its own word list and default lesson, and open it."""
    if len(content.others) + 1 >= MOST_VERSIONS:
        raise InputError(
            _("A handout can have %(most)d versions. Remove one first.") % {"most": MOST_VERSIONS}
        )
    if not content.symbol:
        content = replace(content, symbol=_free_symbol(content, content.level))
    before = _open_version(content)
    new = replace(before, symbol=_free_symbol(content, telling.level))
    return retold(_showing(content, new, [*content.others, before]), telling, audience_of)


def retold(content: Content, telling: Telling, audience_of: AudienceOf) -> Content:
    """Give the open version another text and level, and a word list and lesson to suit them."""
    parts = (part.strip() for part in telling.text.split("\n\n"))
    told = replace(
        content,
        paragraphs=tuple(Paragraph(part) for part in parts if part),
        level=telling.level,
        by_model=telling.by_model,
        words=(),
        dictionaries=(),
    )
    require_usable(told)
    audience = audience_of(told)
    told = with_suggested_words(replace(told, level=audience.shown_level), audience)
    told = with_default_lesson(replace(told, tasks=()), audience)
    return replace(told, tasks=told.tasks + _shared(content), name_line=content.name_line)


def told_as(content: Content, tellings: Sequence[Telling], audience_of: AudienceOf) -> Content:
    """A handout of these one to three versions alone, with the last of them open."""
    first, *rest = tellings
    content = retold(replace(content, symbol="", others=()), first, audience_of)
    for telling in rest:
        content = with_version(content, telling, audience_of)
    return content


def without_version(content: Content) -> Content:
    """Remove the open version, and open another."""
    if not content.others:
        raise out_of_date()
    first, *rest = content.others
    return _showing(content, first if rest else replace(first, symbol=""), rest)


def _shared(content: Content) -> tuple[Task, ...]:
    return tuple(filter(is_shared, content.tasks))


def _open_version(content: Content) -> Version:
    version = Version(**{field.name: getattr(content, field.name) for field in fields(Version)})
    return replace(version, tasks=tuple(task for task in content.tasks if not is_shared(task)))


def _showing(content: Content, version: Version, others: Sequence[Version]) -> Content:
    return replace(
        content,
        **vars(replace(version, tasks=version.tasks + _shared(content))),
        others=tuple(sorted(others, key=lambda other: other.symbol)),
    )


def _free_symbol(content: Content, level: str) -> str:
    """It differs from story to story, so that pupils cannot learn which symbol is the easy one."""
    free = SYMBOLS.keys() - dict(symbols_of(content))
    return mixed(free, lambda name: f"{name} {level} {content.origin.digest}")[0]

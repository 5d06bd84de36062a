"""The versions' part of the editor's form: its buttons, and what it shows."""

from typing import Any

from django.http import QueryDict

from terrace.classroom.audience import Audience
from terrace.classroom.handouts import versions
from terrace.classroom.handouts.content import Content, out_of_date
from terrace.classroom.handouts.form import sealed_versions
from terrace.classroom.handouts.symbols import SYMBOLS
from terrace.documents.cleaning.characters import one_line


def with_button_pressed(
    content: Content, audience_of: versions.AudienceOf, form: QueryDict
) -> Content:
    """A new version starts as a copy of the open one's text, for her to edit."""
    match form.get("action", "").split(":")[1:]:
        case ["open", symbol]:
            return versions.opened(content, symbol)
        case ["add"]:
            level = one_line(form.get("version_level", ""))[:20]
            telling = versions.Telling(level, content.text, content.by_model)
            return versions.with_version(content, telling, audience_of)
    raise out_of_date()


def version_context(content: Content, audience: Audience) -> dict[str, Any]:
    every = versions.versions_of(content)
    return {
        "sealed_versions": sealed_versions(content),
        "version_tabs": [(v.symbol, SYMBOLS[v.symbol], v.level) for v in every if v.symbol],
        "level_to_add": len(every) < versions.MOST_VERSIONS and _level_to_add(every, audience),
    }


def _level_to_add(every: list[Content], audience: Audience) -> str:
    """The next easier level that has no version yet, or else the next harder."""
    labels, taken = audience.shown_levels, {version.level for version in every}
    own = labels.index(audience.shown_level) if audience.shown_level in labels else 0
    nearest = (*reversed(labels[:own]), *labels[own:])
    return next((label for label in nearest if label not in taken), labels[0])

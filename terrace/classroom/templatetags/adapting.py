"""The ways into adapting, for the pages that list or show a text."""

import json
from typing import Any

from django import template
from django.contrib.auth.models import User
from django.urls import reverse

from terrace.classroom.adapting import assisting
from terrace.classroom.adapting.errands import errands_of
from terrace.classroom.measuring import Level
from terrace.classroom.models import Errand, SchoolClass
from terrace.classroom.texts import READERS, Reference
from terrace.library.models import Article
from terrace.library.queries import OpenCollection
from terrace.llm.server import is_configured, server_name
from terrace.llm.trials import is_offered
from terrace.search.cards import Card

register = template.Library()
register.filter("meaning_languages", assisting.meaning_languages)
register.filter("as_lines", lambda lines: "\n".join(lines))
KIND_READ_BY = {route: kind for kind, route in READERS.items()}


@register.filter
def adapting_link(card: Card, collection: OpenCollection) -> str:
    """Empty unless the card's level is above that of the class."""
    query = card.reader_query
    if card.close or card.level == query.get("level", card.level):
        return ""
    scale = collection.scale(query.get("scale"))
    labels = [marker.label for marker in scale.markers] if scale else []
    if not _is_above(card.level, query["level"], labels):
        return ""
    span = None if card.start is None or card.end is None else (card.start, card.end)
    text = Reference(KIND_READ_BY[card.reader], card.id, span)
    return reverse("adapt", query={"text": str(text), **query})


@register.filter
def is_above(level: Level | None, label: str) -> bool:
    return bool(level and _is_above(level.label, label, level.labels))


@register.simple_tag
def model_for(user: User, language: str) -> str:
    """The server's name, if she may use it in that language."""
    return server_name() if user.is_authenticated and is_offered(language) else ""


@register.simple_tag
def adaptations_of(user: User, school_class: SchoolClass | None = None) -> list[Errand]:
    """Those that await her. The night's go when the admin hides or deletes their article."""
    if not (user.is_authenticated and is_configured()):
        return []
    hers = errands_of(user.pk).filter(kind=Errand.Kind.ADAPT, closed=False).defer("brief")
    found = list(hers.filter(school_class=school_class) if school_class else hers)
    shown = Article.objects.filter(hidden=False, digest__in=[e.key for e in found if e.nightly])
    keys = set(shown.values_list("digest", flat=True))
    return [errand for errand in found if not errand.nightly or errand.key in keys]


@register.simple_tag
def errand_in(user: User, draft_key: str, kind: str) -> Errand | None:
    return assisting.errands_in(user.pk, draft_key, kind).defer("brief").first()


@register.filter
def written(errand: Errand) -> Any:
    """The questions or the meanings, once they are there."""
    return errand.work.values_list("result", flat=True).first()


@register.filter
def editor_part(errand: Errand) -> str:
    return next((part for part, kind in assisting.KINDS.items() if kind == errand.kind), "")


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _is_above(level: str | None, wanted: str, labels: Any) -> bool:
    return level in labels and wanted in labels and labels.index(level) > labels.index(wanted)

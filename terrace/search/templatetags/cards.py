"""Cards, lengths, dates and ranks as result pages write them."""

import datetime
from collections.abc import ItemsView
from functools import lru_cache

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ranking.grammar import Form, offered_forms
from ranking.subjects import INTERESTS, Age, has_model
from terrace.library.filters import Filters
from terrace.library.queries import OpenCollection
from terrace.search.cards import Card
from terrace.search.parameters import filter_params
from terrace.search.places import Place
from terrace.search.pupils import pinned
from terrace.search.wording import AGES, SUBJECTS

register = template.Library()


@register.filter
def length_in(length: int, unit: str) -> str:
    wording = _("%(count)s words") if unit == "words" else _("%(count)s characters")
    return wording % {"count": f"{length:,}"}


@register.filter
def byline(card: Card, unit: str) -> str:
    date = _written(card.date, str(get_language())) if card.date else ""
    source = _("Model-written") if card.invented else card.source
    return " · ".join(filter(None, [source, date, length_in(card.length, unit)]))


@lru_cache(maxsize=4096)
def _written(date: datetime.date, interface: str) -> str:
    return date_format(date, "j M Y" if interface.startswith("en") else None)


@register.filter
def nth(number: int) -> str:
    """8174 as "8,174th". Other languages put the ordinal in their sentence."""
    suffix = str(ordinal(number)).removeprefix(str(number)) if _in_english() else ""
    return f"{number:,}{suffix}"


@register.filter
def percent(share: float) -> str:
    """Rounded down, so that 100% means every one."""
    return f"{int(round(100 * share, 6))}%"


@register.filter
def sources_with(collection: OpenCollection, chosen: str | None) -> list[str]:
    """The collection's sources, and the chosen one even if it has gone."""
    return sorted({*collection.article_order.sources, chosen or ""} - {""}, key=str.casefold)


@register.filter
def fields_with(place: Place, filters: Filters) -> ItemsView[str, str]:
    return (place.params() | filter_params(pinned(filters))).items()


register.filter(has_model)


@register.filter
def age_options(filters: Filters) -> list[tuple[str, str, bool]]:
    """The usual age has no value unless she stated it, so that it follows a change of level."""
    unstated = filters.usual_age if filters.usual_age != filters.age else ""
    return [
        ("" if name == unstated else name, str(label), name == filters.audience)
        for name, label in AGES.items()
    ]


@register.filter
def interest_options(filters: Filters) -> list[tuple[str, str, bool]]:
    names = dict.fromkeys([*INTERESTS.names, *filters.interests])
    return [(name, str(SUBJECTS.get(name, name)), name in filters.interests) for name in names]


@register.filter
def grammar_options(language: str) -> dict[str, Form]:
    return offered_forms(language)


@register.filter
def subject_labels(card: Card) -> list[str]:
    return [str(SUBJECTS[name]) for name in card.subjects.names if name in SUBJECTS]


@register.filter
def age_warning(card: Card, filters: Filters) -> str:
    """Her own texts pass every age, so one may be too old for the class."""
    if card.age == Age.ADULTS:
        return _("For adults")
    return _("Not for children") if card.age == Age.TEENS and filters.audience == "children" else ""


def _in_english() -> bool:
    return str(get_language()).startswith("en")

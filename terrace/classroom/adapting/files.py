"""Adapting a file, as the command `adapt` does. It needs no database, and keeps nothing."""

from django.utils.translation import gettext as _

from lessons.adapting import Adaptation, Wish, adapt
from ranking.comparator import Comparator
from ranking.languages import get_language
from ranking.pretrained import default_comparator
from terrace.documents import Document
from terrace.errors import InputError, choose_one_of
from terrace.jobs.registry import Progress
from terrace.library.languages import plain_label
from terrace.llm import server


def adapt_document(
    document: Document, level: str, language: str, length: int | None, progress: Progress
) -> Adaptation:
    model = server.connect()
    if not document.prose:
        raise InputError(_("There is no text to adapt."))
    if length is not None and length < 1:
        raise InputError(_("The length must be a positive number."))
    comparator = default_comparator(get_language(language or document.language).code)
    wish = _wish(comparator, level, length)
    return adapt(document.text, wish, comparator, model, lambda _so_far, *steps: progress(*steps))


def _wish(comparator: Comparator, level: str, length: int | None) -> Wish:
    levels = [
        (marker.label, scale) for scale in comparator.scales.values() for marker in scale.markers
    ]
    for label, scale in levels:
        if plain_label(label) == plain_label(level):
            return Wish(label, scale, length)
    raise InputError(
        _("%(language)s has no level “%(label)s”.")
        % {"language": get_language(comparator.language).name, "label": level}
        + choose_one_of(label for label, _scale in levels)
    )

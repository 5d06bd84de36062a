"""An adaptation beside its original, with the doubts marked."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from lessons.adapting import Doubt, Rewrite
from ranking.subjects import Age
from terrace.classroom.adapting.briefs import AdaptBrief, Adapted, brief_of
from terrace.classroom.models import Errand, ModelWork
from terrace.classroom.reader.reading import Extent, extent_of
from terrace.classroom.stored import from_json
from terrace.documents.cleaning.characters import one_line
from terrace.search.wording import AGES


@dataclass(frozen=True)
class Pair:
    rewrite: Rewrite
    field: str  # of the form, for her correction
    corrected: str

    @property
    def marked(self) -> str:
        """The new paragraph, as HTML."""
        text, parts, at = self.rewrite.text, [], 0
        for start, end in sorted((doubt.start, doubt.end) for doubt in self.rewrite.doubts):
            if end > at:
                parts.append((text[at:start], text[max(at, start) : end]))
                at = end
        return format_html("{}{}", format_html_join("", "{}<mark>{}</mark>", parts), text[at:])

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(map(_reason, self.rewrite.doubts)))


@dataclass(frozen=True)
class Review:
    """One level's work: finished, under way or not begun."""

    level: str
    work: ModelWork
    pairs: list[Pair]
    adapted: Adapted | None
    age_warning: str
    language: str
    taken: bool

    @property
    def text(self) -> str:
        """With her corrections."""
        return "\n\n".join(filter(None, (pair.corrected for pair in self.pairs)))

    @property
    def is_unchanged(self) -> bool:
        """Whether the model rewrote nothing. The text's end may still be left out."""
        rewrites = [pair.rewrite for pair in self.pairs]
        return all(_letters(one.original).startswith(_letters(one.text)) for one in rewrites)

    @property
    def age(self) -> object:
        """The name of the youngest audience that it suits, if the language has ages."""
        return AGES[Age(age).name.lower()] if (age := self.adapted and self.adapted.age) else ""

    @property
    def extent(self) -> Extent:
        return extent_of(self.text, self.language)

    @property
    def doubts(self) -> int:
        return sum(len({doubt.start for doubt in pair.rewrite.doubts}) for pair in self.pairs)


def reviews_of(errand: Errand, brief: AdaptBrief, form: QueryDict) -> list[Review]:
    """`form` is empty, or holds her choices and corrections."""
    works = {work.part: work for work in errand.work.defer("journal")}
    origin, hers = brief.original.origin, errand.corrections | form.dict()
    reviews = []
    for number, level in enumerate(brief.parts):
        work = works[level]
        adapted = from_json(Adapted, work.result) if work.result else None
        rewrites = adapted.adaptation.rewrites if adapted else from_json(list[Rewrite], work.so_far)
        pairs = [_pair(one, f"paragraph-{number}-{i}", hers) for i, one in enumerate(rewrites)]
        warning = _age_warning(adapted.age, origin.pupils.age) if adapted else ""
        taken = not form or str(number) in form.getlist("take")
        reviews.append(Review(level, work, pairs, adapted, warning, origin.language, taken))
    return reviews


def keep_corrections(errand: Errand, form: QueryDict) -> None:
    """They then outlast a reload, and another try at a level that failed."""
    reviews = reviews_of(errand, brief_of(errand), form)
    pairs = (pair for review in reviews if review.adapted for pair in review.pairs)
    hers = {pair.field: pair.corrected for pair in pairs if pair.corrected != pair.rewrite.text}
    Errand.objects.filter(pk=errand.pk, closed=False).update(corrections=hers)


def _pair(rewrite: Rewrite, field: str, hers: Mapping[str, str]) -> Pair:
    return Pair(rewrite, field, one_line(hers[field]) if field in hers else rewrite.text)


def _letters(text: str) -> str:
    return "".join(text.split())


def _age_warning(age: int, pupils: str) -> str:
    if age == Age.ADULTS and pupils != "adults":
        return _("This adaptation is tagged for adults, so it may not suit your class.")
    if age == Age.TEENS and pupils == "children":
        return _("This adaptation is tagged for teenagers, so it may not suit your class.")
    return ""


def _reason(doubt: Doubt) -> str:
    reasons = {
        "name": _("The name “%(detail)s” is not in the original."),
        "number": _("The original does not have “%(detail)s” here."),
        "unchecked": _("The model could not check this against the original."),
    }
    reason = reasons.get(doubt.kind, _("The original may not say this."))
    return reason % {"detail": doubt.detail}

"""The page before the model is asked: which text, to which levels, at what length."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ranking.languages import get_language
from terrace.classroom.adapting.briefs import AdaptBrief
from terrace.classroom.audience import Audience, audience_from
from terrace.classroom.handouts.content import Content, Paragraph, out_of_date, start_content
from terrace.classroom.handouts.meter import level_now
from terrace.classroom.measuring import listed_level
from terrace.classroom.stored import from_json, to_json
from terrace.classroom.texts import Text
from terrace.errors import InputError, NotReady

SALT = "terrace.classroom.adapting"
MOST_LEVELS = 3
SHORTEST = 40
LONGEST = {"words": 1200, "characters": 2400}


def sealed(original: Content) -> str:
    """The page carries the text, so that nothing is stored before she presses the button."""
    return signing.dumps(to_json(original), salt=SALT, compress=True)


def unsealed(written: str) -> Content:
    try:
        return from_json(Content, signing.loads(written, salt=SALT))
    except signing.BadSignature as error:
        raise out_of_date() from error


def opening_of(text: str, language: str) -> str:
    """The first paragraphs of a text, as many as the model is given at once."""
    rules, taken, length = get_language(language), list[str](), 0
    for paragraph in text.split("\n\n"):
        length += rules.length(paragraph)
        if length > LONGEST[rules.unit]:
            break
        taken.append(paragraph)
    if not taken:
        raise InputError(_("The first paragraph is too long to adapt. Split it in the editor."))
    return "\n\n".join(taken)


def original_from(content: Content) -> Content:
    """Her chosen paragraphs and her layout, without the words and tasks that go with them."""
    text = opening_of(content.text, content.origin.language)
    paragraphs = tuple(map(Paragraph, text.split("\n\n")))
    return replace(content, paragraphs=paragraphs, words=(), tasks=(), others=(), model_written=())


def original_of_text(text: Text, query: Mapping[str, object], owner_id: int | None) -> Content:
    """`query` describes the class, as in the reader's address."""
    text = text.first_part()
    if (opening := opening_of(text.body, text.language)) != text.body:
        start = text.whole.index(opening, text.span[0])
        text = text.cut(start, start + len(opening))
    audience = audience_from(query, text.language, owner_id)
    level = listed_level(text, audience.pupils.scale)
    return original_from(
        start_content(
            text.credit, text.body, text.ruby, audience, text.collection_id, level, text.key
        )
    )


class OptionsForm(forms.Form):
    levels = forms.MultipleChoiceField(
        error_messages={"required": gettext_lazy("Choose a level.")},
        widget=forms.CheckboxSelectMultiple,
    )
    length = forms.IntegerField(required=False, min_value=SHORTEST)
    known = forms.BooleanField(required=False)

    def __init__(self, data: Any, original: Content, audience: Audience) -> None:
        if not (level := level_now(original)):
            raise NotReady(_("Terrace cannot measure this text just now, so it cannot adapt it."))
        own = level.labels.index(level.label)
        labels = level.labels[: own + 1]
        wanted = original.level if original.level in labels[:own] else labels[max(own - 1, 0)]
        super().__init__(data, initial={"levels": [wanted], "known": True})
        self.original, self.audience, self.level, self.wanted = original, audience, level, wanted
        self.fields["levels"].choices = [(one, one) for one in labels]  # type: ignore[attr-defined]
        self.labels = labels

    def clean_levels(self) -> list[str]:
        levels = [label for label in self.labels if label in self.cleaned_data["levels"]]
        if len(levels) > MOST_LEVELS:
            raise forms.ValidationError(_("Choose at most three levels."))
        return levels

    def clean_length(self) -> int | None:
        length, rules = self.cleaned_data["length"], get_language(self.original.origin.language)
        if length and length > rules.length(self.original.text):
            raise forms.ValidationError(_("An adaptation cannot be longer than its original."))
        return length

    def brief(self) -> AdaptBrief:
        data = self.cleaned_data
        known = self.audience.known_as_pasted if data["known"] else ""
        return AdaptBrief(self.original, tuple(data["levels"]), data["length"], known)

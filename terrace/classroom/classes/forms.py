"""Making a class and changing its settings."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from terrace.admin_pages import as_form_error
from terrace.classroom.audience import gloss_choices
from terrace.classroom.classes.levels import place_of, set_level
from terrace.classroom.measuring import collection_for
from terrace.classroom.models import SchoolClass
from terrace.errors import USER_ERRORS, InputError, NotReady
from terrace.library.analysis import one_line
from terrace.library.collections import checked_name
from terrace.library.filters import Filters
from terrace.library.languages import language_name
from terrace.library.models import NAME_LENGTH
from terrace.library.queries import OpenCollection, default_collection
from terrace.llm.server import server_name
from terrace.llm.trials import is_offered
from terrace.search.parameters import fields_of, filter_params, filters_from
from terrace.search.places import Place, place_of_level
from terrace.search.presentation import languages_of
from terrace.search.pupils import pinned, suited
from terrace.search.wording import scale_title

MOST_CLASSES = 100
LONGEST_LIST = 300_000


def create_class(owner: User, name: str, place: Place, filters: Filters) -> SchoolClass:
    if SchoolClass.objects.filter(owner=owner).count() >= MOST_CLASSES:
        raise InputError(
            _("You can have %(most)d classes. Delete one first.") % {"most": MOST_CLASSES}
        )
    collection = place.collection
    school_class = SchoolClass(
        owner=owner,
        name=checked_name(name),
        language=collection.language,
        # A class that starts on the invented texts moves on as soon as there are real ones.
        collection_id=None if collection.starter else collection.id,
        filters=_stored(pinned(suited(filters, collection.language, place))),
    )
    set_level(school_class, place)
    return school_class


def set_interests(school_class: SchoolClass, chosen: Filters) -> None:
    """Take the age, the subjects and the grammar from `chosen`, and keep the other filters."""
    filters = filters_from(school_class.filters)
    filters = replace(filters, age=chosen.age, subject=chosen.subject, grammar=chosen.grammar)
    school_class.filters = _stored(filters)
    school_class.save(update_fields=["filters"])


def _stored(filters: Filters) -> dict[str, str]:
    return filter_params(replace(filters, source=one_line(filters.source)))


class ClassForm(forms.Form):
    """A name, and a level out of those that some collections offer."""

    name = forms.CharField(label=gettext_lazy("Name of the class"), max_length=NAME_LENGTH)
    level = forms.ChoiceField(label=gettext_lazy("Level"))

    def __init__(self, data: Any, among: list[OpenCollection], **options: Any) -> None:
        super().__init__(data, **options)
        self.among = among
        self.places: dict[str, Place] = {}

    def clean_name(self) -> str:
        with as_form_error():
            return checked_name(self.cleaned_data["name"])

    def _offer_levels(self, collections: list[OpenCollection], blank: str) -> None:
        groups: list[Any] = [("", blank)]
        for collection in collections:
            try:
                scales = collection.scales
            except NotReady:
                continue
            for name, scale in scales.items():
                levels = {f"{collection.language}:{name}:{m.label}": m.label for m in scale.markers}
                for value, label in levels.items():
                    self.places[value] = place_of_level(collection, label, name)
                title = f"{language_name(collection.language)} · {scale_title(name)}"
                groups.append((title, list(levels.items())))
        self.fields["level"].choices = groups  # type: ignore[attr-defined]


class NewClassForm(ClassForm):
    def __init__(self, data: Any, among: list[OpenCollection]) -> None:
        super().__init__(data, among)
        main = [default_collection(code, among) for code, _name in languages_of(among)]
        self._offer_levels(main, _("Choose a level"))

    def save(self, owner: User) -> SchoolClass:
        place = self.places[self.cleaned_data["level"]]
        return create_class(owner, self.cleaned_data["name"], place, Filters())


class SettingsForm(ClassForm):
    """The page adds the fields of search/filters.html."""

    collection = forms.TypedChoiceField(
        label=gettext_lazy("Collection"), required=False, coerce=int, empty_value=None
    )
    glosses = forms.ChoiceField(label=gettext_lazy("Meanings in word lists"), required=False)
    adapt_nightly = forms.BooleanField(
        label=gettext_lazy("Each night, adapt a few new stories if this level has too little"),
        required=False,
    )
    known = forms.CharField(
        label=gettext_lazy("Words or characters that the class knows"),
        required=False,
        max_length=LONGEST_LIST,
        widget=forms.Textarea({"rows": 6}),
        help_text=gettext_lazy(
            "Paste a list of words, kanji or hanzi. Results then show how many unknown ones each "
            "text has, and the reader marks them."
        ),
    )

    def __init__(self, data: Any, among: list[OpenCollection], school_class: SchoolClass) -> None:
        initial = {
            "name": school_class.name,
            "collection": school_class.collection_id,
            "known": school_class.known,
            "glosses": school_class.glosses,
            "adapt_nightly": school_class.adapt_nightly,
        }
        super().__init__(data, among, initial=initial)
        self.school_class, self.posted = school_class, data
        self.filters = filters_from(school_class.filters)
        language = school_class.language
        usable = [one for one in among if one.language == language]
        self.reads_from = usable and collection_for(language, school_class.collection_id, among)
        if self.reads_from:
            with suppress(*USER_ERRORS):
                self.filters = suited(self.filters, language, place_of(school_class, among))
        self.fields["level"].required = False
        self._offer_levels([self.reads_from] if self.reads_from else [], _("Leave it as it is"))
        self.fields["collection"].choices = [  # type: ignore[attr-defined]
            ("", _("The main one in %(language)s") % {"language": language_name(language)}),
            *((one.id, one.name) for one in usable),
        ]
        if choices := gloss_choices(language):
            self.fields["glosses"].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields["glosses"]
        if is_offered(language):
            advice = _(
                "%(server)s gets the stories and words from the class’s list. You review each one."
            )
            self.fields["adapt_nightly"].help_text = escape(advice % {"server": server_name()})
        else:
            del self.fields["adapt_nightly"]
        # With this attribute, a browser would silently cut a longer list.
        del self.fields["known"].widget.attrs["maxlength"]

    def clean(self) -> None:
        with as_form_error():
            self.filters = replace(
                filters_from(fields_of(self.posted)), usual_age=self.filters.usual_age
            )

    def save(self) -> None:
        school_class, data = self.school_class, self.cleaned_data
        school_class.name, school_class.known = data["name"], data["known"]
        school_class.collection_id = data["collection"]
        school_class.glosses = data.get("glosses", school_class.glosses)
        school_class.adapt_nightly = data.get("adapt_nightly", school_class.adapt_nightly)
        if self.reads_from:  # else the page had no fields for them
            school_class.filters = _stored(self.filters)
        if data["level"]:
            set_level(school_class, self.places[data["level"]])
        else:
            school_class.save()

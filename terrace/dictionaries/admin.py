from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ranking.languages import NAMES
from terrace.admin_pages import PlainAdmin
from terrace.dictionaries.installing import GLOSS_LANGUAGES, checked_languages, pair_name
from terrace.dictionaries.models import BilingualDictionary
from terrace.errors import USER_ERRORS
from terrace.jobs.admin import follow
from terrace.jobs.queue import enqueue
from terrace.library.admin.uploads import FilesField, store_uploads
from terrace.library.languages import language_name


class InstallForm(forms.Form):
    uploads = FilesField(
        label=gettext_lazy("The dictionary’s files"),
        help_text=gettext_lazy(
            "Choose them together: .index and .dict.dz (dictd, as from freedict.org), or .ifo, "
            ".idx and .dict.dz (StarDict). A large one takes up to a minute."
        ),
    )
    language = forms.ChoiceField(label=gettext_lazy("Language of the words"), required=False)
    glosses = forms.ChoiceField(label=gettext_lazy("Language of the meanings"), required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for name, codes in (("language", NAMES), ("glosses", GLOSS_LANGUAGES)):
            named = sorted(((code, language_name(code)) for code in codes), key=lambda own: own[1])
            self.fields[name].choices = [("", _("As the file names say")), *named]  # type: ignore[attr-defined]


@admin.register(BilingualDictionary)
class DictionaryAdmin(PlainAdmin):
    introduction = gettext_lazy(
        "With a bilingual dictionary, a class can have its word lists in the pupils’ own language."
    )
    delete_warning = gettext_lazy("Saved handouts keep the meanings that they have.")
    list_display = ["languages", "headwords", "credit", "installed"]
    fields = ["credit", "headwords", "installed", "terms"]
    readonly_fields = ["headwords", "installed", "terms"]

    @admin.display(description=gettext_lazy("Languages"))
    def languages(self, dictionary: BilingualDictionary) -> str:
        return pair_name(dictionary.language, dictionary.glosses)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = InstallForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
        back = reverse("admin:dictionaries_bilingualdictionary_changelist")
        title = _("Install a dictionary")
        if form.is_valid():
            data = form.cleaned_data
            try:
                files = {file.name: file for file in data["uploads"]}
                language, glosses = checked_languages(files, data["language"], data["glosses"])
            except USER_ERRORS as error:
                form.add_error("uploads", str(error))
            else:
                job = enqueue(
                    "dictionaries.install",
                    title=f"{title}: {pair_name(language, glosses)}",
                    upload_ids=store_uploads(data["uploads"]),
                    language=language,
                    glosses=glosses,
                )
                return follow(job, back)
        return self.page(
            request, "admin/form.html", title, form=form, button=_("Install"), back=back
        )

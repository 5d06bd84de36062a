from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.validators import MaxValueValidator
from django.db.models import F, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils.translation import gettext_lazy as _

from ranking.languages import SHIPPED
from terrace.admin_pages import PlainAdmin, as_form_error
from terrace.jobs.admin import follow
from terrace.jobs.queue import enqueue
from terrace.library.admin.uploads import FilesField, store_uploads
from terrace.library.collections import checked_name, ensure_orders, request_resort
from terrace.library.comparators import SHIPPED_PREFIX, choose_comparator, current_comparators
from terrace.library.languages import language_name
from terrace.library.models import Collection, Order
from terrace.library.switching import choose_next_comparator
from terrace.library.versions import current_version

# A century. SQLite accepts numbers so large that a backup could not be restored into PostgreSQL.
MOST_DAYS = 36_500


def language_choices() -> list[tuple[str, str]]:
    trained = current_comparators().values_list("language", flat=True)
    return [(code, language_name(code)) for code in dict.fromkeys([*SHIPPED, *trained])]


class CollectionForm(forms.ModelForm):
    def clean_name(self) -> str:
        with as_form_error():
            return checked_name(self.cleaned_data["name"])

    def clean_keep_days(self) -> int | None:
        days = self.cleaned_data["keep_days"]
        if days == 0:
            raise forms.ValidationError(_("Give one day or more, or leave it empty."))
        MaxValueValidator(MOST_DAYS)(days or 0)
        return days


class NewCollectionForm(CollectionForm):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=language_choices,
        help_text=_("For another language, first train a comparator for it."),
    )


class ImportForm(forms.Form):
    texts = FilesField(
        label=_("Files"),
        help_text=_(
            "Documents (text, Word, PDF, web pages and more) give one article each. A CSV, Excel "
            "or JSON Lines file gives one for each row, and needs a column called “text”."
        ),
    )


class SwitchForm(forms.Form):
    comparator = forms.ChoiceField(label=_("Comparator"))

    def __init__(self, data: Any, collection: Collection) -> None:
        super().__init__(data, initial={"comparator": collection.comparator.name})
        trained = current_comparators().filter(language=collection.language, shipped=False)
        names = [SHIPPED_PREFIX + collection.language] if collection.language in SHIPPED else []
        names += trained.order_by("name").values_list("name", flat=True)
        self.fields["comparator"].choices = [(name, name) for name in names]  # type: ignore[attr-defined]


@admin.register(Collection)
class CollectionAdmin(PlainAdmin):
    introduction = _("A collection holds texts in one language, sorted from easiest to hardest.")
    delete_warning = _("All its articles, marker texts and news sources are deleted too.")
    change_form_template = "admin/library/collection.html"
    form = CollectionForm
    list_display = ("name", "language_name", "size", "sorted_by", "kept")
    ordering = ("starter", "name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        order = Order.objects.filter(
            collection=OuterRef("id"),
            comparator=OuterRef("comparator"),
            version=OuterRef("version"),
            kind=Order.Kind.ARTICLES,
        )
        return Collection.objects.annotate(
            size=order.values("size"),
            comparator_name=F("comparator__name"),
            next_name=F("next_comparator__name"),
        )

    @admin.display(description=_("language"))
    def language_name(self, collection: Collection) -> str:
        return language_name(collection.language)

    @admin.display(description=_("articles"))
    def size(self, collection: Any) -> str:
        return intcomma(collection.size)

    @admin.display(description=_("comparator"))
    def sorted_by(self, collection: Any) -> str:
        if not collection.next_name:
            return collection.comparator_name
        names = {"old": collection.comparator_name, "new": collection.next_name}
        return _("%(old)s, switching to %(new)s") % names

    @admin.display(description=_("days to keep articles"))
    def kept(self, collection: Collection) -> str:
        return str(collection.keep_days or _("No limit"))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ("language_name", "size", "sorted_by") if obj else ()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        facts = self.get_readonly_fields(request, obj) or ("language",)
        return ("name", *facts, "keep_days", "preferred")

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        kwargs["form"] = CollectionForm if obj else NewCollectionForm
        return super().get_form(request, obj, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Collection, form: Any, change: bool) -> None:
        if change:
            # Save only the edited fields, so as not to undo a re-sort that finished meanwhile.
            obj.save(update_fields=form.changed_data)
        else:
            obj.comparator = choose_comparator(obj.language)
            obj.version = current_version(obj.language)
            obj.save()
            ensure_orders(obj, obj.comparator)
        if obj.preferred:
            others = Collection.objects.filter(language=obj.language).exclude(id=obj.id)
            others.update(preferred=False)

    def response_post_save_add(self, request: HttpRequest, obj: Collection) -> Any:
        return redirect(_page_of(obj))

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if request.method != "POST":
            return super().delete_view(request, object_id)
        collection = self.object_or_404(request, object_id)
        title = _("Delete “%(name)s”") % {"name": collection.name}
        job = enqueue("library.delete", title=title, collection_id=collection.id)
        return follow(job, reverse("admin:library_collection_changelist"))

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:collection_id>/import/", self.import_view, "import"),
            self.route("<int:collection_id>/switch/", self.switch_view, "switch"),
            *super().get_urls(),
        ]

    def import_view(self, request: HttpRequest, collection_id: int) -> HttpResponse:
        collection = get_object_or_404(Collection, id=collection_id, starter=False)
        title = _("Import files into “%(name)s”") % {"name": collection.name}
        form = ImportForm(request.POST or None, request.FILES or None)
        if form.is_valid():
            ids = store_uploads(form.cleaned_data["texts"])
            job = enqueue(
                "library.import", title=title, collection_id=collection.id, upload_ids=ids
            )
            return follow(job, _page_of(collection))
        return self.page(
            request,
            "admin/form.html",
            title,
            subtitle=_("Choose as many as you like. Texts that are already there are skipped."),
            form=form,
            button=_("Import"),
            back=_page_of(collection),
        )

    def switch_view(self, request: HttpRequest, collection_id: int) -> HttpResponse:
        collection = get_object_or_404(Collection, id=collection_id)
        form = SwitchForm(request.POST or None, collection)
        if form.is_valid():
            choose_next_comparator(collection, form.cleaned_data["comparator"])
            return follow(request_resort(collection), _page_of(collection))
        return self.page(
            request,
            "admin/form.html",
            _("Switch the comparator of “%(name)s”") % {"name": collection.name},
            subtitle=_(
                "Terrace sorts the collection again in the background. Teachers search the old "
                "order until the new one is ready, and you can switch back at any time."
            ),
            form=form,
            button=_("Switch"),
            back=_page_of(collection),
        )


def _page_of(collection: Collection) -> str:
    return reverse("admin:library_collection_change", args=[collection.id])

"""A teacher takes her data with her, or deletes it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from terrace.accounts.models import ApiToken
from terrace.classroom.models import Errand, Handout, ModelWork, SchoolClass
from terrace.classroom.requests import TeacherRequest
from terrace.dictionaries.models import ChosenMeaning
from terrace.library.models import ShelfText
from terrace.llm.models import Spending


class DeleteForm(forms.Form):
    account = forms.BooleanField(label=gettext_lazy("Delete my account too"), required=False)
    password = forms.CharField(
        label=gettext_lazy("Your password, to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))

    def clean_account(self) -> bool:
        admins = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=self.user.pk)
        if self.cleaned_data["account"] and self.user.is_superuser and not admins.exists():
            raise forms.ValidationError(
                _("You are the only admin. Make someone else an admin first.")
            )
        return self.cleaned_data["account"]


def data_of(user: User) -> dict[str, Any]:
    return {
        "account": {"username": user.username, "email": user.email, "joined": user.date_joined},
        "classes": [_class_data(one) for one in SchoolClass.objects.filter(owner=user)],
        "handouts": _exported(
            Handout.objects.filter(owner=user), ("title", "saved", "link__expires"), ("content",)
        ),
        "shelf": list(
            ShelfText.objects.filter(owner=user).values(
                "title", "language", "added", "text", "ruby"
            )
        ),
        "meanings": list(
            ChosenMeaning.objects.filter(owner=user).values(
                "language", "glosses", "form", "offered", "meaning"
            )
        ),
        "asked_of_the_model": _exported(
            Errand.objects.filter(owner=user, closed=False),
            ("kind", "title", "expires", "work__part"),
            ("brief", "corrections", "work__result"),
        ),
        "model_tokens": list(Spending.objects.filter(owner=user).values("day", "tokens")),
        "api_tokens": list(ApiToken.objects.filter(user=user).values("name", "created")),
    }


@transaction.atomic
def delete_data(user: User, account: bool) -> None:
    for model in (Errand, ModelWork, SchoolClass, Handout, ShelfText, ChosenMeaning):
        model.objects.filter(owner=user).delete()
    if account:
        user.delete()


@login_required
@sensitive_post_parameters()
def my_data(request: TeacherRequest) -> HttpResponse:
    form = DeleteForm(request.POST or None, request.user)
    if not form.is_valid():
        return render(request, "classroom/my_data.html", {"form": form})
    delete_data(request.user, form.cleaned_data["account"])
    if form.cleaned_data["account"]:
        logout(request)
        messages.success(request, _("Your account and all of its data were deleted."))
        return redirect("login")
    messages.success(request, _("Your classes, handouts and shelf were deleted."))
    return redirect("my-data")


@login_required
@never_cache
def export(request: TeacherRequest) -> HttpResponse:
    return JsonResponse(
        data_of(request.user),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": content_disposition_header(True, "terrace-my-data.json")},
    )


def _class_data(school_class: SchoolClass) -> dict[str, Any]:
    return {
        "name": school_class.name,
        "language": school_class.language,
        "collection": school_class.collection and school_class.collection.name,
        "level": school_class.anchor,
        "filters": school_class.filters,
        "known": school_class.known,
        "glosses": school_class.glosses,
        "adapt_nightly": school_class.adapt_nightly,
        "texts": _exported(
            school_class.notes.all(), ("kind", "created", "removed", "credit"), ("text", "ruby")
        ),
    }


def _exported(
    rows: QuerySet[Any], about: tuple[str, ...], text: tuple[str, ...]
) -> list[dict[str, Any]]:
    """A copy that the admin has withdrawn is listed without its text."""
    return [
        row | dict.fromkeys(text) if row["withdrawn"] else row
        for row in rows.values(*about, "withdrawn", *text)
    ]

"""The admin site: its sections, and the dashboard as its front page."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _

# Each section's label, its first page, and the starts of its pages' URL names.
SECTIONS = (
    (_("Dashboard"), "index", ("index",)),
    (_("Collections"), "library_collection_changelist", ("library_collection", "library_marker")),
    (_("Sources"), "sources_source_changelist", ("sources_",)),
    (_("Articles"), "library_article_changelist", ("library_article", "classroom_handout")),
    (_("Comparators"), "library_storedcomparator_changelist", ("library_storedcomparator",)),
    (_("Dictionaries"), "dictionaries_bilingualdictionary_changelist", ("dictionaries_",)),
    (_("Language model"), "llm_limits_changelist", ("llm_",)),
    (_("People"), "auth_user_changelist", ("auth_", "accounts_", "classroom_pupillink")),
    (_("Tasks"), "jobs_job_changelist", ("jobs_",)),
)


class TerraceAdminSite(admin.AdminSite):
    empty_value_display = ""

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and getattr(request.user, "is_superuser", False)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        here = (request.resolver_match and request.resolver_match.url_name) or ""
        sections = [
            {"label": label, "url": reverse(f"admin:{first}"), "current": here.startswith(starts)}
            for label, first, starts in SECTIONS
        ]
        return {"sections": sections, "site_title": "Terrace"}

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one sign-in page, for teachers and admins alike."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # Late: Django makes this site before the models are ready.
        from terrace.operations.dashboard import dashboard

        context = {**self.each_context(request), "title": _("Dashboard"), **dashboard()}
        return render(request, "admin/operations/dashboard.html", context)

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("change-password")

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _

from ranking.languages import SHIPPED
from terrace.admin_pages import PlainAdmin
from terrace.library.languages import language_name
from terrace.llm import budget, server, trials
from terrace.llm.models import Limits


class LimitsForm(forms.ModelForm):
    class Meta:
        model = Limits
        fields = ("teacher", "night")


@admin.register(Limits)
class ModelAdmin(PlainAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.overview, "changelist")]

    def overview(self, request: HttpRequest) -> HttpResponse:
        if "test" in request.POST:
            chosen = request.POST.getlist("language")
            trials.start_test([code for code in SHIPPED if code in chosen])
            return redirect(request.path)
        form = LimitsForm(request.POST or None, instance=budget.limits())
        if form.is_valid():
            form.save()
            self.message_user(request, _("The limits are saved."))
            return redirect(request.path)
        tried = {trial.language: trial for trial in trials.current_trials()}
        return self.page(
            request,
            "admin/llm/model.html",
            _("Language model"),
            server=server.is_configured() and server.server_name(),
            connection=tried.get(trials.CONNECTION),
            languages=[
                (code, language_name(code), trials.is_offered(code), tried.get(code))
                for code in SHIPPED
            ],
            testing=trials.unfinished().order_by("pk"),
            form=form,
            spent=budget.spent_lately(),
        )

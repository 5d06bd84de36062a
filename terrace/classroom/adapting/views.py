"""From "Adapt to A2" to an accepted adaptation."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from terrace.accounts.once import stores_nothing
from terrace.classroom.adapting import errands, options
from terrace.classroom.adapting.accepting import ORIGINAL, accept
from terrace.classroom.adapting.briefs import brief_of
from terrace.classroom.adapting.review import keep_corrections, reviews_of
from terrace.classroom.handouts.content import Content, require_usable
from terrace.classroom.handouts.form import content_from
from terrace.classroom.handouts.samples import content_of_sample
from terrace.classroom.handouts.sheet import credit_line, licence_for
from terrace.classroom.models import Errand
from terrace.classroom.reader.reading import extent_of
from terrace.classroom.requests import TeacherRequest, posted_documents
from terrace.classroom.texts import Reference, find_text
from terrace.errors import USER_ERRORS, NotFound, status_of
from terrace.llm.budget import percent_left
from terrace.llm.server import server_name
from terrace.llm.trials import is_offered


@require_safe
def adapt_text(request: HttpRequest) -> HttpResponse:
    """Without a model, she adapts it herself with the editor's marks."""
    text = find_text(Reference.parse(request.GET.get("text", "")), request.user.pk)
    by_hand = reverse("new-handout", query=request.GET, fragment="text")
    if not is_offered(text.language):
        return redirect(by_hand)
    original = options.original_of_text(text, request.GET.dict(), request.user.pk)
    shortened = original.origin.credit.extract and len(text.body) > len(original.text)
    return _options(request, original, by_hand=by_hand, shortened=shortened)


@login_required
@stores_nothing()
@sensitive_post_parameters()
def adapt_own(request: TeacherRequest) -> HttpResponse:
    """Is sent the editor's form, or her sample's."""
    if request.method != "POST":
        return _not_kept(request)
    if "origin" in request.POST:
        content = content_from(request.POST)
        require_usable(content)
    else:
        content = content_of_sample(posted_documents(request)[-1], request.POST.dict())
    original = options.original_from(content)
    return _options(request, original, shortened=original.text != content.text)


@login_required
@sensitive_post_parameters()
def order_adaptation(request: TeacherRequest) -> HttpResponse:
    if request.method != "POST":
        return _not_kept(request)
    original = options.unsealed(request.POST.get("original", ""))
    form = options.OptionsForm(request.POST, original, original.audience(request.user.pk))
    if form.is_valid():
        try:
            return redirect(errands.order(request.user.pk, original, form.brief()))
        except USER_ERRORS as error:
            form.add_error(None, str(error))
            return _options(request, original, form, status_of(error))
    return _options(request, original, form, 400)


@login_required
@never_cache
@sensitive_post_parameters()
def adaptation(request: TeacherRequest, id: int) -> HttpResponse:
    errand = errands.errands_of(request.user.pk).filter(id=id, kind=Errand.Kind.ADAPT).first()
    if not errand:
        raise NotFound(_("This adaptation is not here. It may have expired or been withdrawn."))
    if errand.closed:
        return redirect(errand.handout or errand.school_class or "handouts")
    try:
        match request.POST.get("action"):
            case "accept":
                handout = accept(request, errand)
                messages.success(request, _("The adaptation is saved as a handout."))
                return redirect(handout)
            case "discard":
                errands.close(errand)
                messages.success(request, _("The adaptation was discarded."))
                return redirect(errand.school_class or "handouts")
            case "keep":
                keep_corrections(errand, request.POST)
                return HttpResponse(status=204)
            case "again":
                keep_corrections(errand, request.POST)
                errands.start(errand)
                return redirect(errand)
    except USER_ERRORS as error:
        return _review(request, errand, error)
    return _review(request, errand)


@login_required
@never_cache
@require_safe
def errand_state(request: TeacherRequest, id: int) -> HttpResponse:
    """The part of the editor that its script asks for while the model writes."""
    errand = errands.errands_of(request.user.pk).filter(id=id).first()
    if not errand:
        raise NotFound(_("The model’s work is not here. Ask for it again."))
    return render(request, "adapting/assistance_state.html", {"errand": errand})


def _options(
    request: HttpRequest,
    original: Content,
    form: options.OptionsForm | None = None,
    status: int = 200,
    **context: Any,
) -> HttpResponse:
    owner_id = request.user.pk
    context |= _about(original) | {
        "form": form or options.OptionsForm(None, original, original.audience(owner_id)),
        "sealed": options.sealed(original),
        "private": errands.is_private(original),
        "percent_left": owner_id and percent_left(owner_id),
    }
    return render(request, "adapting/options.html", context, status=status)


def _review(request: HttpRequest, errand: Errand, error: Exception | None = None) -> HttpResponse:
    brief = brief_of(errand)
    reviews = reviews_of(errand, brief, request.POST)
    context = _about(brief.original) | {
        "errand": errand,
        "reviews": reviews,
        "ready": 0 if errand.under_way else sum(1 for review in reviews if review.adapted),
        "error": error,
        "with_original": ORIGINAL in request.POST.getlist("take"),
    }
    return render(
        request, "adapting/review.html", context, status=status_of(error) if error else 200
    )


def _about(original: Content) -> dict[str, Any]:
    licence = licence_for(original)
    return {
        "original": original,
        "language": original.origin.language,
        "extent": extent_of(original.text, original.origin.language),
        "credit": credit_line(original),
        "no_changes": licence and not licence.allows_changes,
        "server": server_name(),
    }


def _not_kept(request: HttpRequest) -> HttpResponse:
    """Back or a reload asks for a posted page by GET."""
    return render(request, "adapting/not_kept.html")

"""The editor's views: one form, whose buttons show, print, download, save or share it."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from lessons import KINDS, minutes_for
from terrace.accounts.models import new_secret
from terrace.accounts.once import stores_nothing
from terrace.accounts.rate import limit_searches
from terrace.classroom.adapting import assisting
from terrace.classroom.audience import Audience, audience_from
from terrace.classroom.handouts import content as contents
from terrace.classroom.handouts import lesson, marks, store, version_form, versions, word_form
from terrace.classroom.handouts.content import Content, Paragraph, start_content
from terrace.classroom.handouts.downloads import FORMATS, download
from terrace.classroom.handouts.form import boxes_as_typed, content_from, draft_from, sealed
from terrace.classroom.handouts.links import links_allowed, live_links, share
from terrace.classroom.handouts.meter import draw_meter, level_now
from terrace.classroom.handouts.samples import content_of_sample
from terrace.classroom.handouts.store import Draft
from terrace.classroom.handouts.task_form import remarks_on, task_rows
from terrace.classroom.measuring import listed_level
from terrace.classroom.models import Handout
from terrace.classroom.reader.reading import extent_of
from terrace.classroom.requests import posted_documents
from terrace.classroom.texts import Reference, find_text
from terrace.documents.cleaning.characters import one_line
from terrace.errors import USER_ERRORS, status_of

SAVING = ("save", "share", "save-as-new", "replace")


def _saves(request: HttpRequest) -> bool:
    return request.POST.get("action") in SAVING


@stores_nothing(unless=_saves)
@sensitive_post_parameters()
def new_handout(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _act(request, draft_from(request.POST, None))
    if "text" not in request.GET:
        return _empty_editor(request)
    if "draft" not in request.GET and "text/html" in request.headers.get("Accept", ""):
        # Back may fetch this page again. Its address must then lead to what she has saved from it.
        query = {**request.GET.dict(), "draft": new_secret()}
        return redirect(reverse("new-handout", query=query))
    draft = draft_from(request.GET, None)
    if handout := store.handout_of(request, draft):
        return _open(request, handout)
    whole = find_text(Reference.parse(request.GET["text"]), request.user.pk)
    text = whole.first_part()
    audience = audience_from(request.GET.dict(), text.language, request.user.pk)
    level = listed_level(text, audience.pupils.scale)
    content = start_content(
        text.credit, text.body, text.ruby, audience, text.collection_id, level, text.key
    )
    content = lesson.with_default_lesson(content, audience)
    return _editor(request, draft, content, None, shortened=text is not whole)


@stores_nothing()
@sensitive_post_parameters()
def handout_from_sample(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _empty_editor(request)
    content = content_of_sample(posted_documents(request)[-1], request.POST.dict())
    content = lesson.with_default_lesson(content, _audience(request, content, None))
    return _editor(request, Draft(), content, None, shortened=content.origin.credit.extract)


@stores_nothing(unless=_saves)
@sensitive_post_parameters()
def edit_handout(request: HttpRequest, id: int) -> HttpResponse:
    if "origin" in request.POST:
        return _act(request, draft_from(request.POST, id))
    if (handout := store.handout_of(request, Draft(id))) is None:
        raise Http404
    return _open(request, handout)


def _open(request: HttpRequest, handout: Handout) -> HttpResponse:
    content = store.content_of(handout)
    return _editor(request, Draft(handout.pk, store.version_of(content)), content, handout)


def _act(request: HttpRequest, draft: Draft) -> HttpResponse:
    if _saves(request) and draft.signed_in and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    content, action = content_from(request.POST), request.POST.get("action", "")
    handout = store.handout_of(request, draft)
    if (language := request.POST.get("language")) in dict(settings.LANGUAGES):
        translation.activate(language)
    audience_of = partial(_audience, request, handout=handout)
    try:
        if not request.user.is_authenticated:
            limit_searches(request)
        if action == "version:remove":  # whatever is wrong with it
            return _editor(request, draft, versions.without_version(content), handout)
        if action.startswith(("easier:", "undo:")):
            content = marks.with_edit(content, action)
        contents.require_usable(content)
        audience = audience_of(content)
        content = word_form.with_edits_followed(content, audience, request.POST)
        if action.startswith(assisting.PRESSES):
            return _assisted(request, draft, content, audience, handout)
        if action.startswith("task:"):
            content = lesson.with_button_pressed(content, audience, request.POST)
        content = lesson.with_current_tasks(content, audience)
        if action.startswith("version:"):
            content = version_form.with_button_pressed(content, audience_of, request.POST)
            return _editor(request, draft, content, handout)
        if action in SAVING:
            return _save(request, draft, content, audience, action)
        if action == "print":
            sheets = versions.sheets_of(content, audience_of)
            return render(
                request, "classroom/print.html", {"sheets": sheets, "title": content.title}
            )
        if action in FORMATS:
            return download(versions.sheets_of(content, audience_of), action)
    except store.Unsaveable as error:
        draft = replace(draft, id=error.saved.pk if error.saved else draft.id, key=new_secret())
        seen = error.saved and store.version_of(store.content_of(error.saved))
        return _editor(request, draft, content, handout, unsaveable=error, seen=seen)
    except USER_ERRORS as error:
        return _editor(request, draft, content, handout, error=error)
    try:
        changed = _with_words(request, content, audience, action)
    except USER_ERRORS as error:
        return _editor(request, draft, content, handout, word_error=error)
    return _editor(request, draft, lesson.with_current_tasks(changed, audience), handout)


def _audience(request: HttpRequest, content: Content, handout: Handout | None) -> Audience:
    return content.audience(request.user.pk, handout.known if handout else "")


def _with_words(request: HttpRequest, content: Content, audience: Audience, action: str) -> Content:
    if action == "suggest":
        return contents.with_suggested_words(content, audience)
    word = one_line(request.POST.get("new_word", ""))
    return contents.with_word(content, audience, word) if word and action == "add" else content


def _assisted(
    request: HttpRequest,
    draft: Draft,
    content: Content,
    audience: Audience,
    handout: Handout | None,
) -> HttpResponse:
    """A refusal stands beside the button, and leaves the preview as it is."""
    kind, error = assisting.KINDS[request.POST.get("action", "").partition(":")[0]], None
    try:
        key = assisting.key_of(draft, handout)
        content = assisting.with_model_pressed(request, key, content, audience)
    except USER_ERRORS as refusal:
        error = refusal
    content = lesson.with_current_tasks(content, audience)
    return _editor(request, draft, content, handout, pressed=kind, model_error=error)


def _save(
    request: HttpRequest, draft: Draft, content: Content, audience: Audience, action: str
) -> HttpResponse:
    if action == "save-as-new":
        draft = replace(draft, id=None)
    if action == "replace":
        draft = replace(draft, version=request.POST.get("seen", ""))
    handout = store.save_handout(request, draft, content, audience.known_as_pasted)
    if action == "share":
        share(handout)
        return redirect("handout-link", handout.pk)
    messages.success(request, _("The handout is saved."))
    return redirect(handout)


def _empty_editor(request: HttpRequest) -> HttpResponse:
    """Back or a reload asks for a posted page by GET. The script puts her handout into this one."""
    return render(request, "classroom/editor_page.html")


def _differs(content: Content, handout: Handout) -> bool:
    """Opening another version is no change."""
    return versions.versions_of(content) != versions.versions_of(store.content_of(handout))


def _boxes(
    request: HttpRequest, content: Content, audience: Audience | None
) -> list[tuple[Paragraph, marks.Marks]]:
    """Without an audience, as for a text past the limits, nothing is marked."""
    boxes, action = content.paragraphs, request.POST.get("action", "")
    if not audience:
        return [(box, marks.Marks()) for box in boxes]
    # The script leaves her boxes as she typed them, and the marks must lie on that.
    typed = "X-Live-Preview" in request.headers and not action.startswith("version:")
    shown = boxes_as_typed(request.POST) if typed else boxes
    found = marks.marks_of(shown, content.text, audience, request.POST.get("taken", action))
    return list(zip(boxes, found, strict=False))


def _editor(
    request: HttpRequest, draft: Draft, content: Content, handout: Handout | None, **context: Any
) -> HttpResponse:
    origin, audience = content.origin, _audience(request, content, handout)
    material = None if "error" in context else lesson.material_of(content, audience)
    if material:
        level = level_now(content)
        context |= {
            "sheet": versions.keyed_sheet(content, audience),
            "level": level,
            "meter": level and draw_meter(level, origin.level),
            "extent": extent_of(content.text, origin.language),
            "minutes": minutes_for(content.tasks, material),
            "remarks": list(remarks_on(content, material)),
        }
    context["boxes"] = _boxes(request, content, audience if material else None)
    context |= version_form.version_context(content, audience)
    context |= {
        "word_rows": word_form.word_rows(content, audience if material else None),
        "dictionaries": word_form.sealed_credits(content),
        "tasks": task_rows(content.tasks, material),
        "kinds": [KINDS[name] for name in lesson.kinds_to_add(content.tasks)],
        "open_task": lesson.task_acted_on(request.POST.get("action", ""), content.tasks),
        "content": content,
        "origin": sealed(origin),
        "draft": replace(draft, signed_in=draft.signed_in or request.user.is_authenticated),
        "audience": audience,
        "sizes": contents.SIZES,
        "handout": handout,
        "errand_key": assisting.key_of(draft, handout),
        "action": reverse("handout", args=[draft.id]) if draft.id else reverse("new-handout"),
        "link": handout and live_links().filter(handout=handout).first(),
        "links_allowed": links_allowed(),
        "unsaved": _differs(content, handout) if handout else "origin" in request.POST,
    }
    error = context.get("error") or context.get("word_error") or context.get("unsaveable")
    # While she types, an unfinished state is no failure, and browsers would log it as one.
    status = status_of(error) if error and "X-Live-Preview" not in request.headers else 200
    response = render(request, "classroom/editor.html", context, status=status)
    if "origin" in request.POST and request.POST.get("language") == translation.get_language():
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, request.POST["language"])
    return response

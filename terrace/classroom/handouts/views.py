"""The list of saved handouts, a handout's link, and what pupils see."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from terrace.accounts.clients import public_link
from terrace.classroom.handouts.links import links_allowed, live_links, share, shared_handout
from terrace.classroom.handouts.pupils import for_pupils
from terrace.classroom.handouts.sheet import lay_out
from terrace.classroom.handouts.store import content_of, handouts_of
from terrace.classroom.handouts.versions import opened, symbols_of
from terrace.classroom.models import PupilLink

PAGE = 50


@require_safe
def handouts(request: HttpRequest) -> HttpResponse:
    hers = handouts_of(request).values(
        "id", "title", "language", "invented", "saved", "withdrawn", "link__expires"
    )
    page = Paginator(hers, PAGE).get_page(request.GET.get("page"))
    return render(request, "classroom/handouts.html", {"handouts": page, "now": timezone.now()})


@require_POST
def delete_handout(request: HttpRequest, id: int) -> HttpResponse:
    get_object_or_404(handouts_of(request), id=id).delete()
    messages.success(request, _("The handout was deleted."))
    return redirect("handouts")


@login_required
def handout_link(request: HttpRequest, id: int) -> HttpResponse:
    handout = get_object_or_404(handouts_of(request), id=id, withdrawn=False)
    if request.method == "POST":
        if "withdraw" in request.POST:
            PupilLink.objects.filter(handout=handout).delete()
            messages.success(request, _("The link is withdrawn. It no longer works."))
        else:
            share(handout)
        return redirect(request.path)
    context: dict[str, object] = {"handout": handout, "allowed": links_allowed()}
    if link := live_links().filter(handout=handout).first():
        address = public_link(request, link.get_absolute_url())
        context |= {
            "link": link,
            "url": address,
            "symbols": symbols_of(content_of(handout)),
            "qr_code": _qr_code(address),
            "loopback_server": settings.TERRACE_LOOPBACK and not settings.TERRACE_URL,
            "loopback_address": urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"),
        }
    return render(request, "classroom/link.html", context)


@login_not_required
@require_safe
@never_cache
def pupils(request: HttpRequest, secret: str) -> HttpResponse:
    """Never cached, so that withdrawing the link works at once."""
    context: dict[str, object] = {}
    if handout := shared_handout(secret):
        content, wanted = content_of(handout), request.GET.get("version", "")
        symbols = symbols_of(content)
        context = {"title": content.title, "language": handout.language, "symbols": symbols}
        if not symbols or wanted in dict(symbols):
            content = opened(content, wanted) if symbols else content
            # The saved copy of the class's list, so that the page changes only when she saves it.
            context |= for_pupils(lay_out(content, content.audience(None, handout.known)))
    response = render(request, "classroom/pupils.html", context, status=200 if context else 404)
    response["X-Robots-Tag"] = "noindex, nofollow, noarchive"
    response["Referrer-Policy"] = "no-referrer"
    return response


def _qr_code(address: str) -> str:
    import segno

    return segno.make_qr(address, error="m").svg_data_uri(light="#fff", omitsize=True)

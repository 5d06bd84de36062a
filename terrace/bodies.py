"""How much each route takes in. A larger request is refused before any of it is decoded."""

import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import Resolver404, resolve
from django.utils.datastructures import MultiValueDict
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from terrace.documents.limits import MAX_BYTES, MAX_CHARACTERS, MEGABYTE
from terrace.errors import TooLarge
from terrace.middleware import error_page

IMPORT_BYTES = 500 * MEGABYTE
# Ends just before an escape, and so never inside one.
_PIECE = re.compile(rb"(?s).{1,4096}[^%]*")


@dataclass(frozen=True)
class Allowance:
    fields: int
    files: int = 0


FORM = Allowance(MEGABYTE // 4)
# Escaped for a form or for JSON, a character takes up to twelve bytes.
SAMPLE = Allowance(12 * MEGABYTE * MAX_CHARACTERS // 1_000_000, files=MAX_BYTES)
ADMIN = Allowance(SAMPLE.fields, files=IMPORT_BYTES)
# By the route's name. Any other gets FORM.
ALLOWANCES = {
    **dict.fromkeys(
        ("home", "shelf", "handout-from-sample", "adapt-own", "api-1.0.0:search"), SAMPLE
    ),
    **dict.fromkeys(("new-handout", "handout", "order-adaptation"), Allowance(2 * MEGABYTE)),
    # "resume" carries any other form, compressed, through signing in.
    **dict.fromkeys(("class-settings", "resume"), Allowance(4 * MEGABYTE)),
}


class BodyLimitMiddleware(MiddlewareMixin):
    """Acts before any `process_view`, which is where the CSRF check decodes a form."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not str(length).isdecimal() or (size := int(length)) <= FORM.fields:
            return None
        route = ""
        with suppress(Resolver404):
            route = resolve(request.path_info).view_name
        allowance = ALLOWANCES.get(route, FORM)
        if route.startswith("admin:"):
            if not getattr(request.user, "is_superuser", False):
                return redirect_to_login(request.get_full_path())
            allowance = ADMIN
        files = allowance.files if request.content_type == "multipart/form-data" else 0
        if size <= allowance.fields + files:
            if request.content_type == "application/x-www-form-urlencoded":
                _decode_in_pieces(request)
            return None
        if files:
            message = _("The upload is too large: the limit is %(limit)s. Send less at a time.")
        else:
            message = _("The text is too long: the limit here is %(limit)s. Go back and cut it.")
        limit = f"{(files or allowance.fields) / MEGABYTE:g} MB"
        return error_page(request, TooLarge(message % {"limit": limit}))


def _decode_in_pieces(request: HttpRequest) -> None:
    """Given a long field whole, Python 3.11's decoder takes eighty times its size in memory."""
    if (
        request.method != "POST"
        or request.body.count(b"&") >= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    ):
        return  # Django decodes neither.
    form = QueryDict(mutable=True)
    for field in filter(None, request.body.replace(b"+", b" ").split(b"&")):
        name, value = (
            b"".join(map(unquote_to_bytes, _PIECE.findall(part))).decode(errors="replace")
            for part in field.partition(b"=")[::2]
        )
        form.appendlist(name, value)
    request.POST, request._files = form, MultiValueDict()  # type: ignore[assignment, attr-defined]

"""Saved handouts, which belong to a teacher or, for a while, to a visitor's browser."""

import hashlib
import json
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from terrace.accounts.models import new_secret
from terrace.classroom.copies import is_withdrawn
from terrace.classroom.handouts.content import Content
from terrace.classroom.models import Handout
from terrace.classroom.stored import from_json, to_json
from terrace.errors import InputError, TerraceError

MOST_HANDOUTS = 2000  # for each teacher, and for all visitors together
VISITORS_KEEP = timedelta(days=30)
VISITOR = "visitor"  # the session's key


@dataclass(frozen=True)
class Draft:
    """One opening of the editor. Its form carries this, so a save overwrites nothing unseen."""

    id: int | None = None  # of the saved handout that was opened
    version: str = ""  # of that handout when it was opened
    # Finds the handout that this form made, when she goes Back to it.
    key: str = field(default_factory=new_secret)
    # Tells this form's own earlier save from another tab's.
    tab: str = field(default_factory=new_secret)
    # Her session may end while the editor is open, and she must not then save as a visitor.
    signed_in: bool = False


class Unsaveable(TerraceError):
    """She must choose between a new handout and, if it is still there, replacing `saved`."""

    def __init__(self, message: str, saved: Handout | None = None) -> None:
        super().__init__(message)
        self.saved, self.status = saved, 409 if saved else 404


def version_of(content: Content) -> str:
    return hashlib.blake2b(json.dumps(to_json(content)).encode(), digest_size=12).hexdigest()


def content_of(handout: Handout) -> Content:
    return from_json(Content, handout.content)


def handouts_of(request: HttpRequest) -> QuerySet[Handout]:
    if request.user.is_authenticated:
        return Handout.objects.filter(owner_id=request.user.pk)
    if VISITOR not in request.session:
        return Handout.objects.none()
    return Handout.objects.filter(owner=None, visitor=request.session[VISITOR])


def handout_of(request: HttpRequest, draft: Draft) -> Handout | None:
    hers = handouts_of(request).filter(withdrawn=False)
    made = hers.filter(draft=draft.key).first()
    return made or (hers.filter(id=draft.id).first() if draft.id else None)


@transaction.atomic
def save_handout(request: HttpRequest, draft: Draft, content: Content, known: str) -> Handout:
    """`known` is the class's list. The handout keeps a copy if its readings depend on it."""
    # Her saves take turns, so that none comes between the check below and the write.
    User.objects.select_for_update().filter(pk=request.user.pk or 0).first()
    origin = content.origin
    if is_withdrawn(origin.key):
        raise InputError(_("Your admin has withdrawn this text, so it cannot be saved or shared."))
    handout = handout_of(request, draft) or _new_handout(request, draft)
    seen = (draft.version, version_of(content))
    if handout.pk and handout.tab != draft.tab and version_of(content_of(handout)) not in seen:
        message = _("Not saved yet: another tab or page has saved changes to this handout.")
        raise Unsaveable(message, handout)
    if not request.user.is_authenticated:
        handout.visitor = request.session.setdefault(VISITOR, new_secret())
        request.session.set_expiry(VISITORS_KEEP)
    handout.title, handout.content = content.name, to_json(content)
    handout.language, handout.invented = origin.language, origin.credit.invented
    handout.key = origin.key or handout.key
    readings = {content.readings, *(other.readings for other in content.others)}
    handout.known = known if "known" in readings else ""
    handout.tab, handout.saved = draft.tab, timezone.now()
    handout.save()
    return handout


def _new_handout(request: HttpRequest, draft: Draft) -> Handout:
    if draft.id:
        raise Unsaveable(_("Not saved yet: this handout is no longer among yours."))
    if Handout.objects.filter(owner=request.user.pk).count() >= MOST_HANDOUTS:
        raise InputError(
            _("There is room for %(most)d handouts. Delete some, or download this one instead.")
            % {"most": MOST_HANDOUTS}
        )
    return Handout(owner_id=request.user.pk, draft=draft.key)


def adopt_handouts(request: HttpRequest, user: Any, **signal: object) -> None:
    """What she saved before she signed in becomes hers."""
    if visitor := request.session.pop(VISITOR, None):
        Handout.objects.filter(owner=None, visitor=visitor).update(owner=user, visitor="")
        request.session.set_expiry(None)


def forget_visitors() -> None:
    Handout.objects.filter(owner=None, saved__lt=timezone.now() - VISITORS_KEEP).delete()

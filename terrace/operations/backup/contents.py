"""What a backup holds. Every model is in one of three lists, and a test says so when one is not."""

import json
import zlib
from collections.abc import Iterable, Iterator

from django.apps import apps
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.signing import b64_decode
from django.db.models import Model, Q

from terrace.classroom.handouts.store import VISITOR

# Written and restored in this order. The full-text index is no model, and is rebuilt.
STORED = (
    *("auth.User", "accounts.ApiToken", "accounts.Invitation", "accounts.OpenSearch"),
    *("library.StoredComparator", "library.Collection", "library.LoadedStarter"),
    *("library.Article", "library.DeletedText", "library.Order", "library.Entry"),
    *("library.Marker", "library.ShelfText"),
    # A space could be fitted again, but on other articles, and would then order them differently.
    *("search.LatentSpace", "search.FoldedArticle"),
    *("sources.Source", "sources.CrawlRun", "sources.Link", "sources.Band"),
    *("dictionaries.BilingualDictionary", "dictionaries.Bucket", "dictionaries.ChosenMeaning"),
    *("classroom.SchoolClass", "classroom.Note", "classroom.Handout"),
    *("classroom.PupilLink", "classroom.PupilLinksOff", "llm.Limits", "sessions.Session"),
)
# Emptied by a restore, as they point at rows that it replaces. Terrace uses no groups or
# permissions, and asks again for the work that restored data needs.
CLEARED = (
    *("jobs.Job", "library.Upload", "admin.LogEntry", "accounts.Submission"),
    # What a teacher has not accepted from the model is in no backup, as it may be her own text.
    *("classroom.Errand", "classroom.Errand_work", "classroom.ModelWork", "llm.Spending"),
    *("auth.User_groups", "auth.User_user_permissions"),
)
# About this installation and not its data, so a restore leaves them alone.
LOCAL = (
    *("accounts.SharedKey", "jobs.Night", "operations.Backup", "operations.SentAlert"),
    *("sources.Host", "auth.Group", "auth.Group_permissions", "auth.Permission"),
    *("contenttypes.ContentType", "axes.AccessAttempt", "axes.AccessAttemptExpiration"),
    *("axes.AccessFailureLog", "axes.AccessLog", "llm.Trial"),
)
# The stored rows that Terrace makes by itself. Q() is all of a model's.
_SELF_MADE = {
    "accounts.Invitation": Q(expires=None),
    "library.StoredComparator": Q(shipped=True),
    "library.Collection": Q(starter=True),
    "library.Article": Q(collection__starter=True),
    **dict.fromkeys(("library.LoadedStarter", "library.Order", "library.Entry"), Q()),
    **dict.fromkeys(("search.LatentSpace", "search.FoldedArticle", "sessions.Session"), Q()),
}
# Their rows are megabytes each.
_BULKY = ("library.StoredComparator", "search.LatentSpace")


def models_of(labels: Iterable[str]) -> list[type[Model]]:
    return [apps.get_model(label) for label in labels]


def holds_data() -> bool:
    """Is there more than a fresh installation has?"""
    for model in models_of(STORED):
        rows, self_made = model._base_manager.all(), _SELF_MADE.get(model._meta.label)
        if self_made != Q() and rows.exclude(self_made or Q()).exists():
            return True
    return False


def count_of(model: type[Model]) -> int:
    return sum(1 for _ in rows_of(model)) if model is Session else model._base_manager.count()


def rows_of(model: type[Model]) -> Iterator[Model]:
    rows = model._base_manager.order_by("pk").iterator(1 if model._meta.label in _BULKY else 200)
    return filter(_is_a_visitors, rows) if model is Session else rows


def _is_a_visitors(session: Model) -> bool:
    """A visitor's session ties her to her handouts. An account's would sign in whoever had it."""
    assert isinstance(session, Session)
    data = _unverified(session.session_data)
    return VISITOR in data and SESSION_KEY not in data


def signed_afresh(session_data: str) -> str:
    """Signed with this installation's key. The one that made the backup may have had another."""
    return Session.objects.encode(_unverified(session_data))


def _unverified(session_data: str) -> dict[str, object]:
    """The payload of `django.core.signing.dumps`, in which a leading dot means compressed."""
    payload = session_data.partition(":")[0]
    try:
        data = b64_decode(payload.removeprefix(".").encode())
        return json.loads(zlib.decompress(data) if payload.startswith(".") else data)
    except (ValueError, zlib.error):
        return {}

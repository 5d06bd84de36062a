"""An errand's life: ordered, tried again, closed, forgotten."""

import hashlib
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from terrace.classroom.adapting.briefs import BRIEFS, Brief, digest_of
from terrace.classroom.adapting.wiping import wipe_deleted_rows
from terrace.classroom.copies import is_withdrawn
from terrace.classroom.handouts.content import Content
from terrace.classroom.models import SHELF_KEY, Errand, Handout, ModelWork, Note, SchoolClass
from terrace.classroom.stored import to_json
from terrace.errors import InputError, NotReady
from terrace.jobs.models import Job
from terrace.jobs.queue import enqueue, postpone
from terrace.library.languages import language_name
from terrace.library.models import Article
from terrace.llm.budget import require_tokens
from terrace.llm.trials import is_offered

LIFE = timedelta(days=7)
# Her own text: from the end of the work, and at the longest if that never ends.
PRIVATE_LIFE, PRIVATE_WAIT = timedelta(hours=1), timedelta(days=1)
MOST_UNDER_WAY = 5


def errands_of(owner_id: int | None) -> QuerySet[Errand]:
    hers = Errand.objects.filter(owner_id=owner_id or 0, withdrawn=False)
    return hers.filter(expires__gt=timezone.now()).select_related("job")


def is_private(content: Content) -> bool:
    """Anything but an article's own words."""
    key = content.origin.key
    return not key or key.startswith(SHELF_KEY) or content.edited


@transaction.atomic
def order(owner_id: int, content: Content, brief: Brief, nightly: bool = False) -> Errand:
    """The errand for a brief about that content: the one she has already, or a new one."""
    origin = content.origin
    if not is_offered(origin.language):
        message = _("The language model is not offered in %(language)s. Your admin can test it.")
        raise NotReady(message % {"language": language_name(origin.language)})
    if is_withdrawn(origin.key):
        raise InputError(_("Your admin has withdrawn this text."))
    # Her orders take turns, so that two clicks make one errand.
    User.objects.select_for_update().filter(pk=owner_id).first()
    private_to = owner_id if is_private(content) else None
    digests = {part: digest_of(brief, part, private_to) for part in brief.parts}
    digest = hashlib.sha256(repr((digests, origin.class_id)).encode()).hexdigest()
    errand = errands_of(owner_id).filter(digest=digest, closed=False).first()
    if not errand:
        errand = Errand.objects.create(
            owner_id=owner_id,
            school_class=SchoolClass.objects.filter(
                owner=owner_id, id=origin.class_id or 0
            ).first(),
            kind=next(kind for kind, shape in BRIEFS.items() if isinstance(brief, shape)),
            digest=digest,
            key=origin.key,
            title=content.name,
            language=origin.language,
            brief=to_json(brief),
            private=bool(private_to),
            nightly=nightly,
            expires=timezone.now() + LIFE,
        )
        for part, one in digests.items():
            fields = {"part": part, "key": origin.key, "owner_id": private_to}
            errand.work.add(ModelWork.objects.get_or_create(fields, digest=one)[0])
    start(errand, nightly)
    return errand


@transaction.atomic
def start(errand: Errand, nightly: bool = False) -> None:
    """Have what is missing done, unless that is under way. What is done already costs nothing."""
    if not errand.work.filter(result__isnull=True).exists():
        finish(errand)
        return
    if errand.under_way and (nightly or errand.job_name != "model.night"):
        return
    if not nightly:
        require_tokens(errand.owner_id)
        _require_room(errand.owner_id)
    name = "model.adapt" if errand.kind == Errand.Kind.ADAPT else "model.assist"
    # The admin reads the title, so it says nothing of the text.
    title = errand.get_kind_display()
    errand.job = enqueue("model.night" if nightly else name, title=title, id=errand.pk)
    errand.finished, errand.failure = False, ""
    errand.expires = timezone.now() + (PRIVATE_WAIT if errand.private else LIFE)
    errand.save(update_fields=["job", "finished", "failure", "expires"])


@transaction.atomic
def finish(errand: Errand, failure: str = "") -> None:
    errand.finished, errand.failure = True, failure
    if errand.private:
        errand.expires = timezone.now() + PRIVATE_LIFE
        title = _("Forget a teacher’s own text")
        postpone(enqueue("classroom.forget", title=title, id=errand.pk), PRIVATE_LIFE * 1.01)
    Errand.objects.filter(pk=errand.pk).update(
        finished=True, failure=failure, expires=errand.expires
    )


@transaction.atomic
def close(errand: Errand, handout: Handout | None = None) -> None:
    """Stop the work and forget the text. The row stays, for Back and for the night's choice."""
    errand.work.clear()
    if errand.private:
        wipe_deleted_rows()
    Errand.objects.filter(pk=errand.pk).update(
        closed=True, brief={}, corrections={}, title="", handout=handout
    )
    Job.objects.filter(pk=errand.job_id or 0, state=Job.State.WAITING).delete()
    _forget_private_work()


def forget_expired() -> None:
    Errand.objects.filter(expires__lte=timezone.now()).delete()
    _forget_private_work()
    wipe_deleted_rows()


def forget_unreachable_work() -> None:
    """Work on an article is kept for as long as a teacher could ask for it again."""
    unused = ModelWork.objects.filter(errands=None)
    for copies in (
        Article.objects.filter(hidden=False).values("digest"),
        Note.objects.kept().values("key"),
    ):
        unused = unused.exclude(key__in=copies)
    unused.delete()


def _forget_private_work() -> None:
    ModelWork.objects.filter(errands=None).exclude(owner=None).delete()


def _require_room(owner_id: int) -> None:
    active = errands_of(owner_id).filter(job__state__in=[Job.State.WAITING, Job.State.RUNNING])
    if active.filter(closed=False).exclude(job__name="model.night").count() >= MOST_UNDER_WAY:
        raise NotReady(
            _("The model has %(most)d of your requests to do. Wait for one, or cancel one.")
            % {"most": MOST_UNDER_WAY}
        )

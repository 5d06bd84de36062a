"""Who may run a job. Every change of state is one conditional UPDATE, so one contender wins."""

import uuid
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count, F, QuerySet
from django.db.models.expressions import CombinedExpression
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from terrace.jobs.lane import held_back
from terrace.jobs.models import Job

MAX_ATTEMPTS = 5


def ready() -> QuerySet[Job]:
    """Waiting jobs that could start now."""
    running = Job.objects.filter(state=Job.State.RUNNING).values("key")
    due = Job.objects.filter(state=Job.State.WAITING, free_at__lte=Now())
    return due.exclude(key__in=running).exclude(held_back())


def claim(job_id: int) -> Job | None:
    """Take the lease on a job, unless it has been run, or it or an identical job is running."""
    lease = uuid.uuid4()
    try:
        with transaction.atomic():
            Job.objects.filter(pk=job_id, state=Job.State.WAITING).update(
                state=Job.State.RUNNING,
                lease=lease,
                free_at=_after(settings.TERRACE_JOB_LEASE),
                attempts=F("attempts") + 1,
                summary="",
            )
    except IntegrityError:
        return None
    return Job.objects.filter(pk=job_id, lease=lease).first()


def claim_next(skip_names: Collection[str] = ()) -> Job | None:
    """Take the oldest job of the kind least under way, so that no kind crowds out the others."""
    running = Job.objects.filter(state=Job.State.RUNNING)
    busy = dict(running.values_list("name").annotate(Count("pk")))
    candidates = ready().exclude(name__in=skip_names)
    while names := set(candidates.values_list("name", flat=True).distinct()):
        least = min(busy.get(name, 0) for name in names)
        idlest = candidates.filter(name__in=[n for n in names if busy.get(n, 0) == least])
        job_id = idlest.order_by("pk").values_list("pk", flat=True).first()
        if job_id and (job := claim(job_id)):
            return job
    return None


def renew(job: Job) -> bool:
    """Extend the lease and save the progress. False if the job is no longer ours."""
    until = _after(settings.TERRACE_JOB_LEASE)
    return bool(_held(job).update(free_at=until, done=job.done, total=job.total))


def finish(job: Job, state: Job.State, summary: str) -> None:
    _held(job).update(
        state=state, summary=summary, lease=None, finished=Now(), done=job.done, total=job.total
    )


def put_back(job: Job) -> None:
    """A job that gave way keeps its place, and has not used an attempt."""
    _held(job).update(
        state=Job.State.WAITING, lease=None, free_at=Now(), attempts=F("attempts") - 1
    )


def retry_later(job: Job, reason: str) -> None:
    """Put a job back after an unexpected error, with longer pauses each time."""
    if job.attempts >= MAX_ATTEMPTS:
        finish(job, Job.State.FAILED, reason)
        return
    pause = settings.TERRACE_JOB_LEASE * 3 ** (job.attempts - 1) / 6
    _held(job).update(state=Job.State.WAITING, summary=reason, lease=None, free_at=_after(pause))


def release_expired(alive: Collection[int] = ()) -> None:
    """Put back the jobs of workers that have died. `alive` are jobs known to be running."""
    expired = Job.objects.filter(state=Job.State.RUNNING, free_at__lt=Now()).exclude(pk__in=alive)
    if not expired.exists():  # On SQLite even an empty UPDATE waits for the write lock.
        return
    expired.filter(attempts__gte=MAX_ATTEMPTS).update(
        state=Job.State.FAILED,
        lease=None,
        finished=Now(),
        summary=_("This task was interrupted every time. The machine may be short of memory."),
    )
    expired.filter(attempts__lt=MAX_ATTEMPTS).update(state=Job.State.WAITING, lease=None)


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, lease=job.lease)


def _after(seconds: float) -> CombinedExpression:
    return Now() + timedelta(seconds=seconds)

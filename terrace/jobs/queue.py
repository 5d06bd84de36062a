"""Asking for background work."""

import hashlib
import json
import logging
import threading
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now
from django.utils import translation
from django.utils.functional import Promise

from terrace.jobs.models import Job

logger = logging.getLogger(__name__)

# Set when this process's embedded scheduler should look for work.
doorbell = threading.Event()


def enqueue(name: str, /, *, title: str | Promise, **arguments: object) -> Job:
    """Record a job as part of the current transaction, or return an identical waiting one."""
    key = hashlib.sha256(json.dumps([name, arguments], sort_keys=True).encode()).hexdigest()
    with transaction.atomic():
        # The row lock keeps a reused job from starting before the caller's changes are visible.
        waiting = Job.objects.select_for_update(skip_locked=True).filter(state=Job.State.WAITING)
        job = waiting.filter(key=key).first()
        if job:
            Job.objects.filter(pk=job.pk).update(free_at=Now())
        else:
            job = Job.objects.create(
                name=name,
                arguments=arguments,
                key=key,
                title=str(title),
                language=translation.get_language() or settings.LANGUAGE_CODE,
            )
        transaction.on_commit(wake)
    return job


def postpone(job: Job, delay: timedelta) -> None:
    """Call it in the transaction that enqueued the job, so that no worker comes between."""
    Job.objects.filter(pk=job.pk, state=Job.State.WAITING).update(free_at=Now() + delay)


def wake(workers: int = 1) -> None:
    """Tell workers to look for work. A lost call only delays it until the next sweep."""
    if not settings.REDIS_URL:
        doorbell.set()
        return

    from kombu.exceptions import OperationalError

    from terrace.jobs.broker import WORK, app

    try:
        for _ in range(workers):
            app.send_task(WORK, retry=False, ignore_result=True)
    except OperationalError as error:
        logger.warning("Redis does not answer (%s). Jobs wait in the database.", error)

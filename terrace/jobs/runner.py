"""Running a job while holding its lease."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection
from django.utils import translation
from django.utils.translation import gettext as _

from terrace.errors import USER_ERRORS
from terrace.jobs import leases
from terrace.jobs.lane import GiveWay
from terrace.jobs.models import Job
from terrace.jobs.registry import Progress, job_function

logger = logging.getLogger(__name__)


class LeaseLost(BaseException):
    """Another worker has the job. Not an Exception, so that a job's own handlers let it pass."""


def run(job: Job) -> None:
    """Run a claimed job and record how it ended."""
    with translation.override(job.language):
        try:
            with _heartbeat(job) as progress:
                summary = job_function(job.name)(progress, **job.arguments)
        except LeaseLost:
            logger.warning("Job %s (%s) lost its lease, and stops here.", job.pk, job.name)
        except GiveWay:
            leases.put_back(job)
        except USER_ERRORS as error:
            leases.finish(job, Job.State.FAILED, str(error))
        except Exception as error:
            logger.exception("Job %s (%s) failed.", job.pk, job.name)
            if not connection.in_atomic_block:
                connection.close()  # The error may have been a broken connection.
            reason = _("Something unexpected went wrong (%(error)s). The server's log has more.")
            leases.retry_later(job, reason % {"error": type(error).__name__})
        else:
            leases.finish(job, Job.State.DONE, summary or "")


@contextmanager
def _heartbeat(job: Job) -> Iterator[Progress]:
    """Renew the lease and save progress from a thread, and so outside the job's transactions."""
    stop, lost = threading.Event(), threading.Event()
    # Inside a caller's transaction, another connection would not see the claim.
    visible = not connection.in_atomic_block

    def progress(done: int, total: int) -> None:
        if lost.is_set():
            raise LeaseLost
        job.done, job.total = int(done), int(total)

    if visible:
        threading.Thread(target=_beat, args=(job, stop, lost), daemon=True).start()
    try:
        yield progress
    finally:
        stop.set()


def _beat(job: Job, stop: threading.Event, lost: threading.Event) -> None:
    interval = settings.TERRACE_JOB_LEASE / 6
    saved, renewed = (job.done, job.total), time.monotonic()
    while not lost.is_set() and not stop.wait(min(1, interval)):
        current = (job.done, job.total)
        if current == saved and time.monotonic() - renewed < interval:
            continue
        try:
            if not leases.renew(job):
                lost.set()
            saved, renewed = current, time.monotonic()
        except Error as error:
            logger.warning("Job %s could not renew its lease: %s", job.pk, error)
            connection.close()
            if time.monotonic() - renewed > settings.TERRACE_JOB_LEASE:
                lost.set()  # Cut off from the database, we must assume that the job has moved on.
    connection.close()

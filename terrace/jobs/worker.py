"""What a Celery worker does with a message. Messages name no job, so a repeated one is harmless."""

import threading

from django.db import connection

from terrace.jobs import leases, runner
from terrace.jobs.models import MODEL_LANE, Job
from terrace.jobs.nights import start_night_if_due
from terrace.jobs.queue import wake

MOST_WOKEN = 32


def run_next() -> None:
    leases.release_expired()
    if not (job := leases.claim_next()):
        return
    if job.name in MODEL_LANE:
        # It mostly waits for the model, and must not keep this process from a crawl meanwhile.
        threading.Thread(target=_run_aside, args=(job,), name=job.name, daemon=True).start()
    else:
        runner.run(job)
    _wake_if_more()


def _run_aside(job: Job) -> None:
    try:
        runner.run(job)
        _wake_if_more()
    finally:
        connection.close()


def _wake_if_more() -> None:
    if leases.ready().exists():
        wake()


def sweep() -> None:
    """Make up for dead workers, a missed night and messages that Redis lost."""
    leases.release_expired()
    start_night_if_due()
    wake(min(leases.ready().count(), MOST_WOKEN))

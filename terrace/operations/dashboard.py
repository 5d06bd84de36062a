"""What the admin's front page shows."""

from datetime import time, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from terrace.jobs.models import Job
from terrace.llm.server import is_configured, server_name
from terrace.operations.alerts import find_alerts
from terrace.operations.chart import bars
from terrace.operations.models import Backup
from terrace.operations.spread import spreads
from terrace.sources.queries import source_reports

JOBS_SHOWN = 5


def dashboard() -> dict[str, Any]:
    collections, sources = spreads(), source_reports()
    enabled = [report for report in sources if report.source.enabled]
    unfinished = Q(state__in=[Job.State.RUNNING, Job.State.WAITING])
    # What is planned for later is not work that the admin waits for.
    unfinished &= ~Q(attempts=0, free_at__gt=timezone.now())
    just_failed = Q(state=Job.State.FAILED, finished__gt=timezone.now() - timedelta(days=1))
    return {
        "alerts": find_alerts(collections, sources),
        "charts": [(spread, bars(spread.levels)) for spread in collections],
        "sources": enabled,
        "crawl_time": time(settings.TERRACE_CRAWL_HOUR),
        "time_zone": settings.TIME_ZONE,
        "jobs": Job.objects.filter(unfinished | just_failed).order_by("state", "id")[:JOBS_SHOWN],
        "backup": Backup.objects.order_by("made").last(),
        "backups_kept": settings.TERRACE_BACKUPS_KEPT,
        "model_server": is_configured() and server_name(),
        "alone": User.objects.count() == 1,
    }

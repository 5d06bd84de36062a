from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from terrace.classroom.adapting import errands
from terrace.classroom.adapting.nights import order_for_the_night
from terrace.classroom.adapting.working import run_errand
from terrace.classroom.classes.notes import forget_removed_texts
from terrace.classroom.handouts.links import forget_expired_links
from terrace.classroom.handouts.store import forget_visitors
from terrace.classroom.models import SchoolClass
from terrace.jobs.models import Job
from terrace.jobs.queue import enqueue, postpone
from terrace.jobs.registry import Progress, job, nightly
from terrace.llm.server import is_configured

WAIT_FOR_CRAWL = timedelta(minutes=10)


@job("classroom.tidy")
def tidy(progress: Progress) -> None:
    forget_expired_links()
    forget_visitors()
    forget_removed_texts()
    errands.forget_expired()
    errands.forget_unreachable_work()


@nightly
def tidy_each_night() -> None:
    enqueue("classroom.tidy", title=_("Remove expired links and visitors’ handouts"))


for _name in ("model.assist", "model.adapt", "model.night"):
    job(_name)(partial(run_errand, _name))


@job("classroom.forget")
def forget(progress: Progress, *, id: int) -> None:
    """The errand's id keeps this job apart from those that are due at other times."""
    errands.forget_expired()


@job("classroom.choose_stories")
def choose_stories(progress: Progress) -> str:
    if Job.objects.filter(name="sources.crawl", finished=None).exists():
        adapt_each_night()
        return _("The crawl is not over yet.")
    return _("Stories chosen: %(count)d.") % {"count": order_for_the_night()}


@nightly
@transaction.atomic
def adapt_each_night() -> None:
    if is_configured() and SchoolClass.objects.filter(adapt_nightly=True).exists():
        title = _("Choose new stories to adapt for classes")
        postpone(enqueue("classroom.choose_stories", title=title), WAIT_FOR_CRAWL)

"""Work for the language model has a lane of its own: one job at a time, the most urgent first."""

from django.db.models import Exists, Q, QuerySet
from django.db.models.functions import Now

from terrace.jobs.models import MODEL_LANE, Job


class GiveWay(BaseException):
    """The job goes back to its place in the queue, and later starts again."""


def held_back() -> Q:
    """The jobs of the lane that must wait for another."""
    taken = Job.objects.filter(state=Job.State.RUNNING, name__in=MODEL_LANE)
    held = Q(Exists(taken), name__in=MODEL_LANE)
    for name in MODEL_LANE[1:]:
        held |= Q(Exists(_more_urgent(name)), name=name)
    return held


def give_way_if_wanted(name: str) -> None:
    """A job of that name calls this where it can stop without loss."""
    if _more_urgent(name).exists():
        raise GiveWay


def _more_urgent(name: str) -> QuerySet[Job]:
    names = MODEL_LANE[: MODEL_LANE.index(name)]
    return Job.objects.filter(state=Job.State.WAITING, free_at__lte=Now(), name__in=names)

"""An errand's job. The model's lane runs one at a time, so equal work is found done, not redone."""

from typing import Any

from django.utils.translation import gettext as _

from lessons.adapting import NothingFit
from lessons.llm import ModelError
from terrace.classroom.adapting import errands
from terrace.classroom.adapting.briefs import Brief, brief_of
from terrace.classroom.models import Errand, ModelWork
from terrace.errors import USER_ERRORS, TerraceError
from terrace.jobs.registry import Progress
from terrace.llm import wording
from terrace.llm.journal import JournalledModel


class Unwanted(BaseException):
    """The errand was cancelled, withdrawn or deleted."""


def run_errand(job_name: str, progress: Progress, *, id: int) -> str:
    """The summary is for the admin, and says nothing of the text."""
    # After a failure only she may send it again, not an admin who retries the job.
    unfinished = Errand.objects.filter(id=id, finished=False, job__name=job_name)
    wanted = unfinished.filter(closed=False, withdrawn=False)
    if not (errand := wanted.first()):
        return _("Cancelled.")
    brief, nightly, failures = brief_of(errand), job_name == "model.night", []
    missing = {work.part: work for work in errand.work.filter(result__isnull=True)}

    def check() -> None:
        progress(0, 0)  # It raises if another worker has taken the job over.
        if not wanted.exists():
            raise Unwanted

    try:
        for part in filter(missing.__contains__, brief.parts):
            row = ModelWork.objects.filter(pk=missing[part].pk)
            model = JournalledModel(
                job_name,
                None if nightly else errand.owner_id,
                missing[part].journal,
                lambda journal, row=row: row.update(journal=journal),  # type: ignore[misc]
                check,
            )
            if unfit := _carry_out(brief, part, model, row):
                failures.append(f"{part}: {unfit}" if len(brief.parts) > 1 else unfit)
    except Unwanted:
        return _("Cancelled.")
    except USER_ERRORS as error:
        is_fault = isinstance(error, ModelError)
        failure = wording.server_fault(error.cause) if isinstance(error, ModelError) else str(error)
        if nightly:
            errand.delete()  # Another night may go on with it.
        else:
            errands.finish(errand, "\n".join([*failures, failure]))
        if is_fault:
            raise TerraceError(failure) from None
        return _("Stopped before the end.")
    if nightly and failures:
        errands.close(errand)
    else:
        errands.finish(errand, "\n".join(failures))
    return "\n".join(failures)


def _carry_out(brief: Brief, part: str, model: JournalledModel, row: Any) -> str:
    """Store the result, or say why there is none."""

    def report(so_far: Any, done: int, total: int) -> None:
        row.update(so_far=so_far, done=done, total=total)

    try:
        result, cause = brief.carry_out(part, model, report), ""
    except NothingFit as error:
        result, cause = None, error.cause
    # Replaying answers that were unfit would only fail again.
    row.update(journal={}, so_far=[], done=0, **({"result": result} if result else {}))
    return "" if result else wording.unfit(cause)

"""The admin's test, which decides in which languages teachers are offered the model."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.adapting import FIT_LANGUAGES, try_model
from lessons.llm import ModelError
from ranking.pretrained import default_comparator
from terrace.jobs.models import Job
from terrace.jobs.queue import enqueue
from terrace.library.languages import language_name
from terrace.llm import server, wording
from terrace.llm.models import Trial

JOB = "model.test"
CONNECTION = ""


def is_offered(language: str) -> bool:
    if not server.is_configured():
        return False
    return (
        language in FIT_LANGUAGES or current_trials().filter(language=language, fit=True).exists()
    )


def current_trials() -> QuerySet[Trial]:
    """Those of another server or model have lapsed."""
    return Trial.objects.filter(model=server.identity())


def unfinished() -> QuerySet[Job]:
    return Job.objects.filter(name=JOB, state__in=[Job.State.WAITING, Job.State.RUNNING])


def start_test(languages: Sequence[str]) -> None:
    server.require_configured()
    if not unfinished().exists():
        enqueue(JOB, title=_("Test the language model’s server"), then=list(languages))


def run_test(language: str, then: Sequence[str], pulse: Callable[[], None]) -> str:
    """Each language is a job of its own, so that a teacher waits for one at most."""
    model = server.connect(pulse)
    try:
        if language == CONNECTION:
            model.ask([("user", "Say hello.")], most_tokens=16)
        else:
            trial = try_model(language, default_comparator(language), model)
    except ModelError as error:
        return _record(CONNECTION, False, wording.server_fault(error.cause))
    if language != CONNECTION:
        remark = _("The model passed.") if trial.fit else wording.failed_test(trial.cause)
        return _record(language, trial.fit, remark, [asdict(one) for one in trial.adaptations])
    for code in then:
        title = _("Test the language model in %(language)s") % {"language": language_name(code)}
        enqueue(JOB, title=title, language=code)
    return _record(CONNECTION, True, _("The server answers."))


def _record(language: str, fit: bool, remark: str, outputs: Sequence[object] = ()) -> str:
    outcome = {"fit": fit, "remark": remark, "outputs": outputs, "made": timezone.now()}
    Trial.objects.update_or_create(outcome, model=server.identity(), language=language)
    return remark

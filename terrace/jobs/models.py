from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

# The names of the jobs that use the language model, the most urgent first. See lane.py.
MODEL_LANE = ("model.assist", "model.adapt", "model.test", "model.night")


class Job(models.Model):
    """One call of a registered function, with its progress and outcome."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        DISMISSED = "dismissed", _("Failed, dismissed")

    name = models.CharField(max_length=100)
    arguments = models.JSONField(default=dict)
    # Equal for jobs with the same name and arguments.
    key = models.CharField(max_length=64, db_index=True)
    title = models.TextField(_("task"))
    # The summary is worded in the language of whoever asked for the job.
    language = models.CharField(max_length=10)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Names the attempt that may write to this row.
    lease = models.UUIDField(null=True)
    # When the job may next be taken: the end of a running job's lease, or of a waiting one's
    # back-off. It is on the database's clock, as machines' clocks differ.
    free_at = models.DateTimeField(db_default=Now())
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    summary = models.TextField(_("result"), blank=True)
    created = models.DateTimeField(_("asked for"), auto_now_add=True)
    finished = models.DateTimeField(_("finished"), null=True)

    class Meta:
        verbose_name = _("task")
        verbose_name_plural = _("tasks")
        indexes = (models.Index(fields=["state", "free_at"]),)
        constraints = (
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(state="running"), name="job_runs_once_at_a_time"
            ),
            models.UniqueConstraint(
                fields=["state"],
                condition=models.Q(state="running", name__in=MODEL_LANE),
                name="model_does_one_job_at_a_time",
            ),
        )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("admin:jobs_job_change", args=[self.pk])

    @property
    def headline(self) -> str:
        return self.summary.partition("\n")[0]

    @property
    def failed(self) -> bool:
        return self.state in (self.State.FAILED, self.State.DISMISSED)

    @property
    def active(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING)


class Night(models.Model):
    """A night whose work has been started, so that it is started only once."""

    date = models.DateField(unique=True)

    def __str__(self) -> str:
        return self.date.isoformat()

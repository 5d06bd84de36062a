from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Limits(models.Model):
    """The admin's limits, in tokens. Until she saves them there is no row."""

    teacher = models.PositiveIntegerField(_("Tokens a day for each teacher"), default=300_000)
    night = models.PositiveIntegerField(_("Tokens a night for all classes"), default=100_000)

    def __str__(self) -> str:
        return f"{self.teacher}, {self.night}"


class Spending(models.Model):
    """Tokens that the model has used, for a teacher or, without one, for the night's work."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    day = models.DateField(db_index=True)
    tokens = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.day}: {self.tokens}"


class Trial(models.Model):
    """The outcome of the admin's test in one language; without a language, of the connection."""

    model = models.CharField(max_length=64)  # server.identity
    language = models.CharField(max_length=12, blank=True)
    fit = models.BooleanField()
    remark = models.TextField(blank=True)
    outputs = models.JSONField(default=list)  # lessons.adapting.Adaptation, for each test text
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("model", "language", name="one_trial_a_language")]

    def __str__(self) -> str:
        return self.language

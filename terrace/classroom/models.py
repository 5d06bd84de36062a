from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from terrace.accounts.models import new_secret
from terrace.jobs.models import Job
from terrace.library.models import NAME_LENGTH, Collection

LINK_LIFE = timedelta(days=30)
SHELF_KEY = "shelf:"  # starts the key of a text that is no article


class SchoolClass(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="classes")
    name = models.CharField(max_length=NAME_LENGTH)
    language = models.CharField(max_length=12)
    # Without one, the class reads from the main collection of its language.
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")
    anchor = models.JSONField()  # classes.levels.Anchor
    scale = models.TextField(blank=True)
    filters = models.JSONField(default=dict)  # search.parameters.filter_params
    known = models.TextField(blank=True)
    # The language of its word lists' meanings. Without one, they are Terrace's own.
    glosses = models.CharField(max_length=12, blank=True)
    adapt_nightly = models.BooleanField(default=False)  # see adapting/nights.py

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])


class Notes(models.QuerySet["Note"]):
    def kept(self) -> "Notes":
        """The kept texts that she can open."""
        return self.filter(kind=Note.Kind.KEPT, removed=None, withdrawn=False)


class Note(models.Model):
    """What a teacher said of a text for a class. It points at no article, and so outlives it."""

    class Kind(models.TextChoices):
        KEPT = "kept", _("Kept")
        USED = "used", _("Used")
        TOO_EASY = "too_easy", _("Too easy")
        TOO_HARD = "too_hard", _("Too hard")

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=32)  # texts.Text.key
    part = models.CharField(max_length=24, blank=True)  # texts.Text.part
    created = models.DateTimeField(default=timezone.now)
    # A verdict from before she last set the class's level, which it no longer moves.
    settled = models.BooleanField(default=False)
    removed = models.DateTimeField(null=True)  # a kept text, which she can put back for a while
    withdrawn = models.BooleanField(default=False)  # see copies.py
    credit = models.JSONField()  # texts.Credit
    # Only a kept text is copied.
    text = models.TextField(blank=True)
    ruby = models.JSONField(default=list)

    objects = Notes.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                "school_class", "kind", "key", "part", name="one_note_of_a_kind"
            )
        ]

    def __str__(self) -> str:
        return self.credit["title"]


class Handout(models.Model):
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="handouts"
    )
    # Without an owner, it belongs to the browser whose session holds this secret.
    visitor = models.CharField(max_length=64, blank=True, db_index=True)
    title = models.TextField()
    language = models.CharField(max_length=12)
    invented = models.BooleanField(default=False)
    saved = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=32, blank=True, db_index=True)  # texts.Text.key
    withdrawn = models.BooleanField(default=False)  # see copies.py
    # The handouts.store.Draft that made it, and the tab that saved it last.
    draft = models.CharField(max_length=64, blank=True, db_index=True)
    tab = models.CharField(max_length=64, blank=True)
    content = models.JSONField()  # handouts.content.Content
    known = models.TextField(blank=True)  # its class's list, as it was when last saved

    class Meta:
        ordering = ["-saved"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("handout", args=[self.pk])


def link_expiry() -> datetime:
    return timezone.now() + LINK_LIFE


class PupilLink(models.Model):
    handout = models.OneToOneField(Handout, models.CASCADE, related_name="link")
    secret = models.CharField(max_length=64, unique=True, default=new_secret)
    expires = models.DateTimeField(default=link_expiry)

    class Meta:
        verbose_name = _("link for pupils")
        verbose_name_plural = _("links for pupils")

    def __str__(self) -> str:
        return str(self.handout)

    def get_absolute_url(self) -> str:
        return reverse("pupils", args=[self.secret])


class PupilLinksOff(models.Model):
    """The admin's switch: while a row exists, no link for pupils works."""

    since = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.since.isoformat()


class ModelWork(models.Model):
    """One piece of the language model's work, shared by all the errands that ask for the same."""

    digest = models.CharField(max_length=64, unique=True)  # adapting.briefs.digest_of
    part = models.TextField(blank=True)  # an adaptation's level
    key = models.CharField(max_length=32, blank=True)  # texts.Text.key
    # Work on a teacher's own text is hers alone, and goes with her errand.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    journal = models.JSONField(default=dict)  # llm.journal.Journal
    so_far = models.JSONField(default=list)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    result = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.digest


class Errand(models.Model):
    """What a teacher has asked of the language model, until she accepts or discards it."""

    class Kind(models.TextChoices):
        ADAPT = "adapt", _("Adapt a text")
        QUESTIONS = "questions", _("Write questions")
        MEANINGS = "meanings", _("Write meanings")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64)  # equal when she asks for the same again
    key = models.CharField(max_length=32, blank=True, db_index=True)  # texts.Text.key
    title = models.TextField(blank=True)
    language = models.CharField(max_length=12)
    brief = models.JSONField()  # adapting.briefs.Brief
    corrections = models.JSONField(default=dict)  # her wording, by adapting.review.Pair.field
    draft = models.CharField(max_length=64, blank=True)  # the handouts.store.Draft that awaits it
    private = models.BooleanField()
    nightly = models.BooleanField(default=False)
    work = models.ManyToManyField(ModelWork, related_name="errands")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    finished = models.BooleanField(default=False)
    failure = models.TextField(blank=True)
    closed = models.BooleanField(default=False)
    handout = models.ForeignKey(Handout, models.SET_NULL, null=True, related_name="+")
    withdrawn = models.BooleanField(default=False)  # see copies.py
    expires = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("adaptation", args=[self.pk])

    @property
    def under_way(self) -> bool:
        return not self.finished and self.job is not None and self.job.active

    @property
    def job_name(self) -> str:
        return self.job.name if self.job else ""

    @property
    def trouble(self) -> str:
        """Why the work stopped short, if it did."""
        if self.finished or self.under_way:
            return self.failure
        return str(_("The work was interrupted."))

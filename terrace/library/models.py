import datetime
import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ranking.subjects import Age, Appeal

NAME_LENGTH = 100
VERSION_LENGTH = 16


class StoredComparator(models.Model):
    """One version of a comparator. Rows never change: the newest of a name is the current one."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    language = models.CharField(_("language"), max_length=12)
    recipe = models.CharField(_("recipe"), max_length=20)
    fingerprint = models.CharField(max_length=64, db_index=True)
    shipped = models.BooleanField(_("shipped with Terrace"), default=False)
    accuracy = models.FloatField(_("held-out accuracy"), null=True, blank=True)
    data = models.BinaryField()
    training_texts = models.BinaryField(default=b"")
    created = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("comparator")
        verbose_name_plural = _("comparators")

    def __str__(self) -> str:
        return self.name


class Collection(models.Model):
    name = models.CharField(_("name"), max_length=NAME_LENGTH, unique=True)
    language = models.CharField(_("language"), max_length=12)
    starter = models.BooleanField(_("invented starter texts"), default=False, editable=False)
    preferred = models.BooleanField(
        _("search here first"),
        default=False,
        help_text=_("Otherwise teachers start in the largest collection of their language."),
    )
    keep_days = models.PositiveIntegerField(
        _("days to keep articles"),
        null=True,
        blank=True,
        help_text=_("Counted from the day an article was added. Leave empty to keep them all."),
    )
    comparator = models.ForeignKey(
        StoredComparator, models.PROTECT, related_name="+", verbose_name=_("comparator")
    )
    # With `comparator`, it names the orders in service; see versions.py.
    version = models.CharField(max_length=VERSION_LENGTH, default="", editable=False)
    # Set while the collection is being sorted again; see resorting.py.
    next_comparator = models.ForeignKey(
        StoredComparator, models.PROTECT, related_name="+", null=True, editable=False
    )

    class Meta:
        verbose_name = _("collection")
        verbose_name_plural = _("collections")

    def __str__(self) -> str:
        return self.name

    def orders_in_service(self) -> "models.QuerySet[Order]":
        return self.orders.filter(comparator=self.comparator_id, version=self.version)


class Article(models.Model):
    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="articles", verbose_name=_("collection")
    )
    external_id = models.TextField(blank=True)
    title = models.TextField(_("title"))
    url = models.TextField(_("address"), blank=True)
    source = models.TextField(_("source"), blank=True)
    date = models.DateField(_("date"), null=True, blank=True)
    added = models.DateTimeField(_("added"), default=timezone.now, db_index=True)
    length = models.PositiveIntegerField(_("length"))
    hidden = models.BooleanField(_("hidden"), default=False, editable=False)
    digest = models.CharField(max_length=32)
    # The large columns come last, so that SQLite reads the others without passing over them.
    text = models.TextField(_("text"))
    ruby = models.JSONField(default=list, blank=True)
    # identity.wording_of; null until it is derived. Only its index is read.
    wording = models.CharField(max_length=32, null=True)  # noqa: DJ001

    class Meta:
        verbose_name = _("article")
        verbose_name_plural = _("articles")
        constraints = [models.UniqueConstraint("collection", "digest", name="one_copy_of_a_text")]
        indexes = [
            models.Index("id", condition=models.Q(hidden=True), name="hidden_articles"),
            models.Index("collection", "wording", name="articles_by_wording"),
        ]

    def __str__(self) -> str:
        return self.title


class DeletedText(models.Model):
    """The digest or the wording of an article that an admin deleted, so that it stays out."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=32, db_index=True)

    def __str__(self) -> str:
        return self.digest


class Order(models.Model):
    """A collection's articles, or their passages, as one comparator sorts them.

    It is in service while its comparator and version are the collection's, else being built.
    """

    class Kind(models.TextChoices):
        ARTICLES = "articles"
        PASSAGES = "passages"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="orders")
    kind = models.CharField(max_length=10, choices=Kind)
    comparator = models.ForeignKey(StoredComparator, models.PROTECT, related_name="orders")
    version = models.CharField(max_length=VERSION_LENGTH, default="")
    size = models.PositiveIntegerField(default=0)
    # Set while it serves before it is whole: the number of articles that it is to reach.
    full_size = models.PositiveIntegerField(null=True)
    # Each write takes the next revision, and each removal a new epoch; see snapshots.py.
    revision = models.PositiveIntegerField(default=0)
    epoch = models.UUIDField(default=uuid.uuid4)
    sources = models.JSONField(default=list)
    # The places of the collection's own markers, as [label, score], easiest first.
    markers = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "collection", "comparator", "version", "kind", name="one_order_of_a_kind"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} of collection {self.collection_id}"


class Tagged(models.Model):
    """A column for each of `tags.TAGS`."""

    subjects = models.IntegerField(default=0)
    age = models.SmallIntegerField(default=Age.ADULTS.value)
    appeal = models.SmallIntegerField(default=Appeal.FAIR.value)
    grammar = models.BigIntegerField(default=0)

    class Meta:
        abstract = True


class Entry(Tagged):
    """The place of `article.text[start:end]` in an order, with the columns that filters read."""

    order = models.ForeignKey(Order, models.CASCADE, related_name="entries", db_index=False)
    article = models.ForeignKey(Article, models.CASCADE, related_name="entries", db_index=False)
    start = models.IntegerField()
    end = models.IntegerField()
    key = models.BigIntegerField()
    revision = models.IntegerField()
    score = models.FloatField()
    # Empty where the signature is the score itself, as in the default recipe.
    signature = models.BinaryField(default=b"")
    length = models.IntegerField()
    day = models.IntegerField()
    source = models.IntegerField()  # an index into Order.sources

    class Meta:
        indexes = [models.Index("order", "revision", name="entries_by_revision")]
        constraints = [
            models.UniqueConstraint("article", "order", "start", "end", name="one_place_for_a_text")
        ]

    def __str__(self) -> str:
        return f"article {self.article_id} in order {self.order_id}"


def day_number(date: datetime.date | None) -> int:
    """A date as `Entry.day` holds it. An undated text is older than any other."""
    return date.toordinal() if date else 0


class Marker(models.Model):
    """A text of known level that an admin adds, such as a unit of this term's coursebook."""

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="markers", verbose_name=_("collection")
    )
    label = models.CharField(_("label"), max_length=40)
    text = models.TextField(_("text"))

    class Meta:
        verbose_name = _("marker")
        verbose_name_plural = _("markers")

    def __str__(self) -> str:
        return self.label


class ShelfText(Tagged):
    """A teacher's own text, which only she finds."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="shelf")
    language = models.CharField(max_length=12)
    title = models.TextField()
    added = models.DateTimeField(default=timezone.now)
    length = models.PositiveIntegerField()
    version = models.CharField(max_length=VERSION_LENGTH, default="")
    scores = models.JSONField(default=dict)  # by comparator fingerprint
    text = models.TextField()
    ruby = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.title


class Upload(models.Model):
    """A file that waits for a background job. Workers share no disk with the web servers."""

    name = models.TextField()
    data = models.BinaryField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class LoadedStarter(models.Model):
    """Notes that a language's starter texts were loaded, so that deleting them is final."""

    language = models.CharField(max_length=12, primary_key=True)

    def __str__(self) -> str:
        return self.language

"""Teachers' copies of an article: kept texts, handouts, their links, and adaptations.

They outlive the article. The admin may withdraw them. Nothing is erased,
so she can give them back.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from terrace.classroom.handouts.links import live_links
from terrace.classroom.models import SHELF_KEY, Errand, Handout, Note
from terrace.library.models import Article, Collection, DeletedText

STATES = {
    "hidden": _("Hidden"),
    "deleted": _("Deleted"),
    "shown": _("Shown"),
    "gone": _("No longer in a collection"),
}


@dataclass
class Copies:
    key: str  # the article's digest
    title: str
    state: str = "gone"
    kept: int = 0
    handouts: int = 0
    links: int = 0
    adaptations: int = 0  # that await review
    withdrawn: int = 0  # of all kinds, which the counts above leave out
    teachers: set[str] = field(default_factory=set)

    @property
    def in_use(self) -> bool:
        return bool(self.kept or self.handouts or self.adaptations)

    @property
    def teacher_names(self) -> list[str]:
        return sorted(self.teachers)

    @property
    def state_name(self) -> str:
        return str(STATES[self.state])


def copies_of(keys: Sequence[str]) -> list[Copies]:
    return _gathered(Q(key__in=keys))


def copies_to_review() -> list[Copies]:
    """Of articles that are hidden, deleted or gone, and all that are withdrawn."""
    articles = _articles().filter(digest=OuterRef("key"))
    return _gathered(Q(withdrawn=True) | _removed() | Q(~Exists(articles)))


def count_removed_in_use() -> int:
    """The hidden and deleted articles of which a teacher can still open a copy."""
    kept, handouts, errands = (
        rows.filter(_removed(), withdrawn=False).order_by().values("key") for rows in _copies()
    )
    return kept.union(handouts, errands).count()


@transaction.atomic
def set_withdrawn(keys: Sequence[str], withdrawn: bool) -> None:
    for rows in _copies():
        rows.filter(key__in=keys).update(withdrawn=withdrawn)


def is_withdrawn(key: str) -> bool:
    """Whether no further copy may be made, from an editor that was open at the time."""
    withdrawn = any(rows.filter(key=key, withdrawn=True).exists() for rows in _copies())
    return withdrawn and not _articles().filter(digest=key, hidden=False).exists()


def _copies() -> tuple[QuerySet[Any], ...]:
    own = Q(key="") | Q(key__startswith=SHELF_KEY)
    return (
        Note.objects.filter(~own, kind=Note.Kind.KEPT),
        Handout.objects.exclude(own),
        Errand.objects.filter(~own, kind=Errand.Kind.ADAPT, closed=False),
    )


def _articles() -> QuerySet[Article]:
    # Naming the collections lets a search by digest use the index on (collection, digest).
    return Article.objects.filter(collection__in=Collection.objects.all())


def _removed() -> Q:
    hidden = Article.objects.filter(hidden=True).values("digest")
    return Q(key__in=hidden) | Q(key__in=DeletedText.objects.values("digest"))


def _gathered(wanted: Q) -> list[Copies]:
    kept, handouts, errands = (
        rows.filter(wanted).annotate(
            hidden=Exists(_articles().filter(digest=OuterRef("key"), hidden=True)),
            deleted=Exists(DeletedText.objects.filter(digest=OuterRef("key"))),
            shown=Exists(_articles().filter(digest=OuterRef("key"))),
        )
        for rows in _copies()
    )
    handouts = handouts.annotate(linked=Exists(live_links().filter(handout=OuterRef("id"))))
    shared = ("key", "withdrawn", "hidden", "deleted", "shown")
    rows = [
        *kept.values(
            *shared, article=F("credit__title"), teacher=F("school_class__owner__username")
        ),
        *handouts.values(
            *shared,
            "linked",
            article=F("content__origin__credit__title"),
            teacher=F("owner__username"),
        ),
        *errands.values(*shared, "nightly", article=F("title"), teacher=F("owner__username")),
    ]
    found: dict[str, Copies] = {}
    for row in rows:
        state = next((state for state in STATES if row.get(state)), "gone")
        copies = found.setdefault(row["key"], Copies(row["key"], str(row["article"]), state))
        copies.teachers.add(row["teacher"] or str(_("a visitor")))
        if row["withdrawn"]:
            copies.withdrawn += 1
        elif "linked" in row:
            copies.handouts += 1
            copies.links += row["linked"]
        elif "nightly" in row:
            copies.adaptations += 1
        else:
            copies.kept += 1
    return sorted(found.values(), key=lambda one: (list(STATES).index(one.state), one.title))

"""The library's background work."""

import datetime
from collections.abc import Iterator

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from terrace.documents import Problem, Record, read_upload_records
from terrace.errors import InputError
from terrace.jobs.queue import enqueue
from terrace.jobs.registry import Progress, job, nightly
from terrace.library.models import Collection, Upload

UPLOAD_LIFE = datetime.timedelta(days=7)

# Every process imports this module at its start, so the jobs import NumPy and the rest late.


@job("library.import")
def import_uploads(progress: Progress, *, collection_id: int, upload_ids: list[int]) -> str:
    from terrace.library.importing import import_records
    from terrace.library.records import with_problems

    if not (collection := Collection.objects.filter(id=collection_id).first()):
        raise InputError(_("The collection was deleted, so nothing was imported."))
    report = import_records(collection, _rows(upload_ids), progress=progress)
    summary = with_problems(report.summary(), report.problems)
    if not report.usable:
        raise InputError(summary)
    Upload.objects.filter(id__in=upload_ids).delete()
    return summary


@job("library.train")
def train_from_uploads(
    progress: Progress,
    *,
    comparator: str,
    language: str,
    easy_ids: list[int],
    difficult_ids: list[int],
    recipe: str = "default",
    replace: bool = False,
) -> str:
    from terrace.library import training
    from terrace.library.records import with_problems
    from terrace.library.resorting import request_needed_resorts

    if not replace:  # A collection may have taken the name's comparator since the form was sent.
        training.require_unused(comparator, _("Train it under another name."))
    problems: list[Problem] = []
    easy = training.training_set(_("Easy texts"), _rows(easy_ids, False), problems, 1)
    difficult = training.training_set(
        _("Difficult texts"), _rows(difficult_ids, False), problems, 2
    )
    stored = training.train_comparator(
        comparator,
        language,
        [easy + difficult],
        recipe=recipe,
        max_pairs=training.BACKGROUND_PAIRS,
        progress=progress,
    )
    Upload.objects.filter(id__in=easy_ids + difficult_ids).delete()
    request_needed_resorts()
    return with_problems(training.summary(stored), problems)


@job("library.resort")
def resort_collection(progress: Progress, *, collection_id: int) -> None:
    from terrace.library.resorting import resort
    from terrace.library.spreading import on_cores, on_workers

    if collection := Collection.objects.filter(id=collection_id).first():
        resort(collection, progress, on_workers if settings.REDIS_URL else on_cores)


@job("library.resort_part")
def resort_a_part(progress: Progress, *, collection_id: int, start: int, stop: int) -> None:
    from terrace.library.resorting import resort_part

    resort_part(collection_id, start, stop, progress)


@job("library.update_shelves")
def update_shelves(progress: Progress) -> None:
    from terrace.library.shelf import update_shelf_texts

    update_shelf_texts(progress)


@job("library.delete")
def delete_collection(progress: Progress, *, collection_id: int) -> None:
    """Articles go a few at a time, so that memory stays small and other writers get a turn."""
    from terrace.library.articles import BATCH, delete_articles

    for collection in Collection.objects.filter(id=collection_id):
        articles, done = collection.articles, 0
        total = articles.count()
        while ids := list(articles.values_list("id", flat=True)[:BATCH]):
            done += delete_articles(articles.filter(id__in=ids), for_good=False)
            progress(done, total)
        collection.delete()


@job("library.tidy")
def tidy(progress: Progress) -> str:
    from terrace.library.articles import expire_articles
    from terrace.library.resorting import request_needed_resorts

    expired = sum(expire_articles(collection) for collection in Collection.objects.all())
    Upload.objects.filter(created__lt=timezone.now() - UPLOAD_LIFE).delete()
    request_needed_resorts()
    return _("Articles expired: %(count)d.") % {"count": expired}


@nightly
def tidy_each_night() -> None:
    enqueue("library.tidy", title=_("Remove expired articles"))


def stored_upload(id: int) -> Upload:
    if not (upload := Upload.objects.filter(id=id).first()):
        raise InputError(_("The uploaded files are no longer here. Upload them again."))
    return upload


def _rows(upload_ids: list[int], to_store: bool = True) -> Iterator[Record | Problem]:
    for upload in map(stored_upload, upload_ids):
        yield from read_upload_records(upload.name, bytes(upload.data), to_store=to_store)

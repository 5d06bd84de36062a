"""Importing the texts of files into a collection."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from django.utils.translation import gettext as _

from ranking.comparator import Comparator
from terrace.documents import Problem, Record, clean_text, in_language, require_prose
from terrace.errors import InputError
from terrace.library.analysis import Analysed, Draft, analyse_document
from terrace.library.articles import BATCH, deleted_keys, held_keys, insert_articles
from terrace.library.collections import ensure_collection
from terrace.library.comparators import named_comparator
from terrace.library.identity import digest_of, wording_of
from terrace.library.languages import wrong_language
from terrace.library.models import Collection
from terrace.library.parallel import batched
from terrace.library.records import Rows, first_language, good_records
from terrace.library.switching import working_comparator


@dataclass
class ImportReport:
    added: int = 0
    known: int = 0
    deleted: int = 0
    problems: list[Problem] = field(default_factory=list)

    @property
    def usable(self) -> int:
        return self.added + self.known + self.deleted

    def summary(self) -> str:
        summary = _("Added: %(added)d. Already there: %(known)d. Skipped: %(skipped)d.") % {
            "added": self.added,
            "known": self.known,
            "skipped": len(self.problems),
        }
        deleted = _("Left out because an admin deleted them: %(count)d.") % {"count": self.deleted}
        return f"{summary} {deleted}" if self.deleted else summary


def collection_for(
    name: str, rows: Rows, language: str | None, comparator: str | None
) -> tuple[Collection, Rows]:
    """The collection that takes these rows, made if needed, and the rows, none used up."""
    detected, rows = first_language(rows)
    existing = Collection.objects.filter(name=name).first()
    language = (
        language
        or (existing and existing.language)
        or (comparator and named_comparator(comparator).language)
        or detected
    )
    return ensure_collection(name, language, comparator), rows


def import_records(
    collection: Collection,
    rows: Rows,
    *,
    check_language: bool = True,
    mapper: Callable = map,
    progress: Callable[[int, int], None] | None = None,
) -> ImportReport:
    """Add the new texts, a batch in each transaction, so that a killed import can be run again."""
    report = ImportReport()
    comparator = working_comparator(collection)
    records = _unknown(collection, good_records(rows, report.problems), report)
    for batch in batched(mapper(partial(_prepare, comparator, check_language), records), BATCH):
        report.problems.extend(item for item in batch if isinstance(item, Problem))
        texts = [item for item in batch if isinstance(item, Analysed)]
        articles = insert_articles(collection, texts)
        refused = [text for text, article in zip(texts, articles, strict=True) if not article]
        gone = deleted_keys(collection, {key for text in refused for key in text.keys})
        deleted = sum(bool(text.keys & gone) for text in refused)
        report.added += len(texts) - len(refused)
        report.known += len(refused) - deleted
        report.deleted += deleted
        if progress:
            progress(report.usable + len(report.problems), 0)
    return report


def _unknown(
    collection: Collection, records: Iterator[Record], report: ImportReport
) -> Iterator[Record]:
    """Spare the analysis of texts that are there in the same words. The insert finds the others."""
    for batch in batched(records, BATCH):
        keys = [{digest_of(record.text), wording_of(record.text)} for record in batch]
        held = held_keys(collection, chain.from_iterable(keys))
        for record, own in zip(batch, keys, strict=True):
            if own & held:
                report.known += 1
            else:
                yield record


def _prepare(comparator: Comparator, check_language: bool, record: Record) -> Analysed | Problem:
    document = in_language(clean_text(record.text), comparator.language)
    if not any(map(str.isalpha, document.text)):
        return Problem(record.place, _("The text has no words."))
    suspect = check_language and document.language != comparator.language
    if suspect and (message := wrong_language(document.text, comparator.language)):
        return Problem(record.place, message)
    try:
        require_prose(document)
    except InputError as error:
        return Problem(record.place, str(error))
    draft = Draft(
        title=record.title,
        text=record.text,
        url=record.url,
        source=record.source,
        date=record.date,
        ruby=record.ruby,
        external_id=record.id or record.file,
    )
    return analyse_document(comparator, draft, document)

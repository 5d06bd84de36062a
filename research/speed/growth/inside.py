"""What is timed inside a built installation, through `Installation.call`."""

import datetime
import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

# Articles in a transaction: of a crawl, and of an import.
FEW, MANY = 8, 250


def freshen(size: int) -> int:
    """Pass the stored orders off as this release's, or `serve` would sort them again.

    It also deletes what the last timing inserted, and gives the number of passages.
    """
    from ranking.languages import SHIPPED
    from terrace.commands import migrate
    from terrace.library.articles import delete_articles
    from terrace.library.comparators import shipped_comparator
    from terrace.library.models import Article, Collection, LoadedStarter
    from terrace.library.versions import current_version

    migrate()
    current = {"comparator": shipped_comparator("en"), "version": current_version("en")}
    Collection.objects.update(**current)
    (orders := Collection.objects.get().orders).update(**current)
    ids = list(Article.objects.order_by("id").values_list("id", flat=True))
    assert len(ids) >= size, "The build has not finished."
    delete_articles(Article.objects.filter(id__in=ids[size:]), for_good=False)
    for language in SHIPPED:
        LoadedStarter.objects.get_or_create(language=language)
    return orders.get(kind="passages").size


def insert(path: str, cpu: bool) -> dict[str, float]:
    """Add the file's articles as a worker does: seconds to read the orders, then ms for each."""
    from terrace.library.analysis import Draft
    from terrace.library.articles import analyse_drafts, insert_articles
    from terrace.library.models import Collection
    from terrace.library.parallel import batched
    from terrace.library.queries import open_collection

    collection, today = Collection.objects.get(), datetime.date.today()
    rows = json.loads(Path(path).read_text())[-MANY - 6 * FEW :]
    clock = time.process_time if cpu else time.perf_counter
    drafts = [Draft(title, text, date=today) for title, text in rows]
    texts = analyse_drafts(collection, drafts)
    start = clock()
    opened = open_collection("news")
    assert len(opened.articles) + len(opened.passages)
    found = {"read_s": clock() - start}
    for name, some, size in (("few_ms", texts[:-MANY], FEW), ("many_ms", texts[-MANY:], MANY)):
        start = clock()
        for batch in batched(some, size):
            insert_articles(collection, batch)
        found[name] = 1000 * (clock() - start) / len(some)
    return found | {"upgrade_s": _until_the_newest_serve(clock)}


def _until_the_newest_serve(clock: Callable[[], float]) -> float:
    """Start the re-sort of an upgrade, stop where it would spread out, and roll it back."""
    from django.db import transaction

    from terrace.library.models import Collection, Order
    from terrace.library.resorting import resort

    def stop(collection_id: int, ids: list[int]) -> NoReturn:
        raise InterruptedError

    with suppress(InterruptedError), transaction.atomic():
        Collection.objects.update(version="")
        Order.objects.update(version="")
        start = clock()
        resort(Collection.objects.get(), spread=stop)
    return clock() - start

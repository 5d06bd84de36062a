"""Settling a batch of links: each becomes an article or a stored reason, exactly once."""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone

from crawler.boilerplate import SiteMemory
from crawler.duplicates import Fingerprint
from crawler.entries import ListedLink
from crawler.errors import CrawlError, Reason
from crawler.extract import Page
from crawler.urls import url_key
from ranking.comparator import Comparator
from terrace.library.analysis import Draft, analyse, one_line
from terrace.library.articles import insert_articles
from terrace.library.collections import writing
from terrace.library.models import Collection
from terrace.library.switching import working_comparator
from terrace.sources.models import ADDED, WAITING, CrawlRun, Link, Source
from terrace.sources.outcomes import UNSETTLED, outage
from terrace.sources.reading import Download, Obstacle, attempt, read_pages
from terrace.sources.runs import finish
from terrace.sources.stories import KnownStories, Story

_OBSTACLES_KNOWN = 16
_SETTLED_FIELDS = (
    *("outcome", "detail", "attempts", "tried", "obstacle", "story_key", "fingerprint", "html"),
)


def entry_of(link: Link) -> ListedLink:
    return ListedLink(link.url, link.title, link.date, link.html, link.rough_date)


def store(run: CrawlRun, links: Sequence[Link], downloads: Sequence[Download], quick: bool) -> None:
    source, collection = run.source, run.source.collection
    sources = Source.objects.filter(id=source.id)
    memory = SiteMemory(sources.values_list("memory", flat=True).first() or [])
    entries = [entry_of(link) for link in links]
    pages, memory = read_pages(entries, downloads, memory, collection.language, _obstacles(source))
    comparator = working_comparator(collection)
    results = {
        link: attempt(link.url, _story, page, source, comparator)
        if isinstance(page, Page)
        else page
        for link, page in zip(links, pages, strict=True)
    }
    with writing(collection):
        current = CrawlRun.objects.select_for_update().filter(id=run.id).first()
        if current is None:  # The source was deleted meanwhile.
            return
        # After a lapsed claim, two crawlers hold the same link. The first to get here settles it.
        waiting = Link.objects.filter(id__in=[link.id for link in links], outcome=WAITING)
        ids = set(waiting.values_list("id", flat=True))
        settled = {link: result for link, result in results.items() if link.id in ids}
        _settle(collection, settled)
        current.outcomes = Counter(current.outcomes) + Counter(link.outcome for link in settled)
        current.quick = quick
        current.save(update_fields=["outcomes", "quick"])
        sources.update(memory=memory.pages)
        if failure := outage(list(settled), current):
            finish(run, failure)


def _obstacles(source: Source) -> list[Fingerprint]:
    met = source.links.exclude(obstacle=b"").order_by("-tried")
    stored = met.values_list("obstacle", flat=True)[:_OBSTACLES_KNOWN]
    return [Fingerprint.from_bytes(bytes(data)) for data in stored]


def _story(page: Page, source: Source, comparator: Comparator) -> Story:
    url, date = page.metadata.canonical or "", page.metadata.date
    analysed = analyse(comparator, Draft(page.title, page.text, url, source.name, date, page.ruby))
    fingerprint = Fingerprint.of(page.text)
    return Story(analysed, url_key(url), fingerprint, tuple(fingerprint.bands()))


def _settle(collection: Collection, results: dict[Link, Story | CrawlError]) -> None:
    known = KnownStories(collection, [r for r in results.values() if isinstance(r, Story)])
    new: dict[Link, Story] = {}
    for link, result in results.items():
        if isinstance(result, CrawlError):
            link.outcome, link.detail = result.reason, one_line(result.detail)
        elif original := known.original_of(result):
            link.outcome, link.detail = Reason.DUPLICATE, original
        else:
            known.add(link, result)
            new[link] = result
    known.save()
    articles = (
        insert_articles(collection, [story.analysed for story in new.values()]) if new else []
    )
    for link, article in zip(new, articles, strict=True):
        link.outcome, link.detail = ADDED if article else Reason.DUPLICATE, ""
    for link, result in results.items():
        link.attempts, link.tried = 0, timezone.now()
        link.obstacle = result.fingerprint.to_bytes() if isinstance(result, Obstacle) else b""
        if link.outcome not in UNSETTLED:
            link.html = ""
        link.save(update_fields=_SETTLED_FIELDS)

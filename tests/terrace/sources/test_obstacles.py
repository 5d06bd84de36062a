"""No story is lost to trouble that passes, and the admin hears of trouble that lasts."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from terrace.jobs.models import Job
from terrace.library.models import Article
from terrace.operations.alerts import find_alerts
from terrace.sources import runs
from terrace.sources.adding import add_source
from terrace.sources.claims import BATCH
from terrace.sources.models import CrawlRun, Link, Source
from terrace.sources.outcomes import MAX_STRIKES
from terrace.sources.queries import source_reports
from terrace.sources.runs import start_runs
from tests.support.databases import on_both, on_sqlite
from tests.support.jobs import run_waiting
from tests.support.newssite import Answer, article_html, story

pytestmark = on_sqlite

LONG_NOTICE = article_html(story(999), "We will be back soon")
DATED = '<meta property="article:published_time" content="2024-05-01T10:00:00Z">'
OBSTACLES = {
    "dated notice": lambda path: Answer(article_html(story(999), "Maintenance", DATED)),
    "short dated notice": lambda path: Answer(article_html(["Back soon."], "Maintenance", DATED)),
    "network sign-in": lambda path: Answer("<title>Wi-Fi</title><p>Log in to continue.</p>"),
    "challenge": lambda path: Answer("<script src=/check.js></script>", 202),
    "front page": lambda path: Answer(status=302, headers={"Location": "/"}),
    "maintenance": lambda path: Answer(status=302, headers={"Location": "/maintenance"}),
    "loop": lambda path: Answer(status=302, headers={"Location": path}),
    "short filter": lambda path: Answer(f"<title>Netz</title><p>{path} ist gesperrt.</p>"),
    "long filter": lambda path: Answer(LONG_NOTICE.replace("</p>", f" See {path}.</p>", 1)),
    "all gone": lambda path: Answer(status=404),
    "plain text": lambda path: Answer("Back soon", headers={"Content-Type": "text/plain"}),
}


def obstruct(site, answer):
    """Put the answer in every story's place, and return what takes it away again."""
    site.serve("/", LONG_NOTICE)
    site.serve("/maintenance", LONG_NOTICE)
    healthy = {path: good for path, good in site.answers.items() if path.startswith("/news")}
    site.answers.update({path: answer(path) for path in healthy})
    return lambda: site.answers.update(healthy)


def sitemap(site, urls):
    items = "".join(f"<url><loc>{url}</loc></url>" for url in urls)
    return site.serve("/sitemap.xml", f"<urlset>{items}</urlset>")


def texts():
    return set(Article.objects.values_list("text", flat=True))


def stories(seeds):
    return {"\n\n".join(story(seed)) for seed in seeds}


def alerts():
    return [alert.message for alert in find_alerts([], source_reports())]


@pytest.mark.parametrize(
    ("kind", "titled"),
    [(kind, True) for kind in OBSTACLES]
    + [(kind, False) for kind in ("short filter", "long filter", "dated notice")],
)
def test_every_story_arrives_once_the_obstacle_is_gone(collection, site, command, kind, titled):
    seeds = range(BATCH + 1)  # The last link meets the obstacle alone.
    urls = site.add_stories(seeds)
    add_source(collection, site.feed if titled else sitemap(site, urls), "Daily")
    clear = obstruct(site, OBSTACLES[kind])
    assert "No page gave an article" in command("crawl")
    assert (texts(), alerts()) == (set(), ["The last crawl failed for: Daily."])
    clear()
    command("crawl")
    assert (texts(), alerts()) == (stories(seeds), [])


@on_both
@pytest.mark.parametrize(
    ("kind", "count"), [("short filter", 1), ("maintenance", 2), ("network sign-in", 2)]
)
def test_a_quiet_days_few_stories_survive_too(collection, site, command, kind, count):
    site.add_stories(range(count))
    add_source(collection, site.feed)
    clear = obstruct(site, OBSTACLES[kind])
    command("crawl")
    clear()
    command("crawl")
    assert texts() == stories(range(count))


@pytest.mark.parametrize("kind", ["maintenance", "long filter"])
def test_a_long_notice_is_not_stored_under_a_lone_headline(collection, site, command, kind):
    site.add_article(story(1), "Volunteers rescue stranded whale")
    add_source(collection, site.feed)
    clear = obstruct(site, OBSTACLES[kind])
    command("crawl")
    clear()
    command("crawl")
    assert texts() == stories([1])


def test_an_error_under_each_storys_own_headline_is_not_final(collection, site, command):
    titles = ["Harbour reopens early", "School wins chess prize", "Rare owl returns"]
    for seed, title in enumerate(titles):
        site.add_article(story(seed), title)
    add_source(collection, site.feed)
    broken = (Answer(article_html(["This story could not be loaded."], title)) for title in titles)
    clear = obstruct(site, lambda path: next(broken))
    command("crawl")
    clear()
    command("crawl")
    assert texts() == stories(range(3))


@on_both
def test_one_story_under_many_links_and_true_briefs_are_final(collection, site, command):
    (url,) = site.add_stories([1])
    for number in range(3):
        site.list_link(site.redirect(f"/short/{number}", url), f"Teaser number {number}")
        site.add_article(story(number + 10, 1), "In brief")
    add_source(collection, site.feed)
    command("crawl")
    assert CrawlRun.objects.get().outcomes == {"added": 1, "duplicate": 3, "too_short": 3}
    assert "Added: 0. Rejected: 0." in command("crawl")


def test_crawling_a_blocked_source_uses_up_nothing(collection, site, command):
    site.add_stories([1, 2])
    add_source(collection, site.feed)
    clear = obstruct(site, lambda path: Answer(status=403))
    for _ in range(MAX_STRIKES + 1):
        assert "Block page (HTTP 403)" in command("crawl")
    clear()
    assert "Added: 2" in command("crawl")


@on_both
def test_a_page_that_alone_keeps_failing_is_given_up_until_its_source_is_added_again(
    collection, site, command
):
    site.add_stories([1])
    clear = obstruct(site, lambda path: Answer(status=403))
    site.add_stories([2])
    source = add_source(collection, site.feed)
    command("crawl")
    assert "Block page: 1" in command("crawl") and alerts() == []
    Link.objects.filter(strikes=1).update(strikes=MAX_STRIKES)
    clear()
    assert "Added: 0. Rejected: 0." in command("crawl")
    source.delete()
    add_source(collection, site.feed)
    assert "Added: 1." in command("crawl")


@on_both
def test_the_task_fails_with_its_source(collection, site, other_site):
    for number in range(3):
        site.add_article(story(number, 1))
    other_site.add_stories([5])
    start_runs([add_source(collection, one.feed) for one in (site, other_site)])
    run_waiting()
    failed, done = Job.objects.filter(name="sources.crawl").order_by("id")
    assert (failed.state, done.state) == ("failed", "done")
    assert "No page gave an article. Too short." in failed.summary


@on_both
def test_articles_added_counts_only_the_crawl_that_was_asked_for(
    collection, site, other_site, command, admin_client
):
    site.add_stories([1, 2])
    other_site.add_stories([3])
    add_source(collection, site.feed, "Earlier")
    command("crawl")
    later = add_source(collection, other_site.feed, "Later")
    admin_client.post(reverse("admin:sources_crawl"), {"source": later.id})
    run_waiting()
    html = admin_client.get(reverse("admin:sources_progress")).text
    assert "Articles added: 1." in html and "Earlier" not in html


@on_both
def test_a_long_list_is_worked_through_and_its_new_links_go_first(
    collection, site, command, monkeypatch
):
    monkeypatch.setattr(runs, "MAX_LINKS", 2)
    urls = site.add_stories(range(6))
    add_source(collection, sitemap(site, urls[:5]))
    command("crawl")
    assert texts() == stories([0, 1])
    sitemap(site, [*urls[:3], urls[5], *urls[3:5]])
    command("crawl")
    assert texts() == stories([0, 1, 2, 3, 5])
    command("crawl")
    assert texts() == stories(range(6))


@on_both
def test_links_that_the_first_release_lost_get_another_try(collection, site, command):
    urls = site.add_stories(range(9))
    add_source(collection, site.feed)
    notice = site.answers["/news/story-0"]
    site.serve("/news/story-0", article_html(story(999), "Story 0"))
    for number in (1, 2, 3, 4, 5, 7):
        site.answers[f"/news/story-{number}"] = [
            Answer(status=500),
            site.answers[f"/news/story-{number}"],
        ]
    command("crawl")
    site.answers["/news/story-0"] = notice
    Article.objects.filter(title="Story 8").delete()

    executor = MigrationExecutor(connection)
    released = executor.migrate([("sources", "0001_initial")]).apps.get_model("sources", "Link")
    lost = {
        1: ("duplicate", urls[0], 1),
        2: ("duplicate", urls[0], 1),
        3: ("too_short", "", 1),
        4: ("not_found", site.url("/"), 1),
        5: ("blocked", "HTTP 403", 8),
        7: ("paywall", "", 1),
    }
    for number, (outcome, detail, attempts) in lost.items():
        rows = released.objects.filter(url=urls[number])
        rows.update(outcome=outcome, detail=detail, attempts=attempts)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    assert Source.objects.get().etag == ""
    command("crawl")
    assert texts() == stories([999, 0, 1, 2, 3, 4, 5, 6])

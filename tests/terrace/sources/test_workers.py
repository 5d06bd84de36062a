"""Crawls on real Celery workers, with a Redis of the test's own."""

import threading
from collections import Counter
from contextlib import ExitStack

import pytest
from django.utils import timezone
from kombu import Connection

from terrace.celery import sweep, work
from terrace.jobs.models import Job, Night
from terrace.jobs.nights import latest_night
from terrace.library.models import Article, Entry, Order
from terrace.sources.adding import add_source
from terrace.sources.models import CrawlRun, Link
from terrace.sources.runs import start_runs
from tests.support.databases import on_postgresql
from tests.support.newssite import article_html, saved_pages, story
from tests.support.processes import OwnRedis, Process, environment, wait_until

pytestmark = [pytest.mark.services, on_postgresql]

CELERY = ["celery", "--app", "terrace"]
WORKER = [*CELERY, "worker", "-c2", "--without-mingle"]
PAGES = 36


@pytest.fixture
def pages(request):
    """Real pages where they are at hand, so that the test also runs without them."""
    try:
        return saved_pages(request.getfixturevalue("shared"))[:PAGES]
    except pytest.skip.Exception:
        return [article_html(story(seed)) for seed in range(PAGES)]


def deliver(redis, task, times):
    with Connection(redis.url) as broker:
        for _ in range(times):
            task.apply_async(connection=broker)


def test_double_delivery_a_kill_and_a_redis_restart_lose_and_repeat_nothing(
    collection, site, other_site, pages, command, tmp_path
):
    for number, page in enumerate(pages):
        (site if number % 2 else other_site).add_page(page, f"Story {number}")
    before_kill = site.answers["/news/story-10"].gate = threading.Event()
    before_restart = other_site.answers["/news/story-17"].gate = threading.Event()
    Night.objects.create(date=latest_night(timezone.now()))
    start_runs([add_source(collection, site.feed), add_source(collection, other_site.feed)])

    with OwnRedis() as redis, ExitStack() as running:
        env = environment(
            tmp_path,
            REDIS_URL=redis.url,
            TERRACE_JOB_LEASE="4",
            TERRACE_CRAWL_ALLOW="127.0.0.1",
            TERRACE_CRAWL_DELAY="0",
            TERRACE_CRAWL_PROXY="",
        )
        first = running.enter_context(Process(WORKER, env=env))
        deliver(redis, work, 4)
        wait_until(lambda: site.asked("/news/story-10") and Article.objects.exists())
        first.kill_group()
        before_kill.set()

        running.enter_context(Process([*CELERY, "beat"], env=env))
        running.enter_context(Process(WORKER, env=env))
        deliver(redis, sweep, 2)
        wait_until(Link.objects.filter(url=site.url("/news/story-10")).exclude(outcome="").exists)
        redis.stop()
        before_restart.set()
        redis.start()
        wait_until(lambda: not Job.objects.exclude(state="done").exists())

        site.add_article(story(-1), "After the restart")
        start_runs(collection.sources.all())
        wait_until(lambda: not Job.objects.exclude(state="done").exists())

    titles = Counter(Article.objects.values_list("title", flat=True))
    assert titles == Counter(Link.objects.filter(outcome="added").values_list("title", flat=True))
    assert sum(run.added for run in CrawlRun.objects.all()) == titles.total() >= PAGES - 2
    assert Entry.objects.filter(order__kind=Order.Kind.ARTICLES).count() == titles.total()

    for outlet in (site, other_site):
        command("add_source", "undisturbed", outlet.feed, "--language=en")
    command("crawl", "undisturbed")
    undisturbed = Article.objects.filter(collection__name="undisturbed")
    assert titles == Counter(undisturbed.values_list("title", flat=True))

import socket
from collections import Counter
from datetime import date, timedelta

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from terrace.jobs.models import Job
from terrace.jobs.queue import enqueue, postpone
from terrace.library.queries import OpenCollection, open_collection
from terrace.operations import alerts
from terrace.operations.dashboard import dashboard
from terrace.operations.jobs import send_alerts_each_night
from terrace.operations.models import SentAlert
from terrace.operations.spread import spreads
from terrace.sources.models import CrawlRun, Source
from tests.support.jobs import run_waiting
from tests.support.texts import make_collection


def ago(**time):
    return timezone.now() - timedelta(**time)


def alert_kinds():
    return {alert.key.rstrip("-0123456789") for alert in dashboard()["alerts"]}


@pytest.fixture
def source(news, monkeypatch):
    """A source in good health, whose record is written here: nothing is fetched."""
    monkeypatch.setattr(alerts, "FEW", 0)
    source = Source.objects.create(
        collection=news,
        name="Daily",
        url="https://news.example/feed",
        created=ago(days=60),
        newest=date.today(),
    )
    outcomes = {"added": 17, "paywall": 2}
    CrawlRun.objects.create(source=source, finished=ago(hours=1), found=19, outcomes=outcomes)
    return source


def test_the_admins_pages_pass_djangos_checks():
    reverse("admin:index")  # Loads them; `manage.py check` may run before they are.
    assert admin.site.check(None) == []


def test_a_new_installation_offers_to_start_collecting(admin_client):
    make_collection("empty", [])
    page = admin_client.get("/admin/").text
    assert "Start collecting news" in page and "no articles yet" in page
    assert alert_kinds() == set()


def test_the_chart_counts_each_article_at_its_level_and_marks_the_new(news):
    old = news.articles.order_by("id")[:25]
    news.articles.filter(id__in=old.values("id")).update(added=ago(days=8))
    collection = open_collection("news")
    levels = Counter(map(collection.scale().level, collection.articles.ladder))
    [spread] = spreads()
    assert {level.label: level.articles for level in spread.levels if level.articles} == levels
    assert spread.new == 15


def test_a_comparator_without_markers_is_charted_in_five_bands(news, monkeypatch):
    monkeypatch.setattr(OpenCollection, "scales", {})
    [spread] = spreads()
    assert len(spread.levels) == 5 and sum(level.articles for level in spread.levels) == 40


def test_a_healthy_source_shows_its_last_run_and_no_alert(admin_client, source):
    page = " ".join(admin_client.get("/admin/").text.split())
    assert "<td>17</td>" in page and ": 2 </li>" in page and "Start collecting" not in page
    assert alert_kinds() == set()


def test_a_stale_source_is_flagged(source):
    Source.objects.update(newest=date.today() - timedelta(days=20))
    assert alert_kinds() == {"stale"}


def test_a_source_whose_new_links_are_all_rejected_is_flagged(source):
    Source.objects.update(created=ago(days=60))
    assert alert_kinds() == set()
    CrawlRun.objects.update(started=ago(days=20), finished=ago(days=20))
    CrawlRun.objects.create(source=source, finished=ago(days=0), found=9, outcomes={"paywall": 9})
    assert alert_kinds() == {"stale"}


def test_a_failing_source_is_flagged_until_it_is_switched_off(source):
    CrawlRun.objects.update(reason="dns", found=None)
    assert alert_kinds() == {"failing"}
    Source.objects.update(enabled=False)
    assert alert_kinds() == set()


def test_a_night_without_a_crawl_is_flagged(source):
    CrawlRun.objects.update(finished=ago(hours=24))
    assert alert_kinds() == set()
    CrawlRun.objects.update(finished=ago(hours=30))
    assert alert_kinds() == {"no-crawl"}


def test_thin_levels_are_named_in_a_collection_that_is_crawled(source, monkeypatch):
    monkeypatch.setattr(alerts, "FEW", 7)
    [alert] = dashboard()["alerts"]
    for level in spreads()[0].levels:
        assert (level.label in alert.message) == (level.new < 7)
    source.delete()
    assert alert_kinds() == set()


def test_a_task_that_is_planned_for_later_is_not_listed(admin_client):
    enqueue("classroom.tidy", title="Due now")
    postpone(enqueue("classroom.forget", title="Due in an hour", id=1), timedelta(hours=1))
    page = admin_client.get("/admin/").text
    assert "Due now" in page and "Due in an hour" not in page


def test_tasks_that_nothing_runs_are_flagged(db):
    enqueue("library.tidy", title="Tidy")
    assert alert_kinds() == set()
    Job.objects.update(free_at=ago(minutes=10))
    assert alert_kinds() == {"no-worker"}


def night():
    send_alerts_each_night()
    run_waiting()


def test_an_alert_is_emailed_once_and_again_after_a_week(source, admin_user, settings, mailoutbox):
    CrawlRun.objects.update(finished=ago(days=2))
    night()
    assert mailoutbox == []
    settings.EMAIL_URL, settings.TERRACE_URL = "smtp://mail.example", "https://terrace.example"
    night()
    night()
    [mail] = mailoutbox
    assert mail.to == [admin_user.email]
    assert "No news has been collected" in mail.body and "https://terrace.example/" in mail.body
    SentAlert.objects.update(sent=ago(days=7))
    night()
    assert len(mailoutbox) == 2


def use_mail_server(settings, address):
    settings.EMAIL_HOST, settings.EMAIL_PORT = address
    settings.EMAIL_URL = f"smtp://127.0.0.1:{settings.EMAIL_PORT}"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"


def test_a_mail_server_that_refuses_is_named_and_the_alert_kept(source, admin_user, settings):
    CrawlRun.objects.update(finished=ago(days=2))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_mail_server(settings, deaf.getsockname())
        night()
    assert "Check EMAIL_URL" in Job.objects.get(state="failed").summary
    assert not SentAlert.objects.exists()

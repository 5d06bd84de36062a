from datetime import timedelta

import pytest
from django.utils import timezone

from terrace.classroom.adapting.errands import forget_unreachable_work
from terrace.classroom.jobs import adapt_each_night
from terrace.classroom.models import Errand, ModelWork, SchoolClass
from terrace.jobs import leases, runner
from terrace.jobs.models import Job
from terrace.jobs.queue import enqueue
from terrace.library.articles import hide_articles
from terrace.library.models import Article
from terrace.llm.models import Limits, Spending
from tests.support.adapting import ask, press
from tests.support.databases import on_sqlite
from tests.support.handouts import html
from tests.support.jobs import run_now, run_waiting


def class_of(client, nightly=True):
    address = client.post("/classes/", {"name": "7b", "level": "en:CEFR:B1"}).url
    client.post(
        f"{address}settings/", {"name": "7b", **({"adapt_nightly": "on"} if nightly else {})}
    )
    return address


def night():
    """Choose the stories, and leave their jobs waiting."""
    adapt_each_night()
    return [run_now(job) for job in Job.objects.filter(name="classroom.choose_stories", attempts=0)]


def awaiting(client, address):
    return html(client.get(address)).xpath("//*[@id='adaptations']//a/@href")


@pytest.fixture
def page(teacher, story, model):
    return class_of(teacher)


def test_a_new_story_awaits_her_review_once_and_costs_her_nothing(teacher, colleague, head, page):
    also, not_asked = class_of(colleague), class_of(head, nightly=False)
    night()
    run_waiting()
    [address] = awaiting(teacher, page)
    assert awaiting(colleague, also) and not awaiting(head, not_asked)
    assert ModelWork.objects.count() == 1 and not Spending.objects.exclude(owner=None).exists()
    assert press(teacher, teacher.get(address), "adaptation", action="discard").url == page
    night()
    assert not awaiting(teacher, page) and len(awaiting(colleague, also)) == 1

    hide_articles(Article.objects.all())
    assert not awaiting(colleague, also)
    Errand.objects.all().delete()
    forget_unreachable_work()
    assert not ModelWork.objects.exists()


@on_sqlite
def test_a_level_with_enough_new_stories_gets_none(teacher, news, model):
    class_of(teacher)
    assert [job.summary for job in night()] == ["Stories chosen: 0."]


@on_sqlite
def test_old_stories_and_those_that_the_filters_hide_are_left(page):
    SchoolClass.objects.update(filters={"source": "Weekly"})
    night()
    SchoolClass.objects.update(filters={})
    Article.objects.update(added=timezone.now() - timedelta(days=3))
    night()
    assert not Errand.objects.exists()


@on_sqlite
def test_the_night_waits_for_the_crawl_and_keeps_to_its_budget(teacher, page, model):
    crawl = enqueue("sources.crawl", title="Crawl", source_id=0)
    night()
    assert not Errand.objects.exists()
    run_now(crawl)
    Limits.objects.create(night=10)
    night()
    run_waiting()
    assert len(model.requests) == 1 and not awaiting(teacher, page)
    assert [job.summary for job in night()] == ["Stories chosen: 0."]


@on_sqlite
def test_the_night_gives_way_to_a_teacher(colleague, story, page, model):
    night()
    nightly = leases.claim(Job.objects.get(name="model.night").pk)
    ask(colleague, story)
    runner.run(nightly)
    assert (
        not model.requests
        and leases.ready().filter(name__startswith="model").get().name == "model.adapt"
    )
    run_waiting()
    assert [errand.finished for errand in Errand.objects.all()] == [True, True]

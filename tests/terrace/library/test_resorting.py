import multiprocessing
import threading

import numpy as np
import pytest

from ranking.recipes.default import DefaultComparator
from ranking.training import LabelledText
from terrace.errors import InputError, NotReady
from terrace.jobs.models import Job
from terrace.library import resorting, spreading
from terrace.library.analysis import Draft
from terrace.library.articles import analyse_drafts, hide_articles, insert_articles
from terrace.library.checking import faults_of
from terrace.library.comparators import comparator_with
from terrace.library.markers import place_markers
from terrace.library.models import Collection, Marker
from terrace.library.queries import open_collection
from terrace.library.resorting import needs_resort, request_needed_resorts, resort
from terrace.library.switching import choose_next_comparator
from terrace.library.training import train_comparator
from terrace.operations.serving.warming import warm_up
from tests.support import released
from tests.support.jobs import run_now, run_waiting
from tests.support.processes import environment, wait_until
from tests.support.texts import add, example, make_collection, starter_texts

pytestmark = pytest.mark.django_db


def train(name="own", recipe="default", each=12):
    rows = starter_texts()
    texts = [LabelledText(row["text"], 1) for row in rows[:each]]
    texts += [LabelledText(row["text"], 2) for row in rows[-each:]]
    return train_comparator(name, "en", [texts], recipe=recipe)


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_a_collection_is_sorted_again_with_its_markers(news, recipe):
    Marker.objects.create(collection=news, label="Unit 3", text=example())
    place_markers(news)
    stored = train(recipe=recipe)
    choose_next_comparator(news, "own")
    resort(news)
    collection = open_collection("news")
    assert collection.fingerprint == stored.fingerprint
    assert [marker.label for marker in collection.own_markers] == ["Unit 3"]
    assert collection.scale().approximate
    ids = collection.articles.columns["article_id"]
    assert np.corrcoef(ids, np.arange(40))[0, 1] > 0.6  # the texts went in from easy to hard
    assert news.orders.count() == 2
    assert faults_of(news) == []


def test_search_and_inserts_go_on_during_a_switch_that_is_stopped_and_run_again(news, monkeypatch):
    monkeypatch.setattr(resorting, "BATCH", 10)
    old, new = open_collection("news").fingerprint, train().fingerprint
    choose_next_comparator(news, "own")

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        resort(news, stop)
    assert (open_collection("news").fingerprint, len(open_collection("news").articles)) == (old, 40)
    assert faults_of(news) == []

    analysed_before_the_switch = analyse_drafts(news, [Draft("", example(number=2))])
    resort(news, lambda done, total: add(news, [Draft("", example())]))
    insert_articles(news, analysed_before_the_switch)
    assert (open_collection("news").fingerprint, len(open_collection("news").articles)) == (new, 42)
    assert faults_of(news) == []


def test_training_again_under_one_name_sorts_its_collections_again(db):
    train()
    make_collection("news", [Draft("", example())], comparator="own")
    newer = train(each=8)
    request_needed_resorts()
    run_waiting()
    assert open_collection("news").fingerprint == newer.fingerprint


def test_new_features_retrain_and_sort_by_themselves_and_search_says_so(db, monkeypatch):
    old = train()
    make_collection("news", [Draft("", example())], comparator="own")
    monkeypatch.setattr(DefaultComparator, "features_version", 10_000)
    monkeypatch.setattr("ranking.training.SHIPPED", ())
    comparator_with.cache_clear()
    warm_up()  # The server must start, or nothing would sort the collection.
    with pytest.raises(NotReady, match="being sorted again"):
        open_collection("news").scale()
    run_waiting()
    assert open_collection("news").comparator.fingerprint != old.fingerprint
    assert len(open_collection("news").articles) == 1


def test_an_article_need_not_wait_for_a_comparator_that_cannot_be_read(db, monkeypatch):
    train()
    news = make_collection("news", [Draft("Old", example())], comparator="own")
    monkeypatch.setattr(DefaultComparator, "features_version", 10_000)
    monkeypatch.setattr("ranking.training.SHIPPED", ())
    comparator_with.cache_clear()
    add(news, [Draft("New", example(number=2))])
    assert open_collection("news").size == 1 and open_collection("news").still_coming
    run_waiting()
    assert open_collection("news").size == 2 and not open_collection("news").still_coming
    assert faults_of(news) == []


def test_after_an_upgrade_the_newest_articles_serve_first_and_teachers_are_told(
    tmp_path, monkeypatch, client, settings
):
    settings.TERRACE_LOOPBACK = True
    monkeypatch.setattr(resorting, "FIRST", 3)
    monkeypatch.setattr(resorting, "BATCH", 2)

    def crash(done, total):
        raise KeyboardInterrupt

    def found():
        return sorted(open_collection("news").articles.columns["article_id"].tolist())

    def replies():
        sample, topic = {"text": example()}, {"q": "school"}
        return [
            client.post("/", sample, headers={"host": "localhost"}).text,
            client.post("/api/search", sample, headers={"host": "localhost"}).text,
            client.get("/topics/", topic, headers={"host": "localhost"}).text,
            client.get("/api/topics", topic, headers={"host": "localhost"}).text,
        ]

    with released.upgraded_database(tmp_path):
        news, everything = Collection.objects.get(), found()
        with pytest.raises(KeyboardInterrupt):
            resort(news, crash)
        assert found() == everything[-5:] and open_collection("news").own_markers
        assert all("Older ones are still coming: 45% are ready" in one for one in replies())
        assert needs_resort(news) and faults_of(news) == []

        [new] = add(news, [Draft("", example(number=2))])
        assert new.id in found()
        hide_articles(news.articles.filter(id=everything[0]))
        run_waiting()
        assert found() == [*everything[1:], new.id]
        assert not any("still coming" in one for one in replies())
        assert not needs_resort(news) and faults_of(news) == []


def test_a_switch_that_is_called_off_stops_and_leaves_nothing(news, monkeypatch):
    monkeypatch.setattr(resorting, "BATCH", 10)
    monkeypatch.setattr(resorting, "ENTRIES_DISCARDED", 3)
    old, ours = open_collection("news").fingerprint, train()
    choose_next_comparator(news, "own")
    resort(news, lambda done, total: choose_next_comparator(news, "default-en"))
    assert news.orders.get(comparator=ours, kind="articles").size == 10
    request_needed_resorts()
    run_waiting()
    assert open_collection("news").fingerprint == old
    assert news.orders.count() == 2 and faults_of(news) == []


def test_workers_share_a_re_sort_and_none_of_them_is_needed(news, monkeypatch):
    monkeypatch.setattr(resorting, "BATCH", 5)
    monkeypatch.setattr(spreading, "PART", 10)
    ours, sizes = train(), []
    choose_next_comparator(news, "own")

    def a_worker_takes_a_part(done, total):
        if not sizes:
            run_now(Job.objects.filter(name="library.resort_part").earliest("id"))
        sizes.append(news.orders.get(comparator=ours, kind="articles").size)

    resort(news, a_worker_takes_a_part, spreading.on_workers)
    assert sizes[0] > 5 and sizes[-1] == open_collection("news").size == 40
    run_waiting()
    assert set(Job.objects.values_list("state", flat=True)) == {"done"}
    assert open_collection("news").fingerprint == ours.fingerprint and faults_of(news) == []


def test_other_cores_share_a_re_sort(transactional_db, news, monkeypatch, tmp_path):
    for name, value in environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(resorting, "BATCH", 5)
    monkeypatch.setattr(spreading, "PART", 10)
    monkeypatch.setattr(spreading, "_idle_cores", threading.Semaphore(1))
    ours = train()
    choose_next_comparator(news, "own")

    def leave_the_rest_to_the_other_process(done, total):
        wait_until(news.orders.filter(comparator=ours, kind="articles", size=40).exists)

    resort(news, leave_the_rest_to_the_other_process, spreading.on_cores)
    assert open_collection("news").fingerprint == ours.fingerprint and faults_of(news) == []
    assert not multiprocessing.active_children()


def test_a_comparator_of_another_language_is_refused(news):
    with pytest.raises(InputError, match="for Japanese, not for English"):
        choose_next_comparator(news, "default-ja")

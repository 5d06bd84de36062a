import pytest

from lessons.adapting import Adaptation, Rewrite, Trial
from terrace.jobs.models import Job
from terrace.llm import trials
from tests.support.databases import on_sqlite
from tests.support.handouts import SHINKANSEN, article, one
from tests.support.jobs import run_waiting

PAGE = "/admin/llm/limits/"


@on_sqlite
def test_without_a_server_there_is_nothing_to_test(head):
    assert "contacts no language model" in head.get(PAGE).text
    assert head.post(PAGE, {"test": ""}).status_code == 409 and not Job.objects.exists()


def test_a_language_is_offered_once_it_passes_until_the_model_changes(
    head, model, settings, monkeypatch
):
    shown = Adaptation((Rewrite("難しい。", "<b>やさしい。</b>"),), "N4", True, 0.0)
    monkeypatch.setattr(trials, "try_model", lambda *given: Trial(True, "", (shown,)))
    monkeypatch.setattr(trials, "FIT_LANGUAGES", frozenset())
    query = {"text": f"article:{article(SHINKANSEN, 'ja').id}"}
    assert head.get("/adapt/", query).status_code == 302
    for _ in range(2):
        head.post(PAGE, {"test": "", "language": "ja"})
    run_waiting()
    assert Job.objects.filter(name="model.test").count() == 2
    said = one(head.get(PAGE), "//*[@id='trial-ja']")
    assert "Offered to teachers" in said and "<b>やさしい。</b>" in said
    assert head.get("/adapt/", query).status_code == 200 and not trials.is_offered("zh")
    settings.TERRACE_LLM_KEY = "a-new-key"
    assert trials.is_offered("ja")
    settings.TERRACE_LLM_MODEL = "another"
    assert not trials.is_offered("ja") and "Not tested yet" in head.get(PAGE).text


@on_sqlite
@pytest.mark.parametrize(("key", "said"), [(None, "did not pass"), ("x", "refused the key")])
def test_a_failed_test_says_why(head, model, settings, monkeypatch, key, said):
    monkeypatch.setattr(trials, "FIT_LANGUAGES", frozenset())
    settings.TERRACE_LLM_KEY = key or settings.TERRACE_LLM_KEY
    head.post(PAGE, {"test": "", "language": "fr"})
    run_waiting()
    assert said in one(head.get(PAGE), "//*[@id='trials']") and not trials.is_offered("fr")


@on_sqlite
def test_a_limit_must_be_a_whole_number(head):
    assert "errorlist" in head.post(PAGE, {"teacher": "-1", "night": "many"}).text

import threading

import pytest

import tests.support.sample_jobs  # noqa: F401
from terrace.jobs import leases, registry, runner, worker
from terrace.jobs.lane import give_way_if_wanted
from terrace.jobs.models import Job
from terrace.jobs.queue import enqueue
from tests.support.processes import wait_until


@pytest.fixture
def stand_in(monkeypatch):
    registry.nightly_functions()  # The real jobs register first.
    return lambda name, function: monkeypatch.setitem(registry._jobs, name, function)


def test_the_model_does_one_job_at_a_time_the_most_urgent_first_and_holds_up_no_other(db):
    night, first, second, assist = (
        enqueue(f"model.{name}", title="Work", id=number)
        for number, name in enumerate(["night", "adapt", "adapt", "assist"])
    )
    for expected in (assist, first, second, night):
        running = leases.claim_next()
        assert running == expected
        assert leases.claim(night.pk) is None or expected == night
        other = enqueue("test.refuse", title="Other", after=expected.pk)
        assert [leases.claim_next(), leases.claim_next()] == [other, None]
        leases.finish(running, Job.State.DONE, "")


def test_a_job_that_gives_way_keeps_its_place_and_its_attempts(db, stand_in):
    stand_in("model.night", lambda progress, id: give_way_if_wanted("model.night"))
    first, _second = (enqueue("model.night", title="Night", id=id) for id in (1, 2))
    running = leases.claim_next()
    urgent = enqueue("model.adapt", title="Hers")
    runner.run(running)
    running = leases.claim_next()
    assert running == urgent
    leases.finish(running, Job.State.DONE, "")
    running = leases.claim_next()
    assert running == first and running.attempts == 1


def test_a_celery_process_is_free_while_its_model_job_runs(transactional_db, stand_in):
    answered = threading.Event()
    stand_in("model.adapt", lambda progress: answered.wait(30) and "Adapted.")
    enqueue("model.adapt", title="Hers")
    enqueue("test.refuse", title="Other")
    worker.run_next()
    worker.run_next()
    assert list(Job.objects.order_by("pk").values_list("state", flat=True)) == ["running", "failed"]
    answered.set()
    wait_until(Job.objects.filter(summary="Adapted.").exists)

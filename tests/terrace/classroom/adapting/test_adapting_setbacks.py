"""Servers that fail, cancelling, quotas, and what is kept of her own text."""

import gzip
import threading
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.test import RequestFactory
from django.utils import timezone
from django.views.debug import ExceptionReporter

from terrace.classroom.models import Errand, Handout, ModelWork
from terrace.environment import Secret
from terrace.jobs.models import Job
from terrace.jobs.queue import enqueue
from terrace.llm.budget import tokens_left
from terrace.llm.models import Limits, Spending
from terrace.operations.backup.saving import back_up
from tests.support.adapting import KEY, STORY, able, ask, press
from tests.support.backups import quietly
from tests.support.databases import on_sqlite
from tests.support.handouts import Editor, html, one
from tests.support.jobs import run_waiting
from tests.support.modelserver import RATE_LIMITED, WEB_PAGE, CutShort, ModelServer, Refusal, Stall

FRENCH = "Les ânes sont très contents dans leur nouvelle maison, qui est près de la ville."


def tables_with(word):
    return {m._meta.label for m in apps.get_models() if word in str(list(m.objects.values()))}


def ask_for_own(client):
    options = client.post("/adapt/my-text/", {"text": STORY, "level": "A2"})
    assert "forgets your text" in options.text
    return press(client, options, "adapt").url


@on_sqlite
@pytest.mark.parametrize(
    ("script", "message"),
    [
        (RATE_LIMITED, "busy or over its limit"),
        (Refusal(401, f"Wrong key: {KEY}"), "refused the key"),
        (WEB_PAGE, "not that of a language model"),
        (CutShort("1. The town has"), "cut short"),
        (f"1. {FRENCH}\n2. {FRENCH}\n3. {FRENCH}", "nothing that is fit"),
    ],
)
def test_a_failure_is_named_and_she_can_try_again(teacher, story, model, caplog, script, message):
    model.script, address = script, ask(teacher, story).url
    run_waiting()
    failed = teacher.get(address)
    assert message in one(failed, "//*[@role='alert']") and "municipal" in failed.text
    assert not html(failed).xpath("//button[@value='accept']") and "ânes" not in failed.text
    assert KEY not in failed.text + caplog.text and not tables_with(KEY)
    model.script = able
    press(teacher, failed, "adaptation", action="again")
    run_waiting()
    assert html(teacher.get(address)).xpath("//button[@value='accept']")


def test_her_corrections_outlast_another_try_at_a_level_that_failed(teacher, story, model):
    ask(teacher, story)
    run_waiting()
    model.script, address = RATE_LIMITED, ask(teacher, story, levels=["A2", "B1"]).url
    run_waiting()
    hers = {"paragraph-0-1": "Wombats can come too."}
    press(teacher, teacher.get(address), "adaptation", action="again", **hers)
    model.script = able
    run_waiting()
    assert "Wombats" in teacher.get("/my-data/export/").text
    press(teacher, teacher.get(address), "adaptation", action="accept")
    assert tables_with("Wombats") == {"classroom.Handout"}


@on_sqlite
def test_a_key_in_the_address_is_on_no_page_and_in_no_error_report(head, story, settings, caplog):
    with ModelServer() as down:
        settings.TERRACE_LLM_MODEL = down.model
        settings.TERRACE_LLM_URL = Secret(down.url.replace("//", f"//me:{KEY}@") + f"?key={KEY}")
    address = ask(head, story).url
    run_waiting()
    pages = [head.get(path).text for path in (address, "/admin/", "/admin/llm/limits/")]
    assert "cannot be reached" in pages[0] and "cannot be reached" in pages[1]
    report = ExceptionReporter(RequestFactory().get("/"), None, None, None).get_traceback_text()
    assert "TERRACE_LLM_URL" in report
    assert KEY not in "".join(pages) + report + caplog.text and not tables_with(KEY)


def test_cancelling_hangs_up_and_what_was_paid_for_is_not_asked_again(
    transactional_db, teacher, story, model
):
    model.script = lambda request: able(request) if len(model.requests) < 3 else Stall()
    address = ask(teacher, story).url
    worker = threading.Thread(target=lambda: (run_waiting(), connection.close()))
    worker.start()
    assert model.stalling.wait(60)
    running = teacher.get(address)
    assert "is writing" in running.text
    press(teacher, running, "adaptation", action="discard")
    assert model.hung_up.wait(60)
    worker.join()

    paid, model.script = {request.text for request in model.requests[:2]}, able
    model.requests.clear()
    address = ask(teacher, story).url
    run_waiting()
    assert "The town has a new home" in teacher.get(address).text
    assert paid.isdisjoint(request.text for request in model.requests)


def test_her_quota_stops_her_work_but_not_a_colleagues(teacher, colleague, head, story, model):
    head.post("/admin/llm/limits/", {"teacher": 10, "night": 0})
    address = ask(teacher, story).url
    run_waiting()
    assert len(model.requests) == 1 and "today’s quota" in teacher.get(address).text
    assert ask(teacher, story, levels=["B1"]).status_code == 429
    assert Errand.objects.count() == 1 and tokens_left(colleague.user.pk) == 10

    Limits.objects.update(teacher=Spending.objects.get().tokens * 50)
    Spending.objects.update(day=timezone.localdate() - timedelta(days=1), tokens=10**6)
    teacher.post(address, {"action": "again"})
    run_waiting()
    assert "The town has a new home" in teacher.get(address).text


@pytest.mark.parametrize("end", ["accept", "discard", "wait", "delete"])
def test_her_own_text_is_not_kept_unless_she_accepts(teacher, news, model, end, tmp_path, caplog):
    address = ask_for_own(teacher)
    run_waiting()
    assert tables_with("donkeys") == {"classroom.Errand", "classroom.ModelWork"}
    back_up(tmp_path / "backup", quietly)
    backup = gzip.decompress((tmp_path / "backup").read_bytes()).decode()
    assert "donkeys" not in backup + caplog.text and KEY not in backup
    assert "new home for donkeys" in teacher.get("/my-data/export/").text
    if end == "wait":
        [due] = Job.objects.filter(name="classroom.forget").values_list("free_at", flat=True)
        assert Errand.objects.get().expires < due < timezone.now() + timedelta(minutes=62)
        Errand.objects.update(expires=timezone.now())
        Job.objects.update(free_at=timezone.now() - timedelta(seconds=1))
        run_waiting()
    elif end == "delete":
        teacher.post("/my-data/", {"password": "a long password"})
    else:
        press(teacher, teacher.get(address), "adaptation", action=end)
    assert tables_with("donkeys") == ({"classroom.Handout"} if end == "accept" else set())


@on_sqlite
def test_a_discarded_text_is_not_left_in_the_databases_files(
    transactional_db, teacher, news, model
):
    def is_on_disk():
        database = Path(connection.settings_dict["NAME"])
        files = database.parent.glob(f"{database.name}*")
        return any(b"Quokkaville" in file.read_bytes() for file in files if "shm" not in file.name)

    options = teacher.post("/adapt/my-text/", {"text": f"{STORY} It is in Quokkaville."})
    address = press(teacher, options, "adapt").url
    run_waiting()
    assert is_on_disk()
    teacher.post(address, {"action": "discard"})
    assert not is_on_disk()


@on_sqlite
def test_an_admin_who_retries_the_job_does_not_send_her_text(teacher, news, model):
    model.script, address = WEB_PAGE, ask_for_own(teacher)
    run_waiting()
    model.requests.clear()
    failed = Job.objects.get(state=Job.State.FAILED)
    enqueue(failed.name, title=failed.title, **failed.arguments)
    run_waiting()
    assert not model.requests and "not that of a language model" in teacher.get(address).text


@on_sqlite
def test_a_colleague_cannot_tell_that_she_has_had_the_same_text_adapted(
    teacher, colleague, news, model
):
    ask_for_own(teacher)
    run_waiting()
    assert "Waiting for" in colleague.get(ask_for_own(colleague)).text


@on_sqlite
def test_the_editor_sends_her_edits_as_her_own_text(teacher, story, model):
    editor = Editor.of(teacher, story, level="A2")
    [address] = html(editor.page).xpath("//button[@id='adapt'][@formtarget]/@formaction")
    options = teacher.post(address, editor.fields | {"chosen": ["0"]})
    assert "Schoolchildren" not in options.text and not tables_with("Adapt a text")
    press(teacher, options, "adapt")
    assert ModelWork.objects.get().owner == teacher.user and not Handout.objects.exists()

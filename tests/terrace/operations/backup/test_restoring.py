"""What a restore refuses, and what goes on around it."""

import gzip
import random
import shutil
import threading
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection

from terrace import accounts
from terrace.accounts.first_admin import setup_path
from terrace.accounts.models import ApiToken
from terrace.accounts.tokens import create_token
from terrace.errors import InputError
from terrace.jobs import leases
from terrace.jobs.models import Job
from terrace.jobs.queue import enqueue
from terrace.library import snapshots
from terrace.library.checking import faults_of
from terrace.library.installation import load_starter
from terrace.library.models import Article, Collection, Entry, Marker
from terrace.library.queries import open_collection
from terrace.library.switching import choose_next_comparator
from terrace.operations.backup.restoring import restore
from tests.support.backups import command, edit, quietly
from tests.support.databases import on_sqlite
from tests.support.school import everything, own_comparator
from tests.support.texts import add, drafts, make_collection

pytestmark = pytest.mark.django_db


def test_searches_see_the_old_data_until_the_restore_ends(transactional_db, file, monkeypatch):
    # Every order counts as one that is too large to read again while a teacher waits.
    monkeypatch.setattr(snapshots, "QUICK_RELOAD", 0)
    news = make_collection("news", drafts()[:5])
    command("backup", file)
    add(news, drafts()[5:8])
    sizes = set()

    def read():
        sizes.add((len(open_collection("news").articles), Article.objects.count()))
        connection.close()

    def meanwhile(done, total):
        (reader := threading.Thread(target=read)).start()
        reader.join()

    snapshots.exact_snapshot(open_collection("news").article_order)
    restore(file, meanwhile, overwrite=True)
    assert sizes == {(8, 8)}
    assert len(open_collection("news").articles) == 5


def test_only_a_fresh_installation_is_overwritten_unasked(file):
    load_starter("en")
    setup_path()
    command("backup", file)
    command("restore", file)
    starter = Collection.objects.get()
    for make in (
        lambda: User.objects.create(username="head"),
        lambda: Marker.objects.create(collection=starter, label="Unit 3"),
        lambda: make_collection("empty", []),
        own_comparator,
    ):
        made = make()
        with pytest.raises(CommandError, match="--overwrite"):
            command("restore", file)
        assert made.delete()[0]


@on_sqlite
def test_a_damaged_file_is_refused_before_anything_is_touched(file, django_assert_num_queries):
    make_collection("news", drafts()[:2])
    command("backup", file)
    whole, pick = file.read_bytes(), random.Random(0)
    cuts = [whole[:end] for end in (0, 1, 20, len(whole) - 1, pick.randrange(len(whole)))]
    places = [12, len(whole) - 6, *pick.sample(range(10, len(whole)), 5)]
    flips = [whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :] for at in places]
    lines = gzip.decompress(whole)
    short = gzip.compress(b"".join(lines.splitlines(keepends=True)[:-1]), 1)
    for data in [*cuts, *flips, short, lines, gzip.compress(b"[]"), whole + whole]:
        file.write_bytes(data)
        with django_assert_num_queries(0), pytest.raises(InputError, match=r"damaged|not a Terr"):
            restore(file, quietly, overwrite=True)
    for missing in (file.with_name("missing"), file.parent):
        with pytest.raises(CommandError, match="Cannot read"):
            command("restore", missing)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda header, rows: header.update(terrace_backup=2), "newer release"),
        (lambda header, rows: header["migrations"].append(["library", "9999"]), "newer release"),
        (lambda header, rows: rows[-1].update(pk=rows[-2]["pk"]), "refuses"),
        (lambda header, rows: rows[-1]["fields"].update(article=0), "refuses"),
        (lambda header, rows: rows[-1]["fields"].update(key="x"), "refuses"),
    ],
)
def test_a_sound_file_that_cannot_be_restored_changes_nothing(file, change, message):
    news = make_collection("news", drafts()[:2])
    command("backup", file)
    edit(file, change)
    add(news, drafts()[2:3])
    before = everything()
    with pytest.raises(CommandError, match=message):
        command("restore", file, "--overwrite")
    assert everything() == before


def test_a_broken_order_is_sorted_again_from_the_texts(file):
    news = make_collection("news", drafts()[:4])
    entries = Entry.objects.filter(order__kind="articles").order_by("key")
    sound = list(entries.values_list("article", "score"))
    entries.filter(article=sound[0][0]).update(score=99)
    entries.filter(article=sound[1][0]).delete()
    command("backup", file)
    command("restore", file, "--overwrite")
    assert faults_of(news) == [] and list(entries.values_list("article", "score")) == sound


FORMAT_1 = """\
{"terrace_backup":1,"made":"2027-01-02T03:00:00Z","migrations":[["auth","0001_initial"]],\
"rows":{"auth.User":1},"last_ids":{"auth.User":9}}
{"model":"auth.user","pk":7,"fields":{"username":"aiko","password":"!",\
"last_login":"2027-01-01 09:30:00.000001+00:00"}}
"""


def test_the_first_format_is_still_read(file):
    file.write_bytes(gzip.compress(FORMAT_1.encode()))
    assert "Articles: 0. Accounts: 1." in command("restore", file)
    assert User.objects.get(id=7, username="aiko").last_login.microsecond == 1


LATER_RELEASE = """
from django.db import migrations

def shout(apps, editor):
    for token in apps.get_model("accounts", "ApiToken").objects.all():
        token.name = token.name.upper()
        token.save()

class Migration(migrations.Migration):
    dependencies = [("accounts", "{after}")]
    operations = [{operations}]
"""


def test_an_older_releases_backup_goes_through_the_migrations_since(
    file, tmp_path, settings, monkeypatch
):
    create_token(User.objects.create(username="aiko"), "script")
    make_collection("news", drafts()[:2])
    command("backup", file)
    history = tmp_path / "later_migrations"
    shutil.copytree(Path(accounts.__file__).parent / "migrations", history)
    rename = 'migrations.RenameField("apitoken", "{}", "{}")'.format
    for name, after, operations in (
        ("9000_then", max(history.glob("0*.py")).stem, rename("name", "purpose")),
        ("9001_now", "9000_then", f"{rename('purpose', 'name')}, migrations.RunPython(shout)"),
    ):
        source = LATER_RELEASE.format(after=after, operations=operations)
        (history / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"accounts": history.name}

    def as_written_then(header, rows):
        header["migrations"].append(["accounts", "9000_then"])
        header["migrations"] = [key for key in header["migrations"] if key[0] != "classroom"]
        header["rows"] = {k: n for k, n in header["rows"].items() if not k.startswith("classroom")}
        rows[1]["fields"]["purpose"] = rows[1]["fields"].pop("name")

    edit(file, as_written_then)
    restore(file, quietly, overwrite=True)
    assert ApiToken.objects.get().name == "SCRIPT"
    assert open_collection("news").size == 2
    assert not list(settings.DATA_DIR.glob("restoring-*"))


def test_a_restore_waits_for_running_tasks_and_replaces_waiting_ones(file, settings):
    news = make_collection("news", drafts()[:2])
    choose_next_comparator(news, own_comparator().name)
    command("backup", file)
    leases.claim(enqueue("library.delete", title="Delete news", collection_id=news.id).id)
    settings.TERRACE_JOB_LEASE = 0
    with pytest.raises(CommandError, match="“Delete news” is running"):
        command("restore", file, "--overwrite")
    Job.objects.update(state="waiting")
    command("restore", file, "--overwrite")
    assert Job.objects.get().name == "library.resort"

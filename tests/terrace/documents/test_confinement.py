import os
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from terrace.documents import read_file
from terrace.documents.formats import confinement
from terrace.errors import InputError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its readers")


@pytest.fixture
def forked(monkeypatch):
    """Runs an expression as a PDF's reader runs."""
    monkeypatch.setattr(confinement, "_FORKED", ("builtins",))
    return lambda code, **limits: confinement.confined(eval, code, {}, **limits)


def rtf(text):
    return read_file("a.rtf", rb"{\rtf1\ansi " + text.encode() + b"}").text


def test_a_reader_finds_nothing_that_the_last_one_left(forked):
    leave = "__import__('os').environ.setdefault('LEFT', {!r})"
    assert [forked(leave.format(word)) for word in ("one", "two")] == ["one", "two"]


@pytest.mark.parametrize(
    "fault", ["__import__('os').abort()", "len(bytes(600_000_000))", "__import__('sys').exit()"]
)
def test_a_reader_that_fails_harms_no_other(forked, fault):
    with pytest.raises(InputError, match="too long or too much memory"):
        forked(fault)
    assert rtf("Still here.") == "Still here."


def test_a_reader_that_waits_for_ever_is_given_a_deadline(forked):
    assert forked("__import__('signal').alarm(0)", seconds=5) == 20


def test_files_read_at_once_do_not_mix():
    texts = [f"This is file {number}." for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(rtf, texts)) == texts


def test_a_killed_template_is_replaced(forked):
    template = psutil.Process(forked("__import__('os').getppid()"))
    assert template.ppid() == os.getpid()
    template.kill()
    template.wait()
    assert rtf("Still here.") == "Still here."


def test_the_template_ends_with_its_server():
    template, requests = confinement._template()
    requests.close()
    assert template.wait(30) == 0

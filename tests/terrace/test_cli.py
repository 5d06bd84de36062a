import subprocess
import sys

import pytest

from tests.support.databases import on_sqlite
from tests.support.processes import ROOT, environment


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ({"TERRACE_CRAWL_HOUR": "noon"}, "TERRACE_CRAWL_HOUR"),
        ({"TERRACE_DATA_DIR": str(ROOT / "manage.py/data")}, "manage.py/data"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, setting, named):
    command = [sys.executable, ROOT / "manage.py", "serve"]
    ran = subprocess.run(
        command, env=environment(tmp_path, **setting), capture_output=True, text=True
    )
    [line] = ran.stderr.splitlines()
    assert ran.returncode == 1 and named in line


def test_output_that_nobody_reads_ends_quietly(tmp_path):
    (tmp_path / "text.txt").write_text("The cat sat on the mat.")
    command = [sys.executable, ROOT / "manage.py", "extract", tmp_path / "text.txt"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(tmp_path), **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads through /proc")
@pytest.mark.parametrize("entry", ["terrace.wsgi", "terrace.celery"])
def test_numpy_starts_no_threads_of_its_own(tmp_path, entry):
    settings = {k: v for k, v in environment(tmp_path).items() if "NUM_THREADS" not in k}
    code = f"import {entry}, django, os; django.setup(); import numpy; "
    code += "print(len(os.listdir('/proc/self/task')))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=settings) == b"1\n"


def test_a_command_starts_without_what_only_pages_and_workers_need(tmp_path):
    code = "import django, sys; django.setup(); print(*sys.modules)"
    settings = environment(tmp_path, DJANGO_SETTINGS_MODULE="terrace.settings")
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=settings).split()
    assert not {b"celery", b"lessons", b"lxml", b"ninja", b"pycurl", b"pydantic"} & set(loaded)


@on_sqlite
def test_output_is_utf8_whatever_the_locale(tmp_path):
    (tmp_path / "text.txt").write_text("猫がいます。Le café est prêt.", encoding="utf-8")
    command = [sys.executable, ROOT / "manage.py", "extract", tmp_path / "text.txt"]
    printed = subprocess.check_output(command, env=environment(tmp_path, PYTHONIOENCODING="cp1252"))
    assert "猫がいます。Le café" in printed.decode()


@pytest.mark.parametrize(
    ("version", "starts"), [((3, 10), False), ((3, 14), True), ((3, 15), False)]
)
def test_make_refuses_a_python_without_wheels_at_once(tmp_path, version, starts):
    python = tmp_path / "python"
    python.write_text(
        f"#!{sys.executable} -S\nimport sys\nsys.version_info = {version}\n"
        "exec(sys.argv[2]) if sys.argv[1] == '-c' else open('made', 'w')\n"
    )
    python.chmod(0o755)
    command = ["make", "--file", ROOT / "Makefile", ".venv/bin/python", f"PYTHON={python}"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (tmp_path / "made").exists() == starts
    assert ("needs Python 3.11 to 3.14" in ran.stderr) != starts

"""docker-compose.yml, as far as it can be tested without Docker."""

import json
import os
import re
import shutil
import subprocess
import sys
import uuid
from contextlib import ExitStack, closing
from functools import cache
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psycopg2
import pytest
import yaml

from tests.support.databases import on_postgresql, on_sqlite
from tests.support.processes import ROOT, OwnRedis, Process, environment, free_port, wait_until
from tests.support.texts import example

FILE = ROOT / "docker-compose.yml"
SERVICES = yaml.safe_load(FILE.read_text())["services"]


@cache
def compose_command():
    if shutil.which("docker") and not subprocess.run(["docker", "compose", "version"]).returncode:
        return ["docker", "compose"]
    return ["docker-compose"] if shutil.which("docker-compose") else pytest.skip("needs Compose")


def compose_config(tmp_path, secrets):
    shutil.copy(FILE, tmp_path)
    (tmp_path / ".env").write_text(secrets)
    command, env = [*compose_command(), "config"], {"PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)


@on_sqlite
def test_compose_accepts_the_file_and_passes_settings_on(tmp_path):
    result = compose_config(tmp_path, "SECRET_KEY=a\nPOSTGRES_PASSWORD=b\nTERRACE_CRAWL_HOUR=1\n")
    services = yaml.safe_load(result.stdout)["services"]
    assert services["beat"]["environment"]["TERRACE_CRAWL_HOUR"] == "1"
    assert [name for name in services if "ports" in services[name]] == ["web"]
    unwatched = {name for name in SERVICES if "healthcheck" not in SERVICES[name]}
    assert unwatched == {"prepare", "model-download"}


@on_sqlite
def test_the_guides_lines_start_a_private_model_and_download_the_one_that_terrace_asks(tmp_path):
    guide = (ROOT / "docs" / "admin-guide.md").read_text(encoding="utf-8")
    lines = re.search(r"COMPOSE_PROFILES=[^`]+", guide)[0]
    result = compose_config(tmp_path, f"SECRET_KEY=a\nPOSTGRES_PASSWORD=b\n{lines}")
    services = yaml.safe_load(result.stdout)["services"]
    asked, download = services["worker"]["environment"], services["model-download"]
    assert download["command"] == ["pull", asked["TERRACE_LLM_MODEL"]]
    assert download["environment"]["OLLAMA_HOST"] == urlsplit(asked["TERRACE_LLM_URL"]).netloc
    assert services["model"]["profiles"] == download["profiles"] == ["model"]
    assert [name for name in services if "ports" in services[name]] == ["web"]


@on_sqlite
@pytest.mark.parametrize(("setting", "private"), [("", True), ("TERRACE_PORT=8000", False)])
def test_the_port_is_published_to_the_network_only_if_asked(tmp_path, setting, private):
    result = compose_config(tmp_path, f"SECRET_KEY=a\nPOSTGRES_PASSWORD=b\n{setting}\n")
    web = yaml.safe_load(result.stdout)["services"]["web"]
    assert ("127.0.0.1" in str(web["ports"])) == private
    assert web["environment"]["TERRACE_PORT"].startswith("127.0.0.1") == private


@on_sqlite
@pytest.mark.parametrize("given", ["SECRET_KEY=a", "POSTGRES_PASSWORD=b"])
def test_there_are_no_default_secrets(tmp_path, given):
    result = compose_config(tmp_path, given)
    assert result.returncode and "put a random" in result.stderr


def test_every_setting_is_documented_and_reaches_the_containers():
    source = (ROOT / "terrace" / "settings.py").read_text(encoding="utf-8")
    names = set(re.findall(r'(?:env\.\w+|_number)\("(\w+)"', source))
    reference = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert {name for name in names if f"`{name}`" not in reference} == set()
    assert names - set(SERVICES["web"]["environment"]) == {"DEBUG", "TERRACE_DATA_DIR"}


@pytest.fixture
def database_url():
    server = psycopg2.connect(address := os.environ["TEST_DATABASE_URL"])
    server.autocommit = True
    name = f"test_terrace_{uuid.uuid4().hex}"
    with closing(server), server.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
        yield urlsplit(address)._replace(path=name).geturl()
        cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


def execute(database_url, statement):
    with closing(psycopg2.connect(database_url)) as database, database, database.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall()


def healthy(name, env):
    command = SERVICES[name]["healthcheck"]["test"][1].replace("$$", "$")
    return not subprocess.run(
        ["sh", "-c", command], env=env, cwd=ROOT, capture_output=True
    ).returncode


@on_postgresql
@pytest.mark.services
def test_the_files_commands_make_a_working_service(database_url, tmp_path):
    # In the image, installing the package provides this command.
    terrace = tmp_path / "terrace"
    terrace.write_text(f'#!/bin/sh\nexec "{sys.executable}" manage.py "$@"\n')
    terrace.chmod(0o755)
    port = free_port()

    def request(path, body=None):
        data, headers = body and json.dumps(body).encode(), {"Content-Type": "application/json"}
        call = Request(f"http://127.0.0.1:{port}{path}", data, headers)
        try:
            return build_opener(ProxyHandler({})).open(call).status
        except HTTPError as error:
            return error.code

    with OwnRedis() as redis, ExitStack() as running:
        envs = {}
        for name in ("prepare", "web", "worker", "beat"):
            # Each has a disk of its own, as on different machines.
            envs[name] = env = environment(
                tmp_path / name,
                DATABASE_URL=database_url,
                REDIS_URL=redis.url,
                SECRET_KEY="for this test",
                PORT=str(port),
                GUNICORN_CMD_ARGS=f"--bind 127.0.0.1:{port} --workers 1",
                TERRACE_JOB_LEASE="9",
            )
            env["PATH"] = f"{tmp_path}{os.pathsep}{env['PATH']}"
            if name == "prepare":
                printed = subprocess.check_output(SERVICES[name]["command"], env=env, cwd=ROOT)
            else:
                running.enter_context(Process(SERVICES[name]["command"], env=env))

        night = "SELECT 1 FROM jobs_job WHERE name = 'library.tidy' AND state = 'done'"
        wait_until(lambda: execute(database_url, night))
        for name in ("web", "worker", "beat"):
            wait_until(lambda name=name: healthy(name, envs[name]))

        assert request(re.search(r"/join/\S+", printed.decode())[0]) == 200
        search = {"collection": "Starter (English)", "text": example()}
        assert request("/api/search", search) == 401
        execute(database_url, "INSERT INTO accounts_opensearch VALUES (1, now()) RETURNING id")
        assert request("/api/search", search) == 200
        redis.stop()
        assert (request("/healthz"), request("/api/search", search)) == (503, 200)

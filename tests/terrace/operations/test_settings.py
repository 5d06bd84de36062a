import logging
import sqlite3
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection
from django.test import Client

from terrace.logs import PrivateFormatter
from tests.support.databases import on_sqlite
from tests.support.processes import ROOT, OwnRedis, environment


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TERRACE_CRAWL_HOUR", "24"),
        ("TERRACE_CRAWL_HOUR", "3am"),
        ("TERRACE_SEARCH_RATE", "-1"),
        ("TERRACE_CRAWL_DELAY", "nan"),
        ("TERRACE_TIME_ZONE", "Tokyo"),
        ("TERRACE_URL", "terrace.example"),
        ("TERRACE_URL", "https://school.example/terrace"),
        ("TERRACE_URL", "http://library-pc:80a"),
        ("TERRACE_URL", "http://"),
        ("TERRACE_TRUSTED_PROXIES", "proxy.example"),
        ("REDIS_URL", "localhost:6379"),
        ("TERRACE_LLM_URL", "localhost:11434"),
        ("TERRACE_LLM_URL", "http://localhost:port/v1"),
        ("TERRACE_LLM_URL", "http://localhost:11434/v1"),  # without a model
        ("TERRACE_LLM_KEY", "two words"),
        ("EMAIL_URL", "mail.example"),
        ("DATABASE_URL", "terrace"),
        ("DATABASE_URL", "mysql://db.example/terrace"),
    ],
)
def test_a_bad_value_is_refused_by_name(read_settings, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        read_settings(**{name: value})


def test_the_environment_overrides_the_settings_file(read_settings, tmp_path):
    lines = "TERRACE_CRAWL_HOUR=0\r\n# A note\r\nTERRACE_SEARCH_RATE=5\r\n"
    (tmp_path / "settings.env").write_bytes(lines.encode("utf-8-sig"))
    settings = read_settings(TERRACE_SEARCH_RATE="9")
    assert (settings["TERRACE_CRAWL_HOUR"], settings["TERRACE_SEARCH_RATE"]) == (0, 9)


@pytest.mark.parametrize(
    "line",
    [
        "TERRACE_URL = https://terrace.example",
        "  TERRACE_URL=https://terrace.example  ",
        'export TERRACE_URL="https://terrace.example"  # The staff room',
        "PGPASSWORD=a#b\nTERRACE_URL=\u3000https://terrace.example",
    ],
)
def test_a_line_is_read_as_people_type_it(read_settings, tmp_path, line):
    (tmp_path / "settings.env").write_text(line, encoding="utf-8")
    assert read_settings()["SECURE_SSL_REDIRECT"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("TERRACE_URL: https://hush.example", "NAME=value"),
        ("TERRACE_URL＝https://hush.example", "NAME=value"),
        ("https://hush.example/?a=b", "NAME=value"),
        ('SECRET_KEY="hush', "NAME=value"),
        ("TERRACE_ULR=https://hush.example", "mean TERRACE_URL"),
        ("database_url=postgres://hush", "mean DATABASE_URL"),
        ("TERRACE_PASSWORD=hush", "no setting TERRACE_PASSWORD"),
        ("TERRACE_DATA_DIR=hush", "in the environment"),
    ],
)
def test_a_line_that_would_have_no_effect_is_refused_by_number(
    read_settings, tmp_path, line, advice
):
    (tmp_path / "settings.env").write_text(f"# Ours\n\n{line}\nDEBUG=0\n", encoding="utf-8")
    with pytest.raises(ImproperlyConfigured, match=f"Line 3 of .*{advice}") as refusal:
        read_settings()
    assert "hush" not in str(refusal.value)


def test_a_settings_file_in_another_encoding_is_refused(read_settings, tmp_path):
    (tmp_path / "settings.env").write_text("DEBUG=0", encoding="utf-16")
    with pytest.raises(ImproperlyConfigured, match="UTF-8"):
        read_settings()


@pytest.mark.parametrize("existing", [False, True])
def test_the_data_is_private_in_a_ready_made_folder(read_settings, tmp_path, existing):
    def write():
        database = sqlite3.connect(tmp_path / "terrace.sqlite3")
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE texts (body)")
        (tmp_path / "backups").mkdir(mode=0o700)
        return closing(database)

    tmp_path.chmod(0o755)
    read_settings()
    with write():
        if existing:
            for path in tmp_path.iterdir():
                path.chmod(0o755)
            read_settings()
        rights = {path.name: path.stat().st_mode & 0o077 for path in tmp_path.iterdir()}
    assert "terrace.sqlite3-wal" in rights and set(rights.values()) == {0}


def test_a_public_address_limits_the_host_names(read_settings):
    hosts = read_settings(TERRACE_URL="http://Library-PC:8000/")["ALLOWED_HOSTS"]
    assert "library-pc" in hosts and "*" not in hosts


def test_the_documented_form_of_a_mail_server_is_understood(read_settings):
    settings = read_settings(EMAIL_URL="smtp+tls://head%40school.example:word@mail.example:587")
    assert settings["EMAIL_HOST_USER"] == "head@school.example"
    assert (settings["EMAIL_HOST"], settings["EMAIL_USE_TLS"]) == ("mail.example", True)


@on_sqlite
def test_the_deployment_check_is_clean_behind_https(tmp_path):
    check = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    env = environment(tmp_path, TERRACE_URL="https://terrace.example")
    result = subprocess.run(check, env=env, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_a_log_names_errors_and_their_places_but_quotes_no_text():
    sample = "The cat sat on the mat"
    try:
        try:
            raise KeyError(sample)
        except KeyError as error:
            raise OSError("No space left on device") from error
    except OSError:
        line = PrivateFormatter().format(logging.makeLogRecord({"exc_info": sys.exc_info()}))
    assert "KeyError" in line and "test_settings.py" in line and "No space left" in line
    assert sample not in line


def test_a_log_does_not_give_a_private_link_away(db, caplog):
    caplog.handler.setFormatter(PrivateFormatter())
    Client(enforce_csrf_checks=True).post("/join/open-sesame/")
    assert "/join/<slug:secret>/" in caplog.text and "open-sesame" not in caplog.text


def test_health_needs_no_sign_in(client, db, settings):
    settings.TERRACE_LOOPBACK = False
    assert client.get("/healthz").json() == {"database": "ok", "broker": "not used"}


def test_health_fails_without_the_database(client, db):
    with connection.execute_wrapper(Mock(side_effect=OperationalError)):
        reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["database"]) == (503, "down")


@pytest.mark.services
def test_health_follows_the_broker(client, db, settings):
    with OwnRedis() as redis:
        settings.REDIS_URL = redis.url
        assert client.get("/healthz").status_code == 200
    reply = client.get("/healthz")
    assert (reply.status_code, reply.json()) == (503, {"database": "ok", "broker": "down"})

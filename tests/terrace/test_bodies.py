"""Requests that are too large, and failures that no view sees."""

import random
import tracemalloc
from unittest.mock import Mock
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIRequest
from django.db import OperationalError, connection
from django.http import QueryDict
from django.test import Client, RequestFactory
from django.urls import get_resolver, resolve

from terrace.bodies import ALLOWANCES, BodyLimitMiddleware
from terrace.documents.limits import MEGABYTE
from tests.support.databases import on_sqlite

pytestmark = [pytest.mark.django_db, on_sqlite]

FORM = "application/x-www-form-urlencoded"


@pytest.mark.parametrize(
    ("path", "megabytes", "kind", "status"),
    [
        ("/sign-in/", 1, FORM, 413),
        ("/sign-in/", 1, "multipart/form-data; boundary=b", 413),
        ("/topics/", 1, FORM, 413),
        ("/nowhere/", 1, FORM, 413),
        ("/handouts/new/", 3, FORM, 413),
        ("/", 13, FORM, 413),
        ("/", 33, "multipart/form-data; boundary=b", 413),
        ("/api/search", 13, "application/json", 413),
        ("/admin/library/collection/1/import/", 1, FORM, 302),
    ],
)
def test_too_large_a_body_is_refused_unread(monkeypatch, path, megabytes, kind, status):
    client = Client(enforce_csrf_checks=True)
    client.get("/sign-in/")
    monkeypatch.setattr(WSGIRequest, "read", Mock(side_effect=AssertionError))
    reply = client.generic("POST", path, "a=b", kind, CONTENT_LENGTH=str(megabytes * MEGABYTE))
    assert reply.status_code == status
    if status == 413:
        assert "the limit" in (reply.json()["detail"] if "api" in path else reply.text)


def test_every_allowance_is_for_a_route():
    assert set(ALLOWANCES) - set(get_resolver().reverse_dict) == {resolve("/api/search").view_name}


def test_a_long_text_reaches_the_view_that_knows_its_limit(client, news):
    reply = client.post("/api/search", urlencode({"text": "a" * 1_000_001}), FORM)
    assert "1,000,000 characters" in reply.json()["detail"]


def test_a_long_form_is_decoded_as_django_would_in_little_memory():
    text = "".join(random.Random(1).choices("猫がいる😀é a+&=%\n", k=80_000))
    body = urlencode([("text", text), ("gap", "1"), ("gap", ""), ("題", "%zz")]) + "&&bare&bad=%E3%"
    request = RequestFactory().post("/", body, FORM)
    tracemalloc.start()
    BodyLimitMiddleware(Mock()).process_request(request)
    assert not request.FILES and request.POST["text"] == text
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert QueryDict(body) == request.POST and peak < 12 * len(body)


def test_files_that_share_a_temporary_file_keep_their_own_bytes(settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    contents = [b"first", b"", bytes(range(256)) * 1000, b"last\r\n"]
    posted = {"texts": [SimpleUploadedFile(f"{i}.txt", data) for i, data in enumerate(contents)]}
    files = RequestFactory().post("/", posted).FILES.getlist("texts")
    assert [file.read(3) + file.read() for file in files] == contents
    files.pop(0).close()
    assert [b"".join(file.chunks()) for file in reversed(files)] == contents[:0:-1]


def test_too_many_files_are_refused_in_words(admin_client, news, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    admin_client.get("/admin/")
    files = [SimpleUploadedFile(f"{i}.txt", b"A text.") for i in range(3)]
    reply = admin_client.post(f"/admin/library/collection/{news.id}/import/", {"texts": files})
    assert reply.status_code == 413 and "the limit is 2 " in reply.text


@pytest.mark.parametrize(("failure", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_the_api_fails_in_json_and_pages_in_html(failure, status):
    client = Client(raise_request_exception=False)
    with connection.execute_wrapper(Mock(side_effect=failure("axolotl"))):
        page = client.get("/")
        replies = [
            client.get("/api/topics?q=cats", headers={"Authorization": "Bearer token"}),
            client.post("/api/search", {"text": "A cat."}, "application/json"),
        ]
    for reply in replies:
        assert reply.status_code == page.status_code == status
        assert reply.json()["detail"] in page.text and "axolotl" not in page.text
    assert "/api/docs" in client.get("/api/nothing").json()["detail"]

import datetime
import gc
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from django.db import connection, connections
from hypothesis import settings as hypothesis_settings

from tests.support.chromium import chromium_path

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}

# Each full collection walks the dictionaries of four languages, which are never garbage.
gc.set_threshold(50_000, 20, 100)


def pytest_addoption(parser):
    parser.addoption(
        "--database-only", action="store_true", help="leave out the tests that use no database"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "database(*vendors): runs only on those databases")


def pytest_collection_modifyitems(config, items):
    """Leave out, and so do not skip, the tests that belong to the other database's run."""

    def belongs(item):
        if mark := item.get_closest_marker("database"):
            return connection.vendor in mark.args
        uses_one = item.get_closest_marker("django_db") or DATABASE_FIXTURES & {*item.fixturenames}
        return uses_one or not config.option.database_only

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has all that the tests need, so a skip there means that something went unchecked."""
    report = yield
    if report.skipped and os.environ.get("TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora, pages and files, which belong to others and are not shipped."""
    if not SHARED.is_dir():
        pytest.skip("needs the corpora in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def browser():
    program = chromium_path()
    if not program:
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import sync_playwright

    # Playwright keeps an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    # Beside that loop Django uses another connection, and a forked process would find this one.
    connections.close_all()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def page(browser, live_server, transactional_db):
    """A page on the live server. A console error or an uncaught exception fails the test."""
    context = browser.new_context(base_url=live_server.url, locale="en-GB")
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    yield page
    context.close()
    assert page.errors == []


@pytest.fixture
def news(db):
    """An English collection called "news", of forty texts from two sources and forty days."""
    from terrace.library.articles import insert_articles
    from terrace.library.collections import ensure_collection

    collection = ensure_collection("news", "en")
    insert_articles(collection, _analysed_news(datetime.date.today()))
    return collection


@pytest.fixture
def model(settings):
    """A scripted server, named in the settings, that can adapt `tests.support.adapting.STORY`."""
    from terrace.environment import Secret
    from tests.support.adapting import KEY, able
    from tests.support.modelserver import ModelServer

    with ModelServer(able, key=KEY) as server:
        settings.TERRACE_LLM_URL, settings.TERRACE_LLM_MODEL = Secret(server.url), server.model
        settings.TERRACE_LLM_KEY = Secret(KEY)
        yield server


@cache
def _analysed_news(today):
    from ranking.pretrained import default_comparator
    from terrace.library.analysis import analyse
    from tests.support.texts import drafts

    texts = [
        replace(
            draft,
            source=["Daily", "Weekly"][i % 2],
            date=today - datetime.timedelta(days=i),
            url=f"https://news.example/{i}",
        )
        for i, draft in enumerate(drafts())
    ]
    return [analyse(default_comparator("en"), text) for text in texts]

"""Crawls and teachers' addresses, through a proxy that inspects HTTPS."""

import pytest

from crawler import transport
from terrace.library.models import Article
from terrace.sources.adding import add_source
from tests.support.databases import on_sqlite
from tests.support.faults import signed_by_an_authority
from tests.support.newssite import NewsSite, story
from tests.support.proxy import SchoolProxy

pytestmark = on_sqlite

NOTICE = "<title>Schulnetz</title><p>Diese Kategorie ist im Unterricht gesperrt.</p>"


@pytest.fixture
def school(tmp_path, settings):
    """A site with two stories, and the proxy that Terrace is set up to use."""
    tls, bundle = signed_by_an_authority(tmp_path / "site")
    with NewsSite(tls=tls) as site, SchoolProxy(tmp_path / "proxy", site, bundle) as proxy:
        site.add_stories([1, 2])
        settings.TERRACE_CRAWL_PROXY, settings.TERRACE_CRAWL_CA_BUNDLE = proxy.address, proxy.bundle
        yield site, proxy


@pytest.fixture
def public(monkeypatch):
    """A teacher may give only public addresses, so the guard takes our own site for one."""
    monkeypatch.setattr(transport, "may_dial", lambda address, allow: address == "127.0.0.1")


def search(client, text):
    return client.post("/api/search", {"text": text}, content_type="application/json")


def test_an_admin_follows_the_advice_until_the_stories_arrive(
    collection, school, command, settings
):
    site, proxy = school
    add_source(collection, site.feed)
    settings.TERRACE_CRAWL_PROXY = proxy.address.replace("secret", "wrong")
    settings.TERRACE_CRAWL_CA_BUNDLE = ""
    output = command("crawl")
    assert "TERRACE_CRAWL_PROXY" in output and "wrong" not in output
    settings.TERRACE_CRAWL_PROXY = proxy.address
    assert "TERRACE_CRAWL_CA_BUNDLE" in command("crawl")
    assert site.requests == []
    settings.TERRACE_CRAWL_CA_BUNDLE, proxy.notice = proxy.bundle, NOTICE
    assert "(Schulnetz)" in command("crawl")
    proxy.notice = ""
    assert "Added: 2" in command("crawl")
    assert Article.objects.get(title="Story 1").text == "\n\n".join(story(1))
    assert {request.path for request in site.requests} == set(proxy.seen)


def test_a_teachers_address_gives_what_its_pasted_text_gives(news, school, public, admin_client):
    site, proxy = school
    address, text = site.url("/news/story-0"), "\n\n".join(story(1))
    fetched = search(admin_client, address)
    assert fetched.status_code == 200 and proxy.seen == ["/robots.txt", "/news/story-0"]
    assert fetched.json()["rank"] == search(admin_client, text).json()["rank"]
    page = admin_client.post("/", {"text": f" {address}\n"}, follow=True)
    assert page.status_code == 200 and story(1)[0][:40] in page.text


def test_a_teacher_is_told_why_an_address_cannot_be_read(
    news, school, public, admin_client, settings
):
    site, proxy = school
    address = site.url("/news/story-0")
    proxy.notice = NOTICE
    assert "paste its text" in search(admin_client, address).text
    settings.TERRACE_CRAWL_CA_BUNDLE = ""
    assert "security certificate" in search(admin_client, address).text
    settings.TERRACE_CRAWL_PROXY = proxy.address.replace("secret", "wrong")
    assert "proxy did not let" in search(admin_client, address).text


def test_the_proxy_does_not_open_a_private_address_to_a_teacher(news, school, admin_client):
    site, proxy = school
    assert "private network" in search(admin_client, site.url("/news/story-0")).text
    assert proxy.seen == []

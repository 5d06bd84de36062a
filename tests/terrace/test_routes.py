"""Who gets in, for every route; what every reply carries; and what the logs hold."""

import re
from contextlib import contextmanager
from copy import deepcopy

import lxml.html
import pytest
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils.http import urlsafe_base64_encode

from ranking.languages import get_language
from terrace.accounts.access import set_open_search
from terrace.classroom.adapting.briefs import AdaptBrief
from terrace.classroom.adapting.errands import order
from terrace.classroom.handouts.store import content_of
from terrace.jobs.queue import enqueue
from terrace.logs import PrivateFormatter
from tests.support.databases import on_sqlite
from tests.support.school import PRIVATE, make_school
from tests.support.texts import example

EVERYONE = {"visitor", "teacher", "colleague", "admin"}
# Visitors too, where search is open.
SEARCHERS = {"visitor if open", "teacher", "colleague", "admin"}
ACCOUNTS = {"teacher", "colleague", "admin"}
OWNER = {"teacher"}
ADMIN = {"admin"}
NOBODY = set()

# The first pattern that matches the whole route decides.
RULES = [
    (EVERYONE, r"healthz|language/|sign-in/(resume/)?|sign-out/"),
    (EVERYONE, r"join/<slug:secret>/|reset/<slug:uidb64>/<slug:token>/|p/<slug:secret>/"),
    (SEARCHERS, r"|results/|topics/|texts/<int:id>/"),
    (SEARCHERS, r"api/(search|topics|docs|openapi\.json)"),
    (SEARCHERS, r"handouts/(new/|from-my-text/)?"),
    (SEARCHERS, r"adapt/"),
    (ACCOUNTS, r"adapt/my-text/|adaptations/"),
    (OWNER, r"(adaptations|errands)/<int:id>/"),
    (ACCOUNTS, r"account/(password/)?|my-data/(export/)?|shelf/|classes/(from-results/)?"),
    (OWNER, r"account/tokens/<int:token_id>/revoke/|kept/<int:id>/|shelf/<int:id>/(remove/)?"),
    (OWNER, r"handouts/<int:id>/(delete/|link/)?"),
    (OWNER, r"classes/<int:id>/(topics/|move/|interests/|settings/|delete/)?"),
    (OWNER, r"classes/<int:id>/notes/(<int:note_id>/.*)?"),
    # What Django and ninja add, and Terrace has no use for.
    (NOBODY, r"api/|admin/autocomplete/|admin/\(\?P<url>\.\*\)\$"),
    (NOBODY, r"admin/(sources/crawlrun|library/article|jobs/job|auth/user)/add/"),
    (NOBODY, r"admin/(sources/crawlrun|library/article|jobs/job)/<path:object_id>/delete/"),
    (ADMIN, r"admin/.*"),
]
POLICY = {
    "default-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
}
# What the policy blocks, so that a page which had any would be broken.
BLOCKED = (
    "//style | //@style | //@*[starts-with(name(), 'on')]"
    " | //script[not(@src)][not(@type = 'application/json')]"
    " | //script[contains(@src, '//')] | //link[@rel = 'stylesheet'][contains(@href, '//')]"
)


def routes(patterns=None, prefix=""):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def rule_for(route):
    return next((who for who, pattern in RULES if re.fullmatch(pattern, route)), None)


def address_of(route, school):
    """The route with the ids of things that exist and, where they have an owner, are hers."""
    values = {
        "texts/": [school.article.id],
        "kept/": [school.kept.id],
        "shelf/": [school.shelved.id],
        "handouts/": [school.handout.id],
        "classes/": [school.school_class.id, school.kept.id],
        "adaptations/": [school.errand.id],
        "errands/": [school.errand.id],
        "p/": [school.pupil_link.secret],
        "join/": [school.invitation.secret],
        "reset/": school.reset,
        "account/": [school.token_id],
        "admin/r/": [ContentType.objects.get_for_model(school.source).id, school.source.id],
        "admin/sources/crawlrun/": [school.run.id],
        "admin/sources/source/": [school.source.id],
        "admin/library/article/": [school.article.id],
        "admin/library/collection/": [school.news.id],
        "admin/library/storedcomparator/": [school.comparator.id],
        "admin/library/marker/": [school.marker.id],
        "admin/jobs/job/": [school.job.id],
        "admin/dictionaries/bilingualdictionary/": [school.dictionary.id],
        "admin/auth/user/": [school.teacher.id],
        "admin/accounts/invitation/": [school.invitation.id],
        "admin/(?P<app_label>": ["library"],
        "admin/(?P<url>": ["nothing/"],
    }
    given = iter(next((ids for start, ids in values.items() if route.startswith(start)), []))
    path = "/" + re.sub(r"\(\?P<.*?\)|<.*?>", lambda _: str(next(given)), route).removesuffix("$")
    assert resolve(path).route == route
    return path


@pytest.fixture
def school(news, settings, model):
    settings.TERRACE_LOOPBACK, settings.TERRACE_SEARCH_RATE = False, 0
    school = make_school(news)
    school.job = enqueue("library.tidy", title="Tidy")
    content = content_of(school.handout)
    school.errand = order(school.teacher.id, content, AdaptBrief(content, ("A2",)))
    school.token_id = school.teacher.api_tokens.get().id
    forgetful = User.objects.create_user("mei")
    school.reset = [
        urlsafe_base64_encode(str(forgetful.id).encode()),
        default_token_generator.make_token(forgetful),
    ]
    school.people = {name: Client() for name in EVERYONE}
    school.people["teacher"] = school.browser
    school.people["colleague"].force_login(User.objects.create_user("ben"))
    school.people["admin"].force_login(User.objects.create_superuser("head"))
    return school


@contextmanager
def undone(client):
    """Gives the statements that wrote. Nothing that a request changes outlasts it."""
    cookies, writes = deepcopy(client.cookies), []

    def note(execute, sql, *rest):
        writes.extend(re.findall(r"^(?:INSERT|UPDATE|DELETE) .*", sql))
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)
    client.cookies = cookies


def lets_in(reply):
    to_sign_in = reply.get("Location", "").startswith(("/sign-in/?", "/admin/login/"))
    # This one sends strangers there by way of the dashboard.
    to_sign_in |= (reply.request["PATH_INFO"], reply.get("Location")) == (
        "/admin/logout/",
        "/admin/",
    )
    return not to_sign_in and reply.status_code not in (401, 403, 404, 405)


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert [route for route in routes() if rule_for(route) is None] == []
    assert [p for _, p in RULES if not any(re.fullmatch(p, route) for route in routes())] == []


@pytest.mark.parametrize("search", ["closed", pytest.param("open", marks=on_sqlite)])
def test_every_route_lets_in_exactly_those_that_its_rule_names(school, search):
    set_open_search(search == "open")
    query = {"text": f"article:{school.article.id}"}
    wrong = []
    for route in routes():
        path, allowed = address_of(route, school), rule_for(route)
        for who, client in school.people.items():
            welcome = who in allowed or f"{who} if {search}" in allowed
            got_in = False
            for send in (client.get, client.post):
                with undone(client) as writes:
                    reply = send(path, query)
                got_in |= lets_in(reply)
                is_page = reply.get("Content-Type", "").startswith("text/html") and reply.content
                hers = who == "teacher" or route.startswith("p/")
                faults = {
                    "wrote": writes and not welcome,
                    "saw her things": PRIVATE in reply.text and not hers,
                    "has no policy": set(reply["Content-Security-Policy"].split("; ")) != POLICY,
                    "breaks the policy": is_page
                    and lxml.html.fromstring(reply.text).xpath(BLOCKED),
                }
                wrong += [f"{who} {send.__name__} {path}: {f}" for f in faults if faults[f]]
            if got_in != welcome:
                wrong.append(f"{who} {path}: {'got in' if got_in else 'was kept out'}")
    assert not wrong, "\n".join(wrong)


def test_her_texts_are_not_reached_through_routes_that_others_may_use(school):
    for reference in (f"shelf:{school.shelved.id}", f"kept:{school.kept.id}"):
        for who in ("teacher", "colleague", "admin"):
            reply = school.people[who].get("/handouts/new/", {"text": reference})
            assert reply.status_code == (200 if who == "teacher" else 404)


@pytest.mark.parametrize("crashing", [False, True])
def test_logs_never_hold_a_samples_text(school, crashing, caplog, capfd, monkeypatch):
    text = f"The axolotl is here. {example()}"

    def crash(self, text, *rest):
        raise ValueError(text)

    if crashing:
        monkeypatch.setattr(type(get_language("en")), "analyse", crash)
    caplog.handler.setFormatter(PrivateFormatter())
    caplog.set_level("DEBUG", "terrace")
    client = school.people["teacher"]
    client.raise_request_exception = False
    fields = {"collection": "news", "language": "en", "q": "school"}
    replies = [client.post("/api/search", {"text": text, **fields}, "application/json")]
    for path in ("/", "/api/search", "/shelf/", "/handouts/from-my-text/"):
        file = SimpleUploadedFile("axolotl.txt", f"{text} It is new.".encode())
        replies += [client.post(path, fields | one) for one in ({"text": text}, {"file": file})]
    for reply in replies:
        assert reply.status_code == 500 if crashing else reply.status_code < 400
        assert set(reply["Content-Security-Policy"].split("; ")) == POLICY
        assert not (crashing and "axolotl" in reply.text)
    logs = caplog.text + "".join(capfd.readouterr())
    assert "axolotl" not in logs and ("ValueError" in logs) == crashing

import datetime

import pytest

from terrace.library.articles import hide_articles
from terrace.library.installation import load_starter
from terrace.library.models import Article
from tests.support.databases import on_both, on_sqlite
from tests.support.handouts import HARBOUR, SHINKANSEN, Editor, article, html, one, rubies
from tests.support.texts import starter_texts

pytestmark = [pytest.mark.django_db, on_sqlite]


def marked(response):
    return set(html(response).xpath("//article//mark/text()"))


def test_the_reader_credits_the_source_and_marks_what_is_new_at_the_level(client):
    text = HARBOUR + " Mayor Okonkwo thanked them."
    made = article(text, source="Daily", url="https://d.example/1", date=datetime.date(2026, 3, 4))
    easy, hard = (client.get(f"/texts/{made.id}/", {"level": level}) for level in ("A2", "C2"))
    byline = one(easy, "//p[contains(@class, 'byline')]")
    assert "Daily 4 Mar 2026" in byline and "about 1 min" in byline
    assert html(easy).xpath("//a[.='Read the original']/@href") == ["https://d.example/1"]
    assert {"barrier", "fragile"} <= marked(easy) and not {"Okonkwo", "the"} & marked(easy)
    assert marked(hard) < marked(easy)
    shares = [int(one(page, "//*[@id='coverage']/strong")[:-1]) for page in (easy, hard)]
    assert 50 < shares[0] < shares[1]
    assert len(html(easy).xpath("//*[@id='words']//dt")) == 10
    assert "learner’s dictionary" in one(easy, "//*[@id='words']")


def test_a_passage_leads_to_its_place_in_the_article(client):
    made = article()
    start, end = HARBOUR.index("Engineers"), HARBOUR.index("\n\nResidents")
    passage = client.get(f"/texts/{made.id}/", {"start": start, "end": end})
    assert one(passage, "//article") == HARBOUR[start:end]
    [link] = html(passage).xpath("//a[.='See it in its context']/@href")
    whole = client.get(link.partition("#")[0])
    assert len(html(whole).xpath("//article/p")) == 3
    assert one(whole, "//p[@class='in-passage'][@id='passage']") == HARBOUR[start:end]
    [link] = html(passage).xpath("//a[.='Make a handout']/@href")
    assert "Extract from" in one(client.get(link), "//p[contains(@class, 'credit')]")


@on_both
@pytest.mark.parametrize(
    ("query", "status"),
    [("start=5", 400), ("start=-1&end=9", 400), ("start=9&end=2", 404), ("start=0&end=9999", 404)],
)
def test_a_wrong_passage_gets_a_message(client, query, status):
    response = client.get(f"/texts/{article().id}/?{query}")
    assert response.status_code == status and one(response, "//*[@role='alert']")


@on_both
def test_a_hidden_article_can_be_neither_read_nor_handed_out(client):
    made = article()
    hide_articles(Article.objects.all())
    assert client.get(f"/texts/{made.id}/").status_code == 404
    assert client.get(f"/handouts/new/?text=article:{made.id}").status_code == 404


def test_a_long_text_is_read_in_parts_that_miss_nothing(client, monkeypatch):
    monkeypatch.setattr("terrace.classroom.texts.PART_CHARACTERS", 120)
    made, read = article(), []
    links = [f"/texts/{made.id}/"]
    while links:
        page = client.get(links[0])
        read.append(one(page, "//article"))
        links = html(page).xpath("//p[@class='rest']/a/@href")
    assert read == HARBOUR.split("\n\n")
    assert b"has its first part" in Editor.of(client, made).page.content


def test_furigana_go_on_all_kanji_or_only_above_a_level_and_the_sources_own_win(client):
    made = article(SHINKANSEN, "ja", "旅", ruby=(("今日", "こんにち"),))

    def shown(**query):
        return rubies(client.get(f"/texts/{made.id}/", query), "//article")

    everything = shown(readings="all")
    assert (everything["新幹線"], everything["今日"]) == ("しんかんせん", "こんにち")
    above = shown(readings="level", level="N4")
    assert "新幹線" in above and "今日" not in above
    assert shown(readings="none") == {}


def test_a_starter_text_is_called_invented_wherever_it_goes(teacher):
    load_starter("en")
    made = Article.objects.get(title=starter_texts()[0]["title"])
    editor = Editor.of(teacher, made)
    link = teacher.get(editor.press("share").url)
    pages = [
        teacher.get(f"/texts/{made.id}/"),
        editor.press("print"),
        editor.press("csv", word=["the"], reading=[""], suggested=[""], meaning=[""], listed=[0]),
        teacher.get(one(link, "//*[@id='pupil-link']")),
    ]
    assert all(b"Invented text" in page.content for page in pages)
    assert b"Invented" in teacher.get("/handouts/").content


def test_where_search_is_closed_so_is_the_reader(client, settings):
    settings.TERRACE_LOOPBACK = False
    made = article()
    for path in (f"/texts/{made.id}/", f"/handouts/new/?text=article:{made.id}", "/handouts/"):
        assert client.get(path).url.startswith("/sign-in/")


def test_she_is_told_to_check_names_only_where_there_are_readings(client, db):
    for made, told in ((article(SHINKANSEN, "ja"), True), (article(), False)):
        for page in (client.get(f"/texts/{made.id}/"), Editor.of(client, made).page):
            assert (b"Check the readings of names" in page.content) == told

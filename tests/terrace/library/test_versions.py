import re

import pytest
from django.contrib.auth.models import User
from django.db import connection

from ranking.subjects import Subject
from terrace.documents import clean_text
from terrace.jobs.models import Job
from terrace.library import analysis, resorting, tags, versions
from terrace.library.analysis import Draft
from terrace.library.articles import delete_articles, show_articles
from terrace.library.checking import faults_of
from terrace.library.filters import Condition
from terrace.library.fulltext import holders
from terrace.library.models import Article, Collection, Entry, ShelfText
from terrace.library.queries import open_collection
from terrace.library.resorting import request_needed_resorts, resort
from terrace.library.shelf import shelve
from terrace.library.snapshots import read_columns
from terrace.search.models import LatentSpace
from terrace.search.topics.updating import needs_update, update_space
from tests.support import released
from tests.support.backups import quietly
from tests.support.jobs import run_waiting
from tests.support.texts import add, example, make_collection, mixed_rows

pytestmark = pytest.mark.django_db

UNLIKELY = 1 << 30


@pytest.fixture
def new_release(monkeypatch):
    """Call it to install a release that tags every text UNLIKELY."""

    def install():
        monkeypatch.setitem(tags.TAGS, "subjects", tags.Tag(lambda text: UNLIKELY))
        monkeypatch.setattr(versions, "TOKENISERS", ())
        versions.current_version.cache_clear()

    yield install
    versions.current_version.cache_clear()


def subjects_in_service():
    return set(open_collection("news").articles.columns["subjects"].tolist())


def test_the_version_follows_a_languages_own_files_and_the_engines(tmp_path, monkeypatch):
    def versions_after(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return [versions.current_version.__wrapped__(code) for code in ("en", "ja")]

    monkeypatch.setattr(versions, "ROOT", tmp_path)
    en, ja = versions_after("ranking/languages/en/subjects.toml", b"gun\n")
    assert versions_after("ranking/languages/en/subjects.toml", b"gun\r\n") == [en, ja]
    assert versions_after("ranking/languages/en/card.md", b"Notes") == [en, ja]
    assert versions_after("ranking/__pycache__/a.pyc", b"1") == [en, ja]
    mended, same = versions_after("ranking/languages/en/subjects.toml", b"gun\nrifle\n")
    assert mended != en and same == ja
    assert {mended, ja}.isdisjoint(versions_after("ranking/grammar/engine.py", b"pass"))


def test_all_that_the_version_names_exists():
    assert all((versions.ROOT / source).exists() for source in versions.DERIVING)
    pins = (versions.ROOT / "requirements.txt").read_text()
    assert set(versions.TOKENISERS) <= set(re.findall(r"^([\w-]+)==", pins, re.M))


def test_a_new_version_reaches_articles_and_shelves_while_search_goes_on(
    news, new_release, monkeypatch
):
    shelve(User.objects.create(username="aiko"), clean_text(example()))
    request_needed_resorts()
    assert not Job.objects.exists()
    before, scores = subjects_in_service(), ShelfText.objects.get().scores
    new_release()
    monkeypatch.setattr(resorting, "BATCH", 10)

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        resort(news, stop)
    assert subjects_in_service() == before and open_collection("news").size == 40
    add(news, [Draft("", example(number=2))])

    request_needed_resorts()
    run_waiting()
    assert Job.objects.get(name="library.resort").total == 31
    assert subjects_in_service() == {UNLIKELY} and open_collection("news").size == 41
    assert ShelfText.objects.values_list("subjects", "scores").get() == (UNLIKELY, scores)
    assert news.orders.count() == 2 and faults_of(news) == []
    request_needed_resorts()
    assert not Job.objects.filter(state="waiting").exists()


def test_a_released_database_is_derived_again_and_keeps_its_texts_out(tmp_path):
    stale = (
        f"UPDATE library_entry SET subjects = {Subject.DRUGS.value}",
        f"UPDATE library_shelftext SET subjects = {Subject.DRUGS.value}",
        "UPDATE library_fulltext SET terms = 'stale'",
        "DELETE FROM library_entry WHERE order_id = 2",
    )

    def add_again(restyle):
        texts = (released.DELETED, released.HIDDEN, released.DATELINE)
        return add(news, [Draft("", restyle(text)) for text in texts])

    with released.upgraded_database(tmp_path, *stale):
        news, texts = Collection.objects.get(), list(Article.objects.values("digest", "text"))
        assert subjects_in_service() == {Subject.DRUGS}
        run_waiting()
        news.refresh_from_db()
        assert not Entry.objects.filter(subjects=Subject.DRUGS).exists()
        assert ShelfText.objects.get().subjects != Subject.DRUGS
        assert open_collection("news").own_markers and len(open_collection("news").passages)
        assert list(Article.objects.values("digest", "text")) == texts
        assert add_again(str) == add_again(lambda text: text.replace("'", "’")) == [None] * 3
        assert add(news, [Draft("", released.HIDDEN.upper())]) == [None]

        show_articles(news.articles.all())
        assert not len(holders([["stale"]], 1)[0])
        assert faults_of(news) == []
        delete_articles(news.articles.all())
        with connection.cursor() as cursor:
            assert cursor.execute("SELECT count(*) FROM library_fulltext").fetchone() == (0,)


def test_a_latent_space_is_fitted_again(news, new_release):
    update_space(news, quietly)
    assert not needs_update(news)
    old = LatentSpace.objects.get()
    new_release()
    assert needs_update(news)
    update_space(news, quietly)
    assert LatentSpace.objects.get(in_service=True) != old and not needs_update(news)


@pytest.mark.parametrize(("test", "kept"), [("with any of", 3), ("without", 37)])
def test_a_tags_bits_filter_from_the_stored_column(news, test, kept):
    entries = Entry.objects.filter(order__kind="articles")
    entries.filter(id__in=entries.values("id")[:3]).update(subjects=UNLIKELY | 1)
    condition = Condition("subject", "subjects", test, UNLIKELY)
    columns = read_columns(open_collection("news").article_order.id)
    assert condition.mask(columns, slice(None)).sum() == kept


def long_text():
    return "\n\n".join(row["text"] for row in mixed_rows(12))


def test_a_tag_can_belong_to_each_passage(monkeypatch):
    tag = tags.Tag(lambda text: text.analysis.length, per_passage=True)
    monkeypatch.setitem(tags.TAGS, "subjects", tag)
    make_collection("news", [Draft("", long_text())])
    entries = list(Entry.objects.values_list("length", "subjects"))
    assert len(entries) > 1 and all(length == subjects for length, subjects in entries)


def test_a_long_text_is_analysed_in_sections_with_the_same_result(news, monkeypatch):
    comparator = open_collection("news").comparator
    draft = Draft("A book", f"{long_text()}\n\nThe killer murdered a man and stabbed another.")
    whole = analysis.analyse(comparator, draft)
    monkeypatch.setattr(analysis, "SECTION", 2500)
    parts = [part.text for _, part in analysis.sections("en", whole.draft.text)]
    assert "".join(parts) == whole.draft.text and 1250 < max(map(len, parts)) <= 2500

    cut = analysis.analyse(comparator, draft)
    assert (cut.terms, cut.whole.length) == (whole.terms, whole.whole.length)
    assert cut.whole.score == whole.whole.score and cut.whole.tags["subjects"] & Subject.VIOLENCE
    assert cut.passages[-1].start > 2500
    for passage in cut.passages:
        assert f"\n\n{cut.draft.text[passage.start : passage.end]}\n\n" in f"\n\n{draft.text}\n\n"
    assert [len(part.text) for _, part in analysis.sections("ja", "あ" * 3000)] == [2500, 500]

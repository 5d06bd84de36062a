import random

import pytest
from django.db import connection, transaction

from ranking.languages import get_language
from ranking.topics.bm25 import Index, with_title
from ranking.topics.terms import index_terms, query_terms
from terrace.library.analysis import Draft, terms_of
from terrace.library.articles import delete_articles
from terrace.library.fulltext import (
    add_to_index,
    holders,
    rebuild_index,
    relevances,
    unindexed_articles,
)
from terrace.library.models import Article
from tests.support.texts import add, make_collection

pytestmark = pytest.mark.django_db


def titles(query, language="en"):
    terms = query_terms(get_language(language).analyse(query))
    names = dict(Article.objects.values_list("id", "title"))
    scores = relevances(terms, names)
    assert sorted(scores) == sorted(holders([terms], 1)[0])
    return [names[id] for id in sorted(scores, key=lambda id: (-scores[id], -id))[:10]]


def indexed():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM library_fulltext")
        return cursor.fetchone()[0]


def test_holders_have_enough_of_the_groups():
    lots, words = random.Random(0), list("abcdefghij")
    texts = {id: set(lots.sample(words, lots.randint(1, 8))) for id in range(5, 45)}
    add_to_index((id, "", " ".join(text)) for id, text in texts.items())
    for _ in range(60):
        groups = [lots.sample([*words, "z"], lots.randint(1, 2)) for _ in range(lots.randint(1, 7))]
        least = lots.randint(1, len(groups))
        held = {id: sum(bool(texts[id] & {*one}) for one in groups) for id in texts}
        found = sorted(zip(*holders(groups, least), strict=True))
        assert found == [(id, count) for id, count in held.items() if count >= least]


def test_either_database_scores_by_okapi_bm25(news):
    def terms(text):
        return index_terms(" ".join(get_language("en").analyse(text).terms))

    articles = list(news.articles.order_by("-id"))
    reference = Index([with_title(terms(one.title), terms(one.text)) for one in articles])
    for query in ["school", "water city", *(article.title for article in articles)]:
        expected = reference.search(query_terms(get_language("en").analyse(query)), 10)
        assert expected
        assert titles(query) == [articles[number].title for number in expected]


@pytest.mark.parametrize(
    ("language", "text", "query"),
    [
        ("en", "The volcano erupted on Monday.", "VOLCANOES"),
        ("en", "The café doesn’t open today.", "cafe"),
        ("fr", "L'éruption a surpris les habitants.", "Eruptions"),
        ("fr", "Sa sœur est partie.", "soeurs"),
        ("ja", "子どもがりんごを食べました。", "食べる"),
        ("ja", "ＮＨＫがニュースを伝えました。", "nhk"),
        ("zh", "昨天这里发生了火山爆发。", "火山"),
    ],
)
def test_other_forms_of_a_word_are_found(language, text, query):
    make_collection("texts", [Draft("1", text)], language)
    assert titles(query, language) == ["1"]


def test_titles_are_searched_and_count_for_more():
    texts = [Draft("Rocks", "We saw lava there."), Draft("Lava", "We saw rocks there.")]
    make_collection("texts", texts[::-1])
    assert titles("lava") == ["Lava", "Rocks"]


@pytest.mark.parametrize(
    "query",
    ['"lava', "lava*", "lava NOT ash", "NEAR(lava", "terms:lava", "!lava", "lava' & \\", "lava %s"],
)
def test_a_query_is_never_syntax(query):
    make_collection("texts", [Draft("1", "Hot lava and ash fell.")])
    assert titles(query) == ["1"]
    assert titles(query.replace("lava", "lav").replace("ash", "")) == []


def test_the_index_follows_inserts_rollbacks_and_deletes():
    collection = make_collection("texts", [Draft("1", "Hot lava fell."), Draft("2", "Ash fell.")])
    with transaction.atomic():
        add(collection, [Draft("3", "Cold lava stayed.")])
        assert indexed() == 3
        transaction.set_rollback(True)
    delete_articles(collection.articles.filter(title="1"))
    assert (indexed(), titles("lava ash")) == (1, ["2"])
    collection.delete()
    assert indexed() == 0


def test_a_lost_index_is_noticed_and_rebuilt(news):
    before = titles("school")
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM library_fulltext")
    assert unindexed_articles(news.articles.all()) == 40
    rebuild_index()
    rebuild_index()
    assert (unindexed_articles(news.articles.all()), titles("school")) == (0, before)


def test_a_huge_vocabulary_and_a_huge_word_are_indexed():
    terms = terms_of("en", " ".join(f"w{i}" for i in range(200_000)))
    add_to_index([(1, "x" * 5000, terms), (2, "", "")])
    assert indexed() == 2

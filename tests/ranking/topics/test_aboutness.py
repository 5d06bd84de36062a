import pytest

from ranking.languages import get_language
from ranking.topics.aboutness import is_about, may_be_about
from ranking.topics.query import Query
from ranking.topics.stories import gist_of

FILLER = " Nothing much happened in the town on that day." * 30
JA_FILLER = "その日は町で何もありませんでした。" * 20


def about(topic, title, text, language="en", passage=False):
    query = Query(get_language(language), topic)
    verdict = is_about(query, title, text, passage)
    assert may_be_about(query, title, text) or not verdict
    return verdict


@pytest.mark.parametrize(
    ("language", "topic", "text", "worth_reading"),
    [
        ("en", "cities ban old cars", "The city bans every car.", True),
        ("en", "cities ban old cars", f"The city.{FILLER} A ban.{FILLER} Old cars.", False),
        ("en", "art", "They start a party.", False),
        ("en", "cats, old dogs", "İ saw a “CAT”.", True),
        ("fr", "soeurs eleves", "L’élève : « Ma sœur ! »", True),
    ],
)
def test_a_glance_shows_whether_the_words_stand_together(language, topic, text, worth_reading):
    assert may_be_about(Query(get_language(language), topic), "", text) == worth_reading


@pytest.mark.parametrize(
    ("topic", "title", "text"),
    [
        ("animals", "Animal rescued", "A vet saved it."),
        ("animals", "At the vet", "An animal came in." + " The animals were fed." * 4),
        ("global warming", "Global warming speeds up", "Global warming is here."),
        ("U.S.", "US exports rise", "The US sold more."),
        ("US", "U.S. exports rise", "The U.S. sold more."),
        ("uk", "UK exports rise", "The UK sold more."),
        ("china", "Exports from China rise", "Firms in China sold more."),
        ("blair", "Blair speaks", "Today Tony Blair spoke."),
        ("LAVA", "Lava flows", "The lava is hot."),
        ("cats, dogs", "A dog's life", "The dog slept."),
        ("volcano erupts in Bali today", "Bali volcano erupts", "Ash fell."),
    ],
)
def test_a_text_that_dwells_on_a_topic_is_about_it(topic, title, text):
    assert about(topic, title, text + FILLER)


@pytest.mark.parametrize(
    ("topic", "title", "text"),
    [
        ("animals", "Tennis final", "He played like an animal."),
        ("animals", "Animation wins", "The animation is an animated film. " * 5),
        ("trains", "Training starts", "They trained hard, as training helps. " * 5),
        (
            "global warming",
            "Global star",
            "Global fans came to see her warming up before the big match began. " * 5,
        ),
        ("U.S.", "Tell us", "They told us that it was for us. " * 5),
        ("tiger", "Tiger Woods wins", "Fans cheered Tiger Woods. " * 5),
        ("water", "Waters speaks", "They heard from Waters. " * 5),
    ],
)
def test_a_stray_word_a_shared_stem_or_a_name_is_not_enough(topic, title, text):
    assert not about(topic, title, text + FILLER)


@pytest.mark.parametrize(
    ("language", "topic", "title", "expected"),
    [
        ("fr", "eruptions", "Une éruption en Sicile", True),
        ("fr", "France", "Cent francs perdus", False),
        ("ja", "高齢者 運転", "高齢者の運転が増える", True),
        ("ja", "高齢者 運転", "高齢者がカラオケで歌う", False),
        ("ja", "京都", "東京都の予算", False),
        ("zh", "气候变化", "氣候變化峰會", True),
        ("zh", "火山", "火山爆发", True),
    ],
)
def test_other_languages(language, topic, title, expected):
    assert about(topic, title, JA_FILLER if language == "ja" else FILLER, language) == expected


def test_a_passage_cannot_live_on_its_articles_title():
    assert not about("zebras", "Zebras", FILLER + " A zebra ran.", passage=True)
    assert about("zebras", "Zebras", "A zebra ran." + FILLER, passage=True)


def test_one_story_is_told_from_another_that_only_opens_alike():
    def skating(event):
        opening = f"The national skating championship took place in Oslo. The {event} came first."
        return gist_of("en", f"Skating championship: results for {event}", opening)

    series = "This week on Ask a Teacher we answer a reader. "
    assert skating("pairs").same_story(skating("juniors"))
    assert not gist_of("en", "Who and whose", series + "Pronouns show possession.").same_story(
        gist_of("en", "Perhaps and maybe", series + "Adverbs express doubt.")
    )

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.adapting.facts import new_names, new_numbers, numbers_in, turns_meaning
from lessons.adapting.faults import fault_of
from ranking.languages import SHIPPED


@pytest.mark.parametrize(
    ("language", "original", "text", "new"),
    [
        ("en", "It cost £11.5m.", "It cost 11.5 million pounds.", []),
        ("en", "It cost £11.5m.", "It cost £11.5 billion.", ["£11.5 billion"]),
        ("en", "It cost £11.5m.", "It cost 11.5 pounds.", ["11.5"]),
        ("en", "It took $19m (£9m).", "It made $9 million.", ["$9 million"]),
        ("en", "Twenty-five of 2,100 came.", "25 of 2100 people came.", []),
        ("en", "It opens on Monday, 4 Sept.", "It opens on Friday, 4 September.", ["Friday"]),
        ("en", "Six came.", "Seven came.", ["Seven"]),
        ("en", "A man came.", "One man came.", []),
        ("en", "In 2004 500 men left.", "500 men left in 2004.", []),
        ("en", "Prices rose by 3%.", "Prices went up 3 per cent yesterday.", ["yesterday"]),
        ("fr", "Lundi, 4 200 phoques, soit 1,5 %.", "4200 phoques, 1,5 %, mardi.", ["mardi"]),
        ("fr", "Vingt-deux morts.", "Il y a 22 morts.", []),
        ("ja", "３万２０００人が来た。", "32000人が一緒に来ました。", []),
        ("ja", "二十五人が来た。", "26人が来ました。", ["26"]),
        ("zh", "投资1.2亿元。", "用了1.2万元。", ["1.2万"]),
        ("zh", "2家公司。", "两家公司。", []),
    ],
)
def test_a_number_is_new_by_its_value_however_it_is_written(language, original, text, new):
    assert new_numbers(text, original, language) == new


@given(st.integers(2, 10**11))
def test_a_number_has_one_value_in_each_languages_figures(number):
    high, low = divmod(number, 10_000)
    spellings = {
        "en": f"{number:,}",
        "fr": f"{number:,}".replace(",", "\u202f"),
        "ja": f"{high}万{low or ''}" if 0 < high < 10_000 else str(number),
    }
    for language, written in spellings.items():
        assert list(numbers_in(written, language)) == [Decimal(number)]


@given(st.text("019,. -m万十£a٣", max_size=40), st.sampled_from(SHIPPED))
def test_no_text_has_a_number_that_it_lacks(text, language):
    assert new_numbers(text, text, language) == []


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("The plan is Maria Okafor's.", []),
        ("She met people from Russia in the US.", []),
        ("She met Maria Lopez on Tuesday.", ["Lopez"]),
    ],
)
def test_a_name_is_new_if_the_original_lacks_it(text, new):
    original = "On Monday, Maria Okafor met Russian officials in the U.S. capital."
    assert new_names(text, original, "en") == new


def test_what_may_happen_must_not_become_what_will():
    original = "The player faces a possible ban."
    assert turns_meaning("The player will not play.", original, "en")
    assert not turns_meaning("Maybe the player will not play.", original, "en")
    assert not turns_meaning("It opens soon.", "It opens in May.", "en")


@pytest.mark.parametrize(
    ("language", "original", "text", "turned"),
    [
        ("en", "It shut following a storm.", "It shut because of a storm.", True),
        ("en", "It shut owing to a storm.", "It shut because of a storm.", False),
        ("en", "The school discourages phones.", "The school doesn’t allow phones.", True),
        ("en", "The school prohibits phones.", "The school does not allow phones.", False),
        ("fr", "L'école déconseille le vélo.", "L'école ne permet pas le vélo.", True),
        ("fr", "L'école interdit le vélo.", "L'école ne permet pas le vélo.", False),
    ],
)
def test_a_cause_or_a_denial_must_come_from_the_original(language, original, text, turned):
    assert turns_meaning(text, original, language) == turned


MARKET = {
    "en": "The market for music downloads is expanding, according to a survey.",
    "fr": "Le marché de la musique en ligne progresse, selon une enquête.",
    "ja": "調査によると、音楽配信の市場が拡大している。",
    "zh": "调查显示，音乐下载市场正在扩大。",
}


@pytest.mark.parametrize(
    ("language", "text", "fault"),
    [
        ("en", "The market for music is growing.", ""),
        ("en", "More people buy music online.", ""),
        ("en", "Music download market grows.", "telegraphic"),
        ("en", "The market for music is growwing.", "spelling"),
        ("en", "The market for music is", "cut_short"),
        ("en", "Le marché est en train de grandir.", "language"),
        ("en", "The market is 扩大.", "language"),
        ("en", "The market is <b>growing</b>.", "unrelated"),
        ("en", "See https://example.org for the market.", "unrelated"),
        ("fr", "Le marché de la musique grandit.", ""),
        ("fr", "Le marché de la muzique grandit.", "spelling"),
        ("fr", "The market for music is growing.", "language"),
        ("ja", "音楽の市場が大きくなっています。", ""),
        ("ja", "音乐市场正在扩大。", "language"),
        ("ja", "音楽のmarketが大きくなっています。", "language"),
        ("zh", "下载音乐的人越来越多。", ""),
        ("zh", "音楽の市場が大きいです。", "language"),
    ],
)
def test_a_sentence_that_is_unfit_to_show_has_its_fault_named(language, text, fault):
    assert fault_of(text, MARKET[language], language) == fault

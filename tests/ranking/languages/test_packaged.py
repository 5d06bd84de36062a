"""Other packages' word lists are read from their files, and must say what the packages say."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking.languages.en.cefr import listed_level
from ranking.languages.en.inflections import inflections_of, lemmas_of
from ranking.languages.frequency import exact_frequency, frequencies
from ranking.languages.packaged import WordTable
from ranking.languages.zh.sounds import guess_syllables, with_mark
from ranking.memo import Memo

WORDS = st.text("ab語 ", max_size=3)


def some_words(language):
    words = list(frequencies(language))
    return words[:300] + words[300::100]


@given(st.lists(st.tuples(WORDS, WORDS)), WORDS)
def test_a_table_gives_each_words_lines_in_order(rows, asked):
    table, lines = WordTable(rows), [line for word, line in rows if word == asked]
    assert table[asked] == lines
    assert (asked in table) == bool(lines)


def test_a_memo_stays_within_its_size():
    memo = Memo(str.upper, most=3)
    assert memo.each("abcabcdefa") == list("ABCABCDEFA")
    assert len(memo) <= 3


def test_frequencies_are_wordfreqs():
    import wordfreq

    assert [*frequencies("fr").items()] == [*wordfreq.get_frequency_dict("fr", "small").items()]
    for word, share in islice(wordfreq.get_frequency_dict("ca").items(), 0, None, 1000):
        assert exact_frequency(word, "ca") == share


@pytest.mark.parametrize("language", ["pcm", "", "../en"])
def test_a_language_without_a_list_has_no_words(language):
    assert frequencies(language) == {}
    assert exact_frequency("the", language) == 0


def test_lemmas_and_inflections_are_lemminflects():
    import lemminflect

    for word in some_words("en"):
        lemmas, inflections = lemminflect.getAllLemmas(word), lemminflect.getAllInflections(word)
        for part in ("NOUN", "VERB", "ADJ", "ADV"):
            assert lemmas_of(word).get(part.lower(), []) == list(lemmas.get(part, ()))
        for tag in ("NNS", "VBD", "VBN", "VBG", "VBZ", "JJR", "JJS"):
            assert inflections_of(word).get(tag, []) == list(inflections.get(tag, ()))


def test_levels_are_cefrpys():
    from cefrpy import CEFRAnalyzer

    for word in some_words("en"):
        levels = CEFRAnalyzer().get_pos_level_dict_for_word(word, True, True)
        for part, tag in {"noun": "NN", "verb": "VB", "adjective": "JJ", "adverb": "RB"}.items():
            level = round(levels.get(tag, min(levels.values()))) - 1 if levels else None
            assert listed_level(word, part) == level


def test_pinyin_is_pypinyins():
    from pypinyin import Style, lazy_pinyin
    from pypinyin.contrib.tone_convert import to_tone

    for word in [*some_words("zh"), "绿色银行行长", "嗯"]:
        syllables = lazy_pinyin(word, Style.TONE3, errors="ignore", neutral_tone_with_five=True)
        assert guess_syllables(word) == syllables
        assert list(map(with_mark, syllables)) == list(map(to_tone, syllables))

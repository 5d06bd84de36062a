import pytest

from lessons.hurdles import MOST_IN_SENTENCE, find_hurdles, listed_level, longest_sentence
from ranking.glossary import level_labels, parse_known
from ranking.languages import SHIPPED
from ranking.pretrained import default_comparator


def marked(text, language, level, known=None):
    return [text[w.start : w.end] for w in find_hurdles(text, language, level, known).words]


def taken(text, level="A2"):
    for word in reversed(find_hurdles(text, "en", level).words):
        if word.swap:
            text = text[: word.swap.start] + word.swap.text + text[word.swap.end :]
    return text


@pytest.mark.parametrize(
    ("language", "level", "text", "word"),
    [
        ("en", "A2", "The town will erect a new school.", "erect"),
        ("en", "Grade 3", "The town will erect a new school.", "erect"),
        ("fr", "A2", "Le chat est dans la pénombre.", "pénombre"),
        ("ja", "N4", "今日は交渉があります。", "交渉"),
        ("zh", "HSK 3", "我们今天有谈判。", "谈判"),
    ],
)
def test_a_word_above_the_level_is_marked_unless_the_class_knows_it(language, level, text, word):
    assert marked(text, language, level) == [word]
    assert marked(text, language, level, parse_known(word, language)) == []


def test_a_short_list_of_known_words_does_not_make_easy_words_hard():
    assert marked("The town has a new school.", "en", "A2", parse_known("volcano", "en")) == []


def test_only_the_hardest_words_of_a_sentence_are_marked():
    text = "Lugubrious officials promulgated onerous regulations on ubiquitous vehicles."
    words = marked(text, "en", "A2")
    assert len(words) == MOST_IN_SENTENCE
    assert "vehicles" not in words


@pytest.mark.parametrize("language", SHIPPED)
def test_every_shipped_scale_rises_through_the_word_lists_levels(language):
    for scale in default_comparator(language).calibration.scales:
        levels = [listed_level(marker.label, language) for marker in scale.markers]
        places = [level_labels(language).index(level) for level in levels]
        limits = [longest_sentence(marker.label, language) for marker in scale.markers]
        assert places == sorted(places) and places[0] < places[-1]
        assert limits == sorted(limits)


def test_a_sentence_is_hard_by_its_length_for_the_level():
    long = "We went to the shop and " * 4 + "we went home."
    text = f"It was late. {long}"
    (hard,) = find_hurdles(text, "en", "A2").hard_sentences
    assert (text[hard.start : hard.end], hard.length, hard.forms) == (long, 27, ())
    assert find_hurdles(text, "en", "B1").sentences == ()


def test_one_form_of_the_next_level_passes_but_two_do_not():
    assert not find_hurdles("The man was taken home.", "en", "A2").sentences
    (hard,) = find_hurdles("The man who fell was taken home.", "en", "A2").hard_sentences
    assert len(hard.forms) == 2 and not hard.length


@pytest.mark.parametrize(
    ("text", "easier"),
    [
        ("They erected a wall.", "They built a wall."),
        ("She is erecting a wall.", "She is building a wall."),
        ("An adversary came.", "An enemy came."),
        ("It was a sincere man.", "It was an honest man."),
        ("Disparities grew.", "Differences grew."),
        ("They confiscated it.", "They took it away."),
        ("An infant cried.", "A baby cried."),
        ("They seized the car.", "They took the car."),
        ("The car was seized.", "The car was taken."),
        ("We need a more robust wall.", "We need a stronger wall."),
    ],
)
def test_an_easier_word_is_fitted_to_its_sentence(text, easier):
    assert taken(text) == easier


@pytest.mark.parametrize(
    "text",
    [
        "Cars seized last week are here.",  # took, or taken?
        "They lurked about.",
        "It was a disturbance.",
        "An enemy is an adversary.",
        "It was obtained there.",
        "Companies tend to prefer crops that survive.",
    ],
)
def test_no_word_is_offered_that_might_not_fit(text):
    assert marked(text, "en", "A2") and taken(text) == text


@pytest.mark.parametrize("language", [*SHIPPED, "de"])
@pytest.mark.parametrize("text", ["", " \n\n ", "…!?", "🙂 a\u00a0b\n中文 “ \u0301"])
def test_marks_stay_inside_any_text(language, text):
    found = find_hurdles(text, language, "no such level")
    assert all(0 <= one.start < one.end <= len(text) for one in found.words + found.hard_sentences)

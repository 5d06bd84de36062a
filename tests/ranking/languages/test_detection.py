import sys

import pytest

from ranking.languages import detect_language

ENGLISH = "The children walked to school together, because the bus was late again. "


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", ENGLISH),
        ("en", "The word 猫 means cat, and ねこ is how you say it in Japan."),
        ("fr", "Les enfants sont allés à l'école à pied, parce que le bus était en retard."),
        ("de", "Die Kinder sind zu Fuß zur Schule gegangen, weil der Bus zu spät kam."),
        ("ja", "ねこがいます。"),
        ("ja", "政府は新型iPhoneの輸入規制緩和を発表した。"),
        ("zh", "孩子们一起走路去学校。"),
        ("zh", "孩子們一起走路去學校。"),
    ],
)
def test_detects(code, text):
    assert detect_language(text) == code


def test_a_foreign_opening_does_not_decide_a_long_text():
    assert detect_language("Les enfants sont allés à l'école à pied. " * 5 + ENGLISH * 60) == "en"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", f"{ENGLISH} Their teacher was waiting at the door with a smile and some good news."),
        ("fr", "Les enfants sont partis très tôt, parce que leur mère devait travailler en ville."),
    ],
)
def test_common_words_settle_it_without_the_model(monkeypatch, code, text):
    monkeypatch.setitem(sys.modules, "py3langid", None)
    assert detect_language(text) == code


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("es", "La casa de la abuela es un lugar en el que se come bien y no se habla de nada."),
        ("nl", "Het is water in de winter, en de man had een warm bed in het land over de rivier."),
    ],
)
def test_words_with_twins_in_our_languages_do_not(code, text):
    assert detect_language(text) == code

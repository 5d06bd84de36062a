from unittest.mock import Mock

import pytest

from ranking import examples
from ranking.training import LabelledText
from terrace.errors import InputError
from terrace.library import training_checks
from terrace.library.training import train_comparator
from terrace.library.training_checks import check_training_texts, lower_bound, texts_a_side
from tests.support.databases import on_sqlite
from tests.support.texts import starter_texts

pytestmark = on_sqlite


def graded(language, level):
    return [LabelledText(row["text"], level(i)) for i, row in enumerate(starter_texts(language))]


# Two spaced languages stand in for those that have only the formula.
@pytest.mark.parametrize(
    ("language", "shipped"), [("en", ("en",)), ("ja", ("ja",)), ("en", ()), ("fr", ())]
)
def test_levels_that_run_backwards_are_refused_but_unusual_ones_are_not(
    language, shipped, monkeypatch
):
    monkeypatch.setattr(training_checks, "SHIPPED", shipped)
    check_training_texts([graded(language, lambda i: i // 20)], language)
    check_training_texts([graded(language, lambda i: i % 2)], language)
    with pytest.raises(InputError, match="Swap the two sets"):
        check_training_texts([graded(language, lambda i: 5 - i // 8)], language)


def test_training_and_its_test_share_each_texts_features(db, monkeypatch):
    monkeypatch.setattr(examples, "extract", spy := Mock(wraps=examples.extract))
    stored = train_comparator("own", "en", [graded("en", lambda i: i // 20)[::2]])
    assert stored.accuracy > 0.5 and spy.call_count == 20


def test_a_side_counts_each_text_once():
    assert texts_a_side([graded("en", lambda i: i > 2) * 5]) == 3
    assert texts_a_side([graded("en", float), graded("en", lambda i: 1)]) == 20


def test_the_lower_bound_is_wilsons():
    assert lower_bound(1, 10) == pytest.approx(0.7225, abs=1e-4)
    assert lower_bound(0.9, 100) == pytest.approx(0.8256, abs=1e-4)

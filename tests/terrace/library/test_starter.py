"""A new installation has something to offer at every level, and for every example."""

import pytest

from ranking.languages import SHIPPED
from terrace.library.filters import Filters
from terrace.library.installation import load_starter
from terrace.library.queries import default_collection
from terrace.search.examples import examples_in
from terrace.search.parameters import CountParams
from terrace.search.places import place_of_level
from terrace.search.results import find_texts
from tests.support.databases import on_sqlite

pytestmark = [pytest.mark.django_db, on_sqlite]
ENOUGH = 5


@pytest.mark.parametrize("language", SHIPPED)
def test_every_level_and_every_example_finds_close_texts(client, language):
    load_starter(language)
    collection = default_collection(language)
    labels = [marker.label for marker in collection.scale().markers]

    def found(label, count):
        return find_texts(
            place_of_level(collection, label), Filters(), counts=CountParams.each(count)
        )

    close = {label: sum(c.close for c in found(label, ENOUGH).closest.cards) for label in labels}
    assert close == dict.fromkeys(labels, ENOUGH)
    # An article is never offered twice, so a long list of whole texts would hide its passages.
    assert any(found(label, 1).passages.cards for label in labels[1:-1])

    replies = [
        client.post("/api/search", {"text": one["text"]}, content_type="application/json").json()
        for one in examples_in(language)
    ]
    assert [reply["close_match"] for reply in replies] == [True] * 3
    low, middle, high = (labels.index(reply["level"]) for reply in replies)
    assert low <= 1 < middle < high == len(labels) - 1

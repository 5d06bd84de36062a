"""The one filter for what may be shown. It tests the columns of an order's snapshot."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ranking.grammar import bit_of
from ranking.subjects import Age, Subject
from terrace.library.models import day_number

TESTS: dict[str, Callable[[np.ndarray, Any], np.ndarray]] = {
    "at least": np.greater_equal,
    "at most": np.less_equal,
    "is": np.equal,
    "none of": lambda array, value: ~np.isin(array, value),
    "with any of": lambda array, bits: (array & bits) != 0,
    "without": lambda array, bits: (array & bits) == 0,
}


@dataclass(frozen=True)
class Condition:
    filter: str  # what to blame when a list comes out empty
    column: str
    test: str
    value: Any

    def mask(self, columns: Mapping[str, np.ndarray], rows: slice | np.ndarray) -> np.ndarray:
        return TESTS[self.test](columns[self.column][rows], self.value)


@dataclass(frozen=True)
class Filters:
    """To add a filter, give it a field here and a `Condition` in `conditions`.

    A field of the same name in `search.parameters.FilterParams` brings it to addresses and the API.
    """

    min_length: int | None = None
    max_length: int | None = None
    days: int | None = None  # published at most this many days ago
    source: str = ""
    age: str = ""  # as she stated it: "children", "teens" or "adults"
    usual_age: str = "teens"  # if she stated none
    subject: str = ""  # names with commas between, of which a text must have one
    grammar: str = ""  # a form in which a text must be rich
    language: str = ""  # the one in which to look that form up
    no_politics: bool = False
    no_war: bool = False
    no_disasters: bool = False
    leave_out: tuple[int, ...] = ()  # ids of articles
    leave_on_shelf: tuple[int, ...] = ()  # ids of shelf texts

    @property
    def audience(self) -> str:
        return self.age or self.usual_age

    @property
    def interests(self) -> list[str]:
        return self.subject.split(",") if self.subject else []

    def conditions(self, sources: Sequence[str]) -> list[Condition]:
        """`sources` is the order's list of source names, which its entries point into."""
        found = []
        if self.min_length:
            found.append(Condition("length", "length", "at least", self.min_length))
        if self.max_length:
            found.append(Condition("length", "length", "at most", self.max_length))
        if self.days:
            first_day = day_number(datetime.date.today()) - self.days
            found.append(Condition("date", "day", "at least", max(1, first_day)))
        if self.source:
            number = sources.index(self.source) if self.source in sources else -1
            found.append(Condition("source", "source", "is", number))
        if (oldest := Age[self.audience.upper()]) < Age.ADULTS:
            # Programs that send no age know this filter by the switch that lifts it.
            name = "age" if self.age or oldest == Age.CHILDREN else "sensitive"
            found.append(Condition(name, "age", "at most", int(oldest)))
        if self.subject:
            bits = Subject.named(self.interests)
            found.append(Condition("subject", "subjects", "with any of", int(bits)))
        if self.grammar:
            bit = bit_of(self.language, self.grammar)
            found.append(Condition("grammar", "grammar", "with any of", bit))
        switches = [
            ("politics", self.no_politics, Subject.POLITICS),
            ("war", self.no_war, Subject.WAR),
            ("disasters", self.no_disasters, Subject.DISASTER),
        ]
        found.extend(
            Condition(name, "subjects", "without", int(bits)) for name, on, bits in switches if on
        )
        if self.leave_out:
            found.append(Condition("used", "article_id", "none of", self.leave_out))
        return found


def passing(
    conditions: Sequence[Condition], columns: Mapping[str, np.ndarray], rows: slice | np.ndarray
) -> np.ndarray:
    """For each of those rows of a snapshot's columns, whether it may be shown."""
    mask = np.ones(len(columns["score"][rows]), bool)
    for condition in conditions:
        mask &= condition.mask(columns, rows)
    return mask


def to_blame(
    conditions: Sequence[Condition], columns: Mapping[str, np.ndarray], rows: slice | np.ndarray
) -> list[str]:
    """The filters that emptied these rows: each whose removal would help, or else all that bite."""
    names = list(dict.fromkeys(c.filter for c in conditions if not c.mask(columns, rows).all()))
    decisive = [
        name
        for name in names
        if passing([c for c in conditions if c.filter != name], columns, rows).any()
    ]
    return decisive or names

"""A language's patterns as regular expressions over its tokens' codes.

A token's code has one byte for each test that any pattern makes: 1 if it passes. So a test is a
look at one offset, which costs the same however many words it names. Before those bytes stand
three masks, with a bit for each pattern that can start just after the token, at it, and just before
it, so that only a few patterns are tried.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ranking.grammar.labels import Labeller, Labels, Test
from ranking.grammar.notation import ANY, as_regex, parse, tests_in, window
from ranking.languages.folders import read_table
from ranking.memo import Memo

#: The label of the token that stands between paragraphs, and at both ends of a text.
EDGE = "EDGE"
#: The labels that a gap's prompt must mention.
NEGATIVE, ADVERB = "NEGATIVE", "ADVERB"

#: A token as the tagger gives it: its form alone, or its form, lemma and tag.
Key = str | tuple[str, str, str]
#: Some patterns, each with its form.
Choice = list[tuple[str, re.Pattern[bytes]]]


@dataclass(frozen=True)
class Pattern:
    form: str
    source: str

    @cached_property
    def regex(self) -> re.Pattern[bytes]:
        return re.compile(self.source.encode(), re.DOTALL)


class Grammar:
    """Gives each token's code, and the patterns that may start at it."""

    def __init__(self, language: str) -> None:
        table = read_table(language, "grammar")
        self.labeller = Labeller(language)
        written = [
            (name, parse(pattern, table.get("phrases", {})))
            for name, form in table.get("forms", {}).items()
            for pattern in form["patterns"]
        ]
        sources = sorted({ANY, NEGATIVE, ADVERB}.union(*(tests_in(one) for _, one in written)))
        self._tests = {source: Test.parse(source) for source in sources}
        self._mask_size = 8 * (len(written) // 64 + 1)
        self._places = {test: at for at, test in enumerate(sources, 3 * self._mask_size)}
        self.width = 3 * self._mask_size + 8 * (len(sources) // 8 + 1)
        self._patterns = [Pattern(form, as_regex(steps, self._look)) for form, steps in written]
        self._windows = {source: [0, 0, 0] for source in sources}
        for bit, (_, steps) in enumerate(written):
            for side, tests in enumerate(window(steps)):
                for test in tests:
                    self._windows[test][side] |= 1 << bit
        used = (*self._tests.values(), *self.labeller.classes.values())
        self.labels = frozenset().union(*(test.labels for test in used))
        # A test is tried only on tokens that have a label that it asks for first, if it asks any.
        self._asking: dict[str | None, list[str]] = {None: []}
        for source, parsed in self._tests.items():
            for label in parsed.wanted[0] if parsed.wanted else [None]:
                self._asking.setdefault(label, []).append(source)
        self.codes = Memo(self._code_of)
        self._coded, self._chosen = Memo(self._make_code), Memo(self._choose)
        self.edge = self._coded[frozenset({EDGE})]

    def _code_of(self, key: Key) -> bytes:
        own = self.labeller.own(key) if isinstance(key, str) else self.labeller.own(*key)
        return self._coded[self.labels.intersection(own)]

    def passes(self, codes: bytes, token: int, test: str) -> bool:
        return codes[token * self.width + self._places[test]] == ord("1")

    def candidates(self, codes: bytes) -> Iterator[tuple[int, Choice]]:
        """The offsets at which some patterns fit a token and both its neighbours, and which."""
        rows, size = (
            np.frombuffer(codes, np.uint64).reshape(-1, self.width // 8),
            self._mask_size // 8,
        )
        before, at, after = (rows[:, side * size : (side + 1) * size].T for side in range(3))
        fitting = np.bitwise_and(before[:, :-2], at[:, 1:-1], order="C") & after[:, 2:]
        tokens = np.bitwise_or.reduce(fitting).nonzero()[0]
        masks = np.ascontiguousarray(fitting.T[tokens]).view(f"V{self._mask_size}").ravel()
        offsets = (tokens + 1) * self.width
        return zip(offsets.tolist(), self._chosen.each(masks.tolist()), strict=True)

    def _look(self, test: str) -> str:
        return f".{{{self._places[test]}}}1.{{{self.width - self._places[test] - 1}}}"

    def _make_code(self, own: Labels) -> bytes:
        labels = self.labeller.with_classes(own)
        code = bytearray(self.width)
        before = at = after = 0
        for source in {test for label in (None, *labels) for test in self._asking.get(label, ())}:
            if self._tests[source].passes(labels):
                code[self._places[source]] = ord("1")
                masks = self._windows[source]
                before, at, after = before | masks[0], at | masks[1], after | masks[2]
        joined = b"".join(mask.to_bytes(self._mask_size) for mask in (before, at, after))
        return joined + code[len(joined) :]

    def _choose(self, mask: bytes) -> Choice:
        bits = int.from_bytes(mask)
        return [(one.form, one.regex) for bit, one in enumerate(self._patterns) if bits >> bit & 1]


@cache
def grammar_of(language: str) -> Grammar:
    return Grammar(language)

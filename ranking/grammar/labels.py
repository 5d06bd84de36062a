"""What is known of a token without its neighbours: a set of labels."""

import re
from functools import cache
from typing import NamedTuple

from ranking.languages.folders import folder, read_table

Labels = frozenset[str]


class Test(NamedTuple):
    """`a|b&!c|d`: a token has the label a or b, and neither c nor d. `_` is any token."""

    wanted: tuple[Labels, ...]
    unwanted: Labels

    @classmethod
    def parse(cls, source: str) -> "Test":
        parts = [part.strip() for part in source.split("&") if part != "_"]
        wanted = tuple(_alternatives(part) for part in parts if part[0] != "!")
        return cls(wanted, _alternatives(" ".join(part[1:] for part in parts if part[0] == "!")))

    @property
    def labels(self) -> Labels:
        return self.unwanted.union(*self.wanted)

    def passes(self, labels: Labels | set[str]) -> bool:
        for choice in self.wanted:
            if labels.isdisjoint(choice):
                return False
        return self.unwanted.isdisjoint(labels)


def _alternatives(source: str) -> Labels:
    return frozenset(source.replace("|", " ").split())


class Labeller:
    """Labels a token with its spelling, its ~lemma, and the kinds that tables give it."""

    def __init__(self, language: str) -> None:
        table = read_table(language, "grammar")
        self._words = word_table(language)
        self._shapes, self._tags = (
            {name: re.compile(source) for name, source in table.get(key, {}).items()}
            for key in ("shapes", "tags")
        )
        self._by_tag: dict[str, list[str]] = {}
        self.classes = {name: Test.parse(test) for name, test in table.get("classes", {}).items()}

    def lemma(self, form: str, tagged: str = "") -> str:
        word = form.lower()
        return tagged or self._words.get(word, ("", ""))[0] or word

    def own(self, form: str, lemma: str = "", tag: str = "") -> set[str]:
        word = form.lower()
        if tag not in self._by_tag:
            self._by_tag[tag] = [name for name, rule in self._tags.items() if rule.match(tag)]
        kinds = self._words.get(word, ("", ""))[1].split()
        shapes = [name for name, shape in self._shapes.items() if shape.fullmatch(form)]
        return {word, f"~{self.lemma(form, lemma)}", *kinds, *self._by_tag[tag], *shapes}

    def with_classes(self, own: Labels) -> Labels:
        """A class may build on those above it."""
        labels = set(own)
        for name, test in self.classes.items():
            if test.passes(labels):
                labels.add(name)
        return frozenset(labels)


@cache
def word_table(language: str) -> dict[str, tuple[str, str]]:
    """For a language without a tagger: a word's lemma ("" if it is the word itself) and kinds."""
    path = folder(language) / "grammar-words.txt"
    words = {}
    for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else ():
        kinds, _, entries = line.partition("\t")
        for entry in entries.split():
            word, _, lemma = entry.partition(":")
            words[word] = lemma, kinds
    return words

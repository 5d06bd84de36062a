"""A sentence of the original, and the wordings that may stand for it."""

from collections import Counter
from dataclasses import dataclass, field

from lessons.adapting import facts, faults
from lessons.adapting.values import Wish
from lessons.hurdles import find_hurdles, listed_level
from ranking import glossary

#: Below this belief of the model's, a wording is doubted. It says yes to much that is false.
SUPPORTED = 0.92

# What each flaw costs when wordings are compared.
_NEW_FACT = 15.0
_DOUBTED = 3.0
_DISBELIEVED = 25.0  # for all of the model's belief
_LOST_ARTICLE = 3.0
_HARD_SENTENCE = 2.0
_LOST_NUMBER = 1.0
_LONE_WORD = 0.8  # in neither the original nor another draft, which is how inventions look
_HARD_WORD = 1.1
_LOST_NAME = 0.5
_LOST_WORD = 0.2


@dataclass(eq=False)
class Wording:
    text: str
    words: frozenset[str]
    #: Each kind and detail of a `Doubt` that rules have found.
    new_facts: list[tuple[str, str]]
    flaws: float
    checked: bool = False
    support: float | None = None

    @property
    def doubts(self) -> list[tuple[str, str]]:
        if self.new_facts or not self.checked:
            return self.new_facts
        if self.support is None:
            return [("unchecked", "")]
        return [("claim", "")] if self.support < SUPPORTED else []


@dataclass(eq=False)
class Line:
    """`context` is the text around it, from which a wording may take a name for a pronoun."""

    original: str
    paragraph: int
    context: str
    language: str
    wish: Wish
    wordings: list[Wording] = field(default_factory=list)
    refused: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.wordings.append(self._wording(self.original))
        self.chosen = self.unchanged
        self.unchanged.checked, self.unchanged.support = True, 1.0

    @property
    def unchanged(self) -> Wording:
        return self.wordings[0]

    def offer(self, text: str, is_related: bool) -> None:
        fault = faults.fault_of(text, self.original, self.language, self.context)
        if fault := fault or ("" if is_related else "unrelated"):
            self.refused[fault] += 1
        elif all(text != wording.text for wording in self.wordings):
            self.wordings.append(self._wording(text))

    def cost(self, wording: Wording) -> float:
        others = (other.words for other in self.wordings if other is not wording)
        lone = wording.words.difference(self.unchanged.words, *others)
        doubted = wording.checked and bool(wording.doubts)
        disbelief = 0.0 if wording.support is None else 1 - wording.support
        return (
            wording.flaws
            + _LONE_WORD * len(lone)
            + _DOUBTED * doubted
            + _DISBELIEVED * disbelief * doubted
        )

    def hard_words(self, text: str) -> list[str]:
        """Those above the level, and with a list of known words, all that are not on it."""
        level, known = self.wish.level, self.wish.known
        hard = [word.form for word in find_hurdles(text, self.language, level, known).words]
        if known:
            listed = listed_level(level, self.language)
            hard += [w.form for w in glossary.mark_words(text, self.language, listed, known).new]
        return list(dict.fromkeys(hard))

    def _wording(self, text: str) -> Wording:
        language, original = self.language, self.original
        new = [("name", name) for name in facts.new_names(text, self.context, language)]
        new += [("number", number) for number in facts.new_numbers(text, original, language)]
        words = content_words(text, language)
        new += [("claim", "")] * facts.turns_meaning(text, original, language)
        hurdles = find_hurdles(text, language, self.wish.level, self.wish.known)
        flaws = (
            _NEW_FACT * len(new)
            + _LOST_ARTICLE * faults.dropped_articles(text, original, language)
            + _HARD_SENTENCE * len(hurdles.sentences)
            + _HARD_WORD * len(self.hard_words(text))
            + _LOST_NUMBER * len(facts.new_numbers(original, text, language))
            + _LOST_NAME * len(facts.new_names(original, text, language))
            + _LOST_WORD * len(content_words(original, language) - words)
        )
        return Wording(text, words, new, flaws)


def content_words(text: str, language: str) -> frozenset[str]:
    return frozenset(word.form for word in glossary.find_words(text, language) if not word.grammar)

"""Words of any language that is written with spaces. Levels come from frequency."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ranking.languages import lemmas
from ranking.languages.dictionary import Context, Dictionary, Sense, Word, level_by_frequency
from ranking.languages.frequency import frequencies, to_zipf
from ranking.languages.learner import LearnerDictionary, Surroundings, learner_dictionary
from ranking.languages.sentences import STOPS
from ranking.languages.spaced import SpacedLanguage

_OPENS_SENTENCE = re.compile(rf"[{STOPS}:\n\"“«‘(\[—–•¿¡]|\s['-]")
# About 600, 1,300, 2,500, 4,500, 8,000 and 13,000 dictionary forms.
FLOORS = (5.15, 4.75, 4.35, 3.95, 3.5, 3.05)
_GRAMMAR_ZIPF = 6.3


class Token(NamedTuple):
    start: int
    end: int
    written: str
    #: In lower case, with a plain apostrophe.
    plain: str
    #: What stands between the token before and this one.
    gap: str


class SpacedDictionary(Dictionary):
    language: SpacedLanguage
    #: Where there is no list of them, the very commonest words are taken for grammar.
    grammar: frozenset[str] = frozenset()

    def __init__(self, language: SpacedLanguage) -> None:
        super().__init__(language)
        self.lemma = lru_cache(maxsize=10_000)(self._lemma)
        self._vocabulary = lru_cache(maxsize=16)(self._all_forms)

    @property
    def learner(self) -> LearnerDictionary:
        return learner_dictionary(self.code)

    def words(self, text: str) -> list[Word]:
        tokens = self.tokens(text)
        return [
            self._word(token, name) for token, name in zip(tokens, self.names(tokens), strict=True)
        ]

    def level(self, word: Word) -> int:
        return level_by_frequency(self.zipf(word.form), FLOORS)

    def zipf(self, form: str) -> float:
        return to_zipf(self._families.get(self.language.fold(form), 0.0))

    def holds(self, word: str) -> bool:
        # The frequency lists also have the commonest words of other languages.
        return word in self.grammar or self.is_ordinary(word)

    def senses(self, word: Word, context: Context) -> list[Sense] | None:
        def setting() -> Surroundings:
            before, after = self._forms_in(context.before), self._forms_in(context.after)
            return Surroundings(
                before, context.written.lower(), after, self._vocabulary(context.text)
            )

        return self.learner.senses(self.headword(word.form), word.part_of_speech, setting)

    def stand_in(self, word: Word, context: Context) -> Word | None:
        if not any(own.sense.stands_in for own in self.learner.entry(self.headword(word.form))):
            return None
        sense = (self.senses(word, context) or [Sense("")])[0]
        return (
            Word((), sense.easier, part_of_speech=sense.part_of_speech) if sense.stands_in else None
        )

    def ambiguity(self, word: Word) -> int:
        return max(len(self.learner.entry(self.headword(word.form))) - 1, 0)

    def headword(self, form: str) -> str:
        """The spelling under which the learner's dictionary would hold a word."""
        return form.lower()

    def forms_of(self, plain: str) -> frozenset[str]:
        """A word, and the dictionary forms that it may stand for."""
        return frozenset({plain, self.lemma(plain)})

    def tokens(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        for start, end in self.language.word_spans(text):
            written = text[start:end]
            plain = written.lower().replace("’", "'").replace("\u00ad", "")
            gap = text[tokens[-1].end : start] if tokens else "\n"
            tokens.append(Token(start, end, written, plain, gap))
        return tokens

    def names(self, tokens: Sequence[Token]) -> list[bool]:
        """Which tokens are names. A capital proves nothing in a headline or a first word."""
        names = [False] * len(tokens)
        capitals = [index for index, token in enumerate(tokens) if token.written[0].isupper()]
        if not self.language.capitalises_names:
            for index in capitals:
                names[index] = not self.is_ordinary(tokens[index].written)
            return names
        headlines = _headlines(tokens)
        inside = {
            index
            for index in capitals
            if index not in headlines and not self._opens_sentence(tokens, index)
        }
        seen = {tokens[index].plain for index in inside}
        lower = {token.plain for token in tokens if token.written[0].islower()}
        for index in capitals:
            word = tokens[index].plain
            if word not in self.grammar:
                names[index] = index in inside or (
                    word not in lower
                    and (
                        word in seen
                        or not self.is_ordinary(word)
                        or self._leads(tokens, index, inside)
                    )
                )
        return names

    def is_ordinary(self, word: str) -> bool:
        """Whether a word is more than a name."""
        if not lemmas.covers(self.code):
            return self.zipf(word) > 0
        return lemmas.is_known(word, self.code) and (
            self.lemma(word)[0].islower() or not self.language.capitalises_names
        )

    def _forms_in(self, text: str) -> list[frozenset[str]]:
        return [self.forms_of(token.plain) for token in self.tokens(text)]

    def _all_forms(self, text: str) -> frozenset[str]:
        return frozenset().union(*self._forms_in(text))

    def _opens_sentence(self, tokens: Sequence[Token], index: int) -> bool:
        gap = tokens[index].gap
        titled = gap == ". " and tokens[index - 1].plain in self.language.abbreviations
        return bool(_OPENS_SENTENCE.search(gap)) and not titled

    def _leads(self, tokens: Sequence[Token], index: int, inside: set[int]) -> bool:
        """Whether a first word is the first half of a name: Bill Gates."""
        return (
            index + 1 in inside
            and tokens[index + 1].gap == " "
            and len(tokens[index + 1].plain.partition(".")[0]) > 1
        )

    def _word(self, token: Token, name: bool) -> Word:
        spans = ((token.start, token.end),)
        plain = token.plain
        if name:
            return Word(spans, token.written, name=True)
        if plain in self.grammar or not is_wordlike(plain):
            return Word(spans, plain, grammar=True)
        form = self.lemma(plain if self.language.capitalises_names else token.written)
        grammar = form in self.grammar if self.grammar else self.zipf(form) >= _GRAMMAR_ZIPF
        return Word(spans, form, False, grammar, "", "", (plain,))

    def _lemma(self, word: str) -> str:
        return lemmas.lemma(word, self.code) if lemmas.covers(self.code) else word

    @cached_property
    def _families(self) -> dict[str, float]:
        """Each dictionary form's frequency, with that of its inflections."""
        own = frequencies(self.code)
        families: dict[str, float] = defaultdict(float, own)
        for word, frequency in own.items():
            if (form := self.language.fold(self._lemma(word))) != word:
                families[form] += frequency
        return dict(families)


def is_wordlike(plain: str) -> bool:
    """Not a number, an address or an initial."""
    return not re.search(r"[\d_@#/.]", plain) and (len(plain) > 1 or not plain.isascii())


def _headlines(tokens: Sequence[Token]) -> set[int]:
    """The tokens of lines in which every longer word has a capital."""
    found: set[int] = set()
    starts = [index for index, token in enumerate(tokens) if "\n" in token.gap]
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        longer = (token for token in tokens[start:end] if len(token.plain) > 4)
        if end - start > 3 and not any(token.written[0].islower() for token in longer):
            capitals = sum(token.written[0].isupper() for token in tokens[start:end])
            stops = any(token.gap.startswith(".") for token in tokens[start + 1 : end + 1])
            if capitals > 0.6 * (end - start) and not stops:
                found.update(range(start, end))
    return found


DICTIONARY = SpacedDictionary

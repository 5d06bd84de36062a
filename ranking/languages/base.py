"""What every language offers, and a text tokenised once."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import sentencex

from ranking.languages.spelling import REPAIRS, Respelt, Rule

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Tokens:
    """Words and punctuation marks in order. A tagger, where there is one, adds the other lists."""

    forms: list[str]
    lemmas: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)


class Language(ABC):
    """Tokens, sentences and stems of one language."""

    #: What a text's length is counted in: "words" or "characters".
    unit = "words"
    #: Words whose full stop does not end a sentence.
    abbreviations: frozenset[str] = frozenset()
    #: Whether a capital inside a sentence is the sign of a name.
    capitalises_names = False
    #: How the tagger's tags for names begin.
    name_tags: tuple[str, ...] = ()
    #: What is printed above its words: "furigana", "pinyin", or "" for nothing.
    readings = ""
    #: For a script that needs its own font: the language's BCP 47 tag, and a font that Word has.
    typeface: tuple[str, str] | None = None

    def __init__(self, code: str, name: str) -> None:
        self.code = code
        self.name = name

    @abstractmethod
    def tokenise(self, paragraph: str) -> Tokens: ...

    def respell(self, text: str) -> Respelt:
        """The text as it would be printed, however it was typed. It keeps its paragraphs."""
        return Respelt(text, self._spelling_rules())

    def _spelling_rules(self) -> tuple[Rule, ...]:
        return REPAIRS

    def fold(self, text: str) -> str:
        """Spell a text as the word-frequency lists do."""
        return text.casefold()

    def fold_each(self, tokens: list[str]) -> list[str]:
        """`fold` for each. One at a time, most tokens take Python's quick path for ASCII."""
        return list(map(str.casefold, tokens))

    def terms(self, analysis: "Analysis") -> list[str]:
        """The stem or dictionary form of each word."""
        return analysis.words

    def paper_stemmer(self) -> Callable[[str], str] | None:
        """The stemmer that the paper names for this language, if its stems are not `terms`."""
        return None

    def length(self, text: str) -> int:
        pieces = text.split()
        return len(pieces) if self.unit == "words" else sum(map(len, pieces))

    def opening(self, text: str, length: int) -> str:
        """The first `length` words or characters."""
        piece = r"\s*+\S++" if self.unit == "words" else r"\s*+\S"
        found = re.match(f"(?:{piece}){{{length}}}", text)
        return found[0] if found else text

    def sentences(self, text: str) -> list[str]:
        return [
            sentence
            for start, end in paragraph_spans(text)
            for piece in self._split(text[start:end])
            if (sentence := piece.strip())
        ]

    def _split(self, paragraph: str) -> list[str]:
        sentences: list[str] = []
        for piece in sentencex.segment(self.code, paragraph):
            if sentences and self._goes_on(sentences[-1], piece):
                sentences[-1] += piece
            else:
                sentences.append(piece)
        return sentences

    def _goes_on(self, before: str, after: str) -> bool:
        """Whether sentencex was wrong to cut between these two."""
        return False

    def analyse(self, text: str) -> "Analysis":
        paragraphs = tuple(paragraph_spans(text))
        tokens = Tokens([])
        starts = [0]
        plain = self.respell(text).text
        for start, end in paragraphs if plain is text else paragraph_spans(plain):
            found = self.tokenise(plain[start:end])
            tokens.forms.extend(found.forms)
            tokens.lemmas.extend(found.lemmas)
            tokens.tags.extend(found.tags)
            starts.append(len(tokens.forms))
        return Analysis(self, text, paragraphs, tokens, tuple(starts))


@dataclass(frozen=True, eq=False)
class Analysis:
    """A text tokenised once."""

    rules: Language
    text: str
    #: The (start, end) character offsets of each paragraph.
    paragraphs: tuple[tuple[int, int], ...]
    tokens: Tokens
    #: The index of each paragraph's first token, and then the number of tokens.
    token_starts: tuple[int, ...]

    @property
    def language(self) -> str:
        return self.rules.code

    @cached_property
    def length(self) -> int:
        return sum(self.paragraph_lengths)

    @cached_property
    def paragraph_lengths(self) -> list[int]:
        return [self.rules.length(self.text[start:end]) for start, end in self.paragraphs]

    @cached_property
    def folded(self) -> list[str]:
        """Every token, marks included, case-folded."""
        return self.rules.fold_each(self.tokens.forms)

    @cached_property
    def words(self) -> list[str]:
        return [token for token in self.folded if token[:1].isalnum()]

    @cached_property
    def written(self) -> list[str]:
        """`words` in their own case."""
        pairs = zip(self.tokens.forms, self.folded, strict=True)
        return [form for form, folded in pairs if folded[:1].isalnum()]

    @cached_property
    def terms(self) -> list[str]:
        return self.rules.terms(self)

    def part(self, first: int, last: int) -> "Analysis":
        """The analysis of `paragraphs[first:last]`, without tokenising again."""
        first, last, _ = slice(first, last).indices(len(self.paragraphs))
        if first >= last:
            return self.rules.analyse("")
        spans = self.paragraphs[first:last]
        starts = self.token_starts[first : last + 1]
        offset = spans[0][0]
        kept = slice(starts[0], starts[-1])
        return Analysis(
            self.rules,
            self.text[offset : spans[-1][1]],
            tuple((start - offset, end - offset) for start, end in spans),
            Tokens(self.tokens.forms[kept], self.tokens.lemmas[kept], self.tokens.tags[kept]),
            tuple(start - starts[0] for start in starts),
        )


def paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    for piece in _PARAGRAPH_BREAK.split(text):
        if paragraph := piece.strip():
            start = text.index(paragraph, position)
            position = start + len(paragraph)
            yield start, position

"""What is known of each word. A comparator carries its own, so no upgrade can move its scores."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ranking.arrays import Arrays, Floats, pack_words, unpack_words

# The first rows stand for kinds of token. The marks come first, then the kinds of word.
STOP, QUESTION, EXCLAMATION, COMMA, COLON, SEMICOLON, DASH, BRACKET, QUOTE, SYMBOL = range(10)
NUMBER, UNKNOWN, FIRST_WORD = range(10, 13)
_MARKS = {
    STOP: ".。…।۔",
    QUESTION: "?؟",
    EXCLAMATION: "!",
    COMMA: ",、،",
    COLON: ":",
    SEMICOLON: ";؛",
    DASH: "—–―",
    BRACKET: "()[]",
    QUOTE: '"“”„«»「」『』',
    SYMBOL: "-'・",
}
#: Words from this zipf frequency up carry a text's grammar, and the others its subject.
GRAMMAR_ZIPF = 5.3
#: How many of the word vectors' strongest dimensions go into a text's place.
DIMENSIONS = 48


@dataclass(frozen=True, eq=False)
class Lexicon:
    #: Case-folded words (dictionary forms in Japanese), commonest first, from row FIRST_WORD.
    words: list[str]
    #: One value for each row, by name. "zipf" is the word's log10 count in a billion words.
    columns: dict[str, Floats]
    #: One value for each code point in TABLED_HAN, by name.
    characters: dict[str, Floats] = field(default_factory=dict)
    #: Word vectors for the first rows. Only training uses them whole.
    vectors: NDArray[np.int8] = field(default_factory=lambda: np.zeros((1, 0), dtype=np.int8))

    def __len__(self) -> int:
        return FIRST_WORD + len(self.words)

    @cached_property
    def rows(self) -> dict[str, int]:
        marks = {mark: row for row, marks in _MARKS.items() for mark in marks}
        return dict(zip(self.words, range(FIRST_WORD, len(self)), strict=True)) | marks

    @cached_property
    def strongest(self) -> NDArray[np.int8]:
        """The vectors' last `DIMENSIONS`, which place a text among the landmarks."""
        return np.ascontiguousarray(self.vectors[:, -DIMENSIONS:])

    def arrays(self) -> Arrays:
        tables = {"word": self.columns, "character": self.characters}
        columns = {
            f"{kind}.{name}": column.astype(np.float16)
            for kind, table in tables.items()
            for name, column in table.items()
        }
        return {"words": pack_words(self.words), "vectors": self.vectors, **columns}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Lexicon":
        columns, characters = (
            {
                name.removeprefix(kind): column.astype(np.float64)
                for name, column in arrays.items()
                if name.startswith(kind)
            }
            for kind in ("word.", "character.")
        )
        return cls(unpack_words(arrays["words"]), columns, characters, arrays["vectors"])

    def as_stored(self) -> "Lexicon":
        """Rounded as storing will round it, so that training sees the same numbers."""
        return self.from_arrays(self.arrays())

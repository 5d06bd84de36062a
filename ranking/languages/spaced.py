"""Any language that is written with spaces."""

import re
import threading
import unicodedata
from collections.abc import Iterator

import Stemmer

from ranking.languages.base import Analysis, Language, Tokens
from ranking.languages.capitals import has_capitals, restore_capitals
from ranking.languages.scripts import INSIDE_WORDS
from ranking.languages.spelling import REPAIRS, Edit, Rule
from ranking.memo import Memo

# One mark. Naming a to z apart makes the class twice as quick.
MARK = (
    rf"[^a-z \w\s{INSIDE_WORDS}]"
    r"(?<!\d[.,:](?=\d))"  # 3.5, 1,000 and 10:30 are one word each
    r"(?<!\b\w\.(?=\w\b))"  # and so is U.S
)
_ADDRESS = re.compile(r"(?:https?://|\bwww\.|[@#])\S+")
_PLAIN_SPELLINGS = (
    ("’", "'"),
    ("‘", "'"),
    ("ʼ", "'"),
    ("\u00ad", ""),
    ("_", " "),
    ("--", "—"),
    (" - ", "—"),
)


class SpacedLanguage(Language):
    """Splits at spaces and marks, and stems with Snowball where it has the language."""

    capitalises_names = True
    _marks = re.compile(rf"({MARK}(?<!\w'(?=\w)))")
    #: The marks that part the tokens of a compound, but not its word.
    _joints = re.compile("(?!)")

    def __init__(self, code: str, name: str) -> None:
        super().__init__(code, name)
        known = name.lower() in Stemmer.algorithms()
        self._stemmer = Stemmer.Stemmer(name.lower(), 0) if known else None
        self._stems, self._lock = Memo(self._stem), threading.Lock()

    def tokenise(self, paragraph: str) -> Tokens:
        paragraph = unicodedata.normalize("NFKC", paragraph)  # ligatures, and accents set apart
        for spelling, plain in _PLAIN_SPELLINGS:
            paragraph = paragraph.replace(spelling, plain)
        return Tokens(self._cut(paragraph))

    def _spelling_rules(self) -> tuple[Rule, ...]:
        return (*REPAIRS, self._restore_capitals) if has_capitals(self.code) else REPAIRS

    def _restore_capitals(self, text: str) -> Iterator[Edit]:
        return restore_capitals(text, self.code, self.abbreviations)

    def word_spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each word stands. Unlike tokens, an address or a compound is one word."""
        plain = _ADDRESS.sub(lambda address: "0" * len(address[0]), text)
        plain = self._joints.sub("_", plain.replace("’", "'"))
        end = 0
        for token in self._cut(plain):
            start = plain.index(token, end)
            end = start + len(token)
            if len(token) > 1 or token.isalnum():
                yield start, end

    def _cut(self, text: str) -> list[str]:
        # Matching the few marks is twice as fast as matching the many words.
        return " ".join(self._marks.split(text)).split()

    def terms(self, analysis: Analysis) -> list[str]:
        return self._stems.each(analysis.words)

    def _stem(self, word: str) -> str:
        with self._lock:  # a Stemmer may not be used by two threads at once
            stem = self._stemmer.stemWord(word) if self._stemmer else word
        return word if stem == word else stem

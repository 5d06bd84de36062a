"""The stretch of a text that shows best why it matches a query."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from ranking.languages.sentences import SENTENCE_END
from ranking.topics.query import Query

SIZE = {"words": 220, "characters": 90}
MATCHES_WEIGHED = 12
LONGEST_GAP = 30

_WORD = re.compile(r"\w+(?:['’.,]\w+)*")
_BREAK = re.compile(rf"(?:{SENTENCE_END.pattern})\s*|\n+")

# Pieces of text, each with whether it is a match.
Snippet = list[tuple[str, bool]]


class Highlighter:
    """A rough search finds the stretch, and only that is tokenised to mark the real matches."""

    def __init__(self, query: Query) -> None:
        self._query, self._language = query, query.language
        self._spaced = query.language.unit == "words"
        self._verdicts: dict[str, bool] = {}

    def snippet(self, text: str) -> Snippet:
        size = SIZE[self._language.unit]
        start = self._best_start(text, size)
        stretch = " ".join(text[start : start + size].split())
        if start + size < len(text):
            stretch = (stretch.rpartition(" ")[0] if " " in stretch[-25:] else stretch) + "…"
        return self.mark("…" * (start > 0) + stretch)

    def mark(self, line: str) -> Snippet:
        pieces, done = [], 0
        for start, end in self._spans(line):
            pieces += [(line[done:start], False), (line[start:end], True)]
            done = end
        return [piece for piece in [*pieces, (line[done:], False)] if piece[0]]

    def _spans(self, line: str) -> Iterator[tuple[int, int]]:
        analysis = self._language.analyse(line)
        marked = {i for one in self._query.mentions(analysis) for i in range(one.first, one.last)}
        # Tokens have no offsets, so each is looked for in the line, spelled as plainly as they are.
        plain, position = line if line.isascii() else "".join(map(_plain, line)), 0
        for i, form in enumerate(analysis.written[: max(marked, default=-1) + 1]):
            spelling = form if form.isascii() else "".join(map(_plain, form))
            start = plain.find(spelling, position, position + len(form) + LONGEST_GAP)
            if start >= 0:
                position = start + len(form)
                if i in marked:
                    yield start, position

    def _is_real(self, text: str, at: int) -> bool:
        """Whether a word that begins like one of the query's is a form of it."""
        word = found[0] if (found := _WORD.match(text, at)) else ""
        if word not in self._verdicts:
            self._verdicts[word] = bool(self._query.mentions(self._language.analyse(word)))
        return self._verdicts[word]

    def _best_start(self, text: str, size: int) -> int:
        """The start of the sentence, or else of a word, before the most varied run of matches."""
        found = (
            hit
            for hit in self._query.rough(text)
            if not self._spaced or self._is_real(text, hit[0])
        )
        hits = list(islice(found, MATCHES_WEIGHED))
        if not hits:
            return 0
        reach = size // 2
        best, _ = max(hits, key=lambda a: len({b[1] for b in hits if 0 <= b[0] - a[0] < reach}))
        if best <= reach:
            return 0
        ends = [end.end() for end in _BREAK.finditer(text, best - reach, best)]
        return ends[-1] if ends else max(text.find(" ", best - reach, best) + 1, best - reach)


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    plain = "'" if character in "’‘ʼ" else unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character

"""Judge each paragraph of an article: is it prose, and can a passage start or end with it?"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ranking.languages import Analysis
from ranking.languages.junk import is_scrap
from ranking.languages.scripts import HAN, KATAKANA
from ranking.languages.sentences import final_stop
from ranking.passages.quotations import open_after, unquoted
from ranking.passages.style import PassageRules

# A rough stem: a word's first four letters, or any two kanji or katakana.
_STEM = re.compile(r"\b[a-zà-ÿ]{4}")
_PAIR = re.compile(f"(?=([{HAN}{KATAKANA}]{{2}}))")
_TIMESTAMPS_OF_A_LIVE_BLOG = 3
_BEFORE_A_DATELINE = 3
_OPENING = 200  # characters


class Naming(NamedTuple):
    name: str
    in_full: bool
    offset: int


class Outline:
    """An article's paragraphs. Most are never part of a passage, so each is judged on demand."""

    def __init__(self, analysis: Analysis, title: str, style: PassageRules) -> None:
        self._analysis = analysis
        self._title = title
        self._style = style
        self.texts = [analysis.text[start:end] for start, end in analysis.paragraphs]
        self.lengths = analysis.paragraph_lengths
        self._open_after = open_after(self.texts)
        self._copies = Counter(self.texts)
        self._prose: dict[int, bool] = {}
        self._mentions: dict[int, list[Naming]] = {}

    def is_unfit(self) -> bool:
        """A live blog, or another kind of text of which a part would mislead."""
        stamps = sum(1 for text in self.texts if self._style.timestamp.match(text))
        return stamps >= _TIMESTAMPS_OF_A_LIVE_BLOG or bool(
            self._style.unfit_title.search(self._title)
        )

    def is_prose(self, index: int) -> bool:
        """False for headings, captions, credits, list items, tweets and boilerplate."""
        if index not in self._prose:
            text, style = self.texts[index], self._style
            self._prose[index] = final_stop(text) not in ("", "…") and not (
                style.timestamp.match(text)
                or is_scrap(text, self._analysis.language)
                or self._copies[text] > 1
            )
        return self._prose[index]

    def can_open(self, index: int) -> bool:
        """Whether the paragraph makes sense to someone who starts there."""
        text, style = self.texts[index], self._style
        if index == self.lead and style.dateline.match(text):
            return True
        if style.dangling_start.match(text) or (index and self._open_after[index - 1]):
            return False
        if index == self.lead:
            return not self._opens_on_a_stranger()
        if not style.has_openings or self.lengths[index] > style.longest:
            return False
        opening = text[:_OPENING].lower()
        if not any(key in opening for key in self._topic):  # cheaper than splitting sentences
            return False
        sentence = self._analysis.rules.sentences(text)[0]
        return not (
            len(self._topic & _topic_keys(sentence)) < style.topic_words
            or style.points_back.search(sentence)
            or self._known_things(index, index + 1)
            or any(mention.offset < len(sentence) for mention in self._strangers(index, index + 1))
        )

    def can_close(self, index: int) -> bool:
        return not (self._open_after[index] or self._style.leads_on.search(self.texts[index][-60:]))

    def explains_itself(self, first: int, last: int) -> bool:
        """Whether these paragraphs, or the title, introduce the people and things in them."""
        return first == self.lead or (
            not self._known_things(first, last)
            and not self._style.personal.search(unquoted(self.texts[first:last]))
            and all(mention.name in self._title for mention in self._strangers(first, last))
        )

    @cached_property
    def lead(self) -> int:
        """The paragraph that begins the story, after any heading, byline or credit."""
        for index, text in enumerate(self.texts[: _BEFORE_A_DATELINE + 1]):
            if self._style.dateline.match(text):
                return index
        for index, length in enumerate(self.lengths):
            if length > self._style.shortest // 8 or self.is_prose(index):
                return index
        return 0

    @cached_property
    def _topic(self) -> set[str]:
        """The title's words. An opening with too few of them assumes that the topic is known."""
        return _topic_keys(self._title or self.texts[self.lead])

    def _opens_on_a_stranger(self) -> bool:
        """A story whose real lead was lost may start with a surname that it explains later."""
        bare = next(iter(self._mentions_in(self.lead)), None)
        if bare is None or bare.in_full or bare.offset or bare.name in self._title:
            return False
        return self._is_person(bare.name, len(self.texts))

    def _known_things(self, first: int, last: int) -> set[str]:
        """Nouns as in "the deal", which only the text before these paragraphs explains."""
        text, spans = self._analysis.text, self._analysis.paragraphs
        start = spans[first][0]
        return {
            noun
            for index in range(first, last)
            for phrase in self._style.definite.finditer(self.texts[index])
            if text.find(noun := phrase["noun"], 0, start) >= 0
            and text.find(noun, start, spans[index][0] + phrase.start()) < 0
        }

    def _strangers(self, first: int, last: int) -> Iterator[Naming]:
        """Bare surnames of people whom these paragraphs have not introduced."""
        met = set()
        for index in range(first, last):
            for mention in self._mentions_in(index):
                if mention.in_full:
                    met.add(mention.name)
                elif mention.name not in met and self._is_person(mention.name, first):
                    yield mention

    def _is_person(self, name: str, before: int) -> bool:
        naming = [index for index, text in enumerate(self.texts) if name in text]
        return any(
            mention.in_full and mention.name == name
            for index in naming
            if index < before
            for mention in self._mentions_in(index)
        ) or any(
            speaker["name"] == name
            for index in naming
            for speaker in self._style.speaker.finditer(self.texts[index])
        )

    def _mentions_in(self, index: int) -> list[Naming]:
        if index not in self._mentions:
            self._mentions[index] = [
                Naming(found["name"], bool(found["given"]), found.start())
                for found in self._style.name.finditer(self.texts[index])
            ]
        return self._mentions[index]


def _topic_keys(text: str) -> set[str]:
    return {*_STEM.findall(text.lower()), *(() if text.isascii() else _PAIR.findall(text))}

"""English words and phrases, their CEFR levels and meanings."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ranking.languages.dictionary import Dictionary, Swap, Word, level_by_frequency
from ranking.languages.en.cefr import listed_level
from ranking.languages.en.morphology import analyses, headword
from ranking.languages.en.parts_of_speech import (
    GRAMMAR,
    MODIFIER,
    NEIGHBOURS,
    NOUN,
    SUBJECT,
    VERB,
    analyse,
)
from ranking.languages.en.phrases import find_phrase
from ranking.languages.en.swaps import swap
from ranking.languages.frequency import zipf
from ranking.languages.learner import learner_dictionary
from ranking.languages.spaced_words import FLOORS, SpacedDictionary, Token, is_wordlike
from ranking.languages.tables import word_set

_CALENDAR = word_set(
    "monday tuesday wednesday thursday friday saturday sunday january february march april june "
    "july august september october november december"
)
# Ordinary words, which lemminflect lacks since they have no inflections.
_UNINFLECTED = word_set(
    "until since whatever whoever whom whose during without anybody anyone anything everybody "
    "everyone everything others else nor under through between"
)
# With a capital, even at the start of a sentence, these are names.
_USUALLY_NAMES = word_set(
    "turkey china japan bush trump brown bill mark john smith apple amazon ford fox arsenal "
    "labour congress carter cook gates johnson pence hunt wales sanders warren jack frank rice"
)
# Between an auxiliary and its verb, these tell nothing: has also claimed.
_PASSED_OVER = word_set("also now still already just often even always ever since yet not")
_BEFORE_IS = word_set("it he she that there here what who")
_CONTRACTION = re.compile(r"(?:n't|'(?:ll|re|ve|d|m))$")
_AS_GRAMMAR = {"n't": "not", "'ll": "will", "'d": "would", "'re": "are", "'m": "am", "'ve": "have"}
_OPENING = "“‘"
_PHRASE_LEVEL = "B2"
# A phrase counts as this common at A1, and a step less at each level above.
_PHRASE_ZIPF, _PHRASE_STEP = 5.0, 0.35


class EnglishDictionary(SpacedDictionary):
    credit = "Terrace’s learner’s dictionary (model-written)"
    grammar = GRAMMAR

    def words(self, text: str) -> list[Word]:
        tokens = self.tokens(text)
        names = self.names(tokens)
        words: list[Word] = []
        taken: set[int] = set()
        for index, token in enumerate(tokens):
            spans = ((token.start, token.end),)
            plain = token.plain
            if index in taken:
                continue
            if plain in GRAMMAR or not is_wordlike(plain) or _CONTRACTION.search(plain):
                word = Word(spans, plain, False, True)
            elif names[index] and plain not in _CALENDAR:
                word = Word(spans, token.written, True)
            else:
                word = _content_word(tokens, index, words)
            verb = word.form if word.part_of_speech == "verb" else ""
            phrase = None if word.name else find_phrase(tokens, index, verb)
            if phrase and not any(names[other] or other in taken for other in phrase.taken):
                word = phrase.word
                taken.update(phrase.taken)
            words.append(word)
        return words

    def level(self, word: Word) -> int:
        if word.parts:
            return max(_level(part, "") for part in word.parts)
        return _level(word.form, word.part_of_speech)

    def zipf(self, form: str) -> float:
        if " " in form:
            return _PHRASE_ZIPF - _PHRASE_STEP * _level(form, "") if form in self.learner else 0.0
        return zipf(form.lower(), "en")

    def swap(self, word: Word, easier: Word, text: str) -> Swap | None:
        return swap(word, easier, text)

    def holds(self, word: str) -> bool:
        return word in GRAMMAR or word in _UNINFLECTED or bool(analyses(word))

    def is_ordinary(self, word: str) -> bool:
        return word not in _USUALLY_NAMES and self.holds(word)

    def headword(self, form: str) -> str:
        return headword(form.lower())

    def forms_of(self, plain: str) -> frozenset[str]:
        return frozenset({plain, *(form for form, _, _ in analyses(plain))})


def _content_word(tokens: Sequence[Token], index: int, earlier: Sequence[Word]) -> Word:
    token = tokens[index]
    before = _before(tokens, index, earlier)
    joined = index + 1 < len(tokens) and tokens[index + 1].gap.strip(_OPENING) == " "
    after = tokens[index + 1].plain if joined else "."
    if joined and before == MODIFIER and tokens[index + 1].written[0].isupper():
        after = "."  # a name ends the phrase that introduces it: water firm Aguas
    elif after not in NEIGHBOURS:
        after = NOUN if analyse(after, "", "")[1] in ("noun", "adjective") else ""
    form, part_of_speech = analyse(token.plain, before, after)
    parts: tuple[str, ...] = ()
    if "-" in form:
        parts = tuple(analyse(part, "", "")[0] for part in form.split("-"))
    if form in _CALENDAR and token.written[0].isupper():
        form = form.capitalize()
    aliases = (token.plain, analyse(token.plain, "", "")[0])
    return Word(((token.start, token.end),), form, False, False, part_of_speech, "", aliases, parts)


def _before(tokens: Sequence[Token], index: int, earlier: Sequence[Word]) -> str:
    """What stands before a word, as `analyse` takes it."""
    for back, previous in enumerate(reversed(earlier[-4:]), 1):
        token, gap = tokens[index - back], tokens[index - back + 1].gap
        if gap.strip(_OPENING) != " " and token.plain != "'s":
            return ""
        if contraction := _CONTRACTION.search(token.plain):
            return _AS_GRAMMAR[contraction[0]]
        if token.plain in _PASSED_OVER or (
            previous.part_of_speech == "adverb" and token.plain.endswith("ly")
        ):
            continue
        if token.plain == "'s" and index > back and tokens[index - back - 1].plain in _BEFORE_IS:
            return "is"
        if token.plain in NEIGHBOURS:
            return token.plain
        if previous.form == "help":  # help convict them
            return "to"
        if previous.name and tokens[index].plain.endswith("ed"):
            return SUBJECT
        if previous.part_of_speech == "noun" and (
            not previous.form.endswith(token.plain) or token.plain in ("people", "police")
        ):
            return SUBJECT
        if previous.part_of_speech == "verb" and not token.plain.endswith(("ed", "ing")):
            return VERB
        is_number = previous.grammar and not is_wordlike(token.plain)
        modifies = previous.part_of_speech in ("noun", "adjective") or "-" in previous.form
        return MODIFIER if is_number or modifies else ""
    return ""


@lru_cache(maxsize=10_000)
def _level(form: str, part_of_speech: str) -> int:
    if " " in form:
        return Dictionary.labels.index(learner_dictionary("en").levels.get(form, _PHRASE_LEVEL))
    form = form.lower()
    if form in GRAMMAR:
        return 0
    by_frequency = level_by_frequency(zipf(form, "en"), FLOORS)
    # The commonest words are met early, in all their parts of speech.
    listed = listed_level(form, part_of_speech if by_frequency else "")
    if listed is None:
        return by_frequency
    if listed <= 3:
        return min(listed, by_frequency + 2)
    # Beyond B2 the list is itself a guess from old books, and says C2 for every rare word.
    return max(by_frequency, min(3, by_frequency + 1))


DICTIONARY = EnglishDictionary

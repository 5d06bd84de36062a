"""What makes a model's sentence unfit to show, whatever its level."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

from ranking import glossary
from ranking.glossary import Word
from ranking.languages import get_dictionary, get_language
from ranking.languages.folders import read_table
from ranking.languages.frequency import frequencies
from ranking.languages.sentences import ends_sentence

_MARKUP = re.compile(r"[<>{}`*#|\\\ufffd]|://")
_LATIN = re.compile(r"[a-z]{2,}")
# Prose has about two grammar words in five, and Chinese one in five.
_FEWEST_GRAMMAR = 0.08
_JUDGED_FROM = 6  # words


def fault_of(text: str, original: str, language: str, context: str = "") -> str:
    """A cause of `NothingFit`, or "". What `original` or `context` has is never misspelt."""
    source = f"{original} {context}"
    if not text or (ends_sentence(original) and not ends_sentence(text)):
        return "cut_short"
    if len(text) > 2 * len(original) + 40 or set(_MARKUP.findall(text)) - set(
        _MARKUP.findall(source)
    ):
        return "unrelated"
    if fault := misspelling(text, source, language):
        return fault
    return "telegraphic" if _is_telegraphic(text, original, language) else ""


def misspelling(text: str, source: str, language: str, is_phrase: bool = False) -> str:
    """Gives "language", "spelling", or "" if every word is the language's or the source's."""
    dictionary, known = get_dictionary(language), _fold(source)
    if any(c.isalpha() and c not in known and c not in _letters(language) for c in _fold(text)):
        return "language"
    if dictionary.han:
        foreign = any(word not in known for word in _LATIN.findall(_fold(text)))
        lacks_own = not re.search(read_table(language, "adapting").get("script", ""), text)
        return "language" if foreign or (lacks_own and not is_phrase) else ""
    words = [word for word in glossary.find_words(text, language) if not word.name]
    written = [(word, _fold(text[word.start : word.end])) for word in words]
    strange = [
        word
        for word, spelt in written
        if spelt.isalpha() and spelt not in known and not dictionary.holds(spelt)
    ]
    return "" if not strange else "language" if 3 * len(strange) > len(words) else "spelling"


def dropped_articles(text: str, original: str, language: str) -> int:
    """How many words have lost the article that led them, and gained no other small word."""
    articles = read_table(language, "adapting").get("articles", ())
    was, now = (glossary.find_words(one, language) for one in (original, text))
    led = {
        word.form
        for before, word in pairwise(was)
        if before.form.lower() in articles and not word.name
    }
    may_lead = {*articles, *read_table(language, "adapting").get("determiners", ())}
    return sum(
        word.form in led
        and text[word.start : word.end].lower() == word.form
        and not any(_leads(before, may_lead, text) for before in now[max(index - 3, 0) : index])
        for index, word in enumerate(now)
    )


def _leads(word: Word, determiners: set[str], text: str) -> bool:
    written = text[word.start : word.end].lower()
    return not determiners.isdisjoint((word.form.lower(), written)) or written[-2:] in ("'s", "’s")


def _is_telegraphic(text: str, original: str, language: str) -> bool:
    def is_bare(one: str) -> bool:
        words = [word for word in glossary.find_words(one, language) if not word.name]
        grammar = sum(word.grammar for word in words)
        return len(words) >= _JUDGED_FROM and grammar < _FEWEST_GRAMMAR * len(words)

    has_spaces = get_language(language).unit == "words"
    counts = has_spaces or get_dictionary(language).splits_endings
    bare = counts and is_bare(text) and not is_bare(original)
    dropped = dropped_articles(text, original, language)
    has_grammar = any(word.grammar for word in glossary.find_words(text, language))
    return bare or dropped > has_grammar


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


@cache
def _letters(language: str) -> frozenset[str]:
    return frozenset("".join(frequencies(language)))

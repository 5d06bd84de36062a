"""The word list of a handout."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import log2

from ranking.glossary.dictionaries import level_index
from ranking.glossary.glosses import Explainer, Gloss, make_gloss
from ranking.glossary.known import KnownList
from ranking.glossary.literal import as_typed, find_literal, is_literal
from ranking.glossary.marking import find_words, mark_words
from ranking.languages import get_dictionary
from ranking.languages.dictionary import Dictionary, Word
from ranking.languages.spelling import repair
from ranking.subjects.sure import is_crude

# The Zipf frequency above which a word is one like "last" or "whether", which no list needs
# unless it is above the class's level and has a meaning.
_EVERYDAY = 4.7
# A list that has less than this share of its size also takes words of the class's own level.
_SHORT = 0.6
# A word that no dictionary explains may fill a short list, with a blank, if it is used so often.
_KEY_WORD_USES = 3


def word_list(
    text: str,
    language: str,
    level: str | None = None,
    known: KnownList | None = None,
    size: int = 10,
    explain: Explainer | None = None,
) -> list[Gloss]:
    """The words most worth teaching, `size` at most, in the order of the text."""
    dictionary = get_dictionary(language)
    reached = level_index(dictionary, level)
    marking = mark_words(text, language, level, known)
    new = {word.form for word in marking.new}
    by_form: dict[str, list[Word]] = defaultdict(list)
    for word in marking.words:
        if not word.name and not word.grammar:
            by_form[word.form].append(word)

    def worth_listing(candidates: list[list[Word]]) -> Iterator[Gloss]:
        blank = []
        for words in sorted(candidates, key=lambda own: -_usefulness(dictionary, own, reached)):
            gloss, crude = make_gloss(dictionary, words[0], [word.spans for word in words], text)
            if not crude and not is_crude(gloss.form, dictionary.code):
                gloss = explain(gloss) if explain else gloss
                if gloss.meaning or not (explain or dictionary.credit):
                    yield gloss
                elif not gloss.senses and _is_key(dictionary, words):
                    blank.append(gloss)
        yield from blank

    listed = list(islice(worth_listing([by_form[form] for form in by_form if form in new]), size))
    if not (known and known.words):
        being_learnt = [
            words
            for form, words in by_form.items()
            if form not in new
            and 0 < dictionary.level(words[0]) == reached
            and dictionary.zipf(form) < _EVERYDAY
        ]
        listed += islice(worth_listing(being_learnt), max(round(_SHORT * size) - len(listed), 0))
    return sorted(listed, key=lambda gloss: gloss.occurrences)


def _usefulness(dictionary: Dictionary, words: Sequence[Word], reached: int) -> float:
    """Words that the text repeats, that are common, and that are next to be learnt."""
    word = words[0]
    steps = dictionary.level(word) - reached
    # Even a word that the class's list lacks is a poor choice if it is far below its level.
    distance = 0.25 * (steps - 1) if steps > 0 else 1.0 - steps
    # Lone characters are often fragments; loanwords and hyphenated words explain themselves.
    slight = len(word.form) == 1 or (not word.reading if dictionary.han else "-" in word.form)
    commonness = min(max(dictionary.zipf(word.form), 2.5), _EVERYDAY)
    # Nearly all wrong meanings are those of words with several.
    risk = min(0.5 * dictionary.ambiguity(word), 1.0)
    return log2(len(words)) + 0.5 * commonness - distance - slight - risk


def _is_key(dictionary: Dictionary, words: Sequence[Word]) -> bool:
    """What a dictionary lacks is mostly a slip or a name; but a word may be newer than it."""
    form = words[0].form
    repeated = len(words) >= _KEY_WORD_USES
    return repeated and dictionary.holds(form) and dictionary.zipf(form) < _EVERYDAY


def look_up(text: str, language: str, word: str) -> Gloss:
    """The entry for a word of the teacher's choice, in any inflection."""
    dictionary = get_dictionary(language)
    word = repair(" ".join(word.split()))
    own = dictionary.words(word)

    def typed() -> Gloss:
        places = find_literal(dictionary, word, text)
        return make_gloss(dictionary, as_typed(dictionary, word, own), places, text)[0]

    if is_literal(dictionary, word, text):
        return typed()
    words, forms_of = _indexed(text, language)
    content = [each for each in own if not each.grammar] or own
    # 食べました is one word with its endings; "climate change" is two.
    single = len(own) == 1 or (dictionary.splits_endings and len(content) == 1)
    for wanted in (word, content[0].form) if single else (word,):
        if forms := forms_of.get(wanted.lower()):
            found = [each for each in words if each.form in forms]
            return make_gloss(dictionary, found[0], [each.spans for each in found], text)[0]
    if single:
        # Half of a compound: "market" in "stock market".
        form = content[0].form
        halves = [
            ((each.start + half.start(), each.start + half.end()),)
            for each in words
            if " " in each.form
            for part, half in zip(
                each.parts, re.finditer(r"\S+", text[each.start : each.end]), strict=False
            )
            if part == form
        ]
        if halves or not find_literal(dictionary, word, text):
            return make_gloss(dictionary, content[0], halves, text)[0]
    return typed()


# An editor looks up each word of its list in the same text.
@lru_cache(maxsize=8)
def _indexed(text: str, language: str) -> tuple[list[Word], dict[str, set[str]]]:
    """A text's words, and the dictionary forms that each spelling in lower case stands for."""
    words = find_words(text, language)
    forms = defaultdict(set)
    for word in words:
        for spelling in (word.form, text[word.start : word.end]):
            forms[spelling.lower()].add(word.form)
    return words, dict(forms)

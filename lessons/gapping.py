"""Choosing words to blank out, so that each gap takes only one word of the bank."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lessons.likeness import alike
from lessons.material import Material, Sentence, Term
from lessons.tasks.base import BLANK, Item, Taken, give_away
from ranking.glossary import Word
from ranking.languages import get_dictionary

# Of a long text, only about so many sentences are tried, from all over it.
_SENTENCES = 150
_COMMONEST = 5.7  # a Zipf frequency
_CONTENT = ("noun", "verb", "adjective", "adverb")
_IN_A_LIST = re.compile(rf"{BLANK}[、や・]|[、・]{BLANK}。|, {BLANK}(?:,| \w+,)")


class Gap(NamedTuple):
    word: Word
    term: Term
    sentence: Sentence
    item: Item
    worth: float
    #: Words of one shape fit the same gaps, as far as grammar goes.
    shape: tuple[object, ...]
    #: The word with each of its neighbours that is more than grammar: "stock market".
    pairs: tuple[str, ...]


def choose_gaps(material: Material, taken: Taken, size: int) -> list[Gap]:
    """At most one in a sentence, in the text's order."""
    # Each with what it would cost beside those chosen so far.
    gaps = [
        (gap, 0.0)
        for gap in _candidates(material)
        if gap.sentence.text not in taken.sentences and gap.word.form not in taken.answers
        if not taken.spoils(gap.item)
    ]
    chosen: list[Gap] = []
    while gaps and len(chosen) < size:
        best, _ = max(gaps, key=lambda pair: pair[0].worth - pair[1])
        chosen.append(best)
        gaps = [(gap, cost + _cost(gap, best)) for gap, cost in gaps if _go_together(gap, best)]
    return sorted(chosen)


def alphabetical(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


# A default lesson chooses its gaps several times, as other tasks come and go.
@lru_cache(maxsize=4)
def _candidates(material: Material) -> list[Gap]:
    return list(_possible_gaps(material))


def _possible_gaps(material: Material) -> Iterator[Gap]:
    dictionary = get_dictionary(material.language)
    terms = {term.form: term for term in (*material.spare_terms, *material.terms)}
    listed = {term.form for term in material.terms}
    easiest = min(material.reached - 1, 2)
    tagged = any(word.part_of_speech for one in material.sentences for word in one.words)
    for sentence in material.sentences[:: 1 + len(material.sentences) // _SENTENCES]:
        words = sentence.words
        for index, word in enumerate(words):
            written = material.written(word)
            if word.name or word.grammar or len(written) < 2 or not material.stands_whole(word):
                continue
            # The commonest words, and linking words, fit almost anywhere.
            plain = dictionary.zipf(word.form) > _COMMONEST or dictionary.level(word) < easiest
            if (plain and word.form not in listed) or (
                tagged and word.part_of_speech not in _CONTENT
            ):
                continue
            # A capital in the bank would show which word opens its sentence.
            if written[0].isupper() or material.in_title(word.form) or material.in_title(written):
                continue
            prompt = material.excerpt(sentence, (word.start, word.end), BLANK)
            again = sum(other.form == word.form for other in words) > 1 or written in prompt
            if prompt.count(BLANK) != 1 or again:
                continue
            before, after = words[max(index - 1, 0)], words[min(index + 1, len(words) - 1)]
            worth = 2.75 if word.form in listed else 1.0 if word.form in terms else -0.5
            worth -= 0.5 * max(material.reached - 1 - dictionary.level(word), 0)
            # A sentence reads well without its modifiers, so it says little about them.
            modifies = after is not word and not after.grammar and word.part_of_speech != "verb"
            worth -= 1.5 * (word.part_of_speech == "adverb") + 0.75 * modifies
            worth -= 1.5 * bool(_IN_A_LIST.search(prompt)) + 0.75 * prompt.count("…")
            worth -= 0.5 * (before is word) + len(prompt.encode()) / 300
            shape = (
                word.part_of_speech or (before.form if before.grammar else ""),
                written[-1] if written != word.form else "",
            )
            term = terms.get(word.form, Term(word.form))
            pairs = tuple(
                material.text[min(word.start, near.start) : max(word.end, near.end)]
                for near in (before, after)
                if near is not word and not near.grammar
            )
            item = Item(prompt, written, sentence=sentence.text)
            yield Gap(word, term, sentence, item, worth, shape, pairs)


def _go_together(one: Gap, other: Gap) -> bool:
    """Neither may be like the other, nor show beside the same word in the other's sentence."""
    return not (
        one.sentence.text == other.sentence.text
        or alike(one.term, other.term)
        or any(pair in other.item.prompt for pair in one.pairs)
        or any(pair in one.item.prompt for pair in other.pairs)
        or give_away(one.item, other.item)
    )


def _cost(one: Gap, other: Gap) -> float:
    """Words of one shape are more easily confused, and a word that is in view is half given."""
    in_view = any(word.form == one.word.form for word in other.sentence.words) or any(
        word.form == other.word.form for word in one.sentence.words
    )
    return 1.25 * (one.shape == other.shape) + 3 * in_view

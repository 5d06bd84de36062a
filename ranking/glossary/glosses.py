"""A row of a word list: a word, where it stands, and what it means there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ranking.languages.dictionary import Context, Dictionary, Sense, Span, Word


@dataclass(frozen=True)
class Gloss:
    form: str
    reading: str
    #: Empty if no known sense fits.
    meaning: str
    #: The sentence of its first occurrence.
    sentence: str
    #: The spans of each occurrence.
    occurrences: tuple[tuple[Span, ...], ...]
    #: "noun", "verb", "adjective", "adverb", "preposition", "conjunction", "phrase" or "".
    part_of_speech: str = ""
    #: Of a noun: "m", "f", or "mf" for either.
    gender: str = ""
    #: An easier word that is near its meaning here, in its dictionary form.
    easier: str = ""
    #: All that it can mean, the likeliest first.
    senses: tuple[Sense, ...] = ()

    def with_senses(self, senses: Sequence[Sense]) -> "Gloss":
        """The same word, meaning the first of `senses`."""
        first = senses[0] if senses else Sense("")
        return replace(
            self,
            meaning=first.meaning,
            part_of_speech=first.part_of_speech or self.part_of_speech,
            gender=first.gender,
            easier=first.easier,
            senses=tuple(sense for sense in senses if sense.meaning),
        )


#: Gives a gloss other meanings, such as those of a bilingual dictionary.
Explainer = Callable[[Gloss], Gloss]


def make_gloss(
    dictionary: Dictionary, word: Word, occurrences: Sequence[tuple[Span, ...]], text: str
) -> tuple[Gloss, bool]:
    """A word's gloss, and whether its dictionary holds the word to be crude."""
    context = _context(dictionary, text, occurrences[0]) if occurrences else Context()
    senses = dictionary.senses(word, context)
    sentence = " ".join((context.before + context.written + context.after).split())
    gloss = Gloss(word.form, word.reading, "", sentence, tuple(occurrences), word.part_of_speech)
    return gloss.with_senses(senses or ()), senses is None


def _context(dictionary: Dictionary, text: str, spans: tuple[Span, ...]) -> Context:
    start, end = spans[0]
    first, last = _sentence_at(dictionary, text, start)
    return Context(text[first:start], text[start:end], text[end:last], text)


def _sentence_at(dictionary: Dictionary, text: str, position: int) -> Span:
    start, after = max(text.rfind("\n\n", 0, position), 0), text.find("\n\n", position)
    paragraph = text[start : after if after >= 0 else len(text)]
    plain, end = dictionary.language.respell(paragraph), 0
    for sentence in dictionary.language.sentences(plain.text):
        first = max(plain.text.find(sentence, end), end)
        end = first + len(sentence)
        if start + plain.origin(end) > position:
            return start + plain.origin(first), start + plain.origin(end)
    return start, start + len(paragraph)

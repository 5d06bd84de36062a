"""The words and sentences that hold a text above a level."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lessons.forms import finds_in
from lessons.material import Material, Sentence
from ranking import glossary, grammar
from ranking.glossary import KnownList, Word
from ranking.glossary.dictionaries import level_index
from ranking.languages import SHIPPED, get_dictionary, get_language
from ranking.languages.dictionary import Context, Span, Swap
from ranking.languages.folders import read_table
from ranking.pretrained import default_comparator

# Only a sentence's hardest words are marked, so that marks stay few. The next come as she mends it.
MOST_IN_SENTENCE = 3
# Texts at a level use single forms of the next. Two of them, or one from further up, are too much.
_STAGES_AHEAD = 2


@dataclass(frozen=True)
class HardWord:
    start: int
    end: int
    form: str
    #: An easier word for it in this sense, in its dictionary form; or "".
    easier: str
    #: The edit that puts `easier` into the sentence.
    swap: Swap | None = None


@dataclass(frozen=True)
class HardSentence:
    start: int
    end: int
    #: Its words or characters, if they are too many; or 0.
    length: int
    #: The titles of its grammar forms, if they are too far above the level.
    forms: tuple[str, ...]


@dataclass(frozen=True)
class Hurdles:
    words: tuple[HardWord, ...] = ()
    hard_sentences: tuple[HardSentence, ...] = ()

    @property
    def sentences(self) -> tuple[Span, ...]:
        return tuple((sentence.start, sentence.end) for sentence in self.hard_sentences)


# The editor asks again for every paragraph when she has changed one.
@lru_cache(maxsize=1024)
def find_hurdles(text: str, language: str, level: str, known: KnownList | None = None) -> Hurdles:
    """`level` is a label of any scale that Terrace ships. What the class knows is never marked."""
    material = Material(text, language, listed_level(level, language))
    new = set(glossary.mark_words(material.text, language, material.level).new)
    if known:
        new &= set(glossary.mark_words(material.text, language, material.level, known).new)
    words = (
        _hard_word(word, sentence, material, known)
        for sentence in material.sentences
        for word in _hardest([word for word in sentence.words if word in new], language)
    )
    return Hurdles(tuple(words), tuple(_hard_sentences(material)))


def listed_level(level: str, language: str) -> str:
    """The word lists' label for a level of another scale, such as a US grade."""
    labels = glossary.level_labels(language)
    if level not in labels and language in SHIPPED:
        scales = default_comparator(language).calibration.scales
        for marker in (marker for scale in scales for marker in scale.markers):
            if marker.label == level:
                level = scales[0].level(marker.score)
                # The main scale may go on above the word lists.
                return level if level in labels else labels[-1]
    return labels[level_index(get_dictionary(language), level)]


def longest_sentence(level: str, language: str) -> int:
    """In words or characters. ranking/languages/tasks.toml says where the limits are from."""
    limits = read_table(language, "tasks").get("longest") or read_table("", "tasks")["longest"]
    return int(limits[glossary.level_labels(language).index(listed_level(level, language))])


def _hardest(words: Sequence[Word], language: str) -> list[Word]:
    dictionary = get_dictionary(language)
    ranked = sorted(words, key=lambda word: (-dictionary.level(word), dictionary.zipf(word.form)))
    return sorted(ranked[:MOST_IN_SENTENCE])


def _hard_word(
    word: Word, sentence: Sentence, material: Material, known: KnownList | None
) -> HardWord:
    dictionary, text = get_dictionary(material.language), material.text
    start, end = word.spans[0]
    context = Context(text[sentence.start : start], text[start:end], text[end : sentence.end], text)
    easier = dictionary.stand_in(word, context)
    if (
        easier
        and (dictionary.level(easier) < dictionary.level(word) or (known and known.has(easier)))
        and (swap := dictionary.swap(word, easier, text))
    ):
        return HardWord(word.start, word.end, word.form, easier.form, swap)
    return HardWord(word.start, word.end, word.form, "")


def _hard_sentences(material: Material) -> Iterator[HardSentence]:
    language, reached = material.language, material.reached
    ahead: dict[int, dict[str, grammar.Form]] = defaultdict(dict)
    for name, finds in finds_in(material.text, language).items():
        if (form := grammar.forms_of(language)[name]).stage > reached:
            for find in finds:
                ahead[material.sentence_at(find.start).start][name] = form
    longest = longest_sentence(material.level, language)
    for sentence in material.sentences:
        length, forms = get_language(language).length(sentence.text), ahead[sentence.start].values()
        too_much = sum(form.stage - reached for form in forms) >= _STAGES_AHEAD
        if length > longest or too_much:
            titles = tuple(form.title for form in forms) if too_much else ()
            yield HardSentence(
                sentence.start, sentence.end, length if length > longest else 0, titles
            )

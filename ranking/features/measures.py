"""The measures of a text. Each is named "reason/detail", after the reason that teachers see.

All are shares or means, so none grows with the text. Small shares go through a square root: the
first few hard words in a text matter more than the next few.
"""

from collections import Counter
from functools import cache
from math import log, log1p, sqrt
from typing import Any

import numpy as np

from ranking.arrays import Floats
from ranking.features import lexicon as kinds
from ranking.features.bands import banded
from ranking.features.lexicon import Lexicon
from ranking.features.stream import WINDOW, Stream
from ranking.languages import Analysis
from ranking.languages.folders import read_table
from ranking.languages.scripts import TABLED_HAN

Measures = dict[str, float]


def _table(language: str, name: str) -> dict[str, Any]:
    return read_table(language, "features").get(name, {})


def completed_sentences(stream: Stream) -> Floats:
    """The sentences' lengths. A heading or a cut sentence is no sign that sentences are short."""
    lengths, finished = stream.sentences.astype(np.float64), stream.finished
    count = np.count_nonzero(finished)
    if count in (0, len(finished)):
        return lengths
    return np.maximum(lengths, ~finished * (lengths @ finished / count))


def sentence_measures(stream: Stream, lengths: Floats) -> Measures:
    words, total, sentences = len(stream.rows), float(lengths.sum()), len(lengths)
    marks = stream.marks.tolist()
    logs = np.log(lengths)
    pauses = sum(marks[kinds.COMMA : kinds.DASH + 1])
    return {
        "sentence_length/mean": log(total / sentences),
        "sentence_length/by_sentence": logs.sum() / sentences,
        "sentence_length/by_word": logs @ lengths / total,
        "sentence_length/between_pauses": log(total / (sentences + pauses)),
        "sentence_structure/commas": log1p(marks[kinds.COMMA] / sentences),
        "sentence_structure/pauses": pauses / words,
        "sentence_structure/semicolons": sqrt(marks[kinds.SEMICOLON] / words + 0.002),
        "sentence_structure/dashes": marks[kinds.DASH] / words,
        "sentence_structure/questions": marks[kinds.QUESTION] / words,
        "sentence_structure/exclamations": marks[kinds.EXCLAMATION] / words,
    }


def variety_measures(stream: Stream, zipf: Floats) -> Measures:
    words, topical = len(stream.rows), zipf < kinds.GRAMMAR_ZIPF
    deviations = zipf - zipf.sum() / words

    def type_token_ratio(window: int, heaps: float) -> float:
        # A text shorter than the window repeats itself less; Heaps' law corrects for that.
        seen = min(words, window)
        return int(np.minimum(stream.gaps, window).sum()) / words / seen * (seen / window) ** heaps

    return {
        "rare_words/dispersion": sqrt(deviations @ deviations / words),
        "word_variety/near": type_token_ratio(20, 0.05),
        "word_variety/far": type_token_ratio(WINDOW, 0.14),
        "word_variety/topic_words": float((stream.novelty - 1) @ topical) / words,
    }


def name_measures(stream: Stream, zipf: Floats) -> Measures:
    """A name needs no dictionary, but many unfamiliar ones are a load of their own."""
    words = len(stream.rows)
    weights = stream.novelty * stream.names / words
    return {
        "names_and_numbers/names": np.count_nonzero(stream.names) / words,
        "names_and_numbers/letters": float(weights @ stream.token_lengths[stream.positions]),
        "names_and_numbers/rarity": sqrt(weights @ np.maximum(5 - zipf, 0) + 0.01),
        "names_and_numbers/rare": sqrt(weights @ (zipf < 3.5) + 0.003),
        "names_and_numbers/numbers": np.count_nonzero(stream.rows == kinds.NUMBER) / words,
    }


def word_measures(
    analysis: Analysis, stream: Stream, lexicon: Lexicon, weights: Floats
) -> Measures:
    # Where words are not spelt in letters, a long word is often just kana, and no harder.
    reason = "word_length" if analysis.rules.unit == "words" else "word_choice"
    lengths = np.minimum(stream.token_lengths[stream.positions], 20)
    measures = {
        f"{reason}/mean": float(lengths @ weights),
        f"{reason}/long": float((lengths > 6) @ weights),
        "rare_words/unknown": sqrt((stream.rows == kinds.UNKNOWN) @ weights + 0.005),
    }
    return measures | banded(lexicon, analysis.language, "words").measure(stream.rows, weights)


def character_measures(
    analysis: Analysis, stream: Stream, lexicon: Lexicon, weights: Floats
) -> Measures:
    """Each kanji or hanzi counts as a share of all the characters of the words."""
    if not lexicon.characters:
        return {}
    codes = np.frombuffer("".join(analysis.folded).encode("utf-32-le"), dtype=np.int32)
    token_weights = np.zeros(len(stream.token_lengths))
    token_weights[stream.positions] = weights
    weights = token_weights.repeat(stream.token_lengths)
    weights /= weights.sum() or 1
    measures = {
        name: float(((codes >= ord(first)) & (codes <= ord(last))) @ weights)
        for name, (first, last) in _table(analysis.language, "scripts").items()
    }
    han = (codes >= TABLED_HAN.start) & (codes < TABLED_HAN.stop)
    rows, weights = codes[han].astype(np.intp) - TABLED_HAN.start, weights[han]
    return measures | banded(lexicon, analysis.language, "characters").measure(rows, weights)


def tag_measures(analysis: Analysis, stream: Stream) -> Measures:
    """The share of each part of speech that the language lists."""
    if not (names := _table(analysis.language, "tags")):
        return {}
    tags = Counter(analysis.tokens.tags)
    matches = np.frombuffer(b"".join([_matches(analysis.language, tag) for tag in tags]), np.uint8)
    counts = np.fromiter(tags.values(), np.float64) @ matches.reshape(len(tags), -1)
    return dict(zip(names, np.sqrt(counts / len(stream.rows) + 0.005).tolist(), strict=True))


@cache
def _matches(language: str, tag: str) -> bytes:
    return bytes(piece in f"<{tag}>" for piece in _table(language, "tags").values())

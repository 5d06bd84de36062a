"""The texts to adapt: openings of news stories, and TSAR's paragraphs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ranking.languages import get_language
from ranking.pretrained import default_comparator
from research.labels import read_half
from terrace.documents import clean_text
from terrace.library.identity import without_dateline

TSAR = "en/tsar2025"
#: How many texts each corpus gives.
CORPORA = {
    "en": {TSAR: 12, "en/bbc_news": 8, "en/cnn": 5, "en/wikinews": 5},
    "fr": {"fr/wikinews": 10},
    "ja": {"ja/wikinews": 10},
    "zh": {"zh/cctv_news": 10},
}
#: English texts are adapted to both levels. The others' texts take turns.
LEVELS = {"en": ("A2", "B1"), "fr": ("A2", "B1"), "ja": ("N4", "N3"), "zh": ("HSK 3", "HSK 4")}
#: The least and most length of an opening, which ends with a sentence.
LENGTHS = {"en": (60, 100), "fr": (50, 80), "ja": (100, 160), "zh": (90, 150)}


@dataclass(frozen=True)
class Case:
    id: str
    language: str
    level: str
    text: str
    human: str = ""  # TSAR's rewrite for the level


def cases(corpora: Path, language: str, half: str) -> list[Case]:
    found = []
    for corpus, count in CORPORA[language].items():
        texts = islice(_too_hard(corpora, corpus, half), count)
        for index, (name, text, human) in enumerate(texts):
            levels = LEVELS[language] if language == "en" else [LEVELS[language][index % 2]]
            found += [
                Case(f"{corpus}/{name}", language, level, text, human.get(level, ""))
                for level in levels
            ]
    return found


def score(text: str, language: str) -> float:
    comparator = default_comparator(language)
    return comparator.score(comparator.signature(get_language(language).analyse(text)))


def steps_above(text: str, language: str, level: str) -> float:
    """How far a text is from a level's marker, in steps of the main scale."""
    scale = default_comparator(language).calibration.scales[0]
    labels = [marker.label for marker in scale.markers]
    bearing = scale.bearing(score(text, language))
    assert bearing
    return labels.index(bearing.lower) + bearing.fraction - labels.index(level)


def _too_hard(corpora: Path, corpus: str, half: str) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Texts that measure above both levels, each with its name and people's rewrites."""
    language = corpus.partition("/")[0]
    rows = read_half(corpora, corpus, half)
    for row in rows:
        if corpus == TSAR:
            human = {one["level_name"]: one["text"] for one in rows if one["group"] == row["group"]}
            text = row["text"] if row["level_name"] == "B2+" else ""
        else:
            human, text = {}, _opening(row["text"], language)
        if text and steps_above(text, language, LEVELS[language][-1]) > 0.5:
            yield row["id"], text, human


def _opening(text: str, language: str) -> str:
    rules, (least, most) = get_language(language), LENGTHS[language]
    opening = ""
    for sentence in rules.sentences(clean_text(without_dateline(text)).prose):
        opening += (" " if opening and rules.unit == "words" else "") + sentence
        if rules.length(opening) >= least:
            return opening if rules.length(opening) <= most else ""
    return ""

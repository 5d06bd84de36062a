"""The editor's marks: where the limits on sentences come from, and how many marks a text gets.

`limits` prints the lists for each language's tasks.toml. `marks` counts marks on other texts.
`swaps` prints easier words in their sentences, as CSV, to be labelled. hurdles.md has the results.
"""

import argparse
import csv
import random
import sys
from pathlib import Path

import numpy as np

from lessons import Material
from lessons.hurdles import find_hurdles
from ranking import glossary
from ranking.languages import get_language
from research.comparators.corpora import read_rows

GRADED = {"en": "cefr_texts", "fr": "unil_sentences", "ja": "jlpt_practice", "zh": "ctrdg"}
# A language, a class's level, a set, and the level of its texts where it has several.
READ = [
    ("en", "A2", "tsar2025", "A2"),
    ("en", "A2", "cnn", ""),
    ("en", "B1", "tsar2025", "B1"),
    ("en", "B1", "cnn", ""),
    ("fr", "B1", "cefr_obtic", "B1"),
    ("fr", "B1", "wikinews", ""),
    ("ja", "N3", "nhk", "NHK News Web Easy"),
    ("ja", "N3", "nhk", "NHK News Web"),
    ("zh", "HSK 3", "l2_textbooks", "HSK3"),
    ("zh", "HSK 3", "cctv_news", ""),
]
SAMPLE, OPENING, CONTEXT = 30, 1500, 50


def print_limits(corpora: Path) -> None:
    for language, name in GRADED.items():
        rules = get_language(language)
        lengths: dict[float, list[int]] = {}
        for row in read_rows(corpora, language, name):
            # sentencex keeps a quotation whole, and lines of dialogue have no stop.
            text = row["text"].translate(dict.fromkeys(map(ord, '"“”«»'), " "))
            sentences = rules.sentences(text.replace("\n", "\n\n"))
            lengths.setdefault(row["level"], []).extend(map(rules.length, sentences))
        print(language, [round(np.percentile(lengths[level], 95)) for level in sorted(lengths)])


def print_marks(corpora: Path) -> None:
    for language, level, name, own in READ:
        rows = [row for row in read_rows(corpora, language, name) if own in ("", row["level_name"])]
        counts = np.zeros(4)
        for row in random.Random(0).sample(rows, SAMPLE):
            text = row["text"][:OPENING]
            found, words = find_hurdles(text, language, level), glossary.find_words(text, language)
            sentences = Material(text, language, level).sentences
            counts += len(found.words), len(words), len(found.sentences), len(sentences)
        shares = f"{counts[0] / counts[1]:.0%} | {counts[2] / counts[3]:.0%}"
        print(f"| {level} | {language}/{name} {own} | {shares} |")


def print_swaps(corpora: Path, seed: int, count: int) -> None:
    """The offers to an A2 class in one paragraph each of CNN and Wikinews articles."""
    chance, writer = random.Random(seed), csv.writer(sys.stdout)
    sets = [read_rows(corpora, "en", name) for name in ("cnn", "wikinews")]
    while count > 0:
        text = chance.choice(chance.choice(chance.choice(sets))["text"].split("\n\n"))
        for start, end, new in (w.swap for w in find_hurdles(text, "en", "A2").words if w.swap):
            before, after = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
            writer.writerow([before, text[start:end], new, after])
            count -= 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("limits", "marks", "swaps"))
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    arguments = parser.parse_args()
    if arguments.what == "swaps":
        print_swaps(arguments.corpora, arguments.seed, arguments.count)
    else:
        (print_limits if arguments.what == "limits" else print_marks)(arguments.corpora)


if __name__ == "__main__":
    main()

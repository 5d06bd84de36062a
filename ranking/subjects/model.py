"""A language's subject model: a few weights for each word. research/subjects builds it."""

from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ranking.arrays import Floats, Integers, unpack_words
from ranking.languages import Analysis
from ranking.languages.folders import folder

# A report says what it is about in its title and its first sentences.
TITLE_WEIGHT, LEAD_WEIGHT, LEAD_WORDS = 4.0, 2.0, 50
# About the norm of one sentence. Below it, a single plain word would outweigh the bias.
LEAST_NORM = 12.0
_FLOATS = ("rarity", "scales", "biases")


def model_path(language: str) -> Path:
    return folder(language) / "subjects.npz"


@cache
def has_model(language: str) -> bool:
    return model_path(language).is_file()


def weigh_words(rows: dict[str, int], text: Analysis, title: Analysis) -> tuple[Integers, Floats]:
    """The rows of a text's words, and their uses. An unknown word counts as its stem."""
    words, terms = title.words + text.words, title.terms + text.terms
    found = np.fromiter(map(rows.get, words, repeat(-1)), np.intp, len(words))
    unknown = (found < 0).nonzero()[0].tolist()
    found[unknown] = [rows.get(terms[place], -1) for place in unknown]
    weights = np.ones(len(found))
    weights[: len(title.words) + LEAD_WORDS] = LEAD_WEIGHT
    weights[: len(title.words)] = TITLE_WEIGHT
    uses = np.bincount(found + 1, weights)[1:]
    different = (uses > 0).nonzero()[0]
    return different, np.log1p(uses[different])


def shares_of(uses: Floats, rarity: Floats, least_norm: float = LEAST_NORM) -> Floats:
    weighed = uses * rarity
    return weighed / max(float(np.linalg.norm(weighed)), least_norm)


@dataclass(frozen=True, eq=False)
class Model:
    """Each head answers one question, such as "adults" or "sport", by a weighted sum."""

    rows: dict[str, int]
    heads: list[str]
    rarity: Floats
    weights: NDArray[np.int8]  # a column for each head
    scales: Floats
    biases: Floats

    def scores(
        self, text: Analysis, title: Analysis, least_norm: float = LEAST_NORM
    ) -> dict[str, float]:
        """Above zero, a head says yes."""
        rows, uses = weigh_words(self.rows, text, title)
        scores = (
            shares_of(uses, self.rarity[rows], least_norm) @ self.weights[rows] * self.scales
            + self.biases
        )
        return dict(zip(self.heads, scores.tolist(), strict=True))


@cache
def load_model(language: str) -> Model | None:
    if not has_model(language):
        return None
    with np.load(model_path(language)) as arrays:
        return Model(
            rows={word: row for row, word in enumerate(unpack_words(arrays["words"]))},
            heads=unpack_words(arrays["heads"]),
            weights=arrays["weights"].T.copy(),
            **{name: arrays[name].astype(float) for name in _FLOATS},
        )

"""A non-linear map for the linear SVM: how like a text is to each of a few hundred landmarks.

It lets measures work together, so that long sentences can count for less in a story than in a
report. The landmarks are the places of training texts (the Nyström map of a Gaussian kernel).
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ranking.arrays import Floats
from ranking.features.extraction import Features
from ranking.features.lexicon import GRAMMAR_ZIPF, Lexicon

_GAMMA = 0.7
_STEPS = 8


def meaning(features: Features, lexicon: Lexicon) -> Floats:
    """The mean vector of the text's subject words, and then that of its grammar words."""
    rows = features.rows
    grammar = lexicon.columns["zipf"][rows] >= GRAMMAR_ZIPF
    shares = np.array([features.shares * ~grammar, grammar / len(rows)])
    known = rows * (rows < len(lexicon.vectors))  # the first row is all zeros
    return (shares @ lexicon.strongest.take(known, axis=0).astype(np.float64)).ravel()


@dataclass(frozen=True, eq=False)
class Landmarks:
    #: A text's place is its measures and then its meaning, less `origin`, times `units`.
    origin: Floats
    units: Floats
    places: Floats
    #: The weight of the kernel's value at each landmark.
    coefficients: Floats

    @classmethod
    def among(cls, texts: Floats, units: Floats, uses: Floats, count: int) -> "Landmarks":
        """Draw up to `count` of the texts, as often as the training pairs use them."""
        origin = uses @ texts
        offsets = (texts - origin) * units
        radius = np.sqrt(uses @ (offsets**2).sum(axis=1)) + 1e-4
        count = min(count, int(np.count_nonzero(uses)))
        chosen = np.random.default_rng(0).choice(len(texts), count, replace=False, p=uses)
        places = (offsets[chosen] / radius).astype(np.float32)
        return cls(origin, units / radius, places, np.zeros(count))

    @cached_property
    def _columns(self) -> Floats:
        return self.places.T.astype(np.float64)

    @cached_property
    def _squares(self) -> Floats:
        return (self._columns**2).sum(axis=0)

    def _kernel(self, places: Floats) -> Floats:
        squares = (places**2).sum(axis=-1, keepdims=True) + self._squares
        return np.exp(_GAMMA * (2 * (places @ self._columns) - squares))

    @cached_property
    def _whitening(self) -> Floats:
        sizes, axes = np.linalg.eigh(self._kernel(self._columns.T))
        return axes / np.sqrt(np.maximum(sizes, 1e-4))

    def vectors(self, texts: Floats) -> Floats:
        """The SVM's features, whose dot products come close to the Gaussian kernel."""
        return self._kernel((texts - self.origin) * self.units) @ self._whitening

    def weighted(self, weights: Floats) -> "Landmarks":
        """With the SVM's weights on `vectors`."""
        return replace(self, coefficients=self._whitening @ weights)

    def effect(self, text: Floats) -> float:
        return float(self._kernel((text - self.origin) * self.units) @ self.coefficients)

    def effect_by_column(self, text: Floats) -> Floats:
        """Each column's part of the effect, by integrated gradients from the origin to the text."""
        place = (text - self.origin) * self.units
        path = np.outer((np.arange(_STEPS) + 0.5) / _STEPS, place)
        terms = self._kernel(path) * self.coefficients
        slopes = 2 * _GAMMA * (terms @ self._columns.T - terms.sum(axis=1, keepdims=True) * path)
        return place * slopes.mean(axis=0)

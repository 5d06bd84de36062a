"""Measuring the columns of a lexicon: each by its mean, and by the share past each limit."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ranking.arrays import Floats, Integers
from ranking.features.lexicon import Lexicon
from ranking.languages.folders import read_table

#: No word is easier than one of this zipf frequency.
_EASIEST = 6


@dataclass(frozen=True)
class Bands:
    """How one column is measured."""

    name: str
    limits: Sequence[float] = ()
    #: The column is a zipf frequency, in which lower is harder.
    frequency: bool = False

    def hardness(self, values: Floats) -> Floats:
        return np.maximum(_EASIEST - values, 0) if self.frequency else values


class BandedTable:
    """Columns side by side, so that a text costs one look at each word and a few array steps."""

    def __init__(self, columns: Sequence[tuple[Bands, Floats]]) -> None:
        # Single precision loses nothing: a stored lexicon has half.
        hardness = [bands.hardness(column) for bands, column in columns]
        self._table = np.stack(hardness, axis=1, dtype=np.float32)
        every = [bands for bands, _ in columns]
        past = [[f"{bands.name}_past_{limit}" for limit in bands.limits] for bands in every]
        self._limits = np.concatenate([bands.hardness(np.array(bands.limits)) for bands in every])
        self._limited = np.arange(len(every)).repeat([len(own) for own in past])
        # The order of the measures is that of a comparator's weights.
        self._names = [name for own, b in zip(past, every, strict=True) for name in (*own, b.name)]
        computed = [*(name for own in past for name in own), *(bands.name for bands in every)]
        self._order = np.array([computed.index(name) for name in self._names])

    def measure(self, rows: Integers, weights: Floats) -> dict[str, float]:
        values = self._table.take(rows, axis=0).T.astype(np.float64, order="C")
        shares = np.sqrt((values[self._limited] > self._limits[:, None]) @ weights + 0.01)
        measured = np.concatenate((shares, values @ weights))[self._order]
        return dict(zip(self._names, measured.tolist(), strict=True))


_TABLES: WeakKeyDictionary[Lexicon, dict[tuple[str, str], BandedTable]] = WeakKeyDictionary()


def banded(lexicon: Lexicon, language: str, kind: str) -> BandedTable:
    """The lexicon's "words" or "characters", as features.toml says that they are measured."""
    tables = _TABLES.setdefault(lexicon, {})
    if (language, kind) not in tables:
        general, own = (read_table(code, "features").get(kind, {}) for code in ("", language))
        columns = lexicon.columns if kind == "words" else lexicon.characters
        tables[language, kind] = BandedTable(
            [(Bands(**(general | own)[name]), column) for name, column in columns.items()]
        )
    return tables[language, kind]

"""The interface of a comparator, and its stored form."""

import hashlib
import io
import json
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from ranking.arrays import Arrays, Flags, Floats
from ranking.calibration import FULL_LENGTH, Calibration
from ranking.languages import Analysis, get_language
from ranking.levels import Scale

#: What a recipe measures in a text.
Measured = TypeVar("Measured")


@dataclass(frozen=True, eq=False)
class Comparator(ABC, Generic[Measured]):
    """Says which of two texts is harder, from their signatures. Each recipe has a subclass."""

    recipe: ClassVar[str]
    #: Raised whenever a change to tokens or features would change a stored signature.
    features_version: ClassVar[int]

    language: str
    calibration: Calibration

    def signature(self, analysis: Analysis) -> Floats:
        """All that a comparison needs to know of a text."""
        return self.signature_of(self.features(analysis))

    @abstractmethod
    def features(self, analysis: Analysis) -> Measured:
        """What the recipe measures in a text. Training does not change it."""

    @abstractmethod
    def signature_of(self, features: Measured) -> Floats:
        """The signature of a text with these features."""

    @abstractmethod
    def score(self, signature: Floats) -> float:
        """A number for distances and levels. Higher is harder."""

    @abstractmethod
    def harder(self, signature: Floats, others: Floats) -> Flags:
        """Is each row of `others` harder than `signature`?"""

    @abstractmethod
    def arrays(self) -> Arrays:
        """The numbers that decide a signature and a comparison."""

    @classmethod
    @abstractmethod
    def from_arrays(cls, language: str, calibration: Calibration, arrays: Arrays) -> Self:
        """The reverse of `arrays`."""

    def contributions(self, features: Measured) -> dict[str, float]:
        """The terms of the score by name, where it is a sum of terms."""
        return {}

    @property
    def scales(self) -> dict[str, Scale]:
        """The scales by name. The first is the default."""
        return {scale.name: scale for scale in self.calibration.scales}

    @property
    def close(self) -> float:
        """Scores within this distance are a close match."""
        return self.calibration.close

    @property
    def step(self) -> float:
        """A difference in score that a reader notices."""
        return self.calibration.step

    def margin(self, length: int) -> float:
        """How far a short sample's score may be from a full-length text's: a standard error."""
        full = FULL_LENGTH[get_language(self.language).unit]
        return self.calibration.noise * max(1 / max(length, 1) - 1 / full, 0) ** 0.5

    def percentile(self, score: float) -> float:
        """A score's place, from 0 to 100, among the reference texts of the language."""
        reference = self.calibration.reference
        return float(np.interp(score, reference, np.linspace(0, 100, len(reference))))

    def score_at(self, percentile: float) -> float:
        reference = self.calibration.reference
        return float(np.interp(percentile, np.linspace(0, 100, len(reference)), reference))

    def carried(self, score: float, to: "Comparator", scale_name: str = "") -> float:
        """Another comparator's score for the same level, or else for the same percentile."""
        for scale in sorted(self.scales.values(), key=lambda scale: scale.name != scale_name):
            bearing = scale.bearing(score)
            if bearing and (found := bearing.score_on(to.scales)) is not None:
                return found
        return to.score_at(self.percentile(score))

    @cached_property
    def fingerprint(self) -> str:
        """Covers the weights, the markers and the features' version.

        Signatures may be compared only if their comparators' fingerprints are equal.
        """
        digest = hashlib.sha256(self._header().encode())
        for name, array in sorted(self.arrays().items()):
            digest.update(name.encode())
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:12]

    def to_bytes(self, compression: int = 1) -> bytes:
        """An .npz archive. NumPy's own level of compression would take most of a small training."""
        content: dict[str, Any] = {"header": np.array(self._header()), **self.arrays()}
        buffer = io.BytesIO()
        with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=compression) as archive:
            for name, array in content.items():
                with archive.open(f"{name}.npy", "w") as entry:
                    np.save(entry, array, allow_pickle=False)
        return buffer.getvalue()

    def _header(self) -> str:
        header = {
            "recipe": self.recipe,
            "version": self.features_version,
            "language": self.language,
            "calibration": asdict(self.calibration),
        }
        return json.dumps(header)

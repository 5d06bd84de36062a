"""The comparator's choice: one wording for each line, so that together they are at the level."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import groupby

from lessons.adapting.lines import Line, Wording
from lessons.adapting.values import Wish
from ranking.comparator import Comparator
from ranking.languages import get_language

# In steps from the level's marker. The aim is low, as choosing by the comparator favours the
# wordings that it takes for easier than they are.
_AIM = -0.1
_NEAR = 0.15  # within this, only the wordings' flaws count
_COST_OF_A_STEP = 4.0  # for each line
_MISS = 0.4  # what it costs to be at another level, in steps
_PASSES = 3


class Gauge:
    def __init__(self, comparator: Comparator, wish: Wish) -> None:
        self._comparator = comparator
        self._rules = get_language(comparator.language)
        self._wish = wish
        self.score = lru_cache(maxsize=256)(self._score)

    def steps_above(self, lines: Sequence[Line]) -> float:
        """Negative if the lines are easier than the level."""
        scale, score = self._wish.scale, self.score(self.text_of(lines))
        labels = [marker.label for marker in scale.markers]
        bearing = scale.bearing(score)
        place = labels.index(bearing.lower if bearing else scale.level(score))
        steps = place + (bearing.fraction if bearing else 0.0) - labels.index(self._wish.level)
        # Nothing is too easy for the first level, or too hard for the last.
        steps = max(steps, 0.0) if self._wish.level == labels[0] else steps
        return min(steps, 0.0) if self._wish.level == labels[-1] else steps

    def misses(self, lines: Sequence[Line]) -> bool:
        return self._wish.scale.level(self.score(self.text_of(lines))) != self._wish.level

    def text_of(self, lines: Sequence[Line]) -> str:
        paragraphs = groupby(lines, key=lambda line: line.paragraph)
        return "\n\n".join(
            self.joint.join(line.chosen.text for line in same) for _, same in paragraphs
        )

    @property
    def joint(self) -> str:
        return " " if self._rules.unit == "words" else ""

    def choose(self, lines: Sequence[Line], free: Sequence[Line], checked: bool) -> None:
        """Change one of the `free` lines at a time, for as long as that lowers the cost.

        With `checked`, only to wordings whose facts have been checked.
        """

        def cost(line: Line, wording: Wording) -> float:
            line.chosen = wording
            beyond = max(abs(self.steps_above(lines) - _AIM) - _NEAR, 0.0)
            miss = beyond + _MISS * self.misses(lines)
            return line.cost(line.chosen) + _COST_OF_A_STEP * len(lines) * miss

        for _ in range(_PASSES):
            before = self.text_of(lines)
            for line in free:
                allowed = [one for one in line.wordings if one.checked or not checked]
                line.chosen = min(allowed, key=partial(cost, line))
            if self.text_of(lines) == before:
                return

    def _score(self, text: str) -> float:
        return self._comparator.score(self._comparator.signature(self._rules.analyse(text)))

"""The comparator's choice: one wording for each line, so that together they are at the level."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from lessons.adapting.lines import Line
from lessons.adapting.values import Wish
from ranking.comparator import Comparator
from ranking.languages import get_language

# Within this many steps of the level's marker, only the wordings' flaws count.
_NEAR = 0.3
_COST_OF_A_STEP = 6.0  # for each line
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

    def choose(self, lines: Sequence[Line], free: Sequence[Line] | None = None) -> None:
        """Change one of the `free` lines at a time, for as long as that lowers the cost."""

        def cost(line: Line) -> float:
            beyond = max(abs(self.steps_above(lines)) - _NEAR, 0.0)
            miss = beyond + 0.2 * self.misses(lines)
            return line.cost(line.chosen) + _COST_OF_A_STEP * len(lines) * miss

        for _ in range(_PASSES):
            before = self.text_of(lines)
            for line in lines if free is None else free:
                costs = []
                for wording in line.wordings:
                    line.chosen = wording
                    costs.append(cost(line))
                line.chosen = line.wordings[costs.index(min(costs))]
            if self.text_of(lines) == before:
                return

    def _score(self, text: str) -> float:
        return self._comparator.score(self._comparator.signature(self._rules.analyse(text)))

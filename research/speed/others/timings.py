from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import median
from typing import Any

REPEATS = 5
COLLECTIONS = {"tenth": 300, "news": 3000}

Work = Callable[[Any], float]


@dataclass(frozen=True)
class Timings:
    """In milliseconds."""

    #: The first time of all, then the median of the others at each size.
    times: dict[str, list[float]] = field(default_factory=dict)
    #: Two medians.
    ratios: dict[str, tuple[float, float]] = field(default_factory=dict)

    def note(self, name: str, work: Work, inputs: Iterable[Any]) -> None:
        """Call it with the small inputs, and then with the large ones."""
        taken = list(map(work, inputs))
        if name not in self.times:
            self.times[name] = [taken.pop(0)]
        self.times[name].append(median(taken))

    def compare(self, name: str, work: Work, other: Work, inputs: Iterable[Any]) -> None:
        """The two take turns, so that they share the machine's moods."""
        ours, theirs = zip(*((work(one), other(one)) for one in inputs), strict=True)
        self.ratios[name] = median(ours), median(theirs)

"""What is asked of an adaptation, and what comes of it."""

from dataclasses import dataclass

from ranking.errors import RankingError
from ranking.glossary import KnownList
from ranking.levels import Scale

_WARNINGS = {
    "name": "“{detail}” is not in the original: {sentence}",
    "number": "The original does not have “{detail}” here: {sentence}",
    "claim": "The original may not say this: {sentence}",
    "unchecked": "The model did not say whether the original supports this: {sentence}",
}
_CAUSES = {
    "language": "The language model answered in the wrong language.",
    "cut_short": "The language model's answers were cut short.",
    "spelling": "The language model misspelt words.",
    "telegraphic": "The language model left out small words, as a headline does.",
    "unrelated": "The language model's answers were not rewritings of the text.",
    "unchanged": "The language model made the text no easier.",
}


@dataclass(frozen=True)
class Wish:
    level: str
    scale: Scale
    #: About how many words or characters. The story's end is left out to reach it.
    length: int | None = None
    known: KnownList | None = None


@dataclass(frozen=True)
class Doubt:
    """A place in a `Rewrite.text` to compare with the original."""

    start: int
    end: int
    kind: str  # "name", "number", "claim" or "unchecked"
    detail: str = ""  # the name or number


@dataclass(frozen=True)
class Rewrite:
    """One paragraph. Its text is empty if it was left out."""

    original: str
    text: str
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class Adaptation:
    rewrites: tuple[Rewrite, ...]
    #: As measured, whatever was wished.
    level: str
    reached: bool
    score: float

    @property
    def text(self) -> str:
        return "\n\n".join(rewrite.text for rewrite in self.rewrites if rewrite.text)

    @property
    def warnings(self) -> list[str]:
        miss = [] if self.reached else [f"The level was missed: the text measures {self.level}."]
        return miss + [
            _WARNINGS[doubt.kind].format(
                detail=doubt.detail, sentence=rewrite.text[doubt.start : doubt.end]
            )
            for rewrite in self.rewrites
            for doubt in rewrite.doubts
        ]


class NothingFit(RankingError):
    """The model answered, but with nothing that a teacher should see."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{_CAUSES[self.cause]} Try again, or use a better model."

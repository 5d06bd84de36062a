"""What the model is asked to do. A brief is stored with its errand, and goes with it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from lessons import adapting, asking
from lessons.llm import LanguageModel
from ranking import glossary
from ranking.languages import get_language
from ranking.subjects import judge
from terrace.classroom.handouts.content import Content
from terrace.classroom.measuring import collection_for
from terrace.classroom.models import Errand
from terrace.classroom.stored import from_json, to_json
from terrace.library.queries import OpenCollection
from terrace.llm.server import identity

# Is given what there is so far, how many steps are done, and how many there are.
Report = Callable[[Any, int, int], None]


@dataclass(frozen=True)
class Adapted:
    adaptation: adapting.Adaptation
    age: int  # ranking.subjects.Age, or 0 in a language without ages


@dataclass(frozen=True)
class AdaptBrief:
    """Its parts are the levels."""

    original: Content
    parts: tuple[str, ...]
    length: int | None = None
    known: str = ""

    @property
    def collection(self) -> OpenCollection:
        origin = self.original.origin
        return collection_for(origin.language, origin.collection_id)

    def inputs(self, level: str) -> object:
        collection, wish = self.collection, self._wish(level)
        # A class's list counts by its words, however it was pasted.
        known = wish.known and (sorted(wish.known.words), sorted(wish.known.characters))
        return self.original.text, collection.fingerprint, wish.scale, self.length, known

    def carry_out(self, level: str, model: LanguageModel, report: Report) -> Any:
        def progress(rewrites: Sequence[adapting.Rewrite], done: int, total: int) -> None:
            report([asdict(rewrite) for rewrite in rewrites], done, total)

        original, comparator = self.original, self.collection.comparator
        made = adapting.adapt(original.text, self._wish(level), comparator, model, progress)
        analysis = get_language(original.origin.language).analyse(made.text)
        return to_json(Adapted(made, int(judge(analysis, original.title).age or 0)))

    def _wish(self, level: str) -> adapting.Wish:
        origin = self.original.origin
        scale = self.collection.scale(origin.pupils.scale)
        assert scale, "The level was chosen from it."
        known = glossary.parse_known(self.known, origin.language) or None
        return adapting.Wish(level, scale, self.length, known)


@dataclass(frozen=True)
class QuestionsBrief:
    text: str
    language: str
    level: str
    parts: tuple[str, ...] = ("",)

    def inputs(self, part: str) -> object:
        return self

    def carry_out(self, part: str, model: LanguageModel, report: Report) -> Any:
        items = asking.write_questions(self.text, self.language, self.level, model)
        return [to_json(item) for item in items]


@dataclass(frozen=True)
class MeaningsBrief:
    words: tuple[tuple[str, str], ...]  # each with its sentence
    language: str
    level: str
    into: str
    parts: tuple[str, ...] = ("",)

    def inputs(self, part: str) -> object:
        return self

    def carry_out(self, part: str, model: LanguageModel, report: Report) -> Any:
        return asking.explain_words(self.words, self.language, self.level, self.into, model)


Brief = AdaptBrief | QuestionsBrief | MeaningsBrief
BRIEFS: dict[str, type[Brief]] = {
    Errand.Kind.ADAPT: AdaptBrief,
    Errand.Kind.QUESTIONS: QuestionsBrief,
    Errand.Kind.MEANINGS: MeaningsBrief,
}


def brief_of(errand: Errand) -> Any:
    return from_json(BRIEFS[errand.kind], errand.brief)


def digest_of(brief: Brief, part: str, private_to: int | None) -> str:
    """Equal for equal work. A teacher's own text gives another digest for anyone else."""
    named = (identity(), adapting.VERSION, private_to, part, brief.inputs(part))
    return hashlib.sha256(repr(named).encode()).hexdigest()

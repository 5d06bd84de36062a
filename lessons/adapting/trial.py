"""Whether a model is good enough in a language, judged on two short model-written stories."""

from dataclasses import dataclass

from lessons.adapting.rounds import adapt
from lessons.adapting.values import Adaptation, NothingFit, Wish
from lessons.llm import LanguageModel
from ranking.comparator import Comparator
from ranking.errors import UnsupportedLanguage
from ranking.languages.folders import read_table

#: Where a small model's results are worth a teacher's correcting. docs/adapting.md has the figures.
FIT_LANGUAGES = frozenset({"en"})


@dataclass(frozen=True)
class Trial:
    fit: bool
    #: A cause of `NothingFit`, "missed" for the level, "doubts" for the facts, or "".
    cause: str
    adaptations: tuple[Adaptation, ...]


def try_model(language: str, comparator: Comparator, model: LanguageModel) -> Trial:
    """Each story must reach its level, with at most one doubt between them."""
    stories = read_table(language, "adapting").get("trials")
    if not stories:
        raise UnsupportedLanguage(f'There are no texts to test a model with in "{language}".')
    scale = comparator.calibration.scales[0]
    done: list[Adaptation] = []
    for story in stories:
        try:
            done.append(adapt(story["text"], Wish(story["level"], scale), comparator, model))
        except NothingFit as error:
            return Trial(False, error.cause, tuple(done))
    doubts = sum(len(rewrite.doubts) for one in done for rewrite in one.rewrites)
    cause = "missed" if not all(one.reached for one in done) else "doubts" if doubts > 1 else ""
    return Trial(not cause, cause, tuple(done))

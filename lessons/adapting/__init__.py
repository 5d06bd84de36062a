"""Rewriting a text at a level with a language model, steered by the comparator and checked."""

from lessons.adapting.rounds import adapt
from lessons.adapting.trial import FIT_LANGUAGES, Trial, try_model
from lessons.adapting.values import Adaptation, Doubt, NothingFit, Rewrite, Wish

#: Raise it when a change makes stored adaptations worth paying for again.
VERSION = "1"

__all__ = [
    "FIT_LANGUAGES",
    "VERSION",
    "Adaptation",
    "Doubt",
    "NothingFit",
    "Rewrite",
    "Trial",
    "Wish",
    "adapt",
    "try_model",
]

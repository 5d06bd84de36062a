"""How late a text's grammar is taught, and how many idioms it has."""

from dataclasses import replace
from itertools import pairwise
from math import sqrt

from ranking.grammar import count_forms, count_idioms, forms_of
from ranking.languages.base import Analysis, Tokens
from ranking.languages.folders import read_table

STAGE, IDIOMS = "sentence_structure/stage", "word_choice/expressions"
#: Patterns cost more than all the other measures, so only so many tokens are read.
TOKENS = 300
#: A text is taken to have one form of the second stage in so many tokens, which steadies its mean.
_TOKENS_TO_A_FORM = 40


def syllabus_weights(language: str) -> dict[str, float]:
    """They are set, not fitted. The SVM would cancel them, since in graded sets a text's words
    mostly tell its grammar; then two texts in the same words would score alike.
    """
    return read_table(language, "features").get("syllabus", {})


def syllabus_measures(analysis: Analysis) -> dict[str, float]:
    """Those that have a weight in the language."""
    if not (wanted := syllabus_weights(analysis.language)):
        return {}
    opening = _opening(analysis)
    size, measures = len(opening.tokens.forms), {}
    if STAGE in wanted:
        forms, counts = forms_of(analysis.language), count_forms(opening)
        stages = sum(forms[name].stage * count for name, count in counts.items())
        usual = size / _TOKENS_TO_A_FORM
        measures[STAGE] = (stages + usual) / (counts.total() + usual)
    if IDIOMS in wanted:
        measures[IDIOMS] = sqrt(count_idioms(opening) / size + 0.003)
    return measures


def _opening(analysis: Analysis) -> Analysis:
    """Its tokens alone are cut. A paragraph that comes again is read once."""
    whole, kept, starts = analysis.tokens, Tokens([]), [0]
    seen = set()
    for start, end in pairwise(analysis.token_starts):
        span = slice(start, min(end, start + TOKENS - starts[-1]))
        if (key := tuple(whole.forms[start:end])) not in seen:
            seen.add(key)
            kept.forms.extend(whole.forms[span])
            kept.lemmas.extend(whole.lemmas[span])
            kept.tags.extend(whole.tags[span])
            starts.append(len(kept.forms))
        if starts[-1] == TOKENS:
            break
    if len(kept.forms) == len(whole.forms) and len(starts) == len(analysis.token_starts):
        return analysis  # whose tags use the same counts
    return replace(analysis, tokens=kept, token_starts=tuple(starts))

"""English dictionary forms and their inflections, from LemmInflect's tables."""

from collections.abc import Iterator
from functools import cache

from ranking.languages.packaged import WordTable, packaged_lines
from ranking.languages.tables import pairs

#: The Penn tags of the forms that the table lists for each part of speech.
_TAGS = {
    "noun": ("NNS",),
    "verb": ("VBD", "VBN", "VBG", "VBZ"),
    "adj": ("JJR", "JJS"),
    "adv": ("RBR", "RBS"),
}
#: It has these in its code, as rows of a verb.
_AUXILIARIES = pairs(
    "be:was/were,been,being,is can:could may:might will:would shall:should must:must ought:ought "
    "dare:"
)


def lemmas_of(word: str) -> dict[str, list[str]]:
    """The dictionary forms of a word in lower case, by "noun", "verb", "adj", "adv" and others."""
    return {part.lower(): forms.lower().split("/") for part, forms in _rows("lemma", word)}


def inflections_of(lemma: str) -> dict[str, list[str]]:
    """By Penn tag."""
    own = _AUXILIARIES.get(lemma)
    rows = _rows("infl", lemma) if own is None else [["verb", *own.split(",")]]
    return {
        tag: forms.lower().split("/")
        for part, *listed in rows
        for tag, forms in zip(_TAGS.get(part, (part,)), listed, strict=False)
        if forms
    }


def _rows(name: str, word: str) -> Iterator[list[str]]:
    return (row.split(",") for row in _table(name)[word])


@cache
def _table(name: str) -> WordTable:
    """A word's corrections come last, and so hold."""
    files = (f"resources/{name}_lu.csv.gz", f"resources/{name}_overrides.csv")
    lines = (line for file in files for line in packaged_lines("lemminflect", file))
    return WordTable(line.partition(",")[::2] for line in lines)

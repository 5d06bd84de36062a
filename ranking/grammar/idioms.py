"""Fixed expressions whose words are easier than their meaning, from a language's idioms.txt."""

from functools import cache
from itertools import compress, count, pairwise

from ranking.grammar.labels import word_table
from ranking.languages import Analysis, get_language
from ranking.languages.folders import folder, read_table


def count_idioms(analysis: Analysis) -> int:
    """In any inflection. 0 for a language without a list."""
    lemmas, idioms = _idioms(analysis.language)
    if not idioms:
        return 0
    words = list(map(lemmas.get, analysis.folded, analysis.folded))
    found = end = 0
    for start in compress(count(), map(idioms.__contains__, pairwise(words))):
        for idiom in idioms[words[start], words[start + 1]]:
            if start >= end and words[start : start + len(idiom)] == idiom:
                found, end = found + 1, start + len(idiom)
    return found


@cache
def _idioms(language: str) -> tuple[dict[str, str], dict[tuple[str, str], list[list[str]]]]:
    """What each word is looked up as, and the idioms by their first two words, longest first."""
    path = folder(language) / "idioms.txt"
    if not path.is_file():
        return {}, {}
    lemmas = {word: lemma for word, (lemma, _) in word_table(language).items() if lemma}
    for slot, fillers in read_table(language, "grammar").get("idiom_slots", {}).items():
        lemmas |= dict.fromkeys(fillers.split(), slot)
    idioms: dict[tuple[str, str], list[list[str]]] = {}
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line[:1].isalpha()]
    for idiom in sorted(", ".join(lines).split(", "), key=len, reverse=True):
        words = [lemmas.get(word, word) for word in get_language(language).tokenise(idiom).forms]
        idioms.setdefault((words[0], words[1]), []).append(words)
    used = {word for listed in idioms.values() for idiom in listed for word in idiom}
    return {word: lemma for word, lemma in lemmas.items() if {word, lemma} & used}, idioms

"""The language of a text."""

import re

from ranking.languages.capitals import is_caseless
from ranking.languages.folders import OWN_NAMES, SCRIPTS
from ranking.languages.frequency import frequencies, to_zipf
from ranking.languages.scripts import beyond_ascii

_SAMPLES = 4
_SAMPLE_LENGTH = 200
_LETTERS = {code: re.compile(f"[{''.join(scripts)}]") for code, scripts in SCRIPTS.items()}
_OTHER_WORD = re.compile(rf"[^\W\d_{''.join(map(''.join, SCRIPTS.values()))}]+")
# A language may lack the script of this share of a text's letters, as Chinese that quotes kana.
_FOREIGN_SHARE = 1 / 11
_SPACED = [code for code in OWN_NAMES if code not in SCRIPTS]
# Other languages' texts have up to half of their words among a language's common ones, and a short
# one may have a few more by chance.
_COMMON, _CHANCE_SHARE, _CHANCE_WORDS = 1e-5, 0.55, 5


def detect_language(text: str) -> str:
    """The ISO 639 code of the main language, judged from a few evenly spread samples."""
    if len(text) > _SAMPLES * _SAMPLE_LENGTH:
        starts = (len(text) * index // _SAMPLES for index in range(_SAMPLES))
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    # Script tells Japanese from Chinese better than py3langid, which may call either Wu.
    rare = beyond_ascii(text)
    counts = {code: len(letters.findall(rare)) for code, letters in _LETTERS.items()}
    most = max(counts.values())
    if most and most > 1.5 * len(_OTHER_WORD.findall(text)):
        fitting = (code for code, count in counts.items() if count >= (1 - _FOREIGN_SHARE) * most)
        return min(fitting, key=lambda code: len(SCRIPTS[code]))

    if plain := _plainly_in(text):
        return plain

    import py3langid

    code = str(py3langid.classify(text.lower() if is_caseless(text) else text)[0])
    return "en" if code == "pcm" else code  # it takes some plain English for Nigerian Pidgin


def _plainly_in(text: str) -> str | None:
    """Most texts are nearly all common words of one of our languages, which spares py3langid's
    half a second and 80 MB. Different words are counted, as the commonest have twins elsewhere.
    """
    words = set(_OTHER_WORD.findall(text.lower()))
    needed = _CHANCE_SHARE * len(words) + _CHANCE_WORDS
    for code in _SPACED:
        known = frequencies(code)
        if sum(known.get(word, 0) >= _COMMON for word in words) >= needed:
            return code
    return None


def likelihood(text: str, code: str) -> float:
    """How well a language's word list explains a text: the mean Zipf frequency of its words."""
    words = _OTHER_WORD.findall(text.casefold())
    known = frequencies(code)
    return sum(to_zipf(known.get(word, 0.0)) for word in words) / max(1, len(words))

"""Whether a hyphen at a line's end split a word (exam-ple) or belongs to it (well-known)."""

import re

from ranking.languages import detect_language
from ranking.languages.frequency import exact_frequency, frequencies

# Stands where two lines were joined after a hyphen. Clean text never holds this character.
BREAK = "\x01"
_LETTERS = re.compile(r"[^\W\d_]*")
_COMPOUND = re.compile(r"\b([^\W\d_]++)-(?=([^\W\d_]+))")
_COMMON = 3e-6


def mend_hyphens(text: str) -> str:
    if BREAK not in text:
        return text
    language = detect_language(text[:2000].replace("-" + BREAK, ""))
    compounds = set(_COMPOUND.findall(text.lower()))
    pieces = text.split(BREAK)
    for i in range(len(pieces) - 1):
        left = _letters(pieces[i][-2:-40:-1])[::-1]
        right = _letters(pieces[i + 1][:40])
        pair = left.lower(), right.lower()
        # No word is split after its first letter: T-shirt, e-mail.
        if len(left) > 1 and pair not in compounds and not _is_compound(*pair, language):
            pieces[i] = pieces[i][:-1]
    return "".join(pieces)


def _letters(text: str) -> str:
    match = _LETTERS.match(text)
    return match[0] if match else ""


def _is_compound(left: str, right: str, language: str) -> bool:
    """Two common words are a compound unless they are also, and not by a rare slip, one word."""
    rarer = min(frequencies(language).get(word, 0) for word in (left, right))
    return rarer > _COMMON and exact_frequency(left + right, language) < min(rarer / 1000, 2e-7)

"""Whether a sample is something whose level means anything."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from ranking.languages.frequency import frequencies
from ranking.languages.scripts import CJK, CJK_LETTER, LETTER, SOUTHEAST_ASIAN, beyond_ascii
from ranking.languages.sentences import SENTENCE_END
from terrace.documents.document import Document
from terrace.errors import InputError

FEWEST_WORDS = 10
_CHARACTERS_IN_A_WORD = 1.5
# A text that opens as prose is accepted at a glance. Only a longer look refuses one.
_GLANCE = 600
_INSPECTED = 3000
_WORD = re.compile(rf"[^\W\d_{CJK}]+")
_VOWEL = re.compile("[aeiouy]")
_CODE = re.compile(r"[{}<>=\\|_]|\w\(|\);|\w\[")
_SEPARATOR = re.compile(r"[,;、，；・\n]+")
_UNSPACED_SCRIPT = re.compile(f"[{SOUTHEAST_ASIAN}]")


def require_prose(document: Document) -> None:
    """Raise InputError, naming the cause, unless the sample is running text."""
    if not document.text:
        raise InputError(_("The text is empty. Paste a paragraph or two, or choose a file."))
    try:
        _inspect(document.prose[:_GLANCE], document)
    except InputError:
        _inspect(document.prose[:_INSPECTED], document)


def _inspect(sample: str, document: Document) -> None:
    visible = len("".join(sample.split()))
    words = _WORD.findall(sample.lower())
    characters = len(CJK_LETTER.findall(beyond_ascii(sample)))
    length = len(words) + characters / _CHARACTERS_IN_A_WORD
    if len(_CODE.findall(sample)) > max(3, visible / 25):
        raise _not_prose(_("This looks like computer code or markup, not prose."))
    if visible > 20 and len(LETTER.findall(sample)) < 0.4 * visible:
        raise _not_prose(_("This is mostly numbers or symbols, not prose."))
    if length < FEWEST_WORDS and not _UNSPACED_SCRIPT.search(sample):
        raise InputError(
            _(
                "The text is too short to measure. Give at least %(words)d words "
                "(%(characters)d characters of Japanese or Chinese); 100 words or more are best."
            )
            % {"words": FEWEST_WORDS, "characters": FEWEST_WORDS * _CHARACTERS_IN_A_WORD}
        )
    if _is_word_list(sample, length):
        raise _not_prose(_("This looks like a list of words, not sentences."))
    if _is_gibberish(sample, words, characters, document.language):
        raise _not_prose(_("This does not look like real words and sentences."))


def _not_prose(cause: str) -> InputError:
    return InputError(f"{cause} {_('Give a passage that your class can read.')}")


def _is_word_list(sample: str, length: float) -> bool:
    if len(SENTENCE_END.findall(sample)) > max(1, length / 60):
        return False
    return length / len(_SEPARATOR.split(sample)) < 2.5


def _is_gibberish(sample: str, words: list[str], characters: int, language: str) -> bool:
    if characters > len(words):
        return len(set(CJK_LETTER.findall(sample))) < 6
    if not words:
        return False
    if Counter(words).most_common(1)[0][1] > 0.6 * len(words):
        return True
    latin = [word for word in words if word.isascii()]
    if 2 * len(latin) < len(words):
        return False
    unpronounceable = sum(len(word) > 2 and not _VOWEL.search(word) for word in latin)
    return unpronounceable > 0.3 * len(words) or _known_share(words, language) < 0.3


def _known_share(words: list[str], language: str) -> float:
    """The share of real words. A language without a word list gets the benefit of the doubt."""
    known = frequencies(language)
    return sum(word in known for word in words) / len(words) if known else 1.0

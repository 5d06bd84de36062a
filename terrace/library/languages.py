"""Which language texts are in, and what to call it."""

from collections import Counter
from collections.abc import Iterable

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext as _

from ranking.languages import NAMES, SCRIPTS, detect_language
from ranking.languages.detection import likelihood
from ranking.languages.scripts import CJK_LETTER, LETTER

# Below this many characters the detector confuses languages that share an alphabet.
SURE_LENGTH = 200
# Japanese hardly runs to this many characters without kana, which tell it from Chinese.
_SURE_CJK_LENGTH = 40
TEXTS_TO_DETECT = 30
_WORDS_SAMPLE = 5000
# In Zipf units: the words are on average ten times as common in the other language.
_CLEAR_LEAD = 1.0


def language_name(code: str) -> str:
    # Django's own names for these two are of one variety, as in "English (US)" in Japanese.
    if own := {"en": _("English"), "zh": _("Chinese")}.get(code):
        return own
    name = LANG_INFO[code].get("name") if code in LANG_INFO else None
    return _(str(name)) if name else NAMES.get(code, code)


def main_language(texts: Iterable[str]) -> str:
    """The language of most of the texts; a short one counts for less."""
    votes: Counter[str] = Counter()
    for text in texts:
        votes[detect_language(text)] += min(len(text), SURE_LENGTH)
    return votes.most_common(1)[0][0]


def other_language(text: str, expected: str) -> str | None:
    """The text's language, where it is clearly not the expected one."""
    found = detect_language(text)
    in_cjk = len({found, expected} & SCRIPTS.keys())
    needed = (SURE_LENGTH, 0, _SURE_CJK_LENGTH)[in_cjk]
    return found if found != expected and len(text) >= needed else None


def wrong_language(text: str, expected: str) -> str:
    """A message that says so, where the text is clearly in another language."""
    found = other_language(text, expected)
    return _seems(found, expected) if found else ""


def wrong_script(text: str, expected: str) -> str:
    """That message, only where the text has hardly any letters that the language is written in."""
    letters, cjk = len(LETTER.findall(text)), len(CJK_LETTER.findall(text))
    own = cjk if expected in SCRIPTS else letters - cjk
    return wrong_language(text, expected) if own < letters / 10 else ""


def wrong_words(text: str, expected: str) -> str:
    """That message, only where the text's words bear the detector out, however short it is."""
    if expected in SCRIPTS:
        return wrong_language(text, expected)
    found, sample = detect_language(text), text[:_WORDS_SAMPLE]
    clear = likelihood(sample, found) > likelihood(sample, expected) + _CLEAR_LEAD
    return _seems(found, expected) if clear else ""


def _seems(found: str, expected: str) -> str:
    return _("The text seems to be in %(found)s, not in %(language)s.") % {
        "found": language_name(found),
        "language": language_name(expected),
    }


def plain_label(label: str) -> str:
    """A level as it is compared with what someone typed: "hsk4" is HSK 4."""
    return "".join(label.casefold().split())

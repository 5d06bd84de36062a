"""Putting an easier word in a word's place, so that the sentence stays good English."""

import re

from ranking.languages.dictionary import Swap, Word
from ranking.languages.en import parts_of_speech as grammar
from ranking.languages.en.inflections import inflections_of
from ranking.languages.frequency import zipf
from ranking.languages.tables import word_set

_TAGS = {"noun": ("NNS",), "verb": ("VBD", "VBN", "VBG", "VBZ"), "adjective": ("JJR", "JJS")}
_PAST = {"VBD", "VBN"}
_DEGREES = {"more": "JJR", "most": "JJS"}
_ARTICLE = re.compile(r"\b(an?)(\s[\"“‘']?)$", re.IGNORECASE)
_DEGREE = re.compile(r"\b(more|most) $", re.IGNORECASE)
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|eu|one\b|once)[aeiou]|hour|honest|hono|heir")
_PERFECT_OR_PASSIVE = re.compile(
    r"(?:\b(?:am|is|are|was|were|be|been|being|ha[sd]|have|having|gets?|got)|[’']ve)(?:n[’']t)?"
    r"(?: (?:not|also|never|now|just|already|still|since|\w+ly))* $"
)
_NEXT = re.compile(r" ([\w’']+)")
_PRONOUNS = word_set("it them him me us you")
# Each verb takes its own of these: cope with, but manage.
_GOVERNED = word_set("with on upon for of at against about into over") | grammar.ADVERBS
_UNCOUNTED = word_set(
    "advice anger care damage equipment fighting growth harm help information money pay permission "
    "pleasure rain rubbish sadness spending support thanks trouble use work"
)
# These have no passive, and their participle may be taken for one.
_NO_PARTICIPLE = word_set("appear come die disappear fall get happen have live rise stay")
_CONTEXT = 60
_USUAL_ZIPF = 3.0


def swap(word: Word, easier: Word, text: str) -> Swap | None:
    """None where the easier word might not fit, or the sentence does not show its form."""
    start, end = word.start, word.end
    written = text[slice(*word.spans[0])]
    before = text[max(start - _CONTEXT, 0) : start]
    after = found[1].lower() if (found := _NEXT.match(text, end)) else ""
    fitted = _inflected(word, written.lower(), easier, before.lower(), after)
    if not fitted or not _suits(word, written.lower(), easier, before, after):
        return None
    # Not "a string of storms, storms and earthquakes".
    if re.search(rf"\b{re.escape(fitted)}\b", f"{before} {text[end : end + _CONTEXT]}"):
        return None
    head, _, particle = fitted.partition(" ")
    if easier.part_of_speech == "verb" and particle in grammar.ADVERBS and after in _PRONOUNS:
        fitted, end = f"{head} {after} {particle}", end + 1 + len(after)  # took it away
    elif easier.part_of_speech == "adjective" and (degree := _DEGREE.search(before)):
        compared = _form(fitted, _DEGREES[degree[1].lower()])
        if compared and zipf(compared, "en") > _USUAL_ZIPF:  # more robust: stronger
            fitted, written, before = compared, degree[1], before[: degree.start()]
            start -= len(degree[0])
    return _placed(Swap(start, end, fitted), written, before)


def _placed(edit: Swap, written: str, before: str) -> Swap:
    """With the old word's capitals, and the article that it needs."""
    start, end, fitted = edit
    article = "an" if _VOWEL_SOUND.match(fitted) else "a"
    if written.isupper():
        fitted = fitted.upper()
    elif written[0].isupper():
        fitted = fitted[0].upper() + fitted[1:]
    if (old := _ARTICLE.search(before)) and old[1].lower() != article:
        return Swap(start - len(old[0]), end, old[1][0] + article[1:] + old[2] + fitted)
    return Swap(start, end, fitted)


def _suits(word: Word, written: str, easier: Word, before: str, after: str) -> bool:
    if len(word.spans) > 1 or word.part_of_speech not in ("", easier.part_of_speech):
        return False
    previous = before.lower().split()[-2:]
    if easier.part_of_speech == "verb":
        return after not in _GOVERNED and grammar.DETERMINERS.isdisjoint(previous[-1:])
    if easier.part_of_speech != "noun":
        return True
    counted = written != word.form or not {"a", "an"}.isdisjoint(previous)
    in_compound = after not in grammar.NEIGHBOURS and grammar.analyse(after, "", "")[1] == "noun"
    return not in_compound and not (counted and easier.form in _UNCOUNTED)


def _inflected(word: Word, written: str, easier: Word, before: str, after: str) -> str:
    part = easier.part_of_speech
    if part not in _TAGS:
        return easier.form
    at = 0 if part == "verb" else -1
    form, used, words = word.form.split()[at], written.split()[at], easier.form.split()
    if used == form and not (part == "verb" and _form(form, "VBD") == form):
        return easier.form
    tags = {tag for tag in _TAGS[part] if used in inflections_of(form).get(tag, ())}
    if tags & _PAST:
        if _PERFECT_OR_PASSIVE.search(before) or after == "by":
            tags = {"VBN"}
        elif used == form:  # set up, which may be the present too
            return ""
        else:
            tags = {"VBD"} if after in grammar.DETERMINERS | grammar.OBJECTS else _PAST
    choices = {_form(words[at], tag) for tag in tags}
    if len(choices) != 1 or ("VBN" in tags and words[at] in _NO_PARTICIPLE):
        return ""
    words[at] = choices.pop()
    return " ".join(words) if words[at] else ""


def _form(lemma: str, tag: str) -> str:
    """The table leaves out a participle that is the same as the past."""
    forms = inflections_of(lemma)
    return (forms.get(tag) or forms.get("VBD" if tag == "VBN" else tag) or [""])[0]

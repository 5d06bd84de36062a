"""Putting an easier word in a word's place, so that the sentence stays good English."""

import re

import lemminflect

from ranking.languages.dictionary import Swap, Word
from ranking.languages.en import parts_of_speech as grammar

_UPOS = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ"}
_ARTICLE = re.compile(r"\b(an?)(\s[\"“‘']?)$", re.IGNORECASE)
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|eu|one\b|once)[aeiou]|hour|honest|hono|heir")
_PERFECT_OR_PASSIVE = re.compile(
    r"(?:\b(?:am|is|are|was|were|be|been|being|ha[sd]|have|having|gets?|got)|[’']ve)(?:n[’']t)?"
    r"(?: (?:not|also|never|now|just|already|still|since|\w+ly))* $"
)
_NEXT = re.compile(r" ([\w’']+)")
_PRONOUNS = ("it", "them", "him", "me", "us", "you")
_CONTEXT = 60


def swap(word: Word, easier: Word, text: str) -> Swap | None:
    """None where the sentence does not show which form it needs."""
    start, end = word.start, word.end
    written = text[slice(*word.spans[0])]
    before = text[max(start - _CONTEXT, 0) : start]
    after = found[1] if (found := _NEXT.match(text, end)) else ""
    fitted = _inflected(word, written.lower(), easier, before.lower(), after.lower())
    if not fitted:
        return None
    head, _, particle = fitted.partition(" ")
    if len(word.spans) > 1:  # called the match off
        fitted = head + text[word.spans[0][1] : word.spans[1][0]] + particle
    elif easier.part_of_speech == "verb" and particle in grammar.ADVERBS and after in _PRONOUNS:
        fitted, end = f"{head} {after} {particle}", end + 1 + len(after)  # took it away
    fitted = fitted.rstrip()
    article = "an" if _VOWEL_SOUND.match(fitted) else "a"
    if written.isupper():
        fitted = fitted.upper()
    elif written[0].isupper():
        fitted = fitted[0].upper() + fitted[1:]
    if (old := _ARTICLE.search(before)) and old[1].lower() != article:
        start -= len(old[0])
        fitted = old[1][0] + article[1:] + old[2] + fitted
    return Swap(start, end, fitted)


def _inflected(word: Word, written: str, easier: Word, before: str, after: str) -> str:
    upos = _UPOS.get(easier.part_of_speech)
    if not upos:
        return easier.form
    at = 0 if upos == "VERB" else -1
    form, used, words = word.form.split()[at], written.split()[at], easier.form.split()
    own = lemminflect.getAllInflections(form, upos) or lemminflect.getAllInflectionsOOV(form, upos)
    tags = {tag for tag, forms in own.items() if used in forms}
    if used == form and "VBD" not in tags:
        return easier.form
    if upos == "VERB" and tags & {"VBD", "VBN"}:
        if _PERFECT_OR_PASSIVE.search(before) or after == "by":
            tags = {"VBN"}
        elif used != form and after in grammar.DETERMINERS | grammar.OBJECTS:
            tags = {"VBD"}
        else:
            tags |= {"VBD", "VBN"}
    choices = {lemminflect.getInflection(words[at], tag)[:1] for tag in tags}
    if len(choices) != 1 or not (choice := choices.pop()):
        return ""
    words[at] = choice[0]
    return " ".join(words)

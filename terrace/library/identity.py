"""Telling whether two texts are the same text."""

import hashlib
import re
from functools import cache

from crawler.furniture import without_agency
from ranking.languages.scripts import beyond_ascii

_SPACE = re.compile(r"\s")
_NO_LETTER = re.compile(r"[\W_ʼ]")
_AGENCY = re.compile(r"\(([A-Za-z ]+)\)")
# A standfirst or a byline may come before the dateline.
_OPENING_PARAGRAPHS = 3
_FEW = 30


def digest_of(text: str) -> str:
    """Equal for texts that differ only in their white space. Stored data names texts by it."""
    return _digest(_without(_SPACE, text))


def wording_of(text: str) -> str:
    """A digest that also ignores punctuation, case and an agency's dateline."""
    return _digest(_without(_NO_LETTER, without_dateline(text)).casefold(), person=b"wording")


def restyled_digests(text: str) -> set[str]:
    """The digests of a text in each style of quotation marks, for rows that have no wording."""
    text = _without(_SPACE, text)
    straight = text.replace("‘", "'").replace("’", "'")
    styles = {text, straight, straight.replace("“", '"').replace("”", '"'), text.replace("'", "’")}
    return set(map(_digest, styles))


def _digest(text: str, person: bytes = b"") -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16, person=person).hexdigest()


def _without(unwanted: re.Pattern[str], text: str) -> str:
    """`unwanted.sub("", text)` for a class of characters, in a fifth of the time."""
    data = text.encode(errors="surrogatepass").translate(None, _ascii_in(unwanted))
    text = data.decode(errors="surrogatepass")
    rare = set(unwanted.findall(beyond_ascii(text)))
    if len(rare) > _FEW:
        return unwanted.sub("", text)
    for character in rare:
        text = text.replace(character, "")
    return text


@cache
def _ascii_in(characters: re.Pattern[str]) -> bytes:
    return bytes(code for code in range(128) if characters.match(chr(code)))


def agency_of(text: str) -> str:
    """The name in a dateline's brackets, if it has one."""
    for paragraph in text.split("\n\n", _OPENING_PARAGRAPHS)[:_OPENING_PARAGRAPHS]:
        if name := _AGENCY.search(paragraph.removesuffix(without_agency(paragraph))):
            return name[1]
    return ""


def without_dateline(text: str) -> str:
    """A clean text less an opening such as "Washington (CNN) —"."""
    paragraphs = text.split("\n\n", _OPENING_PARAGRAPHS)
    opening = map(without_agency, paragraphs[:_OPENING_PARAGRAPHS])
    return "\n\n".join(filter(None, [*opening, *paragraphs[_OPENING_PARAGRAPHS:]]))

"""The names, numbers and logic of a sentence, however it spells them."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from ranking import glossary
from ranking.languages import get_language
from ranking.languages.folders import read_table


def names_in(text: str, language: str) -> list[str]:
    words = glossary.find_words(text, language)
    return [_plain_name(text[word.start : word.end]) for word in words if word.name]


def new_names(text: str, original: str, language: str) -> list[str]:
    known = _fold(original)
    found = (name for name in names_in(text, language) if not _has_name(known, _fold(name)))
    return list(dict.fromkeys(found))


def numbers_in(text: str, language: str) -> dict[Decimal | str, str]:
    """Each value, and each currency, month and the like, with the way that it is written."""
    table = read_table(language, "adapting")
    text = unicodedata.normalize("NFKC", text)
    found: dict[Decimal | str, str] = {}
    for run in _runs(language).finditer(text):
        # "One" is as often an article or a part of a word.
        if table.get("numerals", {}).get(run[0].lower()) != 1:
            values = list(_values(run[0].lower(), language))
            written = run[0]
            if (sign := text[run.start() - 1 : run.start()]) and unicodedata.category(sign) == "Sc":
                found[f"{sign}{values[0].normalize()}"] = written = sign + written
            found |= dict.fromkeys(values, written)
    for pattern in table.get("units", ()):
        if unit := re.search(pattern, text):
            found[pattern] = unit[0]
    return found


def new_numbers(text: str, original: str, language: str) -> list[str]:
    known = numbers_in(original, language)
    found = numbers_in(text, language).items()
    return list(dict.fromkeys(written for value, written in found if value not in known))


def turns_meaning(text: str, original: str, language: str) -> bool:
    """Whether a hedge is lost, or a cause or a denial brought in. Small models miss these."""

    def only_in(one: str, other: str, pattern: str, implied: str) -> bool:
        in_other = re.search(pattern, other) or re.search(implied, other)
        return bool(re.search(pattern, one)) and not in_other

    return any(
        only_in(original, text, turn["lost"], turn["implied"])
        if "lost" in turn
        else only_in(text, original, turn["brought"], turn["implied"])
        for turn in read_table(language, "adapting").get("turns", {}).values()
    )


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace(".", "").replace("’", "'")


def _plain_name(name: str) -> str:
    return re.sub(r"['’]s?$", "", name)


def _has_name(text: str, name: str) -> bool:
    """As a word, or the start of one: "Russia" is no news beside "Russian"."""
    return re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z]{{4}})", text) is not None


@cache
def _numeral(language: str) -> re.Pattern[str]:
    table = read_table(language, "adapting")
    words = "|".join(sorted(table.get("numerals", ()), key=len, reverse=True)) or "(?!)"
    if get_language(language).unit == "words":
        short = "|".join(table.get("suffixes", ())) or "(?!)"
        words = rf"\b(?:{words})\b|(?<=\d)(?:{short})\b"
    point = re.escape(table.get("decimal_point", "."))
    whole = rf"(?:\d{{1,3}}(?:(?!{point})[, ]\d{{3}}(?!\d))+|\d+)"
    return re.compile(rf"{whole}(?:{point}\d+)?|{words}", re.I)


@cache
def _runs(language: str) -> re.Pattern[str]:
    one = _numeral(language).pattern
    return re.compile(rf"(?:{one})(?:[ -]?(?:{one}))*", re.I)


def _values(run: str, language: str) -> Iterator[Decimal]:
    """Add up "two hundred", "1.5bn" and "3万2000". Numerals that form no sum stay apart."""
    table = read_table(language, "adapting")
    words = table.get("numerals", {}) | table.get("suffixes", {})
    point = table.get("decimal_point", ".")
    parts: list[Decimal] = []
    room = 0  # what is less than this adds to the number so far
    for numeral in _numeral(language).findall(run):
        figures = re.sub(rf"[^\d{point}]", "", numeral).replace(point, ".")
        value = Decimal(words.get(numeral, figures or 0))
        if numeral in words and value >= 10 and str(value).rstrip("0") == "1":
            smaller = [part for part in parts if part < value]
            parts = [*parts[: len(parts) - len(smaller)], (sum(smaller) or 1) * value]
            room = int(value)
        else:
            if parts and value >= room:
                yield sum(parts, Decimal())
                parts = []
            parts.append(value)
            room = 10 if numeral in words and value % 10 == 0 else 0
    yield sum(parts, Decimal())

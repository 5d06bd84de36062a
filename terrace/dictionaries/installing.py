"""Installing a bilingual dictionary. It replaces any other for its two languages."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import IO

from django.conf.locale import LANG_INFO
from django.db import transaction
from django.utils.translation import gettext as _

from ranking.languages import NAMES, get_language
from ranking.languages.senses import is_crude
from ranking.languages.tables import pairs
from terrace.dictionaries.articles import Translation, translations
from terrace.dictionaries.buckets import key_of, pack
from terrace.dictionaries.files import Book, read_book
from terrace.dictionaries.models import BilingualDictionary, Bucket
from terrace.documents.cleaning.characters import normalise, one_line
from terrace.errors import InputError
from terrace.library.languages import language_name

#: The languages that meanings can be in.
GLOSS_LANGUAGES = sorted({*NAMES, *(code for code in LANG_INFO if code.isalpha())})
_MOST_WORDS = 4  # in a headword; longer ones are examples
_MOST_TRANSLATIONS = 60  # of one headword
# The ISO 639-3 codes in FreeDict's file names.
_FREEDICT = re.compile(r"(?<![a-z])([a-z]{3})-([a-z]{3})\.")
_TWO_LETTERS = pairs(
    "afr:af ara:ar bre:br bul:bg cat:ca ces:cs cym:cy dan:da deu:de ell:el eng:en epo:eo fin:fi "
    "fra:fr gle:ga hin:hi hrv:hr hun:hu ind:id ita:it jpn:ja kor:ko lit:lt nld:nl nor:nb pol:pl "
    "por:pt rom:ro ron:ro rus:ru spa:es srp:sr swe:sv swh:sw tur:tr ukr:uk vie:vi zho:zh"
)
_LICENCE = re.compile(
    r"Creative Commons [\w -]+?(?:Licen[cs]e \(V)?\d\.\d\)?|GNU (?:Affero )?General Public License"
)


def install(
    files: Mapping[str, IO[bytes]], language: str = "", glosses: str = ""
) -> BilingualDictionary:
    """The languages may be left out where the files are named as FreeDict's are."""
    book = read_book(files)
    language, glosses = _languages(list(files), language, glosses)
    entries = _entries(book)
    buckets = list(pack(entries))
    details = {
        "credit": _credit(book) or one_line(min(files)),
        "terms": normalise(book.terms),
        "headwords": len(entries),
    }
    with transaction.atomic():
        BilingualDictionary.objects.filter(language=language, glosses=glosses).delete()
        made = BilingualDictionary.objects.create(language=language, glosses=glosses, **details)
        rows = (Bucket(dictionary=made, number=number, entries=own) for number, own in buckets)
        Bucket.objects.bulk_create(rows, batch_size=100)
    return made


def checked_languages(
    files: Mapping[str, IO[bytes]], language: str, glosses: str
) -> tuple[str, str]:
    """Refuse at once what can be refused without reading the articles."""
    read_book(files)
    for file in files.values():
        file.seek(0)
    return _languages(list(files), language, glosses)


def pair_name(language: str, glosses: str) -> str:
    return f"{language_name(language)} → {language_name(glosses)}"


def _languages(names: list[str], language: str, glosses: str) -> tuple[str, str]:
    named = _FREEDICT.search(" ".join(names).lower())
    first, second = (_TWO_LETTERS.get(code, "") for code in named.groups()) if named else ("", "")
    language, glosses = language or first, glosses.lower() or second
    if not (language and glosses):
        raise InputError(
            _("The file names do not tell the languages. Give that of the words and the meanings.")
        )
    if glosses not in GLOSS_LANGUAGES:
        raise InputError(
            _("“%(code)s” is no language code that Terrace knows.") % {"code": glosses}
        )
    return get_language(language).code, glosses


def _entries(book: Book) -> dict[str, list[Translation]]:
    entries: dict[str, list[Translation]] = defaultdict(list)
    for headword, article in book.articles:
        if headword.count(" ") < _MOST_WORDS and (key := key_of(headword)):
            for found in translations(article):
                if len(entries[key]) < _MOST_TRANSLATIONS and not is_crude(found.meaning):
                    entries[key].append(found)
    if not entries:
        raise InputError(_("No words were found in these files. Check that they are a dictionary."))
    return entries


def _credit(book: Book) -> str:
    address = book.address if book.address.startswith("http") else ""
    licence = _LICENCE.search(one_line(book.terms))
    parts = [one_line(book.title)[:200], address[:100], licence[0][:90] if licence else ""]
    return one_line(", ".join(filter(None, parts)))

"""A text as each kind of file, and a dictionary of any size."""

import re
import textwrap
from base64 import b64encode
from html import escape
from pathlib import Path

from tests.support.office import docx, paragraph, pdf, placed, run, zipped

ODT = (
    '<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><o:body><o:text>{}</o:text>'
    "</o:body></o:document-content>"
)
EPUB = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
    '<rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
    "book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><manifest>'
    '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
    '<spine><itemref idref="a"/></spine></package>',
}


def as_files(text: str) -> dict[str, bytes]:
    parts = text.split("\n\n")
    body = "".join(f"<p>{escape(part)}</p>" for part in parts)
    page = f"<html><body><article>{body}</article></body></html>"
    plain = [re.sub(r"[^ -~]|[()\\{}]", "", part) for part in parts]
    lines = [line for part in plain for line in [*textwrap.wrap(part, 80), ""]]
    sheets = [lines[first : first + 55] for first in range(0, len(lines), 55)]
    odt = ODT.format("".join(f"<text:p>{escape(part)}</text:p>" for part in parts))
    return {
        "txt": text.encode(),
        "md": text.encode(),
        "html": page.encode(),
        "docx": docx("".join(paragraph(run(part)) for part in parts)),
        "odt": zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": odt}),
        "rtf": (r"{\rtf1\ansi " + r"\par ".join(plain) + "}").encode(),
        "pdf": pdf(
            ["".join(placed(50, 760 - 12 * i, x) for i, x in enumerate(s) if x) for s in sheets]
        ),
        "epub": zipped(EPUB | {"a.xhtml": page}),
    }


def as_photo(text: str) -> bytes:
    from tests.support.pictures import photographed, printed, saved

    return saved(photographed(printed(" ".join(text.split()), width=90), 2), "JPEG")


def write_dictionary(folder: Path, entries: int) -> list[Path]:
    """In dictd's format, of common words and pairs of them, with made-up meanings."""
    from ranking.languages.frequency import frequencies

    words = [word for word in frequencies("en") if word.isalpha() and word.isascii()][:10_000]
    index, articles, start = [], [], 0
    for number in range(entries):
        times, at = divmod(number, len(words))
        word = f"{words[at]} {words[times]}" if times else words[at]
        articles.append(f"{word} <n>\n1. {word}ung, {word}heit\nsaid of a thing\n2. Ge{word}\n")
        index.append(f"{word}\t{_digits(start)}\t{_digits(len(articles[-1]))}\n")
        start += len(articles[-1])
    paths = [folder / f"freedict-eng-deu.{ending}" for ending in ("index", "dict")]
    for path, lines in zip(paths, (index, articles), strict=True):
        path.write_text("".join(lines), newline="")
    return paths


def _digits(number: int) -> str:
    return b64encode(number.to_bytes(6)).decode()

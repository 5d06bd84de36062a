"""Everything else that users wait for, on a small input and on one ten times larger."""

import re
import textwrap
from collections.abc import Callable
from html import escape
from pathlib import Path
from statistics import median
from typing import Any

from lxml import html

from research.speed import inside
from research.speed.installation import Client, Installation
from research.speed.texts import corpus, samples, write_rows
from tests.support.office import docx, paragraph, pdf, placed, run, zipped

REPEATS = 7
COMMANDS = (
    "serve import_texts search sort train evaluate extract add_source crawl topics backup restore"
)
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


def pages(site: Installation, shared: Path) -> dict[str, list[float]]:
    """Median milliseconds over HTTP, each time with another text."""
    times: dict[str, list[float]] = {}

    def note(name: str, work: Callable[[Any], float], inputs: list[Any]) -> None:
        times.setdefault(name, []).append(median(map(work, inputs)))

    with site.serve() as server:
        client = server.client()
        client.cookies["sessionid"] = site.call(inside.admin_session)
        for words in (500, 5000):
            files = [as_files(text) for text in samples(shared, words, REPEATS)]
            for kind in files[0]:
                uploads = [(f"sample.{kind}", each[kind]) for each in files]
                note(
                    f"Search with a .{kind} file (500; 5,000 words)",
                    lambda u: client.upload(*u),
                    uploads,
                )
        for words in (250, 2500):
            ids = site.call(inside.articles_of_about, words, REPEATS)
            note("Reader (250; 2,500 words)", client.send, [f"/texts/{id}/?level=B1" for id in ids])
            editors = [f"/handouts/new/?text=article:{id}" for id in ids]
            note("Handout editor (the same)", client.send, editors)
            note("Handout as .docx (the same)", lambda path: download(client, path), editors)
        for name in ("tenth", "news"):
            client.form(f"/classes/from-results/?collection={name}&level=B2", name=name)
            note("Class page (1,488; 14,877 articles)", client.send, [client.location] * REPEATS)
            id = site.call(inside.collection_id, name)
            listing = f"/admin/library/article/?collection__id__exact={id}"
            note("Admin's article list (the same)", client.send, [listing] * REPEATS)
        note("Admin's dashboard (all collections)", client.send, ["/admin/"] * REPEATS)
    return times


def download(client: Client, editor: str) -> float:
    client.send(editor)
    form = next(
        form for form in html.fromstring(client.body.decode()).forms if "origin" in form.fields
    )
    fields: dict[str, list[str]] = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    return client.form(form.action, **fields, action="docx")


def commands(site: Installation, shared: Path) -> dict[str, list[float]]:
    """Milliseconds from starting `manage.py` to its end."""

    def took(*arguments: Any) -> float:
        return 1000 * site.command(*arguments)[0]

    times = {
        "`--help`": [took("--help")],
        "The slowest `COMMAND --help`": [max(took(name, "--help") for name in COMMANDS.split())],
    }
    graded = corpus(shared, "en/clear")
    for scale in (1, 10):
        sample = site.folder / "sample.txt"
        sample.write_text(samples(shared, 500 * scale, 1)[0], encoding="utf-8")
        rows = write_rows(site.folder / "graded.jsonl", graded[: 300 * scale])
        for name, arguments in {
            "`extract` (500; 5,000 words)": ["extract", sample],
            "`search` (the same)": ["search", sample, "--collection=news"],
            "`sort` (300; 3,000 texts)": ["sort", rows],
            "`train` (the same)": ["train", "timed", "--language=en", "--graded", rows],
        }.items():
            times.setdefault(name, []).append(took(*arguments))
    return times

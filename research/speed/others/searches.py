"""Searches with filters, files and photos, and the pages that grow with a collection."""

import shutil
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from research.speed.installation import Client
from research.speed.others.files import as_files, as_photo
from research.speed.others.timings import COLLECTIONS, REPEATS, Timings
from research.speed.texts import samples

FILTERS = {"age": "children", "subject": "animals,science", "grammar": "passive"}
TOPICS = ("climate change", "football", "school", "space travel", "animals")
WORDS_ON_A_PAGE = 350


def measure(timings: Timings, client: Client, shared: Path) -> None:
    doors = {"page": (client.page, "/"), "API": (client.api, "/api/search")}
    for door, (search, path) in doors.items():

        def paste(text: str, search=search, **fields: str) -> float:
            return search(text=text, **fields)

        for words, count in ((500, 40), (5000, REPEATS)):
            timings.note(f"Search, {door} (500; 5,000 words)", paste, samples(shared, words, count))
        for name in COLLECTIONS:
            timings.note(
                f"Search by age, subject and grammar, {door} (300; 3,000 articles)",
                partial(paste, collection=name, **FILTERS),
                samples(shared, 300, REPEATS),
            )
        if door == "page":
            _files(timings, client, shared)
        pages = [as_files(text) for text in samples(shared, WORDS_ON_A_PAGE, 15)]
        for kind in ("pdf", "rtf"):
            timings.compare(
                f"Search with a one-page {kind.upper()}, {door}; the same text pasted",
                lambda page, kind=kind, path=path: client.upload(path, {f"a.{kind}": page[kind]}),
                lambda page, paste=paste: paste(page["txt"].decode()),
                pages,
            )
    for name in COLLECTIONS:
        _in_a_collection(timings, client, name)


def _files(timings: Timings, client: Client, shared: Path) -> None:
    upload = partial(client.upload, "/")
    for words in (500, 5000):
        files = [as_files(text) for text in samples(shared, words, REPEATS)]
        for kind in files[0]:
            uploads = [{f"a.{kind}": each[kind]} for each in files]
            timings.note(f"Search with a .{kind} file (500; 5,000 words)", upload, uploads)
    for words, count in ((50, 2), (500, 1)) if shutil.which("tesseract") else ():
        photos = [{"a.jpg": as_photo(text)} for text in samples(shared, words, count)]
        timings.note("Search with a photo (50; 500 words)", upload, photos)


def _in_a_collection(timings: Timings, client: Client, name: str) -> None:
    queries = [urlencode({"q": q, "collection": name, "level": "B2"}) for q in TOPICS]
    client.form(f"/classes/from-results/?collection={name}&level=B2", name=name)
    for title, paths in {
        "Topic at a level, page": [f"/topics/?{query}" for query in queries],
        "Topic at a level, API": [f"/api/topics?{query}" for query in queries],
        "Class page": [client.location] * REPEATS,
    }.items():
        timings.note(f"{title} (300; 3,000 articles)", client.send, paths)

"""The reader, the editor and all that comes out of it, and the admin's pages."""

import re
from functools import partial
from pathlib import Path

from research.speed import inside
from research.speed.editor import Editor
from research.speed.installation import Client, Installation
from research.speed.others.files import write_dictionary
from research.speed.others.timings import COLLECTIONS, REPEATS, Timings
from research.speed.texts import corpus

BUTTONS = {
    "preview": "Preview",
    "print": "Print",
    "docx": "Word file",
    "csv": "Spreadsheet",
    "gift": "Moodle file",
    "anki": "Anki file",
    "quizlet": "Quizlet file",
}
#: Each language's name, corpus and class. Beginners get the most readings.
LANGUAGES = {
    "fr": ("French", "fr/wikinews", "B1"),
    "ja": ("Japanese", "ja/wikinews", "N5"),
    "zh": ("Chinese", "zh/cctv_news", "HSK 1"),
}
LONGEST = 29_000


def measure(timings: Timings, client: Client, site: Installation, shared: Path) -> None:
    for words in (250, 2500):
        _in_english(timings, client, site.call(inside.articles_of_about, words, REPEATS))
    for code, (_name, source, _level) in LANGUAGES.items():
        text = "\n\n".join(row["text"] for row in corpus(shared, source)[:600])
        _from_her_text(timings, client, code, text)
        if code != "fr":
            _longest_word_file(timings, client, code, text)
    for name in COLLECTIONS:
        id = site.call(inside.collection_id, name)
        listing = [f"/admin/library/article/?collection__id__exact={id}"] * REPEATS
        timings.note("Admin's article list (300; 3,000 articles)", client.send, listing)
    timings.note("Admin's dashboard", client.send, ["/admin/"] * REPEATS)
    timings.note("Export of my data", client.send, ["/my-data/export/"] * 2)
    # Last, since the installing goes on in the background.
    for entries, count in ((5000, 2), (50_000, 1)):
        files = {path.name: path.read_bytes() for path in write_dictionary(site.folder, entries)}
        timings.note(
            "Admin's upload of a dictionary (5,000; 50,000 entries)",
            partial(client.upload, "/admin/dictionaries/bilingualdictionary/add/", field="uploads"),
            [files] * count,
        )


def _in_english(timings: Timings, client: Client, ids: list[int]) -> None:
    def note(name: str, work, inputs) -> None:
        timings.note(f"{name} (250; 2,500 words)", work, inputs)

    def open_editor(id: int, more: str = "") -> float:
        took = client.send(f"/handouts/new/?text=article:{id}&level=B1{more}")
        editors.append(Editor.shown_to(client))
        return took

    def share(editor: Editor) -> float:
        took = editor.press("share") + client.send(client.location)
        links.append(re.findall(r"/p/[\w-]+/", client.body.decode())[0])
        return took

    editors: list[Editor] = []
    links: list[str] = []
    note("Reader", client.send, [f"/texts/{id}/?level=B1&grammar=passive" for id in ids])
    note("Editor with its default lesson", open_editor, ids)
    for action, name in BUTTONS.items():
        note(name, partial(Editor.press, action=action), editors)
    note("Link for pupils", share, editors)
    note("Pupils' page", client.send, links)
    note("Editor with an installed dictionary", partial(open_editor, more="&glosses=de"), ids)


def _from_her_text(timings: Timings, client: Client, code: str, text: str) -> None:
    def shelve_and_read(part: str) -> float:
        client.form("/shelf/", text=part, language=code)
        client.send("/shelf/")
        path = re.findall(r'"(/shelf/\d+/)"', client.body.decode())[0]
        return client.send(f"{path}?level={LANGUAGES[code][2].replace(' ', '+')}")

    for size, start in ((500, 0), (5000, 5000)):
        parts = [text[start + n * size :][:size] for n in range(REPEATS)]
        name = f"{LANGUAGES[code][0]} (500; 5,000 characters)"
        timings.note(f"Search, {name}", lambda part: client.page(text=part), parts)
        timings.note(f"Editor, {name}", partial(_open, client, code), parts)
        timings.note(f"Reader, {name}", shelve_and_read, parts)


def _longest_word_file(timings: Timings, client: Client, code: str, text: str) -> None:
    """A handout opens with less than this, so she has pasted the rest and seen the preview."""

    def download(start: int) -> float:
        part = text[start : start + LONGEST]
        paragraphs = [one for one in part.split("\n\n") if one.strip()]
        _open(client, code, part[:500])
        chosen = list(range(len(paragraphs)))
        Editor.shown_to(client).press("preview", paragraph=paragraphs, chosen=chosen)
        return Editor.shown_to(client).press("docx")

    name = f"Word file, {LANGUAGES[code][0]} ({LONGEST:,} characters)"
    timings.note(name, download, range(LONGEST, 4 * LONGEST, LONGEST))


def _open(client: Client, code: str, text: str) -> float:
    return client.form("/handouts/from-my-text/", text=text, level=LANGUAGES[code][2])

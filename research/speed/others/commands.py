"""Commands, from the start of Python to its end."""

import time
from pathlib import Path

from research.speed.installation import Installation
from research.speed.others.files import write_dictionary
from research.speed.others.timings import COLLECTIONS, REPEATS, Timings
from research.speed.texts import corpus, samples, write_rows

ON_ONE_TEXT = {"search": [], "sort": [], "describe": [], "lesson": ["--level=B1"]}
FLOOR = "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'; import numpy, django.db.models"


def measure(timings: Timings, site: Installation, shared: Path) -> None:
    def run(arguments: list[object]) -> float:
        return 1000 * site.command(*arguments)[0]

    def floor(_arguments: object) -> float:
        start = time.perf_counter()
        site.start("-c", FLOOR).communicate()
        return 1000 * (time.perf_counter() - start)

    sample, word_file = site.folder / "sample.txt", site.folder / "lesson.docx"
    for scale, collection, count in zip((1, 10), COLLECTIONS, (2, 1), strict=True):
        sample.write_text(samples(shared, 500 * scale, 1)[0], encoding="utf-8")
        rows = write_rows(site.folder / "rows.jsonl", corpus(shared, "en/clear")[: 100 * scale])
        dictionary = write_dictionary(site.folder, 5000 * scale)[0]
        for name, arguments in {
            "`search` (500; 5,000 words)": ["search", sample],
            "`lesson --output` (the same)": ["lesson", sample, "--level=B1", "--output", word_file],
            "`sort` (100; 1,000 texts)": ["sort", rows],
            "`describe` (the same)": ["describe", rows],
            "`topics` (300; 3,000 articles)": ["topics", "football", "--collection", collection],
            "`dictionaries` (5,000; 50,000 entries)": ["dictionaries", "--install", dictionary],
        }.items():
            timings.note(name, run, [arguments] * count)
    sample.write_text(samples(shared, 500, 1)[0], encoding="utf-8")
    for name, options in ON_ONE_TEXT.items():
        title = f"`{name}` on 500 words; importing NumPy and Django's ORM"
        timings.compare(title, run, floor, [[name, sample, *options]] * REPEATS)

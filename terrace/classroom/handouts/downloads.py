"""A handout as a file."""

import re
from collections.abc import Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from terrace.classroom.handouts.exports import as_anki, as_moodle, as_quizlet
from terrace.classroom.handouts.sheet import Sheet
from terrace.classroom.handouts.spreadsheet import as_csv

WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
PLAIN = "text/plain; charset=utf-8"
NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|\s]+')


def as_word(*sheets: Sheet) -> bytes:
    # python-docx takes a tenth of a second to import.
    from terrace.classroom.handouts.word import as_docx

    return as_docx(*sheets)


# By the value of its button: what writes it, its media type, and how its name ends.
FORMATS = {
    "docx": (as_word, WORD, ".docx"),
    "csv": (as_csv, "text/csv; charset=utf-8", ".csv"),
    "gift": (as_moodle, PLAIN, ".gift.txt"),
    "anki": (as_anki, PLAIN, ".anki.txt"),
    "quizlet": (as_quizlet, PLAIN, ".quizlet.txt"),
}


def download(sheets: Sequence[Sheet], format: str) -> HttpResponse:
    write, media_type, ending = FORMATS[format]
    name = NOT_IN_FILE_NAMES.sub(" ", sheets[0].content.name)[:60].strip(" .") or "handout"
    disposition = content_disposition_header(True, name + ending)
    return HttpResponse(write(*sheets), media_type, headers={"Content-Disposition": disposition})

"""The word list as CSV."""

import csv
import io

from django.utils.translation import gettext as _

from terrace.classroom.handouts.sheet import Sheet

# Japanese and Chinese Excel also take the full-width signs for the start of a formula.
FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def as_csv(*sheets: Sheet) -> bytes:
    """With a byte order mark, without which Excel does not read UTF-8."""
    rows = [
        [_("Word"), _("Reading"), _("Meaning"), _("Sentence"), _("Source"), _("Part of speech")]
    ]
    if len(sheets) > 1:
        rows[0].append(_("Version"))
    for sheet in sheets:
        source = " ".join(filter(None, [sheet.credit, sheet.warning, sheet.dictionary]))
        version = [str(sheet.symbol)] if sheet.symbol else []
        rows += [
            [row.form, row.reading, row.meaning, row.sentence, source, row.label, *version]
            for row in sheet.listed
        ]
    if not sheets[0].has_readings:
        rows = [[word, *rest] for word, _reading, *rest in rows]
    buffer = io.StringIO()
    # Quotes keep a cell whole in a spreadsheet that also splits at semicolons.
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(FORMULA_SIGNS) else cell

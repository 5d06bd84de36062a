"""The sheet for a blind reader, and the figures."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import mean
from typing import Any, NamedTuple

from ranking.languages import get_language
from ranking.pretrained import default_comparator
from research.adapting.cases import TSAR, Case, steps_above

Row = dict[str, Any]
COLUMNS = (
    "Method | Level | Texts | Shown | Within half a step | Tokens | Read at the level "
    "| Read as, in steps | With a false statement | With one unmarked | Sentences marked | Usable"
)


class Version(NamedTuple):
    case: Case
    row: Row

    @property
    def code(self) -> str:
        """Says nothing of its method or level."""
        name = f"{self.case.id} {self.case.level} {self.row['method']}"
        return hashlib.sha256(name.encode()).hexdigest()[:6]


def blind(cases: Sequence[Case], rows: Sequence[Row]) -> str:
    """Each original, and under it all its versions in no order."""
    lines = []
    for text, versions in groupby(_versions(cases, rows), key=lambda one: one.case.text):
        lines.append(f"\nORIGINAL: {text}")
        for one in sorted(versions, key=lambda one: one.code):
            lines += [f"[{one.code}] {' '.join(one.row['text'].split())}"] * bool(one.row["text"])
    return "\n".join(lines)


def figures(cases: Sequence[Case], rows: Sequence[Row], labels: Sequence[Row]) -> str:
    """A label has `code`, `level`, `false` (the sentences, as written) and `usable`."""
    by_code = {label["code"]: label for label in labels}
    versions = list(_versions(cases, rows))
    levels = sorted({case.level for case in cases})
    table = [f"| {COLUMNS} |", "|---" * (COLUMNS.count("|") + 1) + "|"]
    for prefix, note in (("", ""), (TSAR, ", TSAR alone")):
        for method in ("plain", "terrace", *["people"] * bool(prefix)):
            for chosen in (*([level] for level in levels), levels):
                group = [
                    one
                    for one in versions
                    if one.row["method"] == method
                    and one.case.level in chosen
                    and one.case.id.startswith(prefix)
                ]
                if group:
                    cells = [method + note, ", ".join(chosen), *_cells(group, by_code)]
                    table.append(f"| {' | '.join(cells)} |")
    return "\n".join(table)


def _versions(cases: Sequence[Case], rows: Sequence[Row]) -> Iterator[Version]:
    for case in cases:
        for row in rows:
            if (row["id"], row["level"]) == (case.id, case.level):
                yield Version(case, row)
        if case.human:
            yield Version(
                case, {"method": "people", "text": case.human, "doubted": [], "tokens": 0}
            )


def _cells(group: Sequence[Version], labels: dict[str, Row]) -> list[str]:
    """A text that was not shown counts as a miss, and as not usable."""
    language = group[0].case.language
    shown = [one for one in group if one.row["text"]]
    within = sum(abs(steps_above(v.row["text"], language, v.case.level)) <= 0.5 for v in shown)
    read = [(one, labels[one.code]) for one in shown if one.code in labels]
    scale = [marker.label for marker in default_comparator(language).calibration.scales[0].markers]
    steps = [scale.index(label["level"]) - scale.index(one.case.level) for one, label in read]
    unmarked = sum(
        any(not any(false in marked for marked in one.row["doubted"]) for false in label["false"])
        for one, label in read
    )
    sentences = get_language(language).sentences
    marked = sum(len(sentences(text)) for one in shown for text in one.row["doubted"])
    return [
        str(len(group)),
        str(len(shown)),
        f"{within} ({within / len(group):.0%})",
        f"{mean(one.row['tokens'] for one in group):,.0f}",
        str(steps.count(0)),
        f"{mean(steps or [0]):+.2f}",
        str(sum(bool(label["false"]) for _, label in read)),
        str(unmarked),
        f"{marked / max(sum(len(sentences(one.row['text'])) for one in shown), 1):.0%}",
        str(sum(label["usable"] for _, label in read)),
    ]

"""Everything else that users wait for, in a small installation of its own."""

import tempfile
from pathlib import Path
from typing import Any

from research.speed import inside
from research.speed.installation import Installation
from research.speed.others import commands, lessons, searches
from research.speed.others.timings import COLLECTIONS, Timings
from research.speed.texts import news, write_rows


def measure(shared: Path) -> dict[str, Any]:
    timings = Timings()
    with tempfile.TemporaryDirectory() as folder:
        site = Installation("SQLite", Path(folder))
        site.command("prepare")
        for name, size in COLLECTIONS.items():
            rows = write_rows(site.folder / "rows.jsonl", news(shared)[:size])
            site.command("import_texts", name, rows)
        commands.measure(timings, site, shared)
        with site.serve() as server:
            client = server.client()
            client.cookies["sessionid"] = site.call(inside.admin_session)
            searches.measure(timings, client, shared)
            lessons.measure(timings, client, site, shared)
    return vars(timings)

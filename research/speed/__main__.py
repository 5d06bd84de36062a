import argparse
import json
import os
import platform
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from research.speed import memory, others, peers, searching, topics
from research.speed.crawling import crawls
from research.speed.crowd import crowd
from research.speed.installation import Installation, scratch_postgresql
from research.speed.literal import LiteralPaper
from research.speed.report import tables

PARTS = ["peers", "search", "memory", "others", "crowd", "topics", "crawl", "fits"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Terrace. Run it on an idle machine.")
    parser.add_argument("shared", type=Path, help="the folder that holds corpora/ and web/")
    parser.add_argument("--postgresql", metavar="URL", help="a server to make a database on")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--crowd-seconds", type=int, default=300)
    parser.add_argument("--output", type=Path, default=Path("results"))
    options = parser.parse_args()
    shared, parts = options.shared.resolve(), options.only
    options.output.mkdir(parents=True, exist_ok=True)
    figures: dict[str, Any] = {
        "machine": f"{os.cpu_count()} cores, {platform.machine()}, "
        f"Python {platform.python_version()}",
        "databases": {},
    }

    def note(into: dict[str, Any], name: str, value: Any) -> None:
        into[name] = value
        print(name, json.dumps(value)[:2000], file=sys.stderr)
        (options.output / "speed.json").write_text(json.dumps(figures, indent=1))

    if "peers" in parts:
        note(figures, "signatures", peers.signatures(shared))
    if "others" in parts:
        note(figures, "others", others.measure(shared))
    names = ["SQLite", "PostgreSQL"] if options.postgresql else ["SQLite"]
    for name in names if {*parts} - {"peers", "others"} else []:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            url = (
                ""
                if name == "SQLite"
                else stack.enter_context(scratch_postgresql(options.postgresql))
            )
            site, found = Installation(name, folder, url), figures["databases"].setdefault(name, {})
            literal = LiteralPaper(shared)
            note(found, "import", searching.importing(site, shared, literal))
            if "search" in parts:
                note(found, "search", searching.at_paper_size(site, shared, literal))
            if "topics" in parts:
                note(found, "top tens", topics.top_tens(site, shared))
            if "crowd" in parts:
                note(found, "crowd", crowd(site, shared, options.crowd_seconds))
            if "search" in parts:
                note(found, "japanese", searching.in_japanese(site, shared))
            if "memory" in parts:
                note(found, "memory", memory.under_mixed_requests(site, shared))
            if "topics" in parts:
                note(found, "topics", topics.topic_searches(site, shared))
            if "crawl" in parts:
                note(found, "crawl", crawls(site, shared))
            if "fits" in parts and name == "SQLite":
                note(figures, "fits", {n: site.call(topics.fit, shared, n) for n in topics.FITS})
    print(tables(figures))


main()

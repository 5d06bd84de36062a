from argparse import ArgumentParser
from os.path import isfile
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from terrace.commands import TerraceCommand, progress_bar


class Command(TerraceCommand):
    help = "Insert texts into a collection, making it if needed."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("collection", metavar="COLLECTION")
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--language", help="an ISO code; by default it is detected")
        parser.add_argument("--comparator", metavar="NAME", help="sort the collection with this")

    def handle(self, *args: Any, **options: Any) -> None:
        from terrace.documents import read_records
        from terrace.library.importing import collection_for, import_records
        from terrace.library.parallel import map_on_cores
        from terrace.library.resorting import needs_resort, resort
        from terrace.library.spreading import on_cores
        from terrace.library.switching import choose_next_comparator

        name, language, comparator = (
            options["collection"],
            options["language"],
            options["comparator"],
        )
        if Path(name).suffix and isfile(name):
            raise CommandError(f"{name} is a file. Give the collection’s name before the paths.")
        read = read_records(options["paths"])
        collection, rows = collection_for(name, read, language, comparator)
        if comparator:
            choose_next_comparator(collection, comparator)
        if needs_resort(collection):
            with progress_bar("Sorting again") as progress:
                resort(collection, progress, on_cores)
        with progress_bar("Importing") as progress:
            report = import_records(
                collection,
                rows,
                check_language=not language,
                mapper=map_on_cores,
                progress=progress,
            )
        self.report(report.problems)
        if not report.usable:
            raise CommandError(report.summary())
        self.stdout.write(report.summary())

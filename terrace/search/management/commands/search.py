import json
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from terrace.commands import TerraceCommand, progress_bar
from terrace.search.management import add_filter_arguments

if TYPE_CHECKING:
    from terrace.search.results import Results


class Command(TerraceCommand):
    help = "Place a text in a collection, and list the closest, the easier and the harder texts."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--collection", default="", metavar="NAME")
        parser.add_argument("--language", default="", help="an ISO code; by default it is detected")
        parser.add_argument("--scale", default="", help='the scale of levels, such as "US grade"')
        parser.add_argument("--level", default="", help="list texts at this level, such as B1")
        parser.add_argument("--top", type=int, default=6, metavar="K", help="texts in each list")
        add_filter_arguments(parser)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        from terrace.documents import read_path
        from terrace.library.queries import BeingSorted, open_collections
        from terrace.search.parameters import CountParams, filters_from
        from terrace.search.results import find_texts
        from terrace.search.samples import place_sample

        place = partial(
            place_sample,
            read_path(options["file"]),
            collection_name=options["collection"],
            language=options["language"],
            scale=options["scale"],
            level=options["level"],
        )
        if not open_collections():
            from terrace.library.installation import prepare_installation

            prepare_installation()
        try:
            sample = place(open_collections())
        except BeingSorted as waiting:
            # There may be no server or worker to do it.
            from terrace.library.resorting import resort
            from terrace.library.spreading import on_cores

            with progress_bar("Sorting again") as progress:
                resort(waiting.collection, progress, on_cores)
            sample = place(open_collections())
        sample.place.require_scale()
        results = find_texts(
            sample.place,
            filters_from(options),
            counts=CountParams.each(options["top"]),
        )
        if options["json"]:
            self.stdout.write(json.dumps(results.as_json() | sample.as_json(), ensure_ascii=False))
        else:
            self._print(results)
            for why in (*sample.document.unread, *sample.warnings):
                self.stderr.write(why, str)

    def _print(self, results: "Results") -> None:
        from terrace.search.wording import filter_names

        place, write = results.place, self.stdout.write
        collection = place.collection
        write(f"Rank {place.rank:,} of {collection.size:,} in {collection.name}, easiest first")
        if place.level_range:
            write(f"Level {place.level_range}")
        if collection.still_coming:
            write(collection.still_coming)
        if collection.starter:
            write("These texts are invented (model-written), not real news.")
        if not results.closest.at_level:
            write("No article is a close match.")
        for name in ("closest", "passages", "easier", "harder"):
            texts = getattr(results, name)
            if texts.cards or texts.emptied_by:
                write(f"\n{name.capitalize()}")
            if texts.emptied_by:
                write(f"These filters hide them all: {filter_names(texts.emptied_by)}.")
            for card in texts.cards:
                write(f"{card.rank:>9,}  {card.level or '':<5} {card.title}  {card.url}".rstrip())
                if card.similar:
                    write(f"{'':17}and {len(card.similar)} like it")

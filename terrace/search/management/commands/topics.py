import json
from argparse import ArgumentParser
from typing import TYPE_CHECKING, Any

from terrace.commands import TerraceCommand, progress_bar
from terrace.search.management import add_filter_arguments

if TYPE_CHECKING:
    from terrace.search.cards import Card

ORDERS = ("relevance", "easiest", "sncm1", "sncm2")


class Command(TerraceCommand):
    help = "Find texts that are about a topic, and order them by relevance or by readability."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("q", metavar="QUERY")
        parser.add_argument("--collection", metavar="NAME")
        parser.add_argument("--order", choices=ORDERS, default="relevance")
        parser.add_argument("--top", type=int, metavar="K", help="how many to retrieve (10)")
        parser.add_argument("--level", help="only texts close to this marker, such as B1")
        parser.add_argument("--scale", help="the scale of levels")
        parser.add_argument("--three", action="store_true", help="one text at each of three levels")
        add_filter_arguments(parser)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        from terrace.library.queries import open_collections
        from terrace.search.parameters import parse
        from terrace.search.topics.parameters import TopicParams
        from terrace.search.topics.queries import search_topic
        from terrace.search.topics.three_levels import three_levels

        params = parse(TopicParams, options)
        topic = params.topic(params.open(open_collections()))
        if params.order.startswith("sncm"):
            self._store_costs(topic.collection.id)
        found = (
            three_levels(topic) if params.three else search_topic(topic, params.order, params.top)
        )
        if found.uncosted:
            self.stderr.write("The collection is too small for SNCM, so the easiest come first.")
        if options["json"]:
            self.stdout.write(json.dumps(found.as_json(), ensure_ascii=False))
            return
        self.stderr.write(f"Searched {topic.collection.name}.", str)
        if topic.collection.still_coming:
            self.stderr.write(topic.collection.still_coming, str)
        self._show(found.results)
        for heading, hits in (
            ("Passages at this level:", found.passages),
            (f"Related texts on {found.subject}:", found.related),
            ("No whole article on this topic is a close match. The nearest:", found.nearest),
        ):
            if hits:
                self.stdout.write(heading)
                self._show(hits)
        if found.emptied_by:
            self.stderr.write(f"These filters hide every match: {', '.join(found.emptied_by)}.")
        elif not (found.results or found.passages or found.related or found.nearest):
            self.stderr.write("No text is about this topic.")

    def _show(self, cards: list["Card"]) -> None:
        for card in cards:
            self.stdout.write(
                f"{card.rank:>9,}  {card.level or '':<5} {card.title}  {card.url}".rstrip()
            )
            pieces = card.hit.snippet if card.hit else []
            snippet = "".join(f"[{text}]" if match else text for text, match in pieces)
            self.stdout.write(f"{'':17}{snippet}")

    def _store_costs(self, collection_id: int) -> None:
        from terrace.library.models import Collection
        from terrace.search.topics.updating import needs_update, update_space

        collection = Collection.objects.get(id=collection_id)
        if needs_update(collection):
            with progress_bar("Latent space") as progress:
                update_space(collection, progress)

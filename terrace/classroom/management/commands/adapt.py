import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from terrace.commands import TerraceCommand, progress_bar


class Command(TerraceCommand):
    help = "Have the language model rewrite a text for a level, and measure and check the result."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--level", required=True, help="such as A2, N4 or Grade 5")
        parser.add_argument("--language", default="", help="an ISO code; by default it is detected")
        parser.add_argument(
            "--length", type=int, metavar="N", help="in words; in Japanese and Chinese, characters"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: Path, level: str, **options: Any) -> None:
        from terrace.classroom.adapting.files import adapt_document
        from terrace.documents import read_path

        document = read_path(file)
        with progress_bar("Adapting", "paragraphs") as progress:
            made = adapt_document(document, level, options["language"], options["length"], progress)
        if options["json"]:
            result = {"text": made.text, "level": made.level, "reached": made.reached}
            self.stdout.write(json.dumps(result | {"warnings": made.warnings}, ensure_ascii=False))
        else:
            self.stdout.write(made.text)
            self.report([f"Measured level: {made.level}.", *made.warnings])
        self.report(document.unread)

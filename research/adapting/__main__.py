"""Adapt the cases with a real model, or report on the results. README.md has the method."""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from lessons.adapting import NothingFit, Wish, adapt
from lessons.llm import LanguageModel
from ranking.languages import get_language
from ranking.pretrained import default_comparator
from research.adapting import report
from research.adapting.cases import CORPORA, Case, cases
from research.labels import HALVES

PLAIN = (
    "Rewrite this text for learners of {language} at {scale} level {level}. Keep its facts. "
    "Reply with the rewritten text alone.\n\n{text}"
)


def plain(case: Case, model: LanguageModel) -> dict[str, Any]:
    name = get_language(case.language).name
    scale = default_comparator(case.language).calibration.scales[0].name
    prompt = PLAIN.format(language=name, scale=scale, level=case.level, text=case.text)
    (answer,) = model.ask([("user", prompt)], most_tokens=400, temperature=0.7)
    return {"text": answer.text, "doubted": []}


def terrace(case: Case, model: LanguageModel) -> dict[str, Any]:
    comparator = default_comparator(case.language)
    wish = Wish(case.level, comparator.calibration.scales[0])
    try:
        adaptation = adapt(case.text, wish, comparator, model)
    except NothingFit as error:
        return {"text": "", "doubted": [], "cause": error.cause}
    doubted = [one.text[d.start : d.end] for one in adaptation.rewrites for d in one.doubts]
    return {"text": adaptation.text, "doubted": list(dict.fromkeys(doubted))}


def read_rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.adapting", description=__doc__)
    parser.add_argument("step", choices=["plain", "terrace", "blind", "report"])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("results", type=Path, help="a JSON Lines file, to which a run adds")
    parser.add_argument("--language", choices=CORPORA, default="en")
    parser.add_argument("--half", choices=HALVES, default="report")
    parser.add_argument("--url", help="of an OpenAI-compatible server")
    parser.add_argument("--model")
    parser.add_argument("--at-once", type=int, default=1)
    parser.add_argument("--labels", type=Path, help="the blind reader's, as JSON Lines")
    args = parser.parse_args()
    chosen = cases(args.corpora, args.language, args.half)
    args.results.touch()
    rows = read_rows(args.results)
    if args.step == "blind":
        return print(report.blind(chosen, rows))
    if args.step == "report":
        return print(report.figures(chosen, rows, read_rows(args.labels) if args.labels else []))

    def run(case: Case) -> None:
        model = LanguageModel(args.url, args.model)
        result = {"plain": plain, "terrace": terrace}[args.step](case, model)
        row = {"id": case.id, "level": case.level, "method": args.step, "tokens": model.tokens}
        with args.results.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row | result, ensure_ascii=False) + "\n")

    done = {(row["id"], row["level"]) for row in rows if row["method"] == args.step}
    with ThreadPoolExecutor(args.at_once) as pool:
        list(pool.map(run, [case for case in chosen if (case.id, case.level) not in done]))


if __name__ == "__main__":
    main()

import argparse
from pathlib import Path

from research.speed.growth import building
from research.speed.growth.timing import Timing
from research.speed.installation import Installation
from research.speed.report import table


def main() -> None:
    parser = argparse.ArgumentParser(description="Build large collections, or time them.")
    parser.add_argument("step", choices=["build", "time"])
    parser.add_argument("shared", type=Path, help="the folder that holds corpora/")
    parser.add_argument("folder", type=Path, help="where the collections are kept")
    parser.add_argument("--sizes", nargs="+", type=int, default=[2_000, 20_000, 200_000])
    parser.add_argument("--postgresql", metavar="URL", help="an empty database, for one size")
    parser.add_argument("--cpu", action="store_true", help="count the CPU time of Terrace alone")
    options = parser.parse_args()
    if options.postgresql and len(options.sizes) > 1:
        parser.error("Each size needs a database of its own. Give --sizes one number.")
    shared, folder = options.shared.resolve(), options.folder.resolve()
    kind = "postgresql" if options.postgresql else "sqlite"
    sites = {
        size: Installation(kind, folder / f"{kind}-{size}", options.postgresql or "")
        for size in options.sizes
    }
    if options.step == "build":
        for size, site in sites.items():
            _build(site, size, shared, folder / "analysed.pickle")
        return
    timing = Timing(shared, options.cpu)
    columns = [timing.of(site, size) for size, site in sites.items()]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print(table(["Articles", *(f"{size:,}" for size in sites)], rows))


def _build(site: Installation, size: int, shared: Path, analysed: Path) -> None:
    site.folder.mkdir(parents=True, exist_ok=True)
    site.command("migrate")
    if not analysed.exists():
        print(f"Analysis: {site.call(building.analyse_once, shared, analysed):.1f} ms an article")
    print(size, site.call(building.grow, analysed, size), flush=True)


main()

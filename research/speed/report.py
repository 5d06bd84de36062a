"""The figures of one run, as Markdown tables."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from research.speed.texts import PAPER_SIZE

Figures = dict[str, Any]


def tables(figures: Figures) -> str:
    parts, databases = [f"{figures['machine']}."], figures["databases"]
    if databases:
        columns = [dict(_rows(found)) for found in databases.values()]
        rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
        parts.append(table(["Work", *databases], rows))
    if "signatures" in figures:
        rows = [
            [
                f"{language}, {int(size):,} {'words' if language == 'en' else 'characters'}",
                f"{ms['terrace']:.2f} ms",
                f"{ms['peer']:.2f} ms ({ms['peer'] / ms['terrace']:.1f}× ours)",
                f"{ms['tokens']:.2f} ms (ours is {ms['terrace'] / ms['tokens']:.1f}×)",
            ]
            for language, sizes in figures["signatures"].items()
            for size, ms in sizes.items()
        ]
        parts.append(table(["Text to signature", "Terrace", "Peer", "Tokenising alone"], rows))
    if others := figures.get("others"):
        rows = [
            [name, f"{ms:,.0f} ms", f"{other:,.0f} ms", f"{ms / other:.1f}×"]
            for name, (ms, other) in others["ratios"].items()
        ]
        parts.append(table(["Work, and what it is set against", "Time", "Against", "Ratio"], rows))
        rows = [
            [name, *(f"{ms:,.0f} ms" for ms in times), ""][:4]
            for name, times in others["times"].items()
        ]
        parts.append(table(["Work", "The first", "Small", "Ten times larger"], rows))
    if "fits" in figures:
        rows = [
            [
                f"{int(size):,}",
                f"{fit['seconds']:.0f} s",
                f"{fit['gigabytes']:.1f} GB",
                f"{fit['programme_ms']:.1f} ms",
            ]
            for size, fit in figures["fits"].items()
        ]
        head = ["Articles fitted", "Time", "Peak memory", "SNCM's programme, 1,000 words"]
        parts.append(table(head, rows))
    tops = [found["top tens"] for found in databases.values() if "top tens" in found]
    if len(tops) == 2:
        shares = [
            len({*ids} & {*tops[1][query]}) / len(ids) for query, ids in tops[0].items() if ids
        ]
        parts.append(
            f"The two databases' top tens overlap by {fmean(shares):.1%} over {len(shares)} topics."
        )
    return "\n\n".join(parts)


def _rows(found: Figures) -> Iterator[tuple[str, str]]:
    (seconds, memory), literal = found["import"]["news"], found["import"]["literal_s"]
    yield "The paper's literal insertion", f"{literal:,.0f} s"
    yield (
        f"Import of {PAPER_SIZE:,} articles",
        f"{seconds:.0f} s, {literal / seconds:.0f}× the paper's speed; {memory:.0f} MB",
    )
    yield "A tenth of them", "{:.0f} s; {:.0f} MB".format(*found["import"]["tenth"])
    yield "All of them again, adding nothing", f"{found['import']['again'][0]:.0f} s"
    if search := found.get("search"):
        yield "The paper's literal search", f"{search['literal_ms']:.0f} ms"
        for way, name in (("page", "page"), ("api", "API")):
            ms = search[way]
            yield (
                f"Search, {name}",
                f"{ms['median']:.1f} ms, {search['literal_ms'] / ms['median']:.0f}× the paper's "
                f"speed; p99 {ms['p99'] / ms['median']:.1f}× the median",
            )
        yield "Page, 5,000-word sample", f"{search['long sample']['median']:.1f} ms"
        yield "Start; first search", f"{search['start_s']:.1f} s; {search['first_ms']:.0f} ms"
        yield "Web process", f"{search['megabytes']:.0f} MB"
    if japanese := found.get("japanese"):
        yield "Import of 3,639 Japanese articles", f"{japanese['import_s']:.0f} s"
        yield "Page, 550 Japanese characters", f"{japanese['page']['median']:.1f} ms"
        yield "Web process with all of the above", f"{japanese['megabytes']:.0f} MB"
    if mixed := found.get("memory"):
        work = f"Web process after each sixth of {mixed['requests']:,} mixed requests"
        yield f"{work} ({mixed['refused']} refused)", f"{', '.join(map(str, mixed['resident']))} MB"
        yield "The same, less mapped files", f"{', '.join(map(str, mixed['private']))} MB"
    if topics := found.get("topics"):
        ms = topics["ms"]
        yield "Articles for topic search", f"{topics['articles']:,}"
        for kind in [kind for kind in ms if kind != "plain"]:
            yield (
                f"Topic search, API: {kind}",
                f"{ms[kind]:.1f} ms, {ms[kind] / ms['plain']:.1f}× a plain search",
            )
    if crawl := found.get("crawl"):
        cost = crawl["whole_ms"] / crawl["alone_ms"]
        yield "Crawl", f"{crawl['whole_ms']:.0f} ms a page, {cost:.2f}× fetching and extraction"
        yield "Two workers against one", f"{crawl['one_worker_s'] / crawl['two_workers_s']:.2f}×"
    if crowd := found.get("crowd"):
        memory = crowd["megabytes"]
        yield (
            "50 teachers during a crawl",
            f"{crowd['each_second']:.0f} searches/s, {crowd['errors']} errors; median "
            f"{crowd['median']:.0f} ms, p99 {crowd['p99']:.0f} ms; "
            f"{crowd['crawled']:,} articles added",
        )
        yield (
            "Their server's memory, each fifth of the time",
            ", ".join(f"{memory[max(0, len(memory) * fifth // 5 - 1)]}" for fifth in range(1, 6))
            + " MB",
        )


def table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])

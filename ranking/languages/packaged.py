"""Word lists that other packages carry, read from their files.

Importing those packages, or holding their lists as they do, would take most of a command's time
and of a server's memory.
"""

import gzip
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

_BUCKETS = 1 << 14


def packaged(package: str, name: str) -> Path:
    spec = find_spec(package)
    if not (spec and spec.submodule_search_locations):
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.submodule_search_locations[0], name)


def packaged_lines(package: str, name: str) -> Iterable[str]:
    """The lines of a text file, which may be compressed, without comments and blank lines."""
    opener = gzip.open if name.endswith(".gz") else open
    with opener(packaged(package, name), "rt", encoding="utf-8") as lines:
        yield from (line for line in map(str.strip, lines) if line and line[0] != "#")


class WordTable:
    """Lines of text by word, in a fifth of the memory of a dict. A word may have several."""

    def __init__(self, rows: Iterable[tuple[str, str]]) -> None:
        buckets = self._buckets = [b""] * _BUCKETS
        for word, line in rows:
            buckets[hash(word) % _BUCKETS] += f"\n{word}\t{line}".encode()

    def __contains__(self, word: str) -> bool:
        return _opening(word) in self._buckets[hash(word) % _BUCKETS]

    def __getitem__(self, word: str) -> list[str]:
        """In the order given; none for a word that is not there."""
        found = self._buckets[hash(word) % _BUCKETS].split(_opening(word))[1:]
        return [rest.partition(b"\n")[0].decode() for rest in found]


def _opening(word: str) -> bytes:
    return f"\n{word}\t".encode(errors="surrogatepass")

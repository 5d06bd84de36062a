"""Remembering what is worked out for each token."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

#: So many different tokens make up all but a few in a hundred of a year's news.
MOST_KEPT = 40_000


class Memo(dict[Key, Value]):
    """A function's values. It starts afresh when full, so it is quicker and smaller than an LRU."""

    def __init__(self, work: Callable[[Key], Value], most: int = MOST_KEPT) -> None:
        self._work, self._most = work, most

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work(key)
        return value

    def each(self, keys: Iterable[Key]) -> list[Value]:
        return list(map(self.__getitem__, keys))

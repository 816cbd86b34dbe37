"""Keeping the latest few results."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_CACHED = 6


def remembered(store: dict[Any, Any], key: Hashable, compute: Callable[[], T], most: int) -> T:
    """`store[key]`, worked out if it is not there. A rerun and the stage's requests may ask at the same time."""
    try:
        value: T = store.pop(key)
    except KeyError:
        value = compute()
    store[key] = value
    for stale in list(store)[:-most]:
        store.pop(stale, None)
    return value


class Cache:
    """The latest few results. Those that nobody has asked for since `begin` are spare."""

    def __init__(self) -> None:
        self.kept: dict[Hashable, Any] = {}
        self._asked: set[Hashable] = set()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        self._asked.add(key)
        return remembered(self.kept, key, compute, _MOST_CACHED)

    def begin(self) -> None:
        self._asked = set()

    def drop_spares(self) -> None:
        for key in list(self.kept):
            if key not in self._asked:
                self.kept.pop(key, None)

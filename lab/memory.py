"""Keeping the latest few results."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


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

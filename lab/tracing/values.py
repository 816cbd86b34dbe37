"""What a name held at one moment: a small copy, which later writes cannot change, and the text that shows it."""

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import prod
from operator import attrgetter
from typing import Any

import numpy as np

from byhand.engine.records import Record

_MOST_KEPT = 400  # entries of one array
_MOST_KEYS = 6
_MOST_WHOLE = 12  # entries of an array that is written out
_FIRST = 4  # entries shown of a larger one
_LONGEST_TEXT = 24
_DIGITS = 4
_SCALARS = (bool, int, float, str, np.generic)

Piece = tuple[str, bool]  # text, and whether it is an entry that has changed


@dataclass(frozen=True, eq=False)
class Value:
    """A scalar has no shape. `keys` are a dictionary's."""

    shape: tuple[int, ...]
    entries: np.ndarray[Any, Any]  # the first few, flat
    keys: tuple[Any, ...] | None = None

    @property
    def is_whole(self) -> bool:
        return len(self.entries) == prod(self.shape)

    def differences(self, before: "Value | None") -> list[int] | None:
        """The places of the entries that differ, or None where the two are not alike enough to be compared."""
        if before is None or (before.shape, before.keys) != (self.shape, self.keys):
            return None
        pairs = enumerate(zip(self.entries.tolist(), before.entries.tolist(), strict=True))
        return [place for place, (now, was) in pairs if now != was and (now == now or was == was)]  # NaN stays NaN

    def written(self, changed: list[int] | None = None) -> list[Piece]:
        """Whole if it is small. Otherwise its shape, with the few entries that changed or else the first."""
        marked = set(changed or ())
        texts = [(_text(entry), place in marked) for place, entry in enumerate(self.entries[:_MOST_WHOLE].tolist())]
        size = prod(self.shape)
        if not self.shape:
            return texts
        if self.keys is not None:
            items = [[(f"{_text(key)}: ", False), text] for key, text in zip(self.keys, texts, strict=False)]
            return _listed(items[:_MOST_KEYS], "{", ", …}" if size > _MOST_KEYS else "}")
        if size <= _MOST_WHOLE:
            return _nested(texts, self.shape, size)
        shape = "×".join(map(str, self.shape))
        if changed and len(changed) <= _FIRST and self.is_whole:
            places = (",".join(map(str, np.unravel_index(place, self.shape))) for place in changed)
            items = [
                [(f"[{at}]=", False), (_text(self.entries[place]), True)]
                for at, place in zip(places, changed, strict=True)
            ]
            return _listed(items, f"({shape}) … ", " …")
        return [(f"({shape}) ", False), *_nested(texts, self.shape, _FIRST)]


def copied(name: str, held: Any, wanted: Collection[str] = ()) -> dict[str, Value]:
    """By name, or by `name.part` for the parts of a record and any `wanted` attributes of another object."""
    if value := _plain(held):
        return {name: value}
    stored = getattr(held, "__dict__", ()) if wanted else ()  # a property of a changing object may fail, or alter it
    parts = [part for part in stored if f"{name}.{part}" in wanted]
    found = {}
    for part in (*_parts(held), *parts):
        with suppress(AttributeError):  # this step has no such part, as SMO's first has no pair
            if value := _plain(attrgetter(part)(held)):
                found[f"{name}.{part}"] = value
    return found


def _plain(held: Any) -> Value | None:
    if isinstance(held, _SCALARS):
        return Value((), np.array([held]))
    if isinstance(held, np.ndarray):
        return Value(held.shape, held.flat[:_MOST_KEPT])
    if isinstance(held, list | tuple | range | deque | dict) and not hasattr(held, "_fields"):
        keys = tuple(islice(held, _MOST_KEPT))
        entries = [held[key] for key in keys] if isinstance(held, dict) else keys
        if all(isinstance(entry, _SCALARS) for entry in entries):
            return Value((len(held),), np.array(entries, dtype=object), keys if isinstance(held, dict) else None)
    return None


def _parts(held: Any) -> list[str]:
    """Of a step record, those that the book has symbols for."""
    if isinstance(held, Record):
        return list(held.symbols.values())
    return list(getattr(held, "_fields", ()))


def _text(entry: Any) -> str:
    if isinstance(entry, np.generic):
        entry = entry.item()
    if isinstance(entry, float):
        return f"{entry + 0:.{_DIGITS}g}"  # adding 0 turns −0 into 0
    if isinstance(entry, str) and len(entry) > _LONGEST_TEXT:
        entry = entry[:_LONGEST_TEXT] + "…"
    return repr(entry)


def _listed(items: list[list[Piece]], opening: str, closing: str) -> list[Piece]:
    pieces = [(opening, False)]
    for place, item in enumerate(items):
        pieces += [(", ", False), *item] if place else item
    return [*pieces, (closing, False)]


def _nested(texts: list[Piece], shape: tuple[int, ...], most: int) -> list[Piece]:
    """The first `most` entries, or fewer so as to end with a whole row."""
    if not shape:
        return texts[:1]
    each = prod(shape[1:]) or 1
    count = min(shape[0], max(most // each, 1))
    rows = [_nested(texts[row * each :], shape[1:], most) for row in range(count)]
    return _listed(rows, "[", "]" if count == shape[0] else ", …]")

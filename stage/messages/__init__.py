"""Every way in which a visitor's state can change."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from ..uploads import Source
from . import assignment, checking, compare, data, lab, lesson, page, solve, table
from .base import Message, Typed

__all__ = ["Message", "Typed", "from_file", "from_json"]

_WITH_FILES = (table.OpenFile, compare.PredictFile, lesson.RestoreDraft, assignment.RestoreAssignment)
_DRAFTS: dict[str, Callable[[bytes, tuple[int, ...]], Message]] = {
    "lesson": lesson.RestoreDraft,
    "assignment": assignment.RestoreAssignment,
}
_KINDS = [
    kind
    for module in (page, lab, data, table, lesson, compare, solve, assignment, checking)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Message) and kind not in (Message, Typed, *_WITH_FILES)
]
_ANY_KIND: Any = reduce(or_, _KINDS)


def from_json(fields: Any) -> Message:
    """Raises ValueError for anything that is no message."""
    message: Message = msgspec.convert(fields, _ANY_KIND)
    return message


def from_file(purpose: str, name: str, raw: bytes) -> Message:
    """A draft has the numbers of its pages or tasks in place of a name."""
    if restore := _DRAFTS.get(purpose):
        return restore(raw, msgspec.json.decode(name, type=tuple[int, ...]))
    return (compare.PredictFile if purpose == "predict" else table.OpenFile)(Source(name, raw))

"""Independent parts of one job on several cores. NumPy lets other threads run while it works on a large array."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

WORKERS = min(os.cpu_count() or 1, 4)  # more would mostly wait for the interpreter's lock


def each(work: Callable[[Part], Result], parts: Sequence[Part]) -> Iterator[Result]:
    """`map(work, parts)`. Parts not yet begun are dropped if the caller stops early."""
    if len(parts) < 2:
        yield from map(work, parts)
        return
    caller = copy_context()  # so that the parts stop when the caller's work is abandoned
    with ThreadPoolExecutor(WORKERS) as pool:
        yield from pool.map(lambda part: caller.copy().run(work, part), parts)

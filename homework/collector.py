"""Keeping Python's garbage collector out of the way while many lines are made, nearly all of them to be kept."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()[0]
_SELDOM = 200_000  # new objects between collections


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For seconds at most, since it holds for every visitor. Where two overlap, the first to end ends both."""
    gc.set_threshold(_SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(_USUAL)

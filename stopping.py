"""Work that nobody waits for any more ends at its next checkpoint. Every step's record is one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_is_wanted: ContextVar[Callable[[], bool] | None] = ContextVar("is_wanted", default=None)


class Abandoned(BaseException):
    """It is no `Exception`, so that nothing on the way up takes it for a fault or a refusal."""


def checkpoint() -> None:
    is_wanted = _is_wanted.get()
    if is_wanted and not is_wanted():
        raise Abandoned


def with_checkpoints(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        checkpoint()
        yield item


@contextmanager
def only_while(is_wanted: Callable[[], bool]) -> Iterator[None]:
    """The conditions around this one hold too."""
    outer = _is_wanted.get()
    token = _is_wanted.set((lambda: outer() and is_wanted()) if outer else is_wanted)
    try:
        yield
    finally:
        _is_wanted.reset(token)


def each_while(is_wanted: Callable[[], bool], made: Iterator[T]) -> Iterator[T]:
    """Ends quietly once they are not wanted. Each item may be asked for on a different thread."""
    with suppress(Abandoned, StopIteration):
        while True:
            with only_while(is_wanted):
                checkpoint()
                item = next(made)
            yield item

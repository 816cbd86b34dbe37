"""Work that nobody waits for any more ends at its next checkpoint. Every step's record is one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_wanted: ContextVar[Callable[[], bool] | None] = ContextVar("is_wanted", default=None)


class Abandoned(BaseException):
    """It is no `Exception`, so that nothing on the way up takes it for a fault or a refusal."""


def checkpoint() -> None:
    is_wanted = _is_wanted.get()
    if is_wanted and not is_wanted():
        raise Abandoned


@contextmanager
def only_while(is_wanted: Callable[[], bool]) -> Iterator[None]:
    token = _is_wanted.set(is_wanted)
    try:
        yield
    finally:
        _is_wanted.reset(token)

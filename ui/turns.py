"""Who computes next. Python runs one thread at a time, and twenty that take it by turns each need twenty times as long.

So work waits for a turn. A new request goes before long work and frames that are made ahead of need. A turn ends by
the clock, whatever its holder is doing, so nobody waits on work that is blocked or has no checkpoint. Long work gets no
turns of its own on a second core: contending for the interpreter's lock would make more answers late.

Long work holds its memory while it waits, so it needs one of a few places. Work that finds none is dropped, and begun
again when there is one.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from threading import Condition, Lock, Semaphore
from typing import TypeVar

from byhand.stopping import Abandoned, only_while

T = TypeVar("T")

FIRST_TURN = 0.15  # s: most answers are whole by then
LATER_TURN = 0.05  # s
STARVED_AFTER = 0.2  # s in which only new requests have had a turn
PLACES = 6


class _Place:
    """One request's claim on a place for long work."""

    def __init__(self, places: Semaphore) -> None:
        self._places = places
        self._lock = Lock()  # a fit's threads share the claim
        self.is_held = self.was_refused = False

    def claim(self) -> bool:
        with self._lock:
            if not (self.is_held or self.was_refused):
                self.is_held = self._places.acquire(blocking=False)
                self.was_refused = not self.is_held
        return self.is_held

    def wait(self) -> None:
        self.is_held = self._places.acquire()

    def close(self) -> None:
        if self.is_held:
            self._places.release()


class Turns:
    def __init__(self) -> None:
        self._changed = Condition()
        self._new: deque[object] = deque()
        self._others: deque[object] = deque()
        self._holder: object = None
        self._ends = 0.0
        self._others_served = 0.0
        self._places = Semaphore(PLACES)

    def run(self, work: Callable[[], T]) -> T:
        """For work that can be begun again."""
        with closing(_Place(self._places)) as place:
            try:
                with self.taken(may_stay=place.claim):
                    return work()
            except Abandoned:
                if not place.was_refused:
                    raise
            place.wait()
            with self.taken(is_new=False):
                return work()

    def for_each(self, made: Iterator[T]) -> Iterator[T]:
        """Someone is waiting for the first item, and the rest are made ahead of need."""
        for place in count():
            with self.taken(is_new=place == 0):
                item = next(made, None)
            if item is None:
                return
            yield item

    @contextmanager
    def taken(self, *, is_new: bool = True, may_stay: Callable[[], bool] = lambda: True) -> Iterator[None]:
        """The work gives way at its checkpoints, and is `Abandoned` there unless it `may_stay`."""
        work = object()

        def give_way() -> bool:
            if self._holder is not work or (time.monotonic() > self._ends and (self._new or self._others)):
                if not may_stay():
                    return False
                self._wait(work, is_new=False)
            return True

        self._wait(work, is_new=is_new)
        try:
            with only_while(give_way):
                yield
        finally:
            self._leave(work)

    def _wait(self, work: object, *, is_new: bool) -> None:
        queue = self._new if is_new else self._others
        with self._changed:
            if work not in queue:  # a fit's threads wait as one
                queue.append(work)
            self._leave(work)
            while work in queue:
                if self._holder is None or time.monotonic() > self._ends:
                    self._pass_on()
                else:
                    self._changed.wait(max(self._ends - time.monotonic(), 0))

    def _leave(self, work: object) -> None:
        with self._changed:
            if self._holder is work:
                self._pass_on()

    def _pass_on(self) -> None:
        now = time.monotonic()
        if self._others and (not self._new or now - self._others_served > STARVED_AFTER):
            self._holder, self._ends, self._others_served = self._others.popleft(), now + LATER_TURN, now
        else:
            self._holder, self._ends = self._new.popleft() if self._new else None, now + FIRST_TURN
        if not self._others:
            self._others_served = now
        self._changed.notify_all()


TURNS = Turns()

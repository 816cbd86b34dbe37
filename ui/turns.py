"""Who computes next. Python runs one thread at a time, and twenty that take it by turns each need twenty times as long.

So work waits for a turn, in one of two lanes. New requests share the first with frames that are made ahead of need.
A request that outlasts its turn moves to the second: long work is mostly NumPy's, which can use another core meanwhile.
A turn ends by the clock, whatever its holder is doing, so nobody waits on work that is blocked or has no checkpoint.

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


class _Lane:
    """One holder at a time. New requests go before the others, unless those have been starved."""

    def __init__(self) -> None:
        self.new: deque[object] = deque()
        self.others: deque[object] = deque()
        self.ends = 0.0
        self._holder: object = None
        self._others_served = 0.0
        self._changed = Condition()

    def keeps_turn(self, work: object) -> bool:
        return self._holder is work and (time.monotonic() <= self.ends or not (self.new or self.others))

    def wait(self, work: object, *, is_new: bool = False) -> None:
        queue = self.new if is_new else self.others
        with self._changed:
            if work not in queue:  # a fit's threads wait as one
                queue.append(work)
            self.leave(work)
            while work in queue:
                if self._holder is None or time.monotonic() > self.ends:
                    self._pass_on()
                else:
                    self._changed.wait(max(self.ends - time.monotonic(), 0))

    def leave(self, work: object) -> None:
        with self._changed:
            if self._holder is work:
                self._pass_on()

    def _pass_on(self) -> None:
        now = time.monotonic()
        if self.others and (not self.new or now - self._others_served > STARVED_AFTER):
            self._holder, self.ends, self._others_served = self.others.popleft(), now + LATER_TURN, now
        else:
            self._holder, self.ends = self.new.popleft() if self.new else None, now + FIRST_TURN
        if not self.others:
            self._others_served = now
        self._changed.notify_all()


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
        self._quick, self._long = _Lane(), _Lane()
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
            with self.taken(is_long=True):
                return work()

    def for_each(self, made: Iterator[T]) -> Iterator[T]:
        """Someone is waiting for the first item, and the rest are made ahead of need."""
        for place in count():
            with self.taken(is_ahead=place > 0):
                item = next(made, None)
            if item is None:
                return
            yield item

    @contextmanager
    def taken(
        self, *, is_ahead: bool = False, is_long: bool = False, may_stay: Callable[[], bool] = lambda: True
    ) -> Iterator[None]:
        """The work gives way at its checkpoints, and is `Abandoned` there unless it `may_stay`."""
        work, lane = object(), self._long if is_long else self._quick

        def give_way() -> bool:
            nonlocal lane
            if lane.keeps_turn(work):
                return True
            if not may_stay():
                return False
            self._quick.leave(work)
            lane = self._long
            lane.wait(work)
            return True

        lane.wait(work, is_new=not (is_ahead or is_long))
        try:
            with only_while(give_way):
                yield
        finally:
            lane.leave(work)


TURNS = Turns()

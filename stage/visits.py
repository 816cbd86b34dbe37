"""The visits that a server keeps, each under a secret key that one browser tab holds."""

import secrets
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from threading import Lock

from . import holdings
from .visit import Visit

BUDGET = 1 << 30  # bytes of tables, files and Compare's results, over all visits
MOST_VISITS = 5000
CROWD = 8  # connected visitors
KEPT_SECONDS = 12 * 3600  # after a tab was last connected


@dataclass(eq=False)
class _Kept:
    visit: Visit
    used: float
    connections: int = 0


class Visits:
    def __init__(self, budget: int = BUDGET, clock: Callable[[], float] = time.time) -> None:
        self._budget = budget
        self._clock = clock
        self._kept: dict[str, _Kept] = {}
        self._lock = Lock()

    def admit(self, visit: Visit) -> str:
        key = secrets.token_urlsafe(24)
        with self._lock:
            self._kept[key] = _Kept(visit, self._clock())
        self.trim()
        return key

    def find(self, key: str) -> Visit | None:
        kept = self._kept.get(key)
        if kept is None:
            return None
        kept.used = self._clock()
        return kept.visit

    @property
    def is_crowded(self) -> bool:
        with self._lock:
            return sum(kept.connections > 0 for kept in self._kept.values()) >= CROWD

    def connect(self, key: str) -> None:
        with self._lock:
            if kept := self._kept.get(key):
                kept.connections += 1

    def disconnect(self, key: str) -> None:
        with self._lock:
            if not (kept := self._kept.get(key)):
                return
            kept.connections -= 1
            kept.used = self._clock()
        if not kept.connections:
            kept.visit.rest()

    def trim(self) -> None:
        """Drop the visits that have expired, then the longest unused until the rest fit, but never the latest.

        Those who have left go first. Those who are here never go for the sake of the one largest visit.
        """
        with self._lock:
            self._kept = {key: kept for key, kept in self._kept.items() if not self._has_expired(kept)}
            oldest_first = sorted(self._kept, key=lambda key: self._kept[key].used)
            sizes = {key: holdings.sizes(self._kept[key].visit.state) for key in oldest_first}
            for key in sorted(oldest_first[:-1], key=lambda key: self._kept[key].connections > 0):
                is_here = self._kept[key].connections > 0
                is_spare = not is_here and len(self._kept) > MOST_VISITS
                frees_any = sizes[key].keys() - sizes[oldest_first[-1]].keys()
                if is_spare or (frees_any and _total(sizes.values(), but_largest=is_here) > self._budget):
                    del self._kept[key], sizes[key]

    def _has_expired(self, kept: _Kept) -> bool:
        return not kept.connections and self._clock() - kept.used > KEPT_SECONDS


def _total(sizes: Collection[dict[int, int]], *, but_largest: bool) -> int:
    total = sum({holder: size for held in sizes for holder, size in held.items()}.values())
    return total - max(sum(held.values()) for held in sizes) if but_largest else total

"""The visits that a server keeps, each under a secret key that one browser tab holds."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock

from . import holdings
from .visit import Visit

BUDGET = 1 << 30  # bytes of tables, files and Compare's results, over all visits
MOST_VISITS = 5000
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
        """Drop the visits that have expired, then the longest unused until the rest fit, but never the latest."""
        with self._lock:
            self._kept = {key: kept for key, kept in self._kept.items() if not self._has_expired(kept)}
            oldest_first = sorted(self._kept.items(), key=lambda item: item[1].used)
            sizes = {key: holdings.sizes(kept.visit.state) for key, kept in oldest_first}
            is_over = self._exceed_budget(sizes)
            for key, kept in oldest_first[:-1]:
                is_spare = not kept.connections and len(self._kept) > MOST_VISITS
                if is_spare or (is_over and sizes[key].keys() - sizes[oldest_first[-1][0]].keys()):
                    del self._kept[key], sizes[key]
                    is_over = is_over and self._exceed_budget(sizes)

    def _has_expired(self, kept: _Kept) -> bool:
        return not kept.connections and self._clock() - kept.used > KEPT_SECONDS

    def _exceed_budget(self, sizes: dict[str, dict[int, int]]) -> bool:
        return sum({holder: size for held in sizes.values() for holder, size in held.items()}.values()) > self._budget

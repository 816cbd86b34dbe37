"""What has been worked out from a visitor's state. All of it can be dropped at any time, and is then made again."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

from byhand.data import Table
from byhand.i18n import language
from byhand.lab import Problem
from byhand.lab.run import Run, Setup

T = TypeVar("T")


@dataclass(eq=False)
class _Work:
    key: Any
    lock: Lock = field(default_factory=Lock)  # a second request for the same thing waits for the first
    done: list[Any] = field(default_factory=list)


@dataclass(eq=False)
class Fits:
    memory: dict[Any, Any] = field(default_factory=dict)  # prepared problems, which keep their fits
    _latest: dict[Hashable, _Work] = field(default_factory=dict)

    def latest(self, name: Hashable, key: Any, compute: Callable[[], T]) -> T:
        """One value under each name, kept while its key stays equal and the language the same."""
        key = (key, language.get())
        work = self._latest.get(name)
        if work is None or work.key != key:
            work = self._latest[name] = _Work(key)
        with work.lock:
            if not work.done:
                work.done.append(compute())
        value: T = work.done[0]
        return value

    def run(self, setup: Setup, table: Table | None) -> Run:
        return self.latest("run", (setup, table), lambda: Run(setup, table, self.memory))

    def since(self, known: Collection[Any], gone: Collection[Table]) -> "Fits":
        """With only the problems that are not among the `known` keys of `memory`, and whose tables remain."""
        return Fits({key: made for key, made in self.memory.copy().items() if key not in known and key[0] not in gone})

    def drop_spares(self) -> None:
        """Keep only what the latest scene was made from."""
        in_use: Problem | None = vars(run).get("problem") if (run := self.kept("run")) else None
        if in_use is None:
            return
        in_use.cache.drop_spares()
        for key, made in self.memory.copy().items():
            if isinstance(made, Problem) and made is not in_use:
                made.cache.kept.clear()  # fits refer to their problem, and would wait for the collector
                if made is not in_use.unedited:
                    self.memory.pop(key, None)

    def kept(self, name: Hashable) -> Any:
        work = self._latest.get(name)
        return work.done[0] if work and work.done else None

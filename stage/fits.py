"""What has been worked out from a visitor's state. All of it can be dropped at any time, and is then made again."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from byhand.data import Table
from byhand.i18n import language
from byhand.lab.run import Run, Setup

T = TypeVar("T")


@dataclass(eq=False)
class Fits:
    memory: dict[Any, Any] = field(default_factory=dict)  # prepared problems, which keep their fits
    _latest: dict[Hashable, tuple[Any, Any]] = field(default_factory=dict)

    def latest(self, name: Hashable, key: Any, compute: Callable[[], T]) -> T:
        """One value under each name, kept while its key stays equal and the language the same."""
        key = (key, language.get())
        kept = self._latest.get(name)
        if kept is None or kept[0] != key:
            kept = self._latest[name] = (key, compute())
        value: T = kept[1]
        return value

    def run(self, setup: Setup, table: Table | None) -> Run:
        return self.latest("run", (setup, table), lambda: Run(setup, table, self.memory))

    def kept(self, name: Hashable) -> Any:
        return self._latest.get(name, (None, None))[1]

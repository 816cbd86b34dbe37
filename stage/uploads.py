"""A visitor's own table: the file, how it is read, and the cells that they have corrected."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from byhand.data import Table, read_table
from byhand.data.corrections import Correction, corrected, rows_after
from byhand.engine.arrays import Ints
from byhand.lazy import lazy


@dataclass(frozen=True, eq=False)
class Source:
    """A file, and what the visitor has overridden in its reading."""

    name: str
    raw: bytes = field(repr=False)
    options: Mapping[str, Any] = field(default_factory=dict)
    is_everyones: bool = False  # the file that the server was started with
    is_typed: bool = False  # typed or pasted on the page
    locale: str = ""  # of the browser that sent it

    def read(self) -> Table:
        return read_table(self.raw, locale=self.locale, **self.options)

    def with_options(self, **changes: Any) -> Self:
        return replace(self, options={**self.options, **changes})


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    as_read: Table
    source: Source | None = None  # a saved experiment's table has none
    token: str = field(default_factory=secrets.token_hex)  # stays through rereading and correcting
    corrections_by_grid: Mapping[Any, tuple[Correction, ...]] = field(default_factory=dict)
    options_by_sheet: Mapping[str | None, Mapping[str, Any]] = field(default_factory=dict)  # of those not on show
    is_exercise: bool = False  # it came from /solve, and the next exercise takes its place

    @classmethod
    def of(cls, source: Source) -> Self:
        return cls(source.name, source.read(), source)

    @property
    def grid(self) -> tuple[Any, ...]:
        """While this stays the same, a row's number means the same row."""
        reading = self.as_read.reading
        return reading.sheet, reading.header, reading.separator, len(self.as_read.frame)

    @property
    def rows_of(self) -> str:
        """Names the file and its grid in a message."""
        return str(hash((self.token, self.grid)))

    @property
    def corrections(self) -> tuple[Correction, ...]:
        return self.corrections_by_grid.get(self.grid, ())

    @property
    def is_shared(self) -> bool:
        """Whether every visitor gets just this table, so that it cannot be lost."""
        source = self.source
        return bool(source and source.is_everyones and not source.options and not self.corrections)

    @lazy
    def table(self) -> Table:
        return corrected(self.as_read, self.corrections)

    @lazy
    def rows(self) -> Ints:
        """For each row of `table`, the number that corrections know it by."""
        return rows_after(len(self.as_read.frame), self.corrections)

    def with_corrections(self, corrections: tuple[Correction, ...]) -> Self:
        return replace(self, corrections_by_grid={**self.corrections_by_grid, self.grid: corrections})

    def reread(self, **changes: Any) -> Self:
        assert self.source
        source = self.source.with_options(**changes)
        return replace(self, as_read=source.read(), source=source)

    def on_sheet(self, sheet: str) -> Self:
        """Each sheet keeps its own header row and types."""
        assert self.source
        kept = {**self.options_by_sheet, self.as_read.reading.sheet: self.source.options}
        other = replace(self, source=replace(self.source, options=kept.get(sheet, {})), options_by_sheet=kept)
        return other.reread(sheet=sheet)

"""A grid's rows as the search for its table sees them: how full each is, and what kinds of cell it has."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from ...lazy import lazy
from ..messages import N_, TableError
from ..prepare import Ints
from .grid import Grid, lengths
from .missing import is_missing_number
from .numbers import looks_numeric

DATE = re.compile(
    r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}|\d{1,2}[ -][A-Za-z]{3,9}[ -]\d{2,4}|[A-Za-z]{3,9} \d{1,2}, \d{4}"
)
_SAMPLE = 100


def kind(cell: str) -> str:
    return "gap" if is_missing_number(cell) else "value" if looks_numeric(cell) or DATE.match(cell) else "word"


@dataclass(frozen=True, eq=False)
class Rows:
    """The grid without its blank rows and columns. Rows are addressed by position."""

    cells: pd.DataFrame
    widths: Ints  # the cells in each row, blank ones too
    filled: np.ndarray  # (rows, columns) bool
    merged_rows: frozenset[int]
    _pages: dict[int, list[list[str]]] = field(default_factory=dict)

    @classmethod
    def of(cls, grid: Grid) -> Self:
        filled = np.array([lengths(column) > 0 for _, column in grid.cells.items()]).T
        used, wide = np.asarray(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
        if not used.any():
            raise TableError(N_("The file is empty."))
        cells = grid.cells.iloc[:, wide]
        # Separators left over after the last column that is ever filled do not count.
        widths = np.where(grid.widths > grid.cells.shape[1], grid.widths, grid.widths.clip(max=wide[-1] + 1))
        filled = filled.T[wide].compress(used, axis=1).T
        return cls(cells if used.all() else cells[used], widths[used], filled, grid.merged_rows)

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, i: int) -> list[str]:
        page, line = divmod(int(i), 32)  # one row costs as much to fetch as many
        if page not in self._pages:
            self._pages[page] = self.cells.iloc[32 * page : 32 * page + 32].to_numpy().tolist()
        return self._pages[page][line]

    def label(self, i: int) -> str:
        """The row's first filled cell."""
        return next(filter(None, self[i]))

    @lazy
    def counts(self) -> Ints:
        """The filled cells in each row."""
        return np.asarray(self.filled.sum(axis=1))

    @lazy
    def opens_block(self) -> np.ndarray:
        """Whether blank rows come before each row. In a double-spaced file, one blank row does not count."""
        steps = np.diff(self.cells.index)
        return np.append(True, steps > (np.median(steps) if len(steps) > 2 else 1))

    @lazy
    def main(self) -> slice:
        """The block that holds most of the table, less the comments at its top."""
        starts = np.flatnonzero(self.opens_block)
        starts[0] = next((i for i in range(min(len(self), 1000)) if not self[i][0].startswith("#")), 0)
        starts = np.unique(starts.clip(min=starts[0]))
        ends = np.append(starts[1:], len(self))
        best = int(np.argmax(np.add.reduceat(self.counts - 0.9, starts) * (ends - starts > 2)))
        is_table = ends[best] - starts[best] > 2
        return slice(int(starts[best]), int(ends[best])) if is_table else slice(0, len(self))

    @lazy
    def usual_width(self) -> int:
        widths = self.widths[self.main]
        tally = np.bincount(widths[widths > 1], minlength=2)
        return int(tally.argmax()) or 1

    @lazy
    def usual_count(self) -> float:
        counts = self.counts[self.main]
        return float(np.median(counts[len(counts) // 3 :]))  # titles may be a good part of a small block

    @lazy
    def value_columns(self) -> list[int]:
        """The columns that mostly hold numbers or dates."""
        full = np.flatnonzero(self.counts > self.usual_count / 2)
        sample = self.cells.iloc[full[:: max(1, len(full) // _SAMPLE)]].to_numpy()
        header = len(sample) < 8  # in a short column, the name must not outvote the numbers
        tallies = (Counter(map(kind, column)) for column in sample.T)
        return [j for j, tally in enumerate(tallies) if tally["value"] >= max(1, tally["word"] - header)]

    def values(self, i: int) -> list[str]:
        """Row i's numbers and dates in the columns of values: the sign of a data row."""
        return [cell for j in self.value_columns if kind(cell := self[i][j]) == "value"]

    def words(self, i: int) -> list[str]:
        """Row i's words in the columns of values: the sign of a header or a note."""
        return [cell for j in self.value_columns if kind(cell := self[i][j]) == "word"]

    def is_names(self, i: int) -> bool:
        return len(self.words(i)) > len(self.values(i))

"""The parts of a frame's picture."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from .digits import Digits
from .worked import Mark


class Panel:
    """A figure or a table. All of its text is plain: the stage escapes it."""

    title: str

    def wire(self) -> dict[str, Any]:
        """The panel as JSON data for the stage."""
        raise NotImplementedError

    def lit(self, marks: Set[Mark]) -> dict[str, Any]:
        """Where it shows these marks, as JSON data."""
        raise NotImplementedError

    def row_at(self, at: Sequence[float], reach: Sequence[float]) -> int | None:
        """The table's row that a click meant, if any lies within `reach` of it."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Sheet(Panel):
    """A table panel. Cells are text or numbers. The stage scrolls to the first highlighted row."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    _: KW_ONLY
    highlight: Collection[int] = ()
    tints: Mapping[tuple[int, int], str] = field(default_factory=dict)  # (row, column) to a colour
    clicks: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # row to the controls that it sets
    marks: Sequence[Mark] | np.ndarray = ()  # one for each row

    def wire(self, digits: Digits | None = None) -> dict[str, Any]:
        written = (digits or Digits()).decimal
        return {
            "kind": "sheet",
            "title": self.title,
            "header": list(self.header),
            "rows": [
                [cell if isinstance(cell, str) else "" if cell is None else written(cell) for cell in row]
                for row in self.rows
            ],
            "highlight": [int(row) for row in self.highlight],
            "tints": {f"{row},{column}": color for (row, column), color in self.tints.items()},
            "clicks": {str(row): dict(values) for row, values in self.clicks.items()},
            "hasRows": any(not isinstance(mark, str) for mark in self.marks),
        }

    def lit(self, marks: Set[Mark]) -> dict[str, Any]:
        return {"rows": [i for i, mark in enumerate(self.marks) if mark in marks]}

    def row_at(self, at: Sequence[float], reach: Sequence[float]) -> int | None:
        mark = self.marks[int(at[0])] if 0 <= at[0] < len(self.marks) else ""
        return None if isinstance(mark, str) else int(mark)

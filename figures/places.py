"""Where a figure draws the rows and named parts that worked lines refer to. It stays on the server."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats
from byhand.lab.worked import Mark

Marks = Sequence[Mark] | np.ndarray


@dataclass(eq=False)
class Places:
    _groups: list[tuple[Marks, tuple[ArrayLike, ...]]] = field(default_factory=list)

    def add(self, marks: Marks, *edges: ArrayLike) -> None:
        """The edges are left, right, bottom and top. A point is a box with no size."""
        if len(marks):
            self._groups.append((marks, edges))

    @property
    def has_rows(self) -> bool:
        return any(not isinstance(marks[0], str) for marks, _edges in self._groups)

    def boxes(self, wanted: Set[Mark]) -> list[list[float]]:
        marks, boxes = self._every()
        found: list[list[float]] = boxes[[mark in wanted for mark in marks]].tolist()
        return found

    def row_near(self, at: Sequence[float], reach: Sequence[float]) -> int | None:
        marks, boxes = self._every()
        rows = [place for place, mark in enumerate(marks) if not isinstance(mark, str)]
        sides = np.sort(boxes[rows].reshape(-1, 2, 2))
        away = np.hypot(*((np.clip(at, sides[..., 0], sides[..., 1]) - at) / np.abs(reach)).T)
        return int(marks[rows[away.argmin()]]) if away.min(initial=np.inf) <= 1 else None

    def _every(self) -> tuple[list[Mark], Floats]:
        """The marks that are drawn, and their boxes (n, 4)."""
        marks = [mark for group, _edges in self._groups for mark in _listed(group)]
        parts = [
            np.column_stack([np.broadcast_to(np.ravel(np.asarray(edge, float)), len(group)) for edge in edges])
            for group, edges in self._groups
        ]
        boxes = np.vstack([np.empty((0, 4)), *parts])
        is_drawn = np.isfinite(boxes).all(axis=1)
        return list(compress(marks, is_drawn)), boxes[is_drawn]


def _listed(marks: Marks) -> Sequence[Mark]:
    return marks.tolist() if isinstance(marks, np.ndarray) else marks

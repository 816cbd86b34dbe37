"""Where a figure draws the rows and named parts that worked lines refer to. It stays on the server."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field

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
        return [box.tolist() for mark, box in self._every() if mark in wanted]

    def row_near(self, at: Sequence[float], reach: Sequence[float]) -> int | None:
        rows = [(int(mark), box) for mark, box in self._every() if not isinstance(mark, str)]
        if not rows:
            return None
        sides = np.sort(np.array([box for _row, box in rows]).reshape(-1, 2, 2))
        away = np.hypot(*((np.clip(at, sides[..., 0], sides[..., 1]) - at) / np.abs(reach)).T)
        return rows[away.argmin()][0] if away.min() <= 1 else None

    def _every(self) -> list[tuple[Mark, Floats]]:
        found: list[tuple[Mark, Floats]] = []
        for marks, edges in self._groups:
            boxes = np.column_stack([np.broadcast_to(np.ravel(np.asarray(edge, float)), len(marks)) for edge in edges])
            is_drawn = np.isfinite(boxes).all(axis=1)
            found += [(mark, box) for mark, box, drawn in zip(marks, boxes, is_drawn, strict=True) if drawn]
        return found

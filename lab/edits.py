"""Points that the visitor added, moved or removed. The table itself is never changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from byhand.engine.arrays import Floats, Ints


@dataclass(frozen=True)
class Edit:
    """`rows` count from 0 in the table, and added points carry on after its last row.

    `at` holds the drawn columns in the user's units. `target` is a number or a class index; None leaves it alone.
    """

    kind: Literal["add", "move", "remove"]
    rows: tuple[int, ...] = ()
    at: tuple[float, ...] = ()
    target: float | None = None


def apply_edits(edits: Sequence[Edit], X: Floats, y: Floats, rows: Ints, next_row: int) -> tuple[Floats, Floats, Ints]:
    X, y = X.copy(), y.copy()
    for edit in edits:
        hit = np.isin(rows, edit.rows)
        if edit.kind == "remove":
            X, y, rows = X[~hit], y[~hit], rows[~hit]
        elif len(edit.at) != X.shape[1]:
            continue
        elif edit.kind == "move":
            X[hit] = edit.at
            if edit.target is not None:
                y[hit] = edit.target
        else:
            target = _nearest_target(X, y, edit.at) if edit.target is None else edit.target
            X, y, rows = np.vstack([X, edit.at]), np.append(y, target), np.append(rows, next_row)
            next_row += 1
    return X, y, rows


def _nearest_target(X: Floats, y: Floats, at: tuple[float, ...]) -> float:
    """For a point added where the picture has no axis for the target."""
    if not len(X):
        return 0.0
    spread = np.ptp(np.nan_to_num(X), axis=0)
    return float(y[np.nansum(((X - at) / np.where(spread > 0, spread, 1)) ** 2, axis=1).argmin()])

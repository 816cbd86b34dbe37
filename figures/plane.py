"""The rows of any table on two of its columns, which may hold text or have missing values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import _, fmt
from byhand.lab.brevity import short
from byhand.lab.problem import Problem

from .plot import Axis, Plot
from .stripes import Stripes, jittered

_MOST_TICKS = 6
_MOST_NAMED_LEVELS = 8
_LETTERS_ACROSS = 60  # shared among the names along the foot
_LONGEST_LEVEL = 20
_GAP_STRIP = 0.2  # how far beyond the values the missing ones stand, as a share of their range
_EXERCISE_ROWS = 30


@dataclass(frozen=True, eq=False)
class _Along:
    """An axis, and each training row's place on it."""

    axis: Axis
    places: Floats


class Plane(Plot):
    """The first of `columns` runs across and the second up, but text runs up, where its names have room.

    With one column, the target runs up.

    headroom: the share of the height to leave empty above the rows, which end at `ceiling`.
    """

    def __init__(self, problem: Problem, columns: Sequence[int], title: str, *, headroom: float = 0) -> None:
        self.problem = problem
        self.columns = sorted(columns[:2], key=lambda j: bool(problem.levels[j]))
        sides = [(problem.features[j], problem.X[:, j], problem.levels[j]) for j in self.columns]
        if len(sides) == 1:
            sides.append((problem.target, problem.y.astype(float), problem.classes or None))
        across, up = (_along(problem, *side, turn) for turn, side in enumerate(sides))
        assert up.axis.range
        self.floor, self.ceiling = up.axis.range
        self.top = self.floor + (self.ceiling - self.floor) / (1 - headroom)
        super().__init__(title, across.axis, replace(up.axis, range=(self.floor, self.top)))
        self.xy = np.column_stack([across.places, up.places])
        self.mark(problem.rows[problem.shown], *self.xy[problem.shown].T)

    @property
    def point_size(self) -> float:
        return float(np.interp(len(self.xy), [30, 200, 2000], [13, 9, 4.5]))

    def dots(self, rows: Ints, color: str, name: str = "", **style: Any) -> None:
        """Markers on these training rows."""
        self.markers(self.xy[rows, 0], self.xy[rows, 1], color, name, **style)

    def border(self, column: int, threshold: float, among: Floats, color: str, name: str = "") -> None:
        """A split at a threshold, as far as the points `among` reach. A split of text has no line."""
        if np.isnan(threshold) or column not in self.columns:
            return
        assert self.x.range
        side = self.columns.index(column)
        low, high = (self.x.range, (self.floor, self.ceiling))[1 - side]
        room = 0.05 * (high - low)
        ends = [among[:, 1 - side].min() - room, among[:, 1 - side].max() + room]
        if len(self.columns) == 1:
            ends = [low, high]
        x, y = ([threshold] * 2, ends) if side == 0 else (ends, [threshold] * 2)
        self.line(x, y, color, name, width=3)


def _along(problem: Problem, name: str, values: Floats, levels: Sequence[str] | None, turn: int) -> _Along:
    is_missing = np.isnan(values)
    present = values[~is_missing] if not is_missing.all() else np.zeros(1)
    low, high = float(present.min()), float(present.max())
    ticks = _level_ticks(levels, is_across=turn == 0) if levels else _round_ticks(low, high)
    stripes = Stripes.of(values)
    if levels and len(values) > _EXERCISE_ROWS:
        stripes = Stripes(np.arange(len(levels) + 1.0))
    if stripes and not levels:
        name = _("{column} (jittered)", column=name)
    both = jittered(np.column_stack([values, values]), [stripes, stripes], problem.rows)
    places = both[:, turn]  # each axis has offsets of its own, or the rows would line up on a diagonal
    if is_missing.any():
        span = high - low or 1
        strip = high + max(_GAP_STRIP * span, 1 if levels else 0)
        places[is_missing] = strip + _GAP_STRIP / 4 * span * np.sin(problem.rows[is_missing] * (turn + 1.0))
        ticks[strip] = _("missing")
    ends = [low - 0.3, high + 0.3] if levels else []
    return _Along(replace(Axis.over(name, places, ends, pad=0.07), ticks=ticks), places)


def _level_ticks(levels: Sequence[str], *, is_across: bool) -> dict[float, str]:
    stride = -(-len(levels) // _MOST_NAMED_LEVELS)
    named = range(0, len(levels), stride)
    most = min(_LONGEST_LEVEL, _LETTERS_ACROSS // len(named)) if is_across else _LONGEST_LEVEL
    return {float(k): short(levels[k], most) for k in named}


def _round_ticks(low: float, high: float) -> dict[float, str]:
    """Ours and not Plotly's, which would run on into the headroom and the strip of missing values."""
    if high <= low:
        return {low: fmt(low)}
    least = (high - low) / _MOST_TICKS
    power = 10.0 ** np.floor(np.log10(least))
    pitch = next(lead * power for lead in (1, 2, 5, 10) if lead * power >= least)
    first, last = np.ceil(low / pitch), np.floor(high / pitch)
    values = pitch * (first + np.arange(last - first + 1))
    return {value: fmt(value, 12) for value in values.tolist()}

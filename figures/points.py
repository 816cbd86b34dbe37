"""The picture of the data itself, on which points can be added, moved and removed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats, Ints
from byhand.engine.base import Estimator, surface
from byhand.i18n import _
from byhand.lab.brevity import short
from byhand.lab.problem import MOST_DRAWN, Problem, spread

from . import shading
from .plot import Axis, Plot
from .stripes import Stripes, jittered
from .theme import HELD_OUT, INK, TRAINING, class_color, class_symbol, ramp

GRID = 200
MOST_NAMED = 30
_LONGEST_NAME = 12
_RIGHT_EDGE = 0.8  # of the width. Beyond it a name goes to the left of its point


class DataPlot(Plot):
    """Two features against each other, or one feature against a numeric target, in the user's units.

    One feature with no numeric target is drawn along the foot of `y`, an axis that the lab gives.
    `equal` makes distances and right angles true as the model sees them, and widens the view to about `aspect`.
    Beside another feature, one with few values is jittered. Marks that belong to a row go at its `xy`.
    Where the user has named the points and they are few, each name stands beside its point.
    """

    def __init__(
        self, problem: Problem, title: str = "", *, equal: bool = False, aspect: float = 1.2, y: Axis | None = None
    ) -> None:
        self.problem = problem
        flat = len(problem.features) == 1
        self._y_is = "feature" if not flat else "target" if problem.task == "regression" else "nothing"
        self._stripes = [None if flat else Stripes.of(column) for column in problem.X[problem.shown, :2].T]
        x = self._axis(0)
        if y is None and self._y_is == "nothing":
            y = Axis(range=(0, 1), hidden=True)
        y = y or (Axis.over(problem.target, problem.bounds[1], pad=0.08) if flat else self._axis(1))
        ratio = float(problem.scaler.sd[0] / problem.scaler.sd[1]) if equal and not flat else 0
        if ratio:
            x, y = _widened(x, y, aspect * ratio)
        super().__init__(title, x, y, equal=ratio)
        assert x.range and y.range
        self.xs, self.ys = np.linspace(*x.range, GRID), np.linspace(*y.range, GRID)
        rows = problem.rows if len(problem.rows) else np.arange(len(problem.X))
        self.xy = jittered(self.positions(problem.X, problem.y), self._stripes, rows)  # where each row is drawn
        self.mark(rows[problem.shown], *self.xy[problem.shown].T)
        self._shows_names = bool(problem.row_names) and len(problem.X) + len(problem.X_test) <= MOST_NAMED
        self._named = set(problem.shown.tolist()) if self._shows_names else set()
        if problem.editable:
            shown = problem.shown
            self.editable = {"rows": problem.rows[shown], "x": self.xy[shown, 0], "y": self.xy[shown, 1]}
            self.editable["yIs"] = self._y_is
            if any(self._stripes):
                self.editable["exact"] = problem.X[shown].tolist()

    def positions(self, X: Floats, y: ArrayLike) -> Floats:
        if self._y_is == "feature":
            return X[:, :2]
        floor = self.ys[0] + 0.04 * (self.ys[-1] - self.ys[0])
        return np.column_stack([X[:, 0], y if self._y_is == "target" else np.full(len(X), floor)])

    def points(
        self,
        groups: Ints | None = None,
        names: Sequence[str] | None = None,
        *,
        colors: Sequence[str] | None = None,
        size: ArrayLike | None = None,
        opacity: ArrayLike = 0.95,
    ) -> None:
        """The training rows, by class or by `groups` such as clusters. The arrays have one entry for each row."""
        problem, shown = self.problem, self.problem.shown
        if groups is None and problem.task == "classification":
            groups, names = problem.y, problem.classes
        if colors is None and groups is None and self._y_is == "feature" and problem.task == "regression":
            colors = ramp(problem.y, *problem.bounds[-1])
        sizes = self.point_size if size is None else size
        if groups is None:
            name = _("training") if len(problem.y_test) else ""
            self._group(self.xy, shown, TRAINING, name, "circle", colors, size=sizes, opacity=opacity)
            return
        for k in np.unique(groups).tolist():
            rows, name = shown[groups[shown] == k], names[k] if names else ""
            self._group(self.xy, rows, class_color(k), name, class_symbol(k), colors, size=sizes, opacity=opacity)

    def held_out(self) -> None:
        """The held-out rows, as hollow marks."""
        problem = self.problem
        rows, xy = spread(len(problem.y_test), MOST_DRAWN // 4), self.positions(problem.X_test, problem.y_test)
        xy = jittered(xy, self._stripes, -2 - np.arange(len(xy)))
        style: dict[str, Any] = {"size": self.point_size - 2, "opacity": 0.8}
        if not len(rows):
            return
        self.mark(problem.rows_test[rows] if len(problem.rows_test) else (), *xy[rows].T)
        if self._shows_names:
            _write_names(self, xy, [problem.row_name(row) for row in problem.rows_test.tolist()])
        if problem.task != "classification":
            self._group(xy, rows, HELD_OUT, _("held out"), "circle-open", None, **style)
            return
        self.markers([], [], INK, _("held out"), symbol="circle-open", under=True)
        for k in np.unique(problem.y_test).tolist():
            mine = rows[problem.y_test[rows] == k]
            self._group(xy, mine, class_color(k), "", class_symbol(k) + "-open", None, **style)

    def name_rows(self, rows: Ints) -> None:
        """Label these training rows too, by number if they have no names."""
        self._named.update(rows.tolist())

    def ring(self, rows: ArrayLike, name: str = "", color: str = INK) -> None:
        """Circle those of these training rows that are drawn."""
        xy = self.xy[np.intersect1d(np.asarray(rows, dtype=int), self.problem.shown)]
        size = self.point_size + 7
        self.markers(xy[:, 0], xy[:, 1], color, name, symbol="circle-open", size=size, opacity=0.8, under=True)

    def probe(self, at: Floats, height: float | None = None, control: str = "probe") -> None:
        """The handle of a `Point` control, marked by its name. With one feature it slides along x, at `height`."""
        if self._y_is == "feature":
            self.handle(control, at[0], at[1], label=_("probe"))
        else:
            y = self.positions(at[None], [self.ys.mean()])[0, 1] if height is None else height
            self.handle(control, at[0], y, value="{x}", label=_("probe"))
        self.mark([control], self.handles[-1]["x"], self.handles[-1]["y"])

    @property
    def point_size(self) -> float:
        return float(np.interp(len(self.problem.y), [30, 200, 2000], [11, 8, 4.5]))

    @property
    def model_grid(self) -> tuple[Floats, Floats]:
        """xs and ys of a two-feature picture as the model sees them."""
        scaled = self.problem.scaler.apply(np.column_stack([self.xs, self.ys]))
        return scaled[:, 0].copy(), scaled[:, 1].copy()

    def surface(self, model: Estimator) -> Floats:
        """A model fitted on `problem.Z`, over the whole picture."""
        return surface(model, *self.model_grid)

    def shade_classes(self, weights: Floats, classes: Sequence[int] | None = None, *, smooth: bool = True) -> None:
        """Probabilities (rows, columns, K). Pass `model.classes_`: edits can leave a class with no points."""
        self.paint(shading.class_image(weights, classes), self.xs, self.ys, smooth=smooth)

    def shade_regions(self, labels: Ints) -> None:
        self.paint(shading.region_image(labels), self.xs, self.ys)

    def shade_values(self, values: Floats, *, smooth: bool = True) -> None:
        """A predicted number, on the same colours as the points."""
        self.paint(shading.value_image(values, *self.problem.bounds[-1]), self.xs, self.ys, smooth=smooth)

    def wire(self) -> dict[str, Any]:
        """The names come last, to lie over the other marks and to follow rows that a view has moved."""
        if not self._named:
            return super().wire()
        rows, names = sorted(self._named), Plot("", self.x, self.y)
        _write_names(names, self.xy[rows], [*map(self.problem.cells.name, rows)])
        return super().wire() | {"traces": [*self.traces, *names.traces]}

    def _axis(self, column: int) -> Axis:
        name, bounds = self.problem.features[column], self.problem.bounds[column]
        if stripes := self._stripes[column]:
            return stripes.axis(_("{column} (jittered)", column=name), bounds)
        return Axis.over(name, bounds, pad=0.08)

    def _group(
        self, xy: Floats, rows: Ints, color: str, name: str, symbol: str, colors: Sequence[str] | None, **style: Any
    ) -> None:
        if colors is not None and name:  # the legend shows the group's own colour
            self.markers([], [], color, name, symbol=symbol, under=True)
        own = {key: np.asarray(value)[rows] if np.ndim(value) else value for key, value in style.items()}
        fill, name = (color, name) if colors is None else ([colors[row] for row in rows], "")
        self.markers(xy[rows, 0], xy[rows, 1], fill, name, symbol=symbol, under=True, **own)


def _write_names(plot: Plot, xy: Floats, names: Sequence[str]) -> None:
    """Points at one place share a label, and a point that lacks a coordinate has none."""
    assert plot.x.range
    edge = np.interp(_RIGHT_EDGE, [0, 1], plot.x.range)
    at: dict[tuple[float, ...], list[str]] = {}
    for place, name in zip(xy.tolist(), names, strict=False):
        if np.isfinite(place).all():
            at.setdefault(tuple(place), []).append(short(name, _LONGEST_NAME))
    for position, goes_left in (("top right", False), ("top left", True)):
        if places := [place for place in at if (place[0] > edge) == goes_left]:
            x, y = np.transpose(places)
            texts = ["\u2003" + ", ".join(at[place]) + "\u2003" for place in places]  # the spaces clear the marker
            plot.text(x, y, texts, size=14, position=position)


def _widened(x: Axis, y: Axis, wanted: float) -> tuple[Axis, Axis]:
    """Both axes, with one stretched about its middle until width / height, in data units, is `wanted`."""
    assert x.range and y.range
    width, height = x.range[1] - x.range[0], y.range[1] - y.range[0]
    halves = (max(width, height * wanted) / 2, max(height, width / wanted) / 2)
    middles = (sum(x.range) / 2, sum(y.range) / 2)
    wide, tall = (replace(a, range=(m - h, m + h)) for a, m, h in zip((x, y), middles, halves, strict=True))
    return wide, tall

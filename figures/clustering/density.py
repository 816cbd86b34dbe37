"""Core, border and noise points, and what lies within ε of them."""

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.neighbors.search import length
from byhand.i18n import _
from byhand.lab.brevity import short

from ..balls import draw_ball
from ..theme import GREY, INK, class_color, class_symbol
from .clusters import ClusterPlot, x_and_y

NOISE_SYMBOL = "x"
STYLES = 6  # that clusters take in turn. Those beyond have the symbol or the colour of noise
NEVER = np.iinfo(np.int32).max


class DensityPlot(ClusterPlot):
    """A core point is solid, any other is hollow, and noise is a grey cross."""

    def kinds(self, labels: Ints, is_core: Bools, *, is_final: bool = True) -> None:
        """Until the run `is_final`, a row with the label −1 is only waiting."""
        styles = np.where(labels < 0, -1, labels % STYLES)
        self.markers([], [], INK, _("core point"), under=True)
        self.markers([], [], INK, _("border point") if is_final else _("not core"), symbol="circle-open", under=True)
        for k in np.unique(styles[styles >= 0]).tolist():
            self.some((styles == k) & is_core, class_color(k), class_symbol(k))
            self.some((styles == k) & ~is_core, class_color(k), class_symbol(k) + "-open")
        if is_final:
            self.some(labels < 0, GREY, NOISE_SYMBOL, _("noise point"))
        else:
            self.some((labels < 0) & is_core, GREY, "circle")
            self.some((labels < 0) & ~is_core, GREY, "circle-open")

    def some(self, which: Bools, color: str, symbol: str, name: str = "") -> None:
        rows = self.problem.shown[which[self.problem.shown]]
        self.markers(*x_and_y(self.xy[rows]), color, name, symbol=symbol, size=self.point_size, under=True)

    def number_points(self) -> None:
        """Close beside each, since among thirty a name that stands off would seem to be another point's."""
        at: dict[tuple[float, ...], list[str]] = {}
        for i, place in enumerate(self.xy.tolist()):
            at.setdefault(tuple(place), []).append(self.problem.cells.name(i))
        texts = ["\u2002\u2009" + short(", ".join(names)) for names in at.values()]
        self.text(*x_and_y(np.array([*at])), texts, size=12, position="middle right")

    def ball(self, i: int, eps: float, p: float) -> None:
        draw_ball(self, self.problem.X[i], eps, p, _("within ε"))

    def first_within(self, rows: Ints, eps: float, p: float) -> Ints:
        """For each pixel, the first place in `rows` whose ball covers it, or NEVER."""
        Z = self.problem.Z[rows]
        if Z.shape[1] == 2:
            xs, ys = self.model_grid
        else:
            xs, ys = self.problem.scaler.apply(self.xs[:, None])[:, 0], 0 * self.ys
            Z = np.column_stack([Z, 0 * Z])
        first = np.full((len(ys), len(xs)), NEVER)
        for place, (x, y) in enumerate(Z.tolist()):
            across, up = _around(xs, x, eps), _around(ys, y, eps)
            box = first[up, across]
            bare = np.nonzero(box == NEVER)
            is_within = length(np.column_stack([xs[across][bare[1]] - x, ys[up][bare[0]] - y]), p) <= eps
            box[bare] = np.where(is_within, place, NEVER)
        return first


def _around(rising: Floats, middle: float, reach: float) -> slice:
    return slice(rising.searchsorted(middle - reach), rising.searchsorted(middle + reach, "right"))

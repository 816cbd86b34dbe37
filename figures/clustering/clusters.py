"""The data coloured by cluster, with centres, cells and ellipses."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.kmeans import voronoi
from byhand.i18n import _
from byhand.lab.controls import format_number
from byhand.lab.problem import Problem

from ..plot import Plot
from ..points import DataPlot
from ..theme import GREY, INK, PAPER, class_color

_MOST_NAMED = 16
_TURN = np.linspace(0, 2 * np.pi, 61)


class ClusterPlot(DataPlot):
    """Distances are true as the model sees them. One feature is drawn along the middle. Centres are in model units."""

    def __init__(self, problem: Problem, title: str = "", *, aspect: float = 1.1) -> None:
        super().__init__(problem, title, equal=True, aspect=aspect)

    def positions(self, X: Floats, y: ArrayLike = ()) -> Floats:
        return X[:, :2] if X.shape[1] > 1 else np.column_stack([X[:, 0], np.full(len(X), 0.5)])

    def place(self, centers: Floats) -> Floats:
        return self.positions(self.problem.scaler.undo(centers))

    def clusters(self, labels: Ints | None, size: ArrayLike | None = None) -> None:
        """Rows labelled −1, or all of them for None, are grey."""
        labels = np.full(len(self.xy), -1) if labels is None else labels
        shown, sizes = self.problem.shown, np.broadcast_to(self.point_size if size is None else size, len(labels))
        if len(loose := shown[labels[shown] < 0]):
            self.markers(*x_and_y(self.xy[loose]), GREY, size=sizes[loose], opacity=0.8, under=True)
        if len(loose) < len(shown):
            self.points(np.maximum(labels, 0), size=np.where(labels < 0, 0, sizes))

    def cells(self, centers: Floats, metric: str = "euclidean") -> None:
        if centers.shape[1] == 2:
            self.shade_regions(voronoi(centers, *self.model_grid, metric))
        else:
            xs = self.problem.scaler.apply(self.xs[:, None])[:, 0]
            self.shade_regions(voronoi(np.column_stack([centers, 0 * centers]), xs, 0 * self.ys))

    def name_points(self) -> None:
        """Where they are few enough to read."""
        if len(self.xy) <= _MOST_NAMED:
            self.name_rows(np.arange(len(self.xy)))

    def trails(self, history: Floats) -> None:
        """Centres over time, (steps, K, d)."""
        path = np.array([self.place(centers) for centers in history])
        self.lines(path[..., 0].T, path[..., 1].T, INK, width=1.8)
        self.markers(path[..., 0], path[..., 1], INK, size=5)
        self.markers(*x_and_y(path[0]), INK, _("start"), symbol="x", size=11)


def mark_centers(plot: Plot, xy: Floats) -> None:
    """Numbered discs in the clusters' colours."""
    x, y = xy.T.copy()
    plot.markers(x, y, [class_color(k) for k in range(len(xy))], size=25)
    plot.markers(x, y, INK, symbol="circle-open", size=25)
    plot.text(x, y, [str(k + 1) for k in range(len(xy))], PAPER, size=18)
    plot.mark([f"centre {k}" for k in range(len(xy))], x, y)


def badges(plot: Plot, xy: Floats, texts: Sequence[str], rims: Sequence[str]) -> None:
    """Short numbers on discs, which stay readable over lines and are quicker to draw than labels."""
    marker = {"color": PAPER, "size": 38, "line": {"color": list(rims), "width": 2}, "opacity": 1}
    text = {"text": list(texts), "textfont": {"color": INK, "size": 13}}
    plot.add({"mode": "markers+text", "x": xy[:, 0].copy(), "y": xy[:, 1].copy(), "marker": marker, **text})


def start_handles(plot: Plot, control: str, starts: Floats, xy: Floats) -> None:
    """A handle for each row of a `Matrix` control whose value is `starts`."""
    rows = [",".join(map(format_number, start)) for start in starts]
    for k, (x, y) in enumerate(xy.tolist()):
        value = ";".join([*rows[:k], "{x},{y}" if starts.shape[1] == 2 else "{x}", *rows[k + 1 :]])
        plot.handle(control, x, y, value=value, label=_("start {k}", k=k + 1), color=class_color(k))


def ellipse(mean: Floats, covariance: Floats, radius: float = 2) -> Floats:
    """The points (m, 2) at this Mahalanobis distance from the mean."""
    variances, directions = np.linalg.eigh(covariance)
    circle = radius * np.column_stack([np.cos(_TURN), np.sin(_TURN)])
    ring: Floats = mean + (circle * np.sqrt(np.maximum(variances, 0))) @ directions.T
    return ring


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def x_and_y(points: Floats) -> tuple[Floats, Floats]:
    """The coordinates of one point (2,) or of many (n, 2)."""
    return points[..., 0], points[..., 1]

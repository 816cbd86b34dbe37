"""A mixture over its data: ellipses for two features, and bell curves over a histogram for one."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.gaussians import Gaussians, log_joint
from byhand.i18n import _
from byhand.lab.problem import Problem

from ..plot import Axis
from ..points import DataPlot
from ..theme import GREY, INK, blend, class_color, class_symbol, faded
from .clusters import badges, ellipse, mark_centers, subscript

_LEAST_SHARE = 0.05
_SHORTEST_LABELLED = 0.15  # of the picture's side


class MixturePlot(DataPlot):
    """Parameters are in the model's units, and are drawn in the user's."""

    def __init__(self, problem: Problem, title: str = "", *, aspect: float = 1.1) -> None:
        self.flat = len(problem.features) == 1
        if not self.flat:
            super().__init__(problem, title, equal=True, aspect=aspect)
            return
        low, high = Axis.over("", problem.bounds[0], pad=0.01).range or (0, 1)
        edges = np.linspace(low, high, int(np.clip(2 * len(problem.X) ** 0.5, 6, 40)) + 1)
        width = (high - low) / (len(edges) - 1)
        heights = np.histogram(problem.X[:, 0], edges)[0] / (len(problem.X) * width)
        self.top = 1.3 * float(heights.max())
        super().__init__(problem, title, y=Axis(_("density"), (-0.09 * self.top, self.top)))
        self.boxes(edges[:-1], edges[1:], 0, heights, faded(GREY, 0.2))

    def blended(self, responsibilities: Floats) -> None:
        """Each row in its components' colours, mixed by γ (K, n), with the shape of the likeliest."""
        shown = self.problem.shown
        colors, likeliest = np.array(blend(responsibilities[:, shown].T)), responsibilities[:, shown].argmax(axis=0)
        for k in range(len(responsibilities)):
            mine = likeliest == k
            x, y = self.xy[shown[mine]].T
            self.markers(x, y, colors[mine].tolist(), symbol=class_symbol(k), size=self.point_size, under=True)

    def components(self, params: Gaussians, *, before: bool = False) -> None:
        """Ellipses at 2 standard deviations, or the curves πₖ N(x | μₖ, σₖ²). `before` draws them dotted."""
        if self.flat:
            x, curves = self.curves(params)
            if not before:
                self.line(x, curves.sum(axis=0), INK, _("mixture"), width=2, dash="dash")
            xs, ys = np.broadcast_arrays(x, curves)
        else:
            rings = map(ellipse, params.means, params.matrices)
            xs, ys = self.problem.scaler.undo(np.array(list(rings))).transpose(2, 0, 1)
        if before:
            self.lines(xs, ys, GREY, _("before this step"), width=1.5, dash="dot")
            return
        for k, (x, y) in enumerate(zip(xs, ys, strict=True)):
            self.line(x, y, class_color(k), f"π{subscript(k + 1)} = {params.weights[k]:.2f}", width=3)
        mark_centers(self, self.place(params.means))

    def shares(self, at: Floats, params: Gaussians, gamma: Floats) -> None:
        """A spoke from a point to each component that has a part of it, labelled with that responsibility."""
        sharing, means = np.flatnonzero(gamma >= _LEAST_SHARE).tolist(), self.place(params.means)
        for k in sharing:
            self.segments(at, 0.15 * at + 0.85 * means[k], class_color(k), width=1 + 5 * gamma[k])
        lengths = np.linalg.norm((means - at) / [np.ptp(self.xs), np.ptp(self.ys)], axis=1)
        roomy = [k for k in sharing if lengths[k] > _SHORTEST_LABELLED]
        badges(self, (at + means[roomy]) / 2, [f"{gamma[k]:.0%}" for k in roomy], [*map(class_color, roomy)])

    def curves(self, params: Gaussians) -> tuple[Floats, Floats]:
        """x and each component's curve, on a grid that is fine enough near the means to catch a spike."""
        scaler = self.problem.scaler
        near = params.means + np.sqrt(params.matrices[:, 0]) * np.linspace(-4, 4, 25)
        z = np.sort(np.append(scaler.apply(self.xs[:, None]), near))
        heights = np.exp(log_joint(z[None], params)) / scaler.sd[0]
        return scaler.undo(z[:, None])[:, 0], np.minimum(heights, 3 * self.top)

    def place(self, means: Floats) -> Floats:
        at = self.problem.scaler.undo(means)
        return np.column_stack([at[:, 0], np.full(len(at), 0.04 * self.top)]) if self.flat else at

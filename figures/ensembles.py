"""Pictures of a sum of trees on one or two columns."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats, Labels
from byhand.engine.ensembles.tree_sum import TreeSum
from byhand.engine.trees.regions import boxes
from byhand.engine.trees.tree import Tree
from byhand.i18n import _
from byhand.lab.problem import Problem

from .plot import Axis, Plot
from .points import DataPlot
from .theme import GREY, HELD_OUT, INK, MODEL, PINK, TRAINING, faded


class SumPlot(DataPlot):
    """The data under a model. With one column and classes, each class sits at a height of its own, from 0 to 1."""

    def __init__(self, problem: Problem, title: str) -> None:
        self.flat = len(problem.features) == 1
        self._stacked = self.flat and problem.task == "classification"
        ticks = dict(zip(np.linspace(0, 1, len(problem.classes)).tolist(), problem.classes, strict=True))
        super().__init__(problem, title, y=Axis(problem.target, (-0.3, 1.3), ticks=ticks) if self._stacked else None)

    def positions(self, X: Floats, y: ArrayLike) -> Floats:
        if not self._stacked:
            return super().positions(X, y)
        return np.column_stack([X[:, 0], np.asarray(y) / max(len(self.problem.classes) - 1, 1)])

    def values(self, total: TreeSum, stages: slice) -> Floats:
        """Those stages of the sum over the picture: [y, x, output], with a single y for one column."""
        return total.at(self.xs[:, None], stages)[None] if self.flat else total.on_grid(self.xs, self.ys, stages)

    def model(self, response: Floats, classes: Labels | None, name: str = "", *, curve: bool = True) -> None:
        """Probabilities [y, x, class] as shading, or predictions [y, x] as a curve or shading."""
        if classes is not None:
            self.shade_classes(response, classes.tolist(), smooth=False)
            if self.flat and curve and len(self.problem.classes) == len(classes) == 2:
                self.line(self.xs, response[0, :, 1], MODEL, f"P({self.problem.classes[1]})", shape="hvh")
        elif self.flat:
            self.line(self.xs, response[0], MODEL, name, width=3, shape="hvh")
        else:
            self.shade_values(response, smooth=False)

    def cuts(self, tree: Tree, root: int = 0, width: float = 1.5) -> None:
        """The borders between the leaves of one tree."""
        nodes = np.concatenate(list(tree.layers(np.array([root]))))
        nodes = nodes[~tree.is_leaf[nodes]]
        box = boxes(tree)[nodes].clip([[self.xs[0]], [self.ys[0]]], [[self.xs[-1]], [self.ys[-1]]])
        box[np.arange(len(nodes)), tree.feature[nodes]] = tree.threshold[nodes, None]
        self.lines(box[:, 0], box[:, 1], INK, width=width, opacity=0.7)

    def probe_at(self, probe: Floats, prediction: float) -> None:
        """On the curve where there is one."""
        self.probe(probe, 0.5 if self._stacked else float(np.clip(prediction, self.ys[0], self.ys[-1])))


def progress_plot(
    title: str,
    across: str,
    measure: str,
    curves: Sequence[tuple[str, str, Floats]],
    now: int,
    first: int = 1,
    log: bool = False,
) -> Plot:
    """Curves (name, colour, values) over the stages `first`, `first` + 1, …, drawn strongly as far as `now`."""
    stages = first + np.arange(max(len(values) for *_rest, values in curves))
    y = Axis.over(measure, 0, *(values for *_rest, values in curves), log=log)
    plot = Plot(title, Axis.over(across, stages, pad=0.03, whole=True), y)
    done = stages <= now
    for name, color, values in curves:
        if len(values):
            plot.line(stages[now - first :], values[now - first :], faded(color, 0.25), width=2)
            plot.line(stages[done], values[done], color, name)
            plot.markers([now], [values[now - first]], color, under=True)
    return plot


def curve_colors(problem: Problem) -> tuple[str, str]:
    """For training and held-out rows. The usual two serve only where the picture of the data has them for that too."""
    if problem.task == "regression" and len(problem.features) == 1:
        return TRAINING, HELD_OUT
    return GREY, PINK


def error_name(problem: Problem) -> str:
    return _("error rate") if problem.task == "classification" else _("mean squared error")

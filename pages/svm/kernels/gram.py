"""The Gram matrix, which is all that the SVM sees of the data, as the kernel's shape is swept."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.svm import Kernel
from byhand.figures import Axis, Plot
from byhand.figures.shading import value_image
from byhand.figures.theme import ERROR, GREEN, INK, MODEL
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum, short
from byhand.lab.origins import counted
from byhand.lab.problem import spread
from byhand.lab.script import literal

from ..working import kernel_numbers, row_point
from .controls import DEGREE, FOLDED_SCALE, GAMMA, KERNEL, MOONS, POINTS, changed, shape_values
from .model import FORMULAS, described, kernel_of
from .scripts import metric_arguments

_MOST_ROWS = 48
_SMALLEST = 1e-6  # the foot of the log axis, as a share of the largest entry


def sample(problem: Problem) -> Ints:
    """Some rows, by class and then along the first column, so that neighbours are near each other."""
    rows = spread(len(problem.y), _MOST_ROWS)
    return rows[np.lexsort((problem.Z[rows, 0], problem.y[rows]))]


@dataclass(frozen=True, eq=False)
class _Entries:
    """The lines of one matrix. i and j are places in `rows`."""

    problem: Problem
    rows: Ints
    kernel: Kernel
    gram: Floats

    def line(self, i: int, j: int) -> Worked:
        cells, (first, second) = self.problem.cells, self.rows[[i, j]]
        label = _("K of rows {i} and {j}", i=cells.name(first), j=cells.name(second))
        numbers = kernel_numbers(self.kernel, row_point(cells, first), row_point(cells, second))
        return Worked(label, FORMULAS[self.kernel.name], numbers, self.gram[i, j], marks=cells.rows[[first, second]])

    def entry(self, i: int, j: int) -> Expr:
        return operand(self.gram[i, j], lambda: self.line(i, j))

    def typical_line(self) -> Worked:
        above, beside = np.triu_indices(len(self.rows), 1)
        sizes = np.abs(self.gram[above, beside])
        if self.kernel.name == "rbf":
            count = counted(len(sizes), _("The pairs among the {n} rows of the matrix.", n=len(self.rows)))
            numbers = frac(long_sum(sizes, lambda k: self.entry(above[k], beside[k])), count)
            return Worked(_("Mean of the entries off the diagonal"), r"\tilde K", numbers, sizes.mean())
        middle = np.argsort(sizes)[[(len(sizes) - 1) // 2, len(sizes) // 2]]
        low, high = (abs(self.entry(above[k], beside[k])) for k in middle)
        label = _("Median size of the {n} entries above the diagonal", n=len(sizes))
        return Worked(label, r"\tilde K", low if len(sizes) % 2 else frac(low + high, 2), np.median(sizes))


def scene(problem: Problem, settings: Settings) -> Scene:
    rows, (name, values) = sample(problem), shape_values(settings)
    Z, pairs = problem.Z[rows], np.triu_indices(len(rows), 1)
    kernels = [kernel_of(changed(settings, **{name: value})) for value in values]
    largest = np.array([kernel.diagonal(Z).max() for kernel in kernels])
    grams = [kernel(Z, Z) for kernel in kernels]
    typical = np.array(
        [np.abs(gram[pairs]).mean() if settings.kernel == "rbf" else np.median(np.abs(gram[pairs])) for gram in grams]
    )

    def frame(step: int) -> Frame:
        k = step - 1
        i = int(grams[k].diagonal().argmax())
        j = int(np.where(np.arange(len(rows)) == i, -np.inf, grams[k][i]).argmax())  # the other row most like it
        title = described(changed(settings, **{name: values[k]}))
        entries = _Entries(problem, rows, kernels[k], grams[k])
        worked = [replace(entries.line(i, j), ask=True)]
        if typical[k] > 1e-100:
            worked.append(
                Worked(
                    _("Largest entry ÷ typical entry"),
                    r"K_{\max} / \tilde K",
                    frac(entries.entry(i, i), operand(typical[k], entries.typical_line)),
                    largest[k] / typical[k],
                )
            )
        caption = _(
            "The largest entry is {largest}, and a typical one off the diagonal is {typical}.",
            largest=largest[k],
            typical=typical[k],
        )
        heat = _heat_map(problem, title, rows, grams[k])
        if len(values) == 1:
            return Frame([heat], caption, worked)
        return Frame([heat, _sizes_plot(name, values, largest, typical, k)], caption, worked)

    notes = [_("The matrix of {k} of the {n} rows, sorted by class.", k=len(rows), n=len(problem.y))]
    notes.append(_("Typical is the mean size.") if settings.kernel == "rbf" else _("Typical is the median size."))
    if settings.kernel == "linear":  # it has no shape to sweep
        return Scene([1], frame, notes=notes)
    return Scene.sweeping(name, values, settings[name], frame, notes=notes)


def _heat_map(problem: Problem, title: str, rows: Ints, gram: Floats) -> Plot:
    n, first = len(rows), int((problem.y[rows] == 0).sum())
    ticks = {
        (start + end - 1) / 2: short(problem.classes[k], 14)
        for k, (start, end) in enumerate([(0, first), (first, n)])
        if end > start
    }
    plot = Plot(
        title,
        Axis(_("a stronger colour is a larger |K|"), (-0.5, n - 0.5), ticks=ticks),
        Axis("", (n - 0.5, -0.5), ticks=ticks),
        equal=True,
    )
    along = np.arange(float(n))
    plot.paint(value_image(np.abs(gram), 0, float(np.abs(gram).max()), MODEL), along, along, smooth=False)
    plot.mark_boxes(problem.rows[rows], np.full(n, -0.5), np.full(n, n - 0.5), along - 0.5, along + 0.5)
    plot.vline(first - 0.5, INK, dash="solid", width=1)
    plot.hline(first - 0.5, INK, dash="solid", width=1)
    return plot


def _sizes_plot(name: str, values: list[Any], largest: Floats, typical: Floats, k: int) -> Plot:
    x = Axis.over("γ", values, log=True) if name == "gamma" else Axis.over(_("Degree p"), values)
    typical = np.maximum(typical, _SMALLEST * largest.min())
    plot = Plot(_("Size of the entries"), x, Axis.over("|K|", largest, typical, log=True))
    for sizes, color, label in ((largest, ERROR, _("largest")), (typical, GREEN, _("typical"))):
        plot.line(values, sizes, color, label)
        plot.markers(values[k], sizes[k], color, size=13)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    typical = "mean" if settings.kernel == "rbf" else "median"
    return f"""
        from sklearn.metrics.pairwise import pairwise_kernels

        result = pairwise_kernels(X[{literal(sample(problem))}], {metric_arguments(settings)})
        print(result)
        others = np.abs(result[~np.eye(len(result), dtype=bool)])
        print("largest:", np.abs(result).max(), "typical:", np.{typical}(others))
    """


VIEW = View(
    id="gram",
    title=N_("The Gram matrix"),
    question=N_("What is in the Gram matrix, and how does it change with γ or the degree?"),
    needs=POINTS,
    default_data=MOONS,
    controls=(KERNEL, GAMMA, DEGREE, FOLDED_SCALE),
    tries=(
        Try(
            N_("A high degree blows up"),
            N_("At degree 10 the largest entry is over 10,000 times a typical one: a few far points swamp the rest."),
            {"kernel": "poly", "degree": 10},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The **Gram matrix**, or kernel matrix, holds the similarity $K(x_i, x_j)$ of every pair of rows. It is "
        "all that a kernel SVM sees of the columns. A valid kernel makes it symmetric and **positive "
        "semi-definite** on any data.\n\n"
        "With the RBF kernel, a tiny $\\gamma$ makes every entry nearly 1, so all rows look alike. A huge "
        "$\\gamma$ leaves only the diagonal, so each row resembles only itself and the model memorises. With a "
        "high polynomial degree, a few far points swamp the rest. Its $N^2$ entries are why kernels scale badly."
    ),
    paper=Try("", "", {"kernel": "poly", "scale": False}, data=DataChoice("paper-points", n=4)),
)

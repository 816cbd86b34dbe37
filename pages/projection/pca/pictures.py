"""Pictures of components that hold for any number of columns. What is kept is purple, and what is lost is red."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from byhand.data.prepare import Scaler
from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.shading import value_image
from byhand.figures.theme import ERROR, INK, MODEL, MUTED, TRAINING, faded
from byhand.i18n import _, fmt
from byhand.lab import Sheet
from byhand.lab.brevity import short

from .analysis import Analysis
from .controls import MOST_COMPONENTS
from .eigen import Eigen

MOST_NAMED = 14  # columns
_MOST_WRITTEN = 8  # bars, or columns of a matrix, that carry their numbers
_LETTERS_ACROSS = 72  # shared among the names along the foot


def largest(sizes: Floats, most: int = MOST_NAMED) -> Ints:
    """The places of the largest few, in their own order."""
    return np.sort(np.argsort(-sizes, kind="stable")[:most])


def columns_axis(names: Sequence[str], letters: int = _LETTERS_ACROSS) -> Axis:
    ends = (-0.5, len(names) - 0.5)
    if len(names) > MOST_NAMED:
        return Axis(_("column"), ends, ticks={j: str(j + 1) for j in range(0, len(names), len(names) // 5)})
    return Axis("", ends, ticks=[short(name, max(letters // len(names), 10)) for name in names])


def heat(title: str, values: Floats, across: Axis, down: Axis, limit: float) -> Plot:
    """A matrix with its first row on top: orange above 0 and blue below. `down` places row i at −i."""
    plot = Plot(title, across, down)
    xs, ys = np.arange(float(values.shape[1])), np.arange(1.0 - len(values), 1)
    plot.paint(value_image(values[::-1], -limit, limit), xs, ys, smooth=False)
    return plot


def rows_axis(names: Sequence[str]) -> Axis:
    return Axis("", (0.5 - len(names), 0.5), ticks={-i: short(name) for i, name in enumerate(names)})


def matrix_plot(eigen: Eigen) -> Plot:
    shown = min(eigen.d, MOST_NAMED)
    S, names = eigen.S[:shown, :shown], eigen.names[:shown]
    plot = heat(of_some(eigen.title, shown, eigen.d), S, columns_axis(names), rows_axis(names), float(np.abs(S).max()))
    i, j = np.indices(S.shape).reshape(2, -1)
    if shown <= _MOST_WRITTEN:
        plot.text(j, -i, [fmt(value) for value in S.ravel()], size=15)
    marks = [f"entry {min(pair)} {max(pair)}" for pair in zip(i, j, strict=True)]
    plot.mark_boxes(marks, j - 0.5, j + 0.5, -i - 0.5, 0.5 - i)
    return plot


def listing(title: str, header: Sequence[str], *columns: Floats) -> Sheet:
    """A number or more for each component, for a quiz to work from."""
    rows = np.transpose(columns)[:MOST_COMPONENTS].tolist()
    return Sheet(title, [_("component"), *header], [[k, *row] for k, row in enumerate(rows, 1)])


def weights_of(eigen: Eigen, j: int) -> Sheet:
    title = _("“{column}” has the variance {value}", column=short(eigen.names[j]), value=float(eigen.S[j, j]))
    return listing(title, ["λ", _("weight")], eigen.spectrum.values, eigen.spectrum.vectors[:, j])


def polynomial(eigen: Eigen) -> Plot:
    """Of a 2 × 2 matrix: a parabola, which crosses 0 at the eigenvalues."""
    roots = eigen.spectrum.values
    at = np.linspace(-0.1, 1.1, 121) * roots.sum()
    heights = (at - roots[0]) * (at - roots[1])
    up = Axis.over(f"det({eigen.letter} − λI)", heights, [0], pad=0.1)
    plot = Plot(_("The characteristic polynomial"), Axis.over("λ", at, pad=0), up)
    plot.hline(0, dash="solid", width=1)
    plot.line(at, heights, INK)
    plot.markers(roots, [0, 0], MODEL, size=13)
    clear = 0.05 * float(np.ptp(heights))
    plot.label(roots[0], clear, f"λ₁ = {fmt(roots[0])}", MODEL, side="left", size=15)
    plot.label(roots[1], clear, f"λ₂ = {fmt(roots[1])}", MODEL, side="right", size=15)
    plot.mark(["component 0", "component 1"], roots, 0)
    return plot


def scree(eigen: Eigen, kept: int | None = None) -> Plot:
    """Each component's share as a bar, under the running total. With `kept`, the rest are marked as lost."""
    components = eigen.components[:MOST_COMPONENTS]
    at, shares, so_far = np.array([(one.k, 100 * one.share, 100 * one.cumulative) for one in components]).T
    across = Axis(_("component"), (0.4, len(at) + 0.6), whole=True)
    up = Axis(_("% of the variance"), (0, 116), ticks={share: str(share) for share in range(0, 101, 25)})
    plot = Plot(_("Explained variance"), across, up)
    count, marks = kept or len(at), [f"component {k}" for k in range(len(at))]
    plot.bars(at[:count], shares[:count], MODEL, _("kept") if kept else "", marks=marks[:count])
    if count < len(at):
        plot.bars(at[count:], shares[count:], faded(ERROR, 0.7), _("lost"), marks=marks[count:])
    plot.line(at, so_far, INK, _("running total"), width=1.5)
    plot.markers(at, so_far, size=7)
    if len(at) <= _MOST_WRITTEN:
        heights = shares + np.where(at == 1, 4, 1)  # the running total starts on the first bar
        plot.text(at - 0.12 * (at == 1), heights, [f"{share:.1f}%" for share in shares], position="top center")
    if kept and kept > 1:
        plot.label(kept, so_far[kept - 1] + 1, f"{so_far[kept - 1]:.1f}%", MODEL, side="above", size=15)
    return plot


def column_bars(title: str, what: str, names: Sequence[str], values: Floats, shown: Ints | None = None) -> Plot:
    """One number between −1 and 1 for each column, or of many columns, for those where it is largest."""
    shown = largest(np.abs(values)) if shown is None else shown
    across = Axis(what, (-1.3, 1.3), ticks={x: fmt(x) for x in (-1, -0.5, 0, 0.5, 1)})
    plot = Plot(of_some(title, len(shown), len(names)), across, rows_axis([names[j] for j in shown]))
    texts, marks = [fmt(round(value, 3) + 0) for value in values[shown]], [f"column {j}" for j in shown]
    plot.bars(-np.arange(len(shown)), values[shown], MODEL, text=texts, horizontal=True, marks=marks)
    plot.vline(0, dash="solid", width=1)
    return plot


def scores_plot(analysis: Analysis, title: str, *, whitened: bool = False) -> DataPlot:
    """The plane of the first two components, with no points on it yet. `whitened` draws them equally wide."""
    problem, X = analysis.problem, analysis.scores[:, :2]
    names = tuple(f"PC{one.k} ({one.share:.1%})" for one in analysis.eigen.components[:2])
    bounds = np.vstack([np.column_stack([X.min(axis=0), X.max(axis=0)]), problem.bounds[-1]])
    scaler = Scaler.fit(X) if whitened and analysis.spectrum.values[1] else Scaler.identity(2)
    flat = replace(problem, X=X, features=names, bounds=bounds, scaler=scaler, editable=False)
    plot = DataPlot(flat, title, equal=True, aspect=1.3)
    plot.hline(0, width=1)
    plot.vline(0, width=1)
    return plot


def profile(analysis: Analysis, i: int, count: int) -> Plot:
    """One row across its columns, and what its first scores give back."""
    row, rebuilt, at = analysis.centred[i], analysis.rebuilt(count)[i], np.arange(analysis.eigen.d)
    every = np.cumsum(analysis.scores[i, :, None] * analysis.spectrum.vectors[:MOST_COMPONENTS], axis=0)
    what = _("standard deviations from the mean") if analysis.problem.scaled else _("distance from the mean")
    title = _("Rebuilding {name}", name=analysis.called(i))
    plot = Plot(title, columns_axis(analysis.problem.features), Axis.over(what, row, every, [0], pad=0.1))
    size = 10 if len(at) <= MOST_NAMED else 4
    plot.hline(0, MUTED, width=1)
    plot.segments(np.column_stack([at, row]), np.column_stack([at, rebuilt]), ERROR, _("lost"), width=size / 4)
    plot.line(at, rebuilt, MODEL, _("rebuilt"), width=size / 4)
    plot.markers(at, row, TRAINING, _("actual"), size=size)
    plot.mark([f"column {j}" for j in at], at, rebuilt)
    return plot


def of_some(title: str, shown: int, count: int) -> str:
    return title if shown == count else _("{title}: {k} of {n} columns", title=title, k=shown, n=count)

"""The steps through a confusion matrix: one class at a time, and then the three averages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, MODEL, MUTED, PINK, TEAL, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Scene, Worked
from byhand.lab.brevity import short, window
from byhand.lab.layouts import ABREAST

from .crossing import MEASURES, Crossing
from .solution import matrix_outline

_AVERAGES = (N_("macro"), N_("weighted"), N_("micro"))
_MOST_NUMBERED = 12  # classes, for the matrix to have room for its counts
_MOST_GROUPS = 8


def averaging(crossing: Crossing, notes: Sequence[str], counting: Scene | None = None) -> Scene:
    """After the steps of `counting`, where the matrix is counted from rows."""
    first = len(counting.steps) if counting else 0
    count = len(crossing.names)
    averages = [[line(one) for one in MEASURES] for line in (crossing.macro, crossing.weighted, crossing.micro)]
    names = [*crossing.names, *map(_, _AVERAGES)]
    heights = np.vstack(
        [np.transpose([crossing.ratios(one) for one in MEASURES]), [[one.result for one in row] for row in averages]]
    )
    if np.isnan(heights).any():
        notes = [*notes, _("A ratio of 0/0 is undefined. It counts as 0 in the averages, as in scikit-learn.")]

    def frame(step: int) -> Frame:
        if counting and step <= first:
            return counting.frame(counting.steps[step - 1])
        k = step - first - 1
        *lines, last = crossing.lines(k) if k < count else averages[k - count]
        grid = matrix_plot(crossing.matrix, crossing.names, k if k < count else None)
        caption = _of_class(crossing, k) if k < count else _of_average(crossing, k - count, averages)
        worked = [*lines, replace(last, ask=last.result is not None)]
        return Frame([grid, _bars(crossing, names, heights, k + 1)], caption, worked, unsolved=lambda: [grid])

    def counter(step: int) -> str:
        if counting and step <= first:
            return counting.place_of(counting.steps[step - 1])
        return _("{step} of {last}: {name}", step=step - first, last=len(names), name=names[step - first - 1])

    return Scene(
        range(1, first + len(names) + 1),
        frame,
        lead=first or None,
        counter=counter,
        layout=ABREAST,
        notes=notes,
        outline=lambda: matrix_outline(crossing, is_typed=not counting),
    )


def _of_class(crossing: Crossing, k: int) -> str:
    counts = crossing.counts.at(k)
    return _(
        "For “{name}”, TP is its diagonal cell. The rest of its column is FP = {fp}, and of its row FN = {fn}.",
        name=crossing.names[k],
        fp=counts.fp,
        fn=counts.fn,
    )


def _of_average(crossing: Crossing, which: int, averages: list[list[Worked]]) -> str:
    template = (
        N_("The macro average gives every class one vote, however small it is: {f} is {macro}."),
        N_("The weighted average gives a class one vote for each of its rows: {f} is {weighted}."),
        N_("Micro pools the counts, so all three equal the accuracy, {micro}. Macro {f} is {macro}."),
    )[which]
    macro, weighted, micro = (lines[-1].result for lines in averages)
    return _(template, f=crossing.title("F"), macro=macro, weighted=weighted, micro=micro)


def matrix_plot(matrix: Ints, names: Sequence[str], k: int | None = None) -> Plot:
    """With class k against the rest. Its column is what precision divides by, and its row what recall does."""
    count = len(names)
    ticks = {float(j): short(names[j], 12) for j in range(0, count, 1 + (count - 1) // _MOST_NUMBERED)}
    across, down = (-0.5, count - 0.5), (count - 0.5, -0.5)
    plot = Plot(_("Confusion matrix"), Axis(_("predicted"), across, ticks=ticks), Axis(_("actual"), down, ticks=ticks))
    row, column = np.indices((count, count))
    if k is None:
        parts = [
            ("TP", row == column, GREEN, _("right")),
            ("FP", (row != column) & (matrix > 0), ERROR, _("wrong")),
        ]
    else:
        own = {"TP": (row == k) & (column == k), "FP": (row != k) & (column == k), "FN": (row == k) & (column != k)}
        parts = [(one, own[one], color, one) for one, color in zip(own, (GREEN, PINK, TEAL), strict=True)]
    for symbol, cells, color, name in parts:
        edges = column[cells] - 0.5, column[cells] + 0.5, row[cells] - 0.5, row[cells] + 0.5
        plot.boxes(*edges, faded(color, 0.2 if color == ERROR else 0.4), name)
        plot.mark_boxes([symbol] * cells.sum(), *edges)
    if count <= _MOST_NUMBERED:
        rules = np.arange(count + 1)[:, None] - 0.5
        plot.lines(rules, across, MUTED, width=0.5)
        plot.lines(across, rules, MUTED, width=0.5)
        plot.text(column, row, [fmt(cell) for cell in matrix.flat], size=18 if count < 6 else 12)
    return plot


def _bars(crossing: Crossing, names: Sequence[str], heights: Floats, step: int) -> Plot:
    groups = window(step - 1, len(names), _MOST_GROUPS)
    across = Axis(range=(groups[0] - 0.5, groups[-1] + 0.5), ticks={j: short(names[j], 10) for j in groups})
    plot = Plot(_("Each class, and the averages"), across, Axis(range=(0, 1.04)))
    done = np.arange(groups[0], step)
    for place, (measure, color) in enumerate(zip(MEASURES, (PINK, TEAL, MODEL), strict=True)):
        plot.bars(
            done + 0.26 * (place - 1), np.nan_to_num(heights[done, place]), color, crossing.title(measure), width=0.24
        )
    plot.vline(len(crossing.names) - 0.5)
    return plot


def averages_source(crossing: Crossing, weights: str = "None") -> str:
    """The end of a script that has defined `actual` and `predicted`."""
    return f"""
        options = {{"beta": {crossing.beta!r}, "sample_weight": {weights}, "zero_division": 0}}
        print("P, R and F by class:", *metrics.precision_recall_fscore_support(actual, predicted, **options)[:3])
        result = {{
            average: metrics.precision_recall_fscore_support(actual, predicted, average=average, **options)[:3]
            for average in ("macro", "weighted", "micro")
        }}
        print(result)
        (P, R, _), square = result["macro"], options["beta"] ** 2
        print("F from macro P and macro R:", (1 + square) * P * R / (square * P + R) if P else 0)
    """

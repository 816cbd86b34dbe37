"""The rounds as a chart of rows, and one round's model on the data."""

import numpy as np

from byhand.engine.arrays import Ints
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import ERROR, GREY, HELD_OUT, INK, MODEL, class_color, class_symbol, faded
from byhand.i18n import _, fmt
from byhand.lab import Panel, Sheet
from byhand.lab.brevity import short

from .working import Working

_MOST_LABELLED_ROUNDS = 20
_MOST_NAMED_ROWS = 20
_MOST_LISTED_CLASSES = 8
_FEWEST_LANES = 3  # so that one round is a strip, and does not fill the panel
_HALF_HEIGHT = 0.36
_GRID = 120


def chart(working: Working, count: int) -> Plot:
    """A lane for each round and a cell for each row. The first `count` rounds have been run."""
    cells, total = working.cells, len(working.rounds)
    n, order = len(cells.rows), _order(working)
    place = np.argsort(order)
    is_labelled = total <= _MOST_LABELLED_ROUNDS
    names = {float(x): short(cells.name(i), 8) for x, i in enumerate(order)} if n <= _MOST_NAMED_ROWS else {}
    title = (
        _("rows, in the table's order")
        if np.array_equal(order, np.arange(n))
        else _("rows, grouped by when they are tested")
    )
    spare = max(_FEWEST_LANES - total, 0) / 2
    ticks = {float(t): str(t) for t in range(1, total + 1)} if is_labelled else None
    lanes = Axis(_("round"), (total + 0.6 + spare, 0.4 - spare), ticks=ticks)
    plot = Plot(_("Which rows are tested, and the error on them"), Axis(title, (-0.7, 1.2 * n), ticks=names), lanes)
    half = _HALF_HEIGHT if is_labelled else 0.5
    rounds = np.arange(1, total + 1)
    plot.boxes(-0.5, n - 0.5, rounds[:count] - half, rounds[:count] + half, faded(GREY, 0.3), _("trains"))
    if count < total:
        plot.boxes(-0.5, n - 0.5, rounds[count:] - half, rounds[count:] + half, faded(GREY, 0.08))

    def fill(by_round: list[Ints], color: str, name: str) -> None:
        x, y = place[np.concatenate(by_round)], np.repeat(rounds[:count], [len(rows) for rows in by_round])
        if len(x):
            plot.boxes(x - 0.46, x + 0.46, y - half, y + half, color, name)

    done = working.rounds[:count]
    fill([np.flatnonzero(np.bincount(one.train) > 1) for one in done], faded(GREY, 0.6), _("drawn more than once"))
    if working.task.are_classes:
        classes = cells.problem.classes
        for k, name in enumerate(classes):
            label = _("tested: {name}", name=short(name)) if len(classes) <= _MOST_LISTED_CLASSES else ""
            fill([one.test[cells.Y[one.test] == k] for one in done], class_color(k), label)
        wrong = [working.wrong(t) for t in range(count)]
        y = np.repeat(rounds[:count], [len(rows) for rows in wrong])
        size = np.interp(n, [30, 200], [11, 6])
        plot.markers(place[np.concatenate(wrong)], y, INK, _("wrong"), symbol="x", size=size)
    else:
        fill([one.test for one in done], HELD_OUT, _("tested"))
    plot.boxes(-0.6, n - 0.4, count - half, count + half, faded(GREY, 0), outline=INK)
    plot.mark_boxes(cells.rows, place - 0.5, place + 0.5, count - half, count + half)
    labelled = range(count) if is_labelled else [count - 1]
    texts = [fmt(done[t].error) for t in labelled]
    plot.text(np.full(len(texts), 1.02 * n - 0.4), np.add(labelled, 1), texts, position="middle right", size=14)
    return plot


def _order(working: Working) -> Ints:
    """Where no row is tested twice, each round's rows stand together, and class by class."""
    n, rounds = len(working.cells.rows), working.rounds
    if any(len(one.train) + len(one.test) > n for one in rounds):
        return np.arange(n)
    part = np.full(n, -1)
    for t, one in enumerate(rounds):
        part[one.test] = t
    is_sorted = bool(np.all(np.diff(part) >= 0))
    return np.lexsort([working.cells.Y if working.task.are_classes and not is_sorted else np.arange(n), part])


def round_panel(working: Working, t: int) -> Panel:
    """The model among the rows, where they can be drawn, and otherwise its predictions as a table."""
    problem, one = working.task.problem, working.rounds[t]
    if len(problem.features) > 1 + working.task.are_classes or np.isnan(problem.X).any():
        return _sheet(working, t)
    plot = DataPlot(problem, _("The model of round {t}. Large points are tested", t=t + 1))
    trained, (x, y) = np.unique(one.train), plot.xy.T
    size = plot.point_size
    if not working.task.are_classes:
        plot.markers(x[trained], y[trained], GREY, size=size - 2, opacity=0.6, under=True)
        plot.line(plot.xs, one.model.predict(plot.xs[:, None]), MODEL)
        plot.segments(plot.xy[one.test], np.column_stack([x[one.test], one.predicted]), ERROR, width=1.5)
        plot.markers(x[one.test], y[one.test], HELD_OUT, size=size)
        return plot
    plot.xs, plot.ys = (np.linspace(ends[0], ends[-1], _GRID) for ends in (plot.xs, plot.ys))
    grid = np.column_stack([np.tile(plot.xs, _GRID), np.repeat(plot.ys, _GRID)])
    plot.shade_regions(one.model.predict(grid[:, : len(problem.features)]).reshape(_GRID, _GRID))
    for k in np.unique(problem.y).tolist():
        for rows, own_size, opacity in ((trained, size - 3, 0.55), (one.test, size + 6, 1)):
            own = rows[problem.y[rows] == k]
            plot.markers(x[own], y[own], class_color(k), symbol=class_symbol(k), size=own_size, opacity=opacity)
    wrong = working.wrong(t)
    plot.markers(x[wrong], y[wrong], INK, symbol="x", size=size - 2)
    return plot


def _sheet(working: Working, t: int) -> Sheet:
    problem, one = working.task.problem, working.rounds[t]

    def shown(value: float) -> str | float:
        return problem.classes[int(value)] if working.task.are_classes else value

    rows = [
        [working.cells.name(i), shown(problem.y[i]), shown(said)]
        for i, said in zip(one.test, one.predicted, strict=True)
    ]
    wrong = np.flatnonzero(np.isin(one.test, working.wrong(t))).tolist() if working.task.are_classes else []
    header = [problem.row_heading, problem.target, _("predicted")]
    return Sheet(_("Rows tested in round {t}", t=t + 1), header, rows, highlight=wrong, marks=problem.rows[one.test])

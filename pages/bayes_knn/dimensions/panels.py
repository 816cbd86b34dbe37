"""One held-out row with every training row at its distance, and what the noise has changed over all such rows."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL, MUTED, class_color, class_symbol, faded
from byhand.i18n import _
from byhand.lab import Problem
from byhand.lab.brevity import short

from .trials import OPENED_LEAVES, Trial

_TURN = np.linspace(0, 2 * np.pi, 73)
_ACROSS, _UP = np.cos(_TURN), np.sin(_TURN)
_INSET_CENTRE = np.array([-1.02, 1.02])
_INSET_RADIUS = 0.36
_ROOMY_HOLE = 0.4  # of the radius. A smaller one has no room for words


def shell_plot(problem: Problem, now: Trial, plain: Trial) -> Plot:
    """The farthest row is on the rim. `plain`, the trial without noise, stands in the corner to compare with."""
    x, y = Axis(range=(-1.42, 1.06), hidden=True), Axis(range=(-1.18, 1.54), hidden=True)
    plot = Plot(_("Every row's distance from one query"), x, y, equal=True)
    xy, hole = _places(problem, now), float(_shares(now).min())
    plot.polygons(hole * _ACROSS, hole * _UP, faded(GREY, 0.14))
    plot.line(_ACROSS, _UP, MUTED, width=1, dash="dot")
    neighbours = np.argsort(now.distances, kind="stable")[: now.k]
    plot.segments((0, 0), xy[neighbours], INK, _("{k} nearest", k=now.k), width=1.3)
    _rows(plot, problem, xy, size=7, named=True)
    own = int(problem.y_test[0])
    plot.markers(0, 0, class_color(own), _("query"), symbol="star", size=20)
    plot.mark(problem.rows, *xy.T)
    plot.mark(["nearest", "farthest"], *xy[[now.distances.argmin(), now.distances.argmax()]].T)
    ends = _("nearest {low}, farthest {high}", low=now.distances.min(), high=now.distances.max())
    plot.text([0], [-1.1], [ends], size=15)
    plot.text([0.2], [1.12], [_("noise columns: {m}", m=now.added)], MODEL, size=17)
    if hole > _ROOMY_HOLE:
        side = 1 if np.median(xy[neighbours, 1]) < 0 else -1  # away from most of the spokes
        plot.text([0], [side * hole / 2], [_("no row is near")], MUTED, size=14)
    if now.added:
        left, top = _INSET_CENTRE
        plot.line(left + _INSET_RADIUS * _ACROSS, top + _INSET_RADIUS * _UP, MUTED, width=1, dash="dot")
        _rows(plot, problem, _INSET_CENTRE + _INSET_RADIUS * _places(problem, plain), size=3.5, named=False)
        plot.markers(left, top, class_color(own), symbol="star", size=13)
        plot.text(left, top + _INSET_RADIUS + 0.08, [_("without noise")], MUTED, size=14)
    return plot


def changes_plot(problem: Problem, now: Trial, plain: Trial, guess: float) -> Plot:
    """`guess` is the accuracy of always answering the commonest training class."""
    names = {
        "contrast": _("nearest distance, as a share of the farthest"),
        "accuracy": _("accuracy, where guessing gets {guess:.0%}", guess=guess),
        "checked": _("rows that a KD-tree has to check"),
        "found": _("neighbours found if it stops after {n} leaves", n=OPENED_LEAVES),
    }
    before, after = (_measures(trial, len(problem.y)) for trial in (plain, now))
    at = np.arange(len(names))
    x, y = Axis(range=(0, 1.14), hidden=True), Axis(range=(len(at) - 0.5, -0.55), hidden=True)
    plot = Plot(_("Over all queries"), x, y)
    plot.text(np.zeros(len(at)), at - 0.35, list(names.values()), size=14, position="middle right")
    plot.bars(at - 0.05, before, faded(GREY, 0.6), _("without noise"), width=0.14, horizontal=True)
    plot.bars(at + 0.19, after, MODEL, _("now"), width=0.3, horizontal=True, marks=list(names))
    for shares, shift, color in ((before, -0.06, MUTED), (after, 0.22, MODEL)):
        plot.text(shares, at + shift, [f" {share:.0%}" for share in shares], color, position="middle right")
    return plot


def _measures(trial: Trial, rows: int) -> Floats:
    totals = np.array([trial.right, trial.checked / rows, trial.found / trial.k])
    return np.append(trial.contrast, totals / trial.queries)


def _shares(trial: Trial) -> Floats:
    """Of the farthest row's distance."""
    return trial.distances / (float(trial.distances.max()) or 1.0)


def _places(problem: Problem, trial: Trial) -> Floats:
    """Each row keeps the direction that it has in the first two real columns, so noise only moves it outwards."""
    gaps = problem.Z - problem.Z_test[0]
    # One column gives only left and right, so the rows are fanned out over each half.
    fan = np.linspace(-1.4, 1.4, len(gaps)) + np.pi * (gaps[:, 0] < 0)
    angles = np.arctan2(gaps[:, 1], gaps[:, 0]) if gaps.shape[1] > 1 else fan
    radii = _shares(trial)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _rows(plot: Plot, problem: Problem, xy: Floats, size: float, named: bool) -> None:
    for k in np.unique(problem.y).tolist():
        x, y = xy[problem.y == k].T
        name = short(problem.classes[k]) if named else ""
        plot.markers(x, y, class_color(k), name, symbol=class_symbol(k), size=size, opacity=0.8, under=True)

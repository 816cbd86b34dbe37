"""The distances from one row, and three curves over the count of noise columns."""

from collections.abc import Mapping, Sequence

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, GREY, HELD_OUT, INK, MODEL, MUTED, RED
from byhand.i18n import _, fmt

from .trial import OPENED_LEAVES, Trial

_BINS = 40


def _relative(trial: Trial) -> Floats:
    return trial.distances / trial.distances.max() if trial.distances.any() else np.ones(len(trial.distances))


def _heights(relative: Floats) -> Ints:
    return np.histogram(relative, _BINS, (0, 1))[0]


def histogram(trial: Trial, trials: Mapping[int, Trial]) -> Plot:
    relative = _relative(trial)
    same, other = _heights(relative[trial.same_class]), _heights(relative[~trial.same_class])
    top = max(_heights(_relative(each)).max() for each in trials.values())
    x, y = (
        Axis(_("distance, as a share of the farthest"), (-0.02, 1.02)),
        Axis(_("training rows"), (0, 1.25 * top), whole=True),
    )
    plot = Plot(_("Distances from one held-out row"), x, y)
    middles = (np.arange(_BINS) + 0.5) / _BINS
    plot.bars(middles, same, GREEN, _("its own class"), width=0.9 / _BINS)
    plot.bars(middles, other, GREY, _("another class"), base=same, width=0.9 / _BINS)
    plain = _heights(_relative(trials[0]))
    plot.line(np.linspace(0, 1, _BINS + 1), np.append(plain, 0), INK, _("without noise"), width=1.2, shape="hv")
    nearest = float(relative.min())
    plot.lines([[nearest], [1.0]], [0, 1.05 * top], INK, width=1.5, dash="dot")
    side = "top left" if nearest > 0.45 else "top right"
    plot.text([nearest], [1.05 * top], [_("nearest: {d}", d=fmt(trial.distances.min(), 3))], size=14, position=side)
    plot.text([1], [1.05 * top], [_("farthest: {d}", d=fmt(trial.distances.max(), 3))], size=14, position="top left")
    return plot


def curves(trials: Mapping[int, Trial], added: int, rows: int, guess: float) -> list[Plot]:
    """`guess` is the accuracy of always answering the commonest training class."""
    every, now = list(trials.values()), list(trials).index(added)
    # Placed by log(1 + count), which has room for 0.
    xs = np.log1p(list(trials))
    x = Axis(
        _("noise columns"), (-0.25, xs[-1] + 0.25), ticks={float(np.log1p(m)): str(m) for m in (0, 2, 10, 50, 200)}
    )
    contrast, accuracy, search = (
        Plot(title, x, Axis(range=(0, 1.06)))
        for title in (_("Nearest / farthest, on average"), _("Held-out accuracy"), _("KD-tree"))
    )

    def draw(plot: Plot, values: Sequence[float], color: str, name: str = "") -> None:
        plot.line(xs, values, color, name)
        plot.markers([xs[now]], [values[now]], color, size=12)

    draw(contrast, [t.contrast for t in every], MODEL)
    accuracy.hline(guess, MUTED, _("guessing"))
    draw(accuracy, [t.right / t.queries for t in every], HELD_OUT)
    draw(search, [t.checked / (t.queries * rows) for t in every], RED, _("rows checked"))
    draw(search, [t.found / (t.queries * t.k) for t in every], MUTED, _("found in {n} leaves", n=OPENED_LEAVES))
    return [contrast, accuracy, search]

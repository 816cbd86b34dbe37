"""Each coefficient against the penalty, named on its own line."""

import numpy as np

from byhand.engine.linear.paths import Path
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL
from byhand.i18n import _
from byhand.lab import Problem
from byhand.lab.brevity import short

_MOST_NAMED = 12
_NAMED_AT = (0.0, 0.3)  # shares of the way along the path
_NAME_HEIGHT = 0.036  # of the picture


def paths_plot(problem: Problem, path: Path, across: Axis, k: int, j: int) -> Plot:
    """At α number k, with column j in focus."""
    title = _("coefficient per standard deviation") if problem.scaled else _("coefficient")
    plot = Plot(_("Coefficient paths"), across, Axis.over(title, path.coefs, 0, pad=0.1))
    assert plot.y.range
    now, is_kept = path.coefs[k], path.coefs[k] != 0
    plot.hline(0, dash="solid", width=1)
    if not is_kept.all():
        plot.lines(path.alphas, path.coefs.T[~is_kept], GREY, _("0 at this α"), width=1.5, dash="dot")
    if is_kept.any():
        plot.lines(path.alphas, path.coefs.T[is_kept], MODEL, _("kept"), width=1.8)
    plot.line(path.alphas, path.coefs[:, j], MODEL if is_kept[j] else GREY, width=4.5)
    plot.vline(path.alphas[k], INK)
    plot.markers(np.full(is_kept.sum(), path.alphas[k]), now[is_kept], MODEL)
    _write_names(plot, problem, path, j)
    plot.mark([f"coefficient {c + 1}" for c in range(len(now))], np.full(len(now), path.alphas[k]), now)
    plot.handle("alpha", path.alphas[k], float(np.interp(0.04, [0, 1], plot.y.range)), value="{x}", label="α")
    return plot


def _write_names(plot: Plot, problem: Problem, path: Path, j: int) -> None:
    """The focus first, then the largest. Each goes at the first place where its line is clear of other names."""
    assert plot.y.range
    room = _NAME_HEIGHT * float(np.ptp(plot.y.range))
    sizes = np.abs(path.coefs).mean(axis=0)
    sizes[j] = np.inf
    named: dict[int, list[int]] = {round(share * len(path.alphas)): [] for share in _NAMED_AT}
    for column in np.argsort(-sizes, kind="stable")[:_MOST_NAMED].tolist():
        for k, others in named.items():
            heights = path.coefs[k]
            if heights[column] and np.all(np.abs(heights[others] - heights[column]) > room):
                others.append(column)
                break
    for k, columns in named.items():
        names = [short(problem.features[column], 14) for column in columns]
        plot.text(np.full(len(columns), path.alphas[k]), path.coefs[k, columns], names, position="top right")

"""What offering fewer columns does to the trees, and to the forest."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.ensembles.forest import tree_correlation
from byhand.engine.errors import InputError
from byhand.engine.trees.parameters import feature_count
from byhand.figures import Axis, Plot
from byhand.figures.ensembles import error_name
from byhand.figures.theme import ERROR, GREY, MODEL, MUTED
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, operand
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting

from ...trees.common.needs import every_column
from .controls import ENGINE_VALUES, GROWTH, TABLE_EXAMPLE, max_features
from .fit import Forest, code, fit, forest_of, parameters
from .pairs import Pairs

_SPREAD_SIZES = 4  # numbers of columns that are tried besides the chosen one


@dataclass(frozen=True)
class Trial:
    """One forest, judged out of bag."""

    max_features: int
    correlation: float
    tree_error: float
    forest_error: float


def trial(problem: Problem, settings: Settings, size: int) -> Trial:
    forest = fit(problem, parameters(settings) | {"max_features": size})
    pairs, counts = Pairs(forest), forest.model.counts_
    correlation = tree_correlation(pairs.errors, counts)
    if np.isnan(correlation):
        raise InputError(
            N_(
                "No two trees have errors that vary over rows which both left out. Use more trees, or more or harder "
                "rows."
            )
        )
    return Trial(
        size, correlation, float(forest.losses(pairs.answers, problem.y)[counts == 0].mean()), forest.out_of_bag[-1]
    )


def _forest(problem: Problem, settings: Settings, size: int) -> Forest:
    """A trial keeps no trees, so they are grown again when a number is opened."""
    return forest_of(problem, Settings(settings | {"max_features": str(size)}))


def _stops(chosen: str, d: int) -> dict[int, str]:
    """Each number of columns that is tried, rising, with the value of max_features that stands for it."""
    spread = np.geomspace(1, d, _SPREAD_SIZES).round().astype(int).tolist()
    # Where two options come to the same number, the earlier one stands for it.
    named = {feature_count(value, d): option for option, value in reversed(ENGINE_VALUES.items())}
    stops = {size: named.get(size, str(size)) for size in spread}
    stops[feature_count(max_features(chosen), d)] = chosen
    return dict(sorted(stops.items()))


def scene(problem: Problem, settings: Settings) -> Scene:
    d, T = len(problem.features), settings.n_estimators
    stops = _stops(settings.max_features, d)
    sizes = list(stops)
    tried: dict[int, Trial] = problem.cached(("correlation", T, settings.max_depth, settings.min_samples_leaf), dict)
    for size in sizes:
        if size not in tried:
            tried[size] = trial(problem, settings, size)
    trials = [tried[size] for size in sizes]
    x = Axis(_("columns offered at each split"), (-0.3, len(sizes) - 0.7), ticks=[str(size) for size in sizes])
    rho, single, together = np.array([(t.correlation, t.tree_error, t.forest_error) for t in trials]).T

    def frame(step: int) -> Frame:
        now = trials[step - 1]
        alike = Plot(
            _("How alike the trees' errors are"), x, Axis.over(_("correlation between trees, ρ"), 0, rho, pad=0.12)
        )
        errors = Plot(_("Out-of-bag error"), x, Axis.over(error_name(problem), 0, single, together, pad=0.12))
        _curve(alike, rho, step - 1, MODEL, "")
        _curve(errors, single, step - 1, GREY, _("one tree, on average"))
        _curve(errors, together, step - 1, ERROR, _("the forest"))
        r = now.correlation
        opened = operand(r, lambda: Pairs(_forest(problem, settings, now.max_features)).mean_correlation())
        left = Worked(
            _("Share of a tree's error variance left in the mean"),
            r"\rho + \frac{1 - \rho}{T}",
            opened + frac(1 - opened, setting("n_estimators", T)),
            r + (1 - r) / T,
            ask=True,
        )
        caption = _(
            "With {k} of {d} columns on offer, the correlation is {rho}. One tree's error is {single}, and the "
            "forest's {forest}.",
            k=now.max_features,
            d=d,
            rho=r,
            single=now.tree_error,
            forest=now.forest_error,
        )
        return Frame([alike, errors], caption, [left])

    notes = [_("With one column there is nothing to choose among: the forest is plain bagging.")] * (d == 1)
    return Scene.sweeping("max_features", stops.values(), settings.max_features, frame, layout=ABREAST, notes=notes)


def _curve(plot: Plot, values: Floats, now: int, color: str, name: str) -> None:
    plot.vline(now, MUTED, dash="dot")
    plot.line(np.arange(len(values)), values, color, name, width=3)
    plot.markers(np.arange(len(values)), values, color, size=np.where(np.arange(len(values)) == now, 15, 8))
    plot.label(now, values[now], fmt(values[now], 3), color, side="above", size=15)


VIEW = View(
    id="correlation",
    title=N_("Tree correlation"),
    question=N_("Why does a forest offer each split only a few random features?"),
    needs=replace(every_column("either", max_rows=200), max_width=80, max_cells=50_000),
    default_data=TABLE_EXAMPLE,
    controls=GROWTH,
    tries=(
        Try(
            N_("Fewer columns, less alike"),
            N_(
                "With 1 column on offer instead of 13, each tree is worse, but they are less alike and the forest is "
                "better."
            ),
            {"max_features": "one", "n_estimators": 100},
        ),
    ),
    explanation=N_(
        "To make the trees less alike. If every split sees every column, a few strong columns head every tree, the "
        "trees make the same mistakes, and averaging cannot remove those. With correlation $\\rho$ between $T$ trees, "
        "the mean keeps a share $\\rho + (1 - \\rho)/T$ of one tree's variance. More trees shrink only the second "
        "term.\n\nOffering fewer columns **decorrelates** the trees and lowers the first. Each tree is usually worse, "
        "so the best `max_features` is a compromise. With all columns on offer, a **random forest** is plain "
        "**bagging**."
    ),
    scene=scene,
    code=code,
)

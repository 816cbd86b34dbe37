"""The `forest` lab on all columns: which are offered and chosen, and what offering fewer does to the trees."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.ensembles.forest import TreeStep, tree_correlation
from byhand.engine.errors import InputError
from byhand.engine.trees.impurity import shares
from byhand.engine.trees.parameters import feature_count
from byhand.figures import Axis, Plot
from byhand.figures.ensembles import error_name
from byhand.figures.theme import GREEN, GREY, MODEL, MUTED
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import frac, num
from byhand.lab.brevity import long_sum, short

from .forest_fit import fit, forest_of, parameters

_MOST_COLUMNS, _MOST_SPLITS, _MOST_SIZES = 15, 14, 5


def importance_scene(problem: Problem, settings: Settings) -> Scene:
    forest = forest_of(problem, settings)
    each = forest.model.tree_importances()
    running = shares(each.cumsum(axis=0))
    listed = np.argsort(-running[-1], kind="stable")[:_MOST_COLUMNS]
    names = [short(problem.features[j]) for j in listed]
    rows = (len(listed) - 0.4, -0.6)

    def frame(m: int) -> Frame:
        step = forest.trees[m - 1]
        tree, top = step.tree, int(running[m - 1].argmax())
        x = Axis(_("share of the fall in impurity"), (0, 1.2 * running.max() or 1))
        bars = Plot(_("Importance after tree {m}", m=m), x, Axis(range=rows, ticks=names))
        values = running[m - 1, listed]
        bars.bars(range(len(listed)), values, MODEL, text=[f"{value:.2f}" for value in values], horizontal=True)
        panels = [_offer_plot(step, m, listed, Axis(range=rows, ticks=names)), bars]
        if len(tree) == 1:
            return Frame(panels, _("Tree {m} found nothing to split.", m=m), layout="ab")
        name, fall, grown = problem.features[tree.feature[0]], tree.weight * tree.gain, each[:m].any(axis=1)
        children = [frac(round(tree.weight[c]), round(tree.weight[0])) * tree.impurity[c] for c in (1, 2)]
        worked = [
            Worked(
                _("Fall in impurity at the root"),
                r"\Delta I = I - \frac{n_L}{n} I_L - \frac{n_R}{n} I_R",
                tree.impurity[0] - children[0] - children[1],
                tree.gain[0],
                ask=True,
            )
        ]
        if fall.any():
            mine = frac(long_sum(fall[tree.feature == top]), fall.sum())
            worked.append(
                Worked(
                    _("Share of {name} in this tree", name=problem.features[top]),
                    r"s_t = \frac{\sum_{\text{@own}} n\,\Delta I}{\sum n\,\Delta I}",
                    mine,
                    each[m - 1, top],
                    names={"own": _("its splits")},
                )
            )
            worked.append(
                Worked(
                    _("Its importance"),
                    r"\frac1T \sum_t s_t",
                    frac(1, int(grown.sum())) * long_sum(each[:m][grown, top]),
                    running[m - 1, top],
                )
            )
        caption = _(
            "The root of tree {m} was offered {k} of the {d} columns, and chose {name}.",
            m=m,
            k=step.offered.shape[1],
            d=len(problem.features),
            name=name,
        )
        return Frame(panels, caption, worked)

    notes = [_("The {k} most important columns are drawn.", k=len(listed))] * (len(listed) < len(problem.features))
    return Scene(range(1, len(forest.trees) + 1), frame, layout="aaaabbb/" * 5 + "wwwwwww/wwwwwww", notes=notes)


def _offer_plot(step: TreeStep, m: int, listed: Ints, y: Axis) -> Plot:
    splits = np.flatnonzero(~step.tree.is_leaf)[:_MOST_SPLITS]
    plot = Plot(
        _("The columns offered to tree {m}", m=m), Axis(_("split, from the root down"), (0.3, _MOST_SPLITS + 0.7)), y
    )
    at, row = np.nonzero((step.offered[splits, :, None] == listed).any(axis=1))
    plot.markers(at + 1, row, GREY, _("offered"), symbol="circle-open", size=14, under=True)
    at, row = np.nonzero(step.tree.feature[splits, None] == listed)
    plot.markers(at + 1, row, MODEL, _("chosen as the best"), size=14, under=True)
    return plot


@dataclass(frozen=True)
class Trial:
    """One forest, judged out of bag."""

    max_features: int
    correlation: float
    tree_error: float
    forest_error: float


def trial(problem: Problem, settings: Settings, max_features: int) -> Trial:
    forest = fit(problem, parameters(settings) | {"max_features": max_features})
    values, counts, y = forest.model.sum_.terms(problem.X), forest.model.counts_, problem.y
    if forest.classes is None:
        errors = values[..., 0] - y
    else:
        errors = 1 - values[:, np.arange(len(y)), forest.classes.searchsorted(y)]
    correlation = tree_correlation(errors, counts)
    if np.isnan(correlation):
        raise InputError(
            N_(
                "No two trees have errors that vary over rows which both left out. Use more trees, or more or harder "
                "rows."
            )
        )
    return Trial(max_features, correlation, float(forest.losses(values, y)[counts == 0].mean()), forest.out_of_bag[-1])


def correlation_scene(problem: Problem, settings: Settings) -> Scene:
    d, T = len(problem.features), settings.n_estimators
    current = feature_count(parameters(settings)["max_features"], d)
    sizes = sorted({current, *np.geomspace(1, d, _MOST_SIZES - 1).round().astype(int).tolist()})
    key = ("correlation", T, settings.min_samples_leaf, *sizes)
    trials = problem.cached(key, lambda: [trial(problem, settings, size) for size in sizes])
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
        _curve(errors, together, step - 1, GREEN, _("the forest"))
        r = now.correlation
        left = Worked(
            _("Share of a tree's error variance left in the mean"),
            r"\rho + \frac{1 - \rho}{T}",
            num(r) + frac(1 - num(r), T),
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
    return Scene(
        range(1, len(sizes) + 1),
        frame,
        start=sizes.index(current) + 1,
        sweeps="max_features",
        layout="ab/ab/ab/ab/ab/ww",
        notes=notes,
    )


def _curve(plot: Plot, values: Floats, now: int, color: str, name: str) -> None:
    plot.vline(now, MUTED, dash="dot")
    plot.line(np.arange(len(values)), values, color, name, width=3)
    plot.markers(np.arange(len(values)), values, color, size=np.where(np.arange(len(values)) == now, 15, 8))
    plot.label(now, values[now], fmt(values[now], 3), color, side="above", size=15)

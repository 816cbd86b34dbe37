"""Inside one tree: the scan of each column, the gain of the best split, and the leaf weights."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.ensembles.newton import unpaid
from byhand.engine.ensembles.second_order import XGBStep
from byhand.engine.trees.candidates import Candidates
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, INK, class_color
from byhand.figures.trees import BRANCH, Names, TreePlot, unopened
from byhand.i18n import N_, _, fmt
from byhand.lab import Count, DataChoice, Frame, FromData, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.brevity import short
from byhand.lab.layouts import ABREAST

from .. import algorithms
from ..boosting_solution import outline
from .controls import EXAMPLE, TABLE_NEEDS, TREE_SIZE, TUNING
from .fit import parameters, round_script, working_of
from .working import Working

_MOST_SCANNED, _MOST_DRAWN = 30, 5


def _parameters(settings: Settings) -> dict[str, Any]:
    return parameters(settings, settings.tree)


def scene(problem: Problem, settings: Settings) -> Scene:
    working = working_of(problem, settings, _parameters(settings))
    fitted, solution = working.fitted, partial(outline, working, None)
    model, step, m = fitted.model, fitted.rounds[-1], len(fitted.rounds)
    tree, names, closed = step.grown, Names.of(problem), unpaid(step.grown, model.gamma)
    root = (
        fitted.output_for(int(np.argmax(problem.y == problem.classes.index(settings.tree_of))))
        if problem.classes
        else 0
    )
    nodes = np.concatenate(list(tree.layers(np.array([root]))))
    splits = nodes[~tree.is_leaf[nodes]].tolist()
    remarks = {n: f"G {fmt(_tidy(tree.totals[n, 1], step), 3)}, H {fmt(tree.totals[n, 0], 3)}" for n in nodes.tolist()}
    title = _("Tree {m}, with its leaf weights", m=m)
    notes = unopened(settings.branch, nodes.tolist())
    if len(step.g) > 1:
        notes.append(_("Each round fits one tree for each class. This one is for {name}.", name=fitted.class_of(root)))

    def weight(node: int, label: str) -> Worked:
        return replace(working.leaf(m, node), label=label)

    if not splits:
        plot = TreePlot(tree, names, title, root=root, remarks=remarks)
        caption = _(
            "No split has a positive gain and leaves H ≥ {least} on both sides, so the tree is one leaf.",
            least=model.min_child_weight,
        )
        return Scene.still(Frame([plot], caption, [weight(root, _("Leaf weight"))]), notes=notes, outline=solution)
    top = working.gain_factor * max(tree.gain[nodes].max(), model.gamma)
    y = Axis(_("gain of the split"), (-0.08 * top, 1.2 * top))

    def frame(number: int) -> Frame:
        node = splits[max(number - 1, 0)]
        left, column, gain = int(tree.child[node]), int(tree.feature[node]), working.gain_factor * tree.gain[node]
        scan = Plot(_("Each column's scan"), Axis(_("share of the node's values on the left"), (-0.02, 1.02)), y)
        other_way = _draw_scans(scan, working, node, marked=number > 0)
        drawing = TreePlot(
            tree,
            names,
            title,
            size=(480, 350),
            root=root,
            opened=settings.branch,
            current=node,
            cut=bool(closed[node]),
            remarks=remarks,
        )
        if not number:
            caption = _("Each column is scanned in sorted order, with running sums G and H. Which point is highest?")
            return Frame([scan, drawing], caption, [weight(root, _("Weight with no split"))])
        cut = working.cut(m, node)
        label = _("Gain of split {k}, {test} (twice the paper's)", k=number, test=cut.test)
        if settings.gain == "paper":
            label = _("Gain of split {k}, {test}", k=number, test=cut.test)
        worked = [
            replace(working.gain(m, node, cut), label=label, ask=True),
            replace(working.net_gain(m, node), label=_("Less the price of a leaf")),
            weight(left, _("Weight on the left")),
            weight(left + 1, _("Weight on the right")),
        ]
        values = {"test": cut.test, "gain": gain, "gamma": working.gamma}
        if closed[node]:
            caption = _("The best split, {test}, gains {gain}: less than γ = {gamma}, so it is pruned away.", **values)
        elif gain < working.gamma:
            caption = _(
                "The best split, {test}, gains {gain}: less than γ = {gamma}, but a split below it keeps it.", **values
            )
        elif np.isfinite(other_way):
            side = _("to the right") if tree.missing[node] else _("to the left")
            caption = _(
                "The best split on {name} sends the missing cells {side} and gains {gain}. The other way it would "
                "gain {other}.",
                name=problem.features[column],
                side=side,
                gain=gain,
                other=other_way,
            )
        else:
            caption = _("The best split, {test}, gains {gain}. That covers γ = {gamma}, so it is kept.", **values)
        return Frame([scan, drawing], caption, worked)

    return Scene(range(len(splits) + 1), frame, start=1, layout=ABREAST, notes=notes, outline=solution)


def _draw_scans(plot: Plot, working: Working, node: int, marked: bool) -> float:
    """Returns the best split's gain with its missing cells on the other side, or NaN if it has none."""
    problem, model, step = working.problem, working.fitted.model, working.fitted.rounds[-1]
    factor = working.gain_factor
    winner, rows, other_way = int(step.grown.feature[node]), model.rows_at(step, node), np.nan
    scanned = {
        j: model.candidates(step, node, j) for j in dict.fromkeys([winner, *step.columns[:_MOST_SCANNED].tolist()])
    }
    best = sorted((j for j in scanned if len(scanned[j].gain)), key=lambda j: (j != winner, -scanned[j].gain.max()))
    for j in sorted(best[:_MOST_DRAWN]):
        found, name, color = scanned[j], short(problem.features[j]), class_color(j)
        exact = model.candidates(step, node, j, binned=False)
        share, gains = model.both_ways(step, node, j, exact)
        has_gaps = bool(np.isnan(problem.X[rows, j]).any())
        if problem.levels[j] is not None:
            plot.markers(
                exact.n_rows[:, 0] / len(rows), factor * exact.gain, color, name, symbol="diamond", size=7, under=True
            )
        elif has_gaps and j == winner:
            plot.line(share, factor * gains[0], color, _("{name}, missing go left", name=name), dash="dot")
            plot.line(share, factor * gains[1], color, _("{name}, missing go right", name=name))
        else:
            plot.line(share, factor * exact.gain, color, name, width=2.5 if j == winner else 1.5)
        share, gains = model.both_ways(step, node, j, found)
        if len(found.gain) < len(exact.gain):
            plot.markers(share, factor * found.gain, color, size=9 if len(share) < 40 else 4, under=True)
        if j == winner and marked:
            _mark_best(plot, found, found.n_rows[:, 0] / len(rows) if found.subsets else share, factor)
            other_way = gains[int(found.missing_left[found.best]), found.best] if has_gaps else np.nan
    if model.gamma:
        plot.hline(working.gamma, ERROR, "γ")
    return factor * float(other_way)


def _mark_best(plot: Plot, found: Candidates, share: Floats, factor: float) -> None:
    x, gain = share[found.best], factor * found.gain[found.best]
    plot.markers(x, gain, INK, symbol="circle-open", size=18)
    plot.label(x + (0.02 if x < 0.85 else -0.02), gain, fmt(gain), side="right" if x < 0.85 else "left", size=15)


def _tidy(G: float, step: XGBStep) -> float:
    """A sum that is 0 but for rounding, as it is at the first root."""
    return 0.0 if abs(G) < 1e-13 * np.abs(step.g).sum() else G


def code(problem: Problem, settings: Settings) -> str:
    halved = " / 2" if settings.gain == "paper" else ""
    gains = f'print("gains of the splits:", step.grown.gain[~step.grown.is_leaf]{halved})'
    return round_script(problem, _parameters(settings), settings.tree, gains)


VIEW = View(
    id="splits",
    title=N_("One tree's splits"),
    question=N_("How do two sums, G and H, decide every split and every leaf?"),
    needs=TABLE_NEEDS,
    default_data=EXAMPLE,
    controls=(
        Count("tree", N_("Tree of round"), 1, 1, 30),
        *TREE_SIZE,
        *TUNING,
        FromData(
            "tree_of",
            N_("Class whose tree is shown"),
            None,
            lambda problem: problem.classes,
            when={"task": "classification"},
            advanced=True,
        ),
        BRANCH,
    ),
    tries=(
        Try(
            N_("Make splits pay"),
            N_("With γ = 20, this split gains less than its price and is pruned away. The root's split stays."),
            {"gamma": 20.0, "max_depth": 3},
            step=3,
        ),
        Try(
            N_("Where do the gaps go?"),
            N_(
                "Both sides are tried. The sensor fails when it is hot, so its missing cells do best on the right, "
                "with the high readings."
            ),
            data=DataChoice("gappy-sensor"),
        ),
        Try(
            N_("Eight bins"),
            N_("Only the 7 dots on each curve are tried. They miss the exact peak, but keep over 85% of its gain."),
            {"max_bin": 8},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.XGBOOST_TREE,
    paper=Try(
        "",
        N_(
            "Every row starts at F = the mean of y, and has g = F − y and h = 1. G and H sum these over a node's rows, "
            "with L and R for its two sides. Split 1 is at the root, and each later one is inside one of its sides."
        ),
        {"max_depth": 2},
        data=DataChoice("paper-line"),
    ),
)

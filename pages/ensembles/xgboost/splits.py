"""Inside one tree: the rows that each split gathers, its gain, and the leaf weights."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from byhand.engine.ensembles.newton import unpaid
from byhand.figures import Plot
from byhand.figures.trees import BRANCH, Names, TreePlot, unopened
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.counters import SPLIT

from .. import algorithms
from ..boosting_solution import outline
from .controls import EXAMPLE, TABLE_NEEDS, TREE, TREE_OF, TREE_SIZE, TUNING
from .fit import output_of, parameters, round_script, working_of
from .gathering import Gathering
from .scan import Scan, gain_the_other_way
from .working import Working

_CANCELLED = 1e-13  # a sum this small beside its terms is 0 but for rounding, as G is at the first root


def _parameters(settings: Settings) -> dict[str, Any]:
    return parameters(settings, settings.tree)


def scene(problem: Problem, settings: Settings) -> Scene:
    working = working_of(problem, settings, _parameters(settings))
    fitted, solution = working.fitted, partial(outline, working, None)
    model, m, root = fitted.model, len(fitted.rounds), output_of(fitted, settings)
    tree = working.tree(m)
    nodes = np.concatenate(list(tree.layers(np.array([root]))))
    splits = nodes[~tree.is_leaf[nodes]].tolist()
    notes = unopened(settings.branch, nodes.tolist())
    if working.outputs > 1:
        notes.append(_("Each round fits one tree for each class. This one is for {name}.", name=fitted.class_of(root)))

    def weight(node: int, label: str) -> Worked:
        return replace(working.leaf(m, node), label=label)

    def gathered(node: int | None, *weights: Worked) -> Plot:
        cut = None if node is None else working.cut(m, node)
        plot = Gathering(working, m, root, _("Rows gather into leaves"), cut)
        return plot.with_sums([f"w = {fmt(line.settled)}" for line in weights])

    if not splits:
        caption = _(
            "No split has a positive gain and leaves H ≥ {least} on both sides, so the tree is one leaf.",
            least=model.min_child_weight,
        )
        alone = weight(root, _("Leaf weight"))
        return Scene.still(Frame([gathered(None, alone)], caption, [alone]), notes=notes, outline=solution)
    top = working.gain_factor * max(tree.gain[nodes].max(), model.gamma)

    def frame(number: int) -> Frame:
        if not number:
            caption = _("Each column is scanned in sorted order, with running sums G and H. Which point is highest?")
            alone = weight(root, _("Weight with no split"))
            scan = Scan(working, root, int(tree.feature[root]), top, marked=False)
            return Frame([gathered(None, alone), scan], caption, [alone])
        node = splits[number - 1]
        cut, left = working.cut(m, node), int(tree.child[node])
        label = _("Gain of split {k}, {test} (twice the paper's)", k=number, test=cut.test)
        if settings.gain == "paper":
            label = _("Gain of split {k}, {test}", k=number, test=cut.test)
        weights = [weight(left, _("Weight on the left")), weight(left + 1, _("Weight on the right"))]
        worked = [
            replace(working.gain(m, node, cut), label=label, ask=True),
            replace(working.net_gain(m, node), label=_("Less the price of a leaf")),
            *weights,
        ]
        if settings.beside == "tree" or settings.branch is not None:
            companion = _tree_plot(working, nodes.tolist(), node, settings.branch)
        else:
            companion = Scan(working, node, cut.column, top)
        return Frame([gathered(node, *weights), companion], _caption(working, node), worked)

    def counter(number: int) -> str:
        return _(SPLIT, step=number, last=len(splits)) if number else _("before any split")

    return Scene(range(len(splits) + 1), frame, start=1, counter=counter, notes=notes, outline=solution)


def _tree_plot(working: Working, nodes: list[int], node: int, opened: float | None) -> Plot:
    m = len(working.fitted.rounds)
    tree = working.tree(m)
    H, G = tree.totals.T
    G = np.where(np.abs(G) < _CANCELLED * np.abs(working.gradients(m)).sum(), 0, G)
    return TreePlot(
        tree,
        Names.of(working.problem),
        _("Tree {m}, with its leaf weights", m=m),
        size=(500, 290),
        root=nodes[0],
        opened=opened,
        current=node,
        cut=bool(unpaid(tree, working.fitted.model.gamma)[node]),
        remarks={n: f"G = {fmt(G[n], 3)}, H = {fmt(H[n], 3)}" for n in nodes},
    )


def _caption(working: Working, node: int) -> str:
    m = len(working.fitted.rounds)
    tree, cut = working.tree(m), working.cut(m, node)
    gain = working.gain_factor * cut.gain
    values = {"test": cut.test, "gain": gain, "gamma": working.gamma}
    if unpaid(tree, working.fitted.model.gamma)[node]:
        return _("The best split, {test}, gains {gain}: less than γ = {gamma}, so it is pruned away.", **values)
    if gain < working.gamma:
        return _(
            "The best split, {test}, gains {gain}: less than γ = {gamma}, but a split below it keeps it.", **values
        )
    if np.isfinite(other_way := gain_the_other_way(working, node)):
        return _(
            "The best split on {name} sends the missing cells {side} and gains {gain}. The other way it would "
            "gain {other}.",
            name=working.problem.features[cut.column],
            side=_("to the right") if tree.missing[node] else _("to the left"),
            gain=gain,
            other=other_way,
        )
    return _("The best split, {test}, gains {gain}. That covers γ = {gamma}, so it is kept.", **values)


def code(problem: Problem, settings: Settings) -> str:
    halved = " / 2" if settings.gain == "paper" else ""
    gains = f'print("gains of the splits:", step.grown.gain[~step.grown.is_leaf]{halved})'
    return round_script(problem, _parameters(settings), settings.tree, gains)


VIEW = View(
    id="splits",
    title=N_("Split gain"),
    question=N_("How does XGBoost choose a split, and the weight of each leaf?"),
    needs=TABLE_NEEDS,
    default_data=EXAMPLE,
    controls=(
        TREE,
        *TREE_SIZE,
        Choice(
            "beside",
            N_("Beside the data"),
            "scan",
            {"scan": N_("The gain of every split"), "tree": N_("The whole tree")},
            clears=(BRANCH.name,),
        ),
        *TUNING,
        TREE_OF,
        BRANCH,
    ),
    tries=(
        Try(
            N_("Make splits pay"),
            N_("With γ = 20, this split gains less than its price and is pruned away. The root's split stays."),
            {"gamma": 20.0, "max_depth": 3, "beside": "tree"},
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
    explanation=N_(
        "XGBoost takes the split with the greatest **gain**, and gives each leaf the **weight** $-G/(H + \\lambda)$. "
        "Both need only two sums over a leaf's rows: $G$ of their gradients $g$, and $H$ of their Hessians $h$. A "
        "split gains most when it parts the rows whose score is too high from those whose score is too low.\n\n"
        "Each column is scanned in sorted order with running sums. Missing values are tried on both sides, and the "
        "better is the **default direction**. Splits that gain less than $\\gamma$ are then pruned. Like the xgboost "
        "library, this view leaves the paper's $\\frac12$ out of the gain."
    ),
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

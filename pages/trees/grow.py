"""CART, one split to a step."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.tree import Tree
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MODEL, MUTED
from byhand.figures.trees import BRANCH, Names, TreePlot
from byhand.i18n import N_, _
from byhand.lab import (
    Choice,
    Count,
    DataChoice,
    Frame,
    Needs,
    Panel,
    Problem,
    Scene,
    Settings,
    Sheet,
    Try,
    Worked,
    probe_control,
)
from byhand.lab.undivided import undivided

from .cart import CRITERION, SPLIT_SYMBOLS, Cuts, at_the_start, cuts_at, fit_script, grown, names_for, view, which_split
from .pictures import regions, undrawn
from .sums import binary_split_lines, impurity_line, share

PARAMETERS = ("criterion", "max_depth", "min_samples_leaf")
_MOST_DOTS = 30
LAYOUTS = {"regions": "aaaabbbbb/" * 3 + "ccddwwwww/ccddwwwww", "columns": "aaaaaaaaa/" * 3 + "bbbbwwwww/bbbbwwwww"}


def scene(problem: Problem, settings: Settings) -> Scene:
    model, order = grown(problem, settings, *PARAMETERS)
    tree, names, drawn = model.tree_, names_for(problem, model), settings.mode == "regions"
    if drawn:
        probe = problem.probe(settings.probe, problem.bounds[:2] @ [0.42, 0.58])
    else:
        row = np.abs(problem.rows + 1 - settings.row).argmin()
        probe = problem.X[row]
    path = tree.decision_path(probe)

    def frame(step: int) -> Frame:
        split, current = view(order, step, len(tree))
        leaf, node = next(n for n in path if not split[n]), current or 0
        cuts = cuts_at(model, node) if step else []
        marks = {"split": split, "opened": settings.branch, "current": current, "lit": leaf}
        size = (560 if drawn else 1000, 305)
        panels: list[Panel] = [TreePlot(tree, names, _("The tree, with the probe's path lit"), size=size, **marks)]
        if drawn:
            picture = regions(problem, tree, names, split, current)
            picture.probe(probe)
            panels = [picture, *panels, *(_gain_curve(problem, tree, node, cuts, j) for j in range(2))]
        else:
            panels.append(_best_of_each(tree, names, node, cuts))
        worked = [*_worked(tree, names, current, step, settings.criterion), _probe_line(tree, names, leaf)]
        options = {names.condition(c.best_left(tree, node)): c.best_gain for c in cuts}
        prompt = _("Which split gains most for {rows}?", rows=names.where(tree, node, most=3))
        pick = None if current is None else which_split(prompt, options)
        return Frame(panels, _caption(tree, names, current, split), worked, pick)

    notes = undrawn(problem)
    if not drawn:
        asked = [f"{names.features[j]} = {names.cell(j, probe[j])}" for j in dict.fromkeys(tree.feature[path[:-1]])]
        notes = [_("The probe is row {n}: {cells}.", n=problem.rows[row] + 1, cells=asked[:4])] * bool(asked)
    return Scene(range(len(order) + 1 + bool(order)), frame, layout=LAYOUTS[settings.mode], notes=notes)


def _gain_curve(problem: Problem, tree: Tree, node: int, cuts: list[Cuts], column: int) -> Plot:
    """Both columns share a y axis. It holds still from step to step, unless a node's gains would be too flat to see."""
    top, most = 1.2 * (float(tree.gain.max()) or 1), max((c.best_gain for c in cuts), default=0)
    if most > 1e-9 * top:
        top /= 8.0 ** np.floor(np.log(top / most / 1.1) / np.log(8))
    x, y = Axis.over(problem.features[column], problem.bounds[column]), Axis("" if column else _("gain"), (0, top))
    plot = Plot(_("Gain of each threshold"), x, y)
    for own in (c for c in cuts if c.column == column):
        won, best = tree.feature[node] == column, own.found.best
        at: Floats = own.found.thresholds.clip(max=problem.bounds[column, 1])
        plot.line(at, own.found.gain, MODEL if won else MUTED, width=2)
        if len(own) <= _MOST_DOTS:
            plot.markers(at, own.found.gain, MODEL if won else MUTED, size=5, under=True)
        plot.markers(at[best], own.best_gain, INK if won else MUTED, symbol="star", size=14 if won else 9)
    return plot


def _best_of_each(tree: Tree, names: Names, node: int, cuts: list[Cuts]) -> Sheet:
    rows = [[names.features[c.column], names.test(c.best_left(tree, node)), c.best_gain] for c in cuts]
    chosen = [i for i, c in enumerate(cuts) if c.column == tree.feature[node]]
    return Sheet(_("Each column's best split"), [_("column"), _("goes left"), _("gain")], rows, highlight=chosen)


def _caption(tree: Tree, names: Names, node: int | None, split: Bools) -> str:
    if not split.any():
        return at_the_start(tree, names)
    now = tree.pruned(~split)
    score = {"correct": round(now.totals[now.is_leaf].max(axis=1).sum()), "all": tree.n_rows[0]}
    if node is None:
        template = N_("Finished: {leaves} leaves get {correct} of {all} rows right. Below is split 1.")
        return _(template, leaves=now.n_leaves, **score)
    left, right = tree.children(node)
    return _(
        "“{test}” parts {n} rows into {left} and {right}. The tree now gets {correct} of {all} rows right.",
        test=names.question(tree, node),
        n=tree.n_rows[node],
        left=tree.n_rows[left],
        right=tree.n_rows[right],
        **score,
    )


def _worked(tree: Tree, names: Names, current: int | None, step: int, criterion: str) -> list[Worked]:
    if not step:
        return [impurity_line(_("All rows"), "D", tree.totals[0], criterion, tree.impurity[0])]
    node = current or 0
    label = _("Best gain for {rows}", rows=names.where(tree, node, most=2))
    totals, impurities = tree.totals[tree.children(node)], tree.impurity[tree.children(node)]
    lines = binary_split_lines(label, criterion, totals, impurities, tree.impurity[node], tree.gain[node])
    return [replace(line, ask=False) for line in lines] if current is None else lines


def _probe_line(tree: Tree, names: Names, leaf: int) -> Worked:
    numbers = share(tree.totals[leaf].max(), tree.weight[leaf])
    answer = {"k": names.answer(tree, leaf)}
    return Worked(_("The probe's leaf"), r"P(\text{@k})", numbers, tree.value[leaf].max(), names=answer)


def needs(settings: Settings) -> Needs:
    if settings.mode == "regions":
        return Needs(task="classification", keep_missing=True)
    return Needs(task="classification", features=None, text="codes", keep_missing=True, max_rows=3000)


LAB = undivided(
    id="grow",
    order=2,
    title=N_("Grow"),
    question=N_("How does a tree cut up the data, one question at a time?"),
    needs=needs,
    default_data=lambda settings: DataChoice("moons" if settings.mode == "regions" else "penguins"),
    controls=(
        Choice(
            "mode",
            N_("Grow the tree on"),
            "regions",
            {"regions": N_("Two numeric columns, drawn"), "columns": N_("Every column, text too")},
        ),
        CRITERION,
        Count("max_depth", N_("Greatest depth"), 3, 1, 30),
        Count("row", N_("The row to use as probe"), 1, 1, 1000, when={"mode": "columns"}, on_data=True),
        Count("min_samples_leaf", N_("Fewest rows in a leaf"), 1, 1, 50, advanced=True),
        probe_control(when={"mode": "regions"}),
        BRANCH,
    ),
    tries=(
        Try(
            N_("One question finds setosa"),
            N_("The first split leaves a pure leaf of 50 setosa. Both columns gain 1/3, and the first wins the tie."),
            data=DataChoice("iris"),
            step=1,
        ),
        Try(
            N_("Greed is blind to XOR"),
            N_("No first split gains even 0.03, so the tree misses the cross that two levels could draw."),
            {"max_depth": 2},
            data=DataChoice("xor"),
        ),
        Try(
            N_("Grow until pure"),
            N_("Every training row ends up right, at the price of leaves that hold a single row."),
            {"max_depth": 30},
        ),
    ),
    scene=scene,
    code=lambda problem, settings: fit_script(problem, settings, *PARAMETERS),
    explanation=N_(
        "CART starts with all rows in one leaf. It tries every column and every midpoint between neighbouring values, "
        "and keeps the question that lowers **impurity** most: the **gain** is the node's impurity less its "
        "children's, weighted by size. Each child is then treated in the same way, until it is pure or a limit stops "
        "it. The steps here take first the split that helps the whole tree most.\n\n"
        "Each question tests one column, so every region is a rectangle. A leaf predicts its commonest class, and its "
        "class shares are the probabilities. The counts in a box are in the order of the legend.\n\n"
        "The search is **greedy**: it never looks ahead and never takes a split back."
    ),
    derivation=N_(
        "Draw a row from a node, and guess its class by drawing another. The guess is wrong with probability\n\n"
        "$$\\mathrm{Gini}(D) = \\sum_k p_k (1 - p_k) = 1 - \\sum_k p_k^2.$$\n\n"
        "Entropy, $H(D) = -\\sum_k p_k \\log_2 p_k$, is the bits needed to name the class. For either impurity $I$,\n\n"
        "$$\\Delta I = I(D) - \\frac{|D_L|}{|D|} I(D_L) - \\frac{|D_R|}{|D|} I(D_R).$$\n\n"
        "The counts change only when the threshold passes a value, so the midpoints are all that need be tried."
    ),
    symbols=SPLIT_SYMBOLS,
    related=("trees/split", "trees/prune", "ensembles/forest"),
    paper=Try("", "", data=DataChoice("paper-points", n=10, noise=0.45)),
)

"""The tables and sums behind a verdict on one node."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Bools, Labels
from byhand.engine.trees import Coded
from byhand.engine.trees.multiway import MultiwayTree
from byhand.engine.trees.textbook_pruning import Verdict
from byhand.engine.trees.tree import Tree
from byhand.figures.theme import ERROR, GREEN
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Sheet, Worked
from byhand.lab.arithmetic import num

from ..common.sums import share

_MOST_LISTED = 60


def verdict_sheet(tree: Tree, names: Names, verdicts: list[Verdict], latest: bool, rows: int | None) -> Sheet:
    """The verdicts so far: costs, or accuracies on this many validation `rows`."""
    listed = verdicts[-_MOST_LISTED:]
    cells = [
        [
            names.where(tree, v.node, most=1),
            *(loss if rows is None else f"{1 - loss / rows:.1%}" for loss in (v.as_split, v.as_leaf)),
            _("made a leaf") if v.cut else _("stays split"),
        ]
        for v in listed
    ]
    return Sheet(
        _("The whole tree's cost") if rows is None else _("Accuracy on the validation rows"),
        [_("node"), _("with the split"), _("as a leaf"), _("verdict")],
        cells,
        highlight=[len(listed) - 1] * latest,
        tints={(i, 1 + v.cut): GREEN for i, v in enumerate(listed)},
    )


def leaf_sheet(tree: Tree, names: Names, split: Bools, node: int | None) -> Sheet:
    """The terms of Σ NₜHₜ: of `node` and its children, or of all leaves."""
    kept = tree.kept(~split)
    nodes = (kept[~split[kept]] if node is None else np.append(node, tree.children(node)))[:_MOST_LISTED]
    rows = [
        [names.where(tree, t, most=1), tree.weight[t], tree.impurity[t], tree.weight[t] * tree.impurity[t]]
        for t in nodes.tolist()
    ]
    title = _("The leaves") if node is None else _("The node, then its leaves")
    return Sheet(title, [_("node"), "N", "H", "N × H"], rows, highlight=[0] * (node is not None))


def answer_sheet(
    model: MultiwayTree, names: Names, split: Bools, node: int | None, X: Coded, y: Labels, classes: Sequence[str]
) -> Sheet:
    """The validation rows that reach `node`, with their answers either way. With no node, all rows as things stand."""
    tree, visits, at = model.tree_, model.visits(X), node or 0
    rows, column = np.sort(visits.row[visits.node == at])[:_MOST_LISTED], max(int(tree.feature[at]), 0)
    prunings = [split] if node is None else [split, split & (np.arange(len(tree)) != node)]
    answers = []
    for kept in prunings:
        pruned = copy(model)
        pruned.tree_ = tree.pruned(~kept)
        answers.append(pruned.predict(Coded(X.values[rows], X.levels)))
    plain = replace(names, levels=X.levels)  # ID3's own levels are for its tree, not for these cells
    cells = [
        [plain.cell(column, x), *(classes[k] for k in ks)]
        for x, *ks in zip(X.values[rows, column], y[rows], *answers, strict=True)
    ]
    header = [_("the tree says")] if node is None else [_("with the split"), _("as a leaf")]
    return Sheet(
        _("Validation rows that get here: {n}", n=np.count_nonzero(visits.node == at)),
        [names.features[column], _("true class"), *header],
        cells,
        tints={
            (i, 2 + j): GREEN if ok else ERROR for j, said in enumerate(answers) for i, ok in enumerate(said == y[rows])
        },
    )


def cost_line(label: str, tree: Tree, alpha: float, cost: float | None = None, ask: bool = False) -> Worked:
    fit = float((tree.weight * tree.impurity)[tree.is_leaf].sum())
    result = fit + alpha * tree.n_leaves if cost is None else cost
    return Worked(label, r"\sum N_t H_t + \alpha \left|T\right|", fit + num(alpha) * tree.n_leaves, result, ask=ask)


def accuracy_line(label: str, errors: float, rows: int, ask: bool = False) -> Worked:
    right = round(rows - errors, 9)
    return Worked(label, r"\frac{1}{n} \sum [\hat{y}_i = y_i]", share(right, rows), right / rows, ask=ask)

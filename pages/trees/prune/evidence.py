"""The tables and sums behind a verdict on one node."""

import numpy as np

from byhand.engine.arrays import Bools
from byhand.figures.theme import ERROR, GREEN
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Sheet, Worked
from byhand.lab.brevity import folded_sum
from byhand.lab.origins import setting

from ..common.nodes import Nodes
from ..common.scoring import Tested
from .textbook import Stage

_MOST_LISTED = 60


def verdict_sheet(nodes: Nodes, stage: Stage, rows: int | None) -> Sheet:
    """The verdicts so far: costs, or accuracies on this many validation `rows`."""
    listed = stage.verdicts[-_MOST_LISTED:]
    cells = [
        [
            nodes.names.where(nodes.tree, v.node, stage.most),
            *(loss if rows is None else f"{1 - loss / rows:.1%}" for loss in (v.as_split, v.as_leaf)),
            _("made a leaf") if v.cut else _("stays split"),
        ]
        for v in listed
    ]
    return Sheet(
        _("The whole tree's cost") if rows is None else _("Accuracy on the validation rows"),
        [_("node"), _("with the split"), _("as a leaf"), _("verdict")],
        cells,
        highlight=[len(listed) - 1] * bool(stage.verdict),
        tints={(i, 1 + v.cut): GREEN for i, v in enumerate(listed)},
        marks=[nodes.mark(v.node) for v in listed],
    )


def leaf_sheet(nodes: Nodes, stage: Stage) -> Sheet:
    """The terms of Σ NₜHₜ: of the node and its children, or of all leaves."""
    split, node = stage.split, stage.node
    tree, entropies = nodes.tree, nodes.tree.impurity * nodes.measure.per_bit
    listed = (nodes.leaves(split) if node is None else np.append(node, tree.children(node)))[:_MOST_LISTED].tolist()
    rows = [
        [nodes.names.where(tree, t, stage.most), tree.weight[t], entropies[t], tree.weight[t] * entropies[t]]
        for t in listed
    ]
    title = _("The leaves") if node is None else _("The node, then its leaves")
    marks = [*map(nodes.mark, listed)]
    return Sheet(
        title,
        [_("node"), _("rows, N"), _("entropy, H"), "N × H"],
        rows,
        highlight=[0] * (node is not None),
        marks=marks,
    )


def answer_sheet(tested: Tested, split: Bools, node: int | None) -> Sheet:
    """The validation rows that reach `node`, with their answers either way. With no node, all rows as things stand."""
    cells, tree, at = tested.cells, tested.nodes.tree, node or 0
    reaching, column, classes = tested.reaching(at), max(int(tree.feature[at]), 0), cells.problem.classes
    rows = reaching[:_MOST_LISTED]
    prunings = [split] if node is None else [split, without(split, node)]
    answers = [tested.answers(kept)[rows] for kept in prunings]
    names = Names.of(cells.problem)  # ID3's own levels are for its tree, not for these cells
    body = [
        [cells.name(i), names.cell(column, cells.X[i, column]), *(classes[k] for k in ks)]
        for i, *ks in zip(rows, cells.Y[rows], *answers, strict=True)
    ]
    header = [_("the tree says")] if node is None else [_("with the split"), _("as a leaf")]
    right = [said == cells.Y[rows] for said in answers]
    return Sheet(
        _("Validation rows that get here: {n}", n=len(reaching)),
        [cells.problem.row_heading, names.features[column], _("true class"), *header],
        body,
        tints={(i, 3 + j): GREEN if ok else ERROR for j, oks in enumerate(right) for i, ok in enumerate(oks)},
        marks=cells.rows[rows],
    )


def without(split: Bools, node: int) -> Bools:
    return np.asarray(split & (np.arange(len(split)) != node))


def cost_line(label: str, nodes: Nodes, split: Bools, alpha: float, cost: float | None = None) -> Worked:
    tree, leaves = nodes.tree, nodes.leaves(split)
    filled = leaves[tree.n_rows[leaves] > 0]
    terms, marks = (tree.weight * tree.impurity)[filled] * nodes.measure.per_bit, [*map(nodes.mark, filled)]
    fit = folded_sum(terms, lambda m: nodes.group(filled[m]).size * nodes.impurity(filled[m]), "", marks=marks)
    numbers = fit + setting("alpha", alpha) * nodes.leaf_count(split)
    result = terms.sum() + alpha * len(leaves) if cost is None else cost
    return Worked(label, r"C_\alpha = \sum N_t H_t + \alpha \left|T\right|", numbers, result, marks=marks)

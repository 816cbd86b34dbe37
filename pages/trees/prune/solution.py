"""Pruning as it is handed in: how the tree is grown, and for cost-complexity, every node's g(t) in each round."""

from functools import partial

import numpy as np

from byhand.engine.trees.tree import TIE
from byhand.i18n import N_, _
from byhand.lab.outline import Block, Entry, Math, Outline, Section

from ..common import cart_solution, written
from ..common.case import Followed
from ..common.groups import Group, some_of
from ..common.nodes import Nodes
from .links import Links

_MOST_GROWN = 12  # splits whose choice is written out before the pruning
_MOST_PICTURED = 8  # rounds
_COSTS = {
    "gini": N_("In the cost R(t), I(t) is the node's Gini index."),
    "entropy": N_("In the cost R(t), I(t) is the node's entropy, in bits."),
    "error": N_("In the cost R(t), I(t) is the share of the node's rows that it gets wrong."),
    "squared_error": N_("In the cost R(t), I(t) is the node's mean squared error."),
}


def full_tree(nodes: Nodes, contest: written.Contest) -> list[Section]:
    """Every split of a small tree, and then the tree."""
    split = ~nodes.tree.is_leaf
    is_small = split.sum() <= _MOST_GROWN

    def blocks() -> list[Block]:
        said = _("The choice of its {n} splits is not written out.", n=int(split.sum()))
        return [written.picture(nodes, split, _("The whole tree")), "" if is_small else said]

    return [*(written.growth(nodes, contest) if is_small else []), Section(_("The whole tree"), blocks)]


def outline(links: Links, alpha: float | None, chosen: int, case: Followed) -> Outline:
    """`chosen` is the best tree at `alpha`, or with none, by cross-validation."""
    nodes, path = links.nodes, links.found.path
    rounds = range(1, len(path.nodes))
    sections = [
        *full_tree(links.grown, partial(cart_solution.contest, links.grown)),
        Section(_("The cost of each node as a leaf"), partial(_costs, links)),
        *(Section(_("Round {k}", k=k), partial(_round, links, k)) for k in rounds),
        Section(
            _("Choosing a tree"), partial(_by_folds, links) if alpha is None else partial(_at, links, alpha, chosen)
        ),
    ]

    def subtree(k: int) -> list[Entry]:
        cut = nodes.where(int(path.nodes[k])) if k else ""
        return [Math(f"T_{{{k}}}"), cut, int(path.n_leaves[k]), path.impurities[k] * links.unit, links.alpha(k)]

    def answer() -> list[Block]:
        header: list[Entry] = [_("tree"), _("made a leaf"), Math("|T|"), Math("R(T)"), _("best from α =")]
        sequence = written.capped(_("The sequence of trees"), header, range(len(path.nodes)), subtree, chosen)
        said = _("Tree {k} is chosen. Its leaves: {n}.", k=chosen, n=path.n_leaves[chosen])
        return [sequence, said, *written.finished(nodes, path.splits(chosen), case)]

    weight = (
        _("It is multiplied by the node's rows.")
        if links.in_rows
        else _("It is weighted by the node's share of all rows.")
    )
    conventions = [
        *cart_solution.conventions(links.grown),
        f"{_(_COSTS[nodes.measure.criterion])} {weight}",
        _("Links that tie are cut one to a round. Of two trees that cost the same, the smaller is taken."),
    ]
    return Outline(sections, answer, conventions=conventions)


def _costs(links: Links) -> list[Block]:
    nodes = links.nodes

    def row(node: int) -> list[Entry]:
        group = nodes.group(node)
        return [group.name, group.size, nodes.measure.line(group, "t"), links.cost_line(node)]

    every = [node for layer in nodes.tree.layers() for node in layer.tolist()]
    return [written.capped("", [_("node"), *map(Math, ("N_t", "I(t)", "R(t)"))], every, row)]


def _round(links: Links, k: int) -> list[Block]:
    nodes, path, g = links.nodes, links.found.path, links.strengths(k - 1)
    weakest = int(path.nodes[k])

    def row(t: int) -> list[Entry]:
        below = links.branch_line(k - 1, t), links.leaf_count(k - 1, t)
        return [nodes.where(t), links.cost_line(t).ref, *below, links.strength_line(k - 1, t, g[t])]

    header: list[Entry] = [_("node"), *map(Math, ("R(t)", "R(T_t)", "|T_t|", "g(t)"))]
    shown, folded = written.candidates_worked(nodes, len(g), 0)
    listed = sorted(g, key=lambda t: (t != weakest, g[t]))[: len(shown)] if folded else list(g)
    blocks: list[Block] = [written.capped(_("Every link of tree {k}", k=k - 1), header, listed, row, weakest)]
    if folded:
        blocks.append(_("Of its {n} links, the {k} weakest are written out.", n=len(g), k=len(listed)))
    said = {"rows": nodes.where(weakest), "alpha": links.alpha(k), "k": k, "n": path.n_leaves[k]}
    blocks.append(
        _("The weakest link is at {rows}, so α = {alpha}. That node becomes a leaf, which gives tree {k}.", **said)
    )
    rounding = TIE * max(g.values())
    if tied := [f"“{nodes.where(t)}”" for t in listed if t != weakest and g[t] <= g[weakest] + rounding]:
        blocks.append(_("As weak as that: {nodes}.", nodes=tied))
    if len(path.nodes) <= _MOST_PICTURED:
        blocks.append(
            written.picture(nodes, path.splits(k - 1), _("The weakest link is cut"), current=weakest, cut=True)
        )
    return blocks


def _at(links: Links, alpha: float, chosen: int) -> list[Block]:
    def row(k: int) -> list[Entry]:
        return [Math(f"T_{{{k}}}"), links.branch_line(k, 0), links.total_line(k, alpha)]

    header: list[Entry] = [_("tree"), Math("R(T)"), Math(r"R(T) + \alpha |T|")]
    shown, _folded = written.candidates_worked(links.nodes, len(links.found.path.nodes), chosen)
    said = _("At α = {alpha}, tree {k} costs least.", alpha=alpha, k=chosen)
    return [written.capped("", header, shown, row, chosen), said]


def _by_folds(links: Links) -> list[Block]:
    folds, cells = links.found.folds, links.nodes.cells
    each = range(len(folds.losses))
    members = [Group.all_of(some_of(cells, links.fold == f)).listed for f in each]

    def row(k: int) -> list[Entry]:
        at = folds.alphas[k] * links.unit if folds.alphas[k] > np.finfo(float).tiny else 0.0
        return [Math(f"T_{{{k}}}"), at if np.isfinite(at) else "∞", *folds.losses[:, k].tolist(), folds.mean[k]]

    header: list[Entry] = [_("tree"), "α", *(_("fold {f}", f=f + 1) for f in each), _("mean")]
    return [
        _(
            "No α is given, so cross-validation chooses. A tree is grown without each fold, pruned at an α within "
            "each tree's range, and tested on that fold."
        ),
        *(_("Fold {f}: {rows}.", f=f + 1, rows=members[f]) for f in each),
        written.capped(_("Error on each fold"), header, range(len(folds.mean)), row, folds.best),
        links.folds_line(folds.best),
        _("Tree {k} is the smallest of those with the least error.", k=folds.best),
    ]

"""The parts of a solution that every kind of tree has: its nodes in turn, the finished tree, and its rules."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from byhand.engine.arrays import Bools
from byhand.engine.trees.tree import Stop
from byhand.figures.trees import TreePlot
from byhand.figures.trees.names import MOST_COUNTS
from byhand.i18n import N_, _
from byhand.lab.outline import Block, Entry, Math, Section, Tabulated, Undrawn

from .cart import why_one_leaf
from .case import Followed
from .nodes import Nodes
from .parting import Parting

MOST_LISTED = 40  # rows of a table of branches, candidates or nodes

_EXERCISE_ROWS = 30
_FEW_CANDIDATES = 3  # of a column, in a table larger than an exercise
_MOST_COLUMNS = 12
_MOST_PICTURED = 8  # splits
_WHY_A_LEAF = {
    Stop.PURE: N_("a leaf, {answer}: its rows agree"),
    Stop.MAX_DEPTH: N_("a leaf, {answer}: the greatest depth is reached"),
    Stop.NO_SPLIT: N_("a leaf, {answer}: its rows are alike in every column"),
    Stop.SMALL_CHILD: N_("a leaf, {answer}: a split would leave too few rows in a branch"),
    Stop.EMPTY: N_("a leaf, {answer}: it has no rows, and takes its parent's answer"),
}

Contest = Callable[[int], list[Block]]  # how a node chose its split

_SHALLOW = 4  # such a limit is part of the exercise, whether or not the tree reaches it


def growth(nodes: Nodes, contest: Contest) -> list[Section]:
    """A section for each split, level by level."""
    tree = nodes.tree
    order = [node for layer in tree.layers() for node in layer.tolist() if not tree.is_leaf[node]]

    def blocks(k: int) -> list[Block]:
        node, split = order[k], np.isin(np.arange(len(tree)), order[: k + 1])
        is_pictured = len(order) <= _MOST_PICTURED and k + 1 < len(order)
        so_far = [picture(nodes, split, _("The tree so far"), current=node)] if is_pictured else []
        return [*contest(node), branches(nodes, node), *so_far]

    if not order:
        return [Section(_("The root"), lambda: [nodes.measure.line(nodes.group(0)), why_one_leaf(tree.stop[0])])]
    return [
        Section(_("Split {k}: {rows}", k=k + 1, rows=nodes.names.where(tree, node, most=3)), partial(blocks, k))
        for k, node in enumerate(order)
    ]


def rows_of(nodes: Nodes, node: int) -> str:
    return _("The rows here: {rows}.", rows=nodes.group(node).listed)


def branches(nodes: Nodes, node: int, *, as_leaves: bool = False) -> Tabulated:
    tree, names = nodes.tree, nodes.names

    def row(child: int) -> list[Entry]:
        why = _WHY_A_LEAF.get(Stop(tree.stop[child]), N_("a leaf, {answer}"))
        fate = _(why, answer=names.answer(tree, child)) if tree.is_leaf[child] else _("split further")
        if as_leaves:
            fate = _("a leaf, {answer}", answer=names.answer(tree, child))
        group = nodes.group(child)
        counts = [names.size(tree, child)] if names.classes else []
        return [names.condition(names.leading_to(tree, child), whole=True), group.listed, group.size, *counts, fate]

    header = [_("branch"), _("rows"), _("size"), *[counts_header(nodes)] * bool(names.classes), _("what becomes of it")]
    return capped(_("The branches"), header, tree.children(node).tolist(), row)


def capped(
    title: str, header: Sequence[Entry], items: Sequence[int], row: Callable[[int], list[Entry]], best: int = -1
) -> Tabulated:
    """A row for each item, or for the first of many. The `best` is always among them, with its last entry in bold."""
    shown = [item for place, item in enumerate(items) if place < MOST_LISTED or item == best]
    more = [[_("{n} more", n=len(items) - len(shown))]] if len(shown) < len(items) else []
    chosen = [(shown.index(best), len(header) - 1)] if best in shown else []
    return Tabulated(title, header, [*map(row, shown), *more], chosen=chosen)


def counts_header(nodes: Nodes) -> str:
    classes = list(nodes.names.classes.values())
    if not classes:
        return _("size")
    return " | ".join(classes) if len(classes) <= MOST_COUNTS else _("commonest class / all")


def columns_worked(scores: dict[int, float], winner: int) -> tuple[list[int], list[Block]]:
    """Of many columns, those with the highest scores, and a sentence that says so."""
    if len(scores) <= _MOST_COLUMNS:
        return list(scores), []
    best = sorted(scores, key=lambda column: (column != winner, -scores[column]))[:_MOST_COLUMNS]
    return sorted(best), [_("The best {k} of the {n} columns are written out.", k=len(best), n=len(scores))]


def candidates_worked(nodes: Nodes, count: int, best: int) -> tuple[range, list[Block]]:
    """Of a column's many splits, those around the best, and a sentence that says so."""
    most = MOST_LISTED if len(nodes.cells.rows) <= _EXERCISE_ROWS else _FEW_CANDIDATES
    if count <= most:
        return range(count), []
    first = int(np.clip(best - most // 2, 0, count - most))
    said = _("Of this column's {n} splits, the {k} around the best are written out.", n=count, k=most)
    return range(first, first + most), [said]


def binary_table(nodes: Nodes, title: str, partings: Sequence[Parting], best: int, *, gain: bool = False) -> Tabulated:
    """Each split's two impurities and their weighted mean, and with `gain` the information gain."""
    symbol, classes = nodes.measure.symbol, list(nodes.names.classes)

    def row(i: int) -> list[Entry]:
        one = partings[i]
        counts = " ; ".join(map(nodes.names.counts, one.totals[:, classes]))
        lines = [one.branch_line(0), one.branch_line(1), one.remainder_line(), *([one.gain_line()] if gain else [])]
        return [one.name, counts, *lines]

    after = r"H(D \mid A)" if nodes.measure.criterion == "entropy" else rf"{symbol}(D, A)"
    symbols = [f"{symbol}(D_L)", f"{symbol}(D_R)", after, *(["g(D, A)"] if gain else [])]
    header: list[Entry] = [_("goes left"), _("{counts}, left ; right", counts=counts_header(nodes))]
    return capped(title, [*header, *map(Math, symbols)], range(len(partings)), row, best)


def picture(
    nodes: Nodes, split: Bools, title: str, *, current: int | None = None, cut: bool = False, lit: Sequence[int] = ()
) -> Undrawn:
    """Only as large as the tree that has these splits."""

    def draw() -> TreePlot:
        kept = nodes.tree.kept(~split)
        tree, place = nodes.tree.pruned(~split), {node: i for i, node in enumerate(kept.tolist())}
        size = (700, min(70 + 85 * int(tree.depth.max()), 620))
        at = None if current is None else place[current]
        return TreePlot(tree, nodes.names, title, size=size, current=at, cut=cut, lit=[place[node] for node in lit])

    return Undrawn(draw)


def finished(nodes: Nodes, split: Bools, case: Followed) -> list[Block]:
    """The tree with these splits, its rules, and what it says of the new case."""
    tree, names = nodes.tree, nodes.names
    leaves = sorted(nodes.leaves(split).tolist(), key=tree.path)

    def rule(leaf: int) -> list[Entry]:
        return [names.where(tree, leaf, whole=True), names.answer(tree, leaf), names.size(tree, leaf)]

    title = _("The tree, with the new case's path lit") if case else _("The tree")
    header = [_("if"), _("then {target} is", target=nodes.cells.problem.target), counts_header(nodes)]
    rules = capped(_("One rule for each leaf"), header, leaves, rule)
    return [picture(nodes, split, title, lit=case.ends(split)), rules, *case.blocks(split)]


def leaf_convention(nodes: Nodes) -> str:
    if not nodes.names.classes:
        return _("A leaf predicts the mean of its rows.")
    classes = list(nodes.names.classes.values())[:_MOST_COLUMNS]
    return _(
        "A leaf predicts its commonest class. Of tied classes it takes the first among {classes}.", classes=classes
    )


def limit_conventions(depth: int | None, least: float, nodes: Nodes) -> list[str]:
    said = [_("Unless a limit stops it, a node is split until its rows agree or no column can part them.")]
    if (nodes.tree.stop == Stop.MAX_DEPTH).any() or (depth is not None and depth <= _SHALLOW):
        said.append(_("The tree stops at depth {depth}.", depth=depth))
    if least > 1:
        said.append(_("A split needs two branches with at least {n} rows each.", n=least))
    return said

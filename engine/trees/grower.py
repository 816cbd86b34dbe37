"""The binary tree grower of CART, forests and boosting. It splits all nodes of a level, in all trees, together."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import Criterion
from .scan import judge, scan
from .splits import Splits, best_cells, splits_at
from .tree import LEVEL_BITS, NO_ROUTES, Stop, Tree, branch


@dataclass(frozen=True)
class Limits:
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_child_weight: float = 0.0
    min_gain: float = 0.0  # of the criterion's score, so not divided by the node's weight


class Draw(NamedTuple):
    """Offer each node `size` columns at random. Ties then go to the first one drawn."""

    size: int
    rng: np.random.Generator


class Grown(NamedTuple):
    tree: Tree  # its roots are the nodes 0, 1, …
    leaf: Ints  # each entry's leaf
    offered: Ints  # with a `Draw`, (nodes, size): the columns that a node chose from, and −1 if it never looked


@np.errstate(divide="ignore", invalid="ignore")  # an empty child scores 0/0, and is then barred
def grow(
    columns: Columns,
    criterion: Criterion,
    limits: Limits,
    rows: Ints,
    weights: NDArray[Any],
    roots: Ints | None = None,
    among: Ints | None = None,
    draw: Draw | None = None,
) -> Grown:
    """Grow on the entries `rows`, with positive `weights`. Entry i belongs to tree roots[i], if there are several.

    The criterion holds a target for each entry. `among` holds the columns that may be used: all by default.
    Whole weights are best given as integers, whose running sums are several times faster.
    """
    d, n = columns.values.shape
    among = np.arange(d) if among is None else among
    node = np.zeros(len(rows), dtype=np.intp) if roots is None else roots  # counted within the level
    entries, leaf = np.arange(len(rows)), np.empty(len(rows), dtype=np.intp)
    first, count = 0, int(node.max()) + 1  # the level's nodes are first, …, first + count − 1
    score = judge(criterion, limits.min_samples_leaf, limits.min_child_weight)
    levels: list[tuple[np.ndarray, ...]] = []
    made: list[tuple[Ints, Floats, Splits]] = []
    offers: list[tuple[Ints, Ints]] = []

    def keep(nodes: Bools) -> Ints:
        """Go on with these nodes alone, numbered afresh. Returns the places of their entries."""
        nonlocal rows, weights, entries, node
        places = nodes.take(node).nonzero()[0]
        rows, weights, entries = rows.take(places), weights.take(places), entries.take(places)
        node = (nodes.cumsum() - 1).take(node.take(places))
        return places

    for depth in range(len(rows)):
        stats, sums, totals, value, impurity = criterion.summarise(entries, weights, node, count)
        n_rows = np.bincount(node, minlength=count)
        stop = np.full(count, Stop.MAX_DEPTH.value if depth == limits.max_depth else Stop.SPLIT.value)
        stop[n_rows < limits.min_samples_split] = Stop.MIN_SAMPLES_SPLIT.value
        stop[impurity == 0] = Stop.PURE.value
        levels.append((totals, value, sums[0], n_rows, impurity, stop))
        leaf[entries] = node + first
        active = (stop == 0).nonzero()[0]
        if not len(active):
            break
        if len(active) < count:
            stats, sums, impurity = stats.take(keep(stop == 0), axis=1), sums.take(active, axis=1), impurity[active]

        if draw:
            offered = _drawn(columns, among, draw, rows, node, len(active))
            ranks = columns.ranks.take((offered.T * n).take(node, axis=1) + rows)
            offers.append((first + active, offered))
        else:
            offered = among[None].repeat(len(active), axis=0)
            ranks = (columns.ranks if len(among) == d else columns.ranks[among]).take(rows, axis=1)
        if limits.min_samples_leaf > 1:
            stats = np.vstack([stats, np.ones(len(rows))])
        found = scan(columns, ranks, node, offered, stats, score, len(stats) == 2 and not limits.min_child_weight)
        weight = sums[0]
        cells, best, slack = best_cells(found, len(ranks), weight * impurity if criterion.averaged else weight * 0)
        gain = best - criterion.score(sums)
        worth = gain + slack >= limits.min_gain
        if not worth.all():
            varies = _varies(ranks, node, len(active)) if criterion.averaged else True
            barred = np.where(varies, Stop.SMALL_CHILD.value, Stop.NO_SPLIT.value)
            stop[active] = np.where(best > -np.inf, Stop.SMALL_GAIN.value, barred) * ~worth
            active, cells, gain, weight = active[worth], cells[worth], gain[worth], weight[worth]
            if not len(active):
                break
            keep(worth)

        splits = splits_at(columns, criterion, found, offered, cells, weight)
        made.append((first + active, np.maximum(gain, 0) / weight if criterion.averaged else gain, splits))
        x = columns.values.take((splits.feature * n).take(node) + rows)
        missing = splits.missing if columns.has_missing or columns.has_text else None
        node = 2 * node + branch(x, node, splits.threshold, missing, splits.routes)
        first, count = first + count, 2 * len(active)

    tree = _assembled(levels, made)
    offered = np.full((len(tree), draw.size if draw else 0), -1)
    for nodes, offer in offers:
        offered[nodes] = offer
    return Grown(tree, leaf, offered)


def _drawn(columns: Columns, among: Ints, draw: Draw, rows: Ints, node: Ints, count: int) -> Ints:
    """Each node's columns (count, k). If none of them varies in the node, the draw goes on until one does."""
    shuffled = among.take(draw.rng.random((count, len(among))).argsort(axis=1))
    offered = shuffled[:, : draw.size].copy()
    if columns.has_ties and draw.size < len(among):
        stuck = ~_varies(columns.ranks[offered.T.take(node, axis=1), rows], node, count)
        for spare in shuffled.T[draw.size :]:
            inside = np.flatnonzero(stuck[node])
            if not len(inside):
                break
            rows, node = rows[inside], node[inside]
            freed = _varies(columns.ranks[spare[node], rows][None], node, count)
            offered[freed, -1], stuck = spare[freed], stuck & ~freed
    return offered


def _varies(ranks: Ints, node: Ints, count: int) -> Bools:
    """Whether each node's entries differ in any of the columns of `ranks` (k, entries)."""
    member = np.zeros(count, dtype=np.intp)
    member[node] = np.arange(len(node))
    return np.bincount(node, (ranks != ranks.take(member.take(node), axis=1)).any(axis=0), count) > 0


def _assembled(levels: list[tuple[np.ndarray, ...]], made: list[tuple[Ints, Floats, Splits]]) -> Tree:
    totals, value, weight, n_rows, impurity, stop = map(np.concatenate, zip(*levels, strict=True))
    size = len(stop)
    feature, child, missing = np.full((3, size), -1)
    threshold, gain, routes = np.full(size, np.nan), np.zeros(size), [NO_ROUTES]
    for nodes, gains, splits in made:
        feature[nodes], threshold[nodes], missing[nodes], gain[nodes] = *splits[:3], gains
        if len(splits.routes):
            owner = splits.routes[:, 0] >> LEVEL_BITS
            routes.append(splits.routes + np.outer(nodes[owner] - owner, [1 << LEVEL_BITS, 0]))
    split = feature >= 0
    child[split] = np.arange(len(levels[0][0]), size, 2)
    shape = feature, threshold, child, 2 * split, missing, gain, np.concatenate(routes)
    return Tree(totals, value, weight, n_rows, impurity, stop, *shape)

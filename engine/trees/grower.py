"""The binary tree grower of CART, forests and boosting. It splits all nodes of a level, in all trees, together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...lazy import lazy
from ..arrays import Floats, Ints
from .columns import Columns
from .criteria import Criterion
from .finishing import finished
from .offers import Draw, drawn
from .sapling import Limits, Sapling
from .scan import judge, scan
from .splits import best_cells
from .tree import Tree

_BUSY = 0.7  # entries that have reached their leaf are carried along until the others are fewer than this share


@dataclass(frozen=True, eq=False)
class Grown:
    sapling: Sapling
    leaf: Ints  # each entry's leaf
    offers: list[tuple[Ints, Ints]]  # nodes, and their columns
    size: int  # of an offer

    @lazy
    def tree(self) -> Tree:
        """Its roots are the nodes 0, 1, …"""
        return finished([self.sapling])

    @lazy
    def offered(self) -> Ints:
        """With a `Draw`, (nodes, size): the columns that a node chose from, and −1 if it never looked."""
        offered = np.full((self.sapling.size, self.size), -1)
        for nodes, offer in self.offers:
            offered[nodes] = offer
        return offered


@dataclass(slots=True)
class _Front:
    """The entries that are still on their way down."""

    entries: Ints
    rows: Ints
    at: Ints  # their nodes
    criterion: Criterion  # in fixed point
    stats: Ints  # (s, entries)
    keys: Ints  # (k, entries): run << bits | rank, within a node. Empty where each node draws its columns

    def only(self, kept: Ints) -> "_Front":
        entries, rows, at, stats, keys = (
            part.take(kept, axis=-1) for part in (self.entries, self.rows, self.at, self.stats, self.keys)
        )
        return _Front(entries, rows, at, self.criterion.of(kept), stats, keys)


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
    """
    d, n = columns.values.shape
    among = np.arange(d) if among is None else among
    leaf = np.zeros(len(rows), dtype=np.intp) if roots is None else roots.copy()
    trees, most_levels = int(leaf.max()) + 1, len(rows) if limits.max_depth is None else limits.max_depth
    sapling = Sapling(columns, limits, trees, min(2 * len(rows), trees << min(most_levels + 1, 62)))
    fixed, stats, weight_unit, score_unit = criterion.in_fixed_point(weights)
    s, k = len(stats), draw.size if draw else len(among)
    score = judge(fixed, limits.min_samples_leaf, limits.min_child_weight / weight_unit)
    exact = s == 2 and limits.min_samples_leaf == 1 and not limits.min_child_weight
    if limits.min_samples_leaf > 1:
        stats = np.vstack([stats, np.ones_like(rows)])
    runs = np.arange(0, k << columns.bits, 1 << columns.bits)[:, None]
    keys = stats[:0] if draw else (columns.ranks if k == d else columns.ranks[among]).take(rows, axis=1) + runs
    front = _Front(np.arange(len(rows)), rows, leaf, fixed, stats, keys)
    offers: list[tuple[Ints, Ints]] = []

    for _ in range(most_levels):
        nodes, node, node_unit = _open_nodes(sapling, front, limits.min_samples_split)
        if not (count := len(nodes)):
            break
        if count < sapling.n_leaves and np.count_nonzero(busy := node < count) < _BUSY * len(node):
            leaf[front.entries], kept = front.at, busy.nonzero()[0]
            front, node = front.only(kept), node.take(kept)

        if draw:
            offered = drawn(columns, among, draw, front.rows, node, count)
            keys = columns.ranks.take((offered.T * n).take(node, axis=1, mode="clip") + front.rows)
            keys += runs
            offers.append((nodes, offered))
        else:
            offered, keys = among[None].repeat(count, axis=0), front.keys
        found = scan(columns, keys + node * (k << columns.bits), offered, front.stats, score, exact)
        starts = found.starts[::k]
        unsplit, scale = fixed.baseline(found.totals[:s, ::k].astype(float))
        cells, best, slack = best_cells(found, starts, scale)
        unit = score_unit * node_unit
        sapling.gain[nodes] = gain = (best - unsplit) * unit
        worth = (gain + slack * unit >= limits.min_gain).nonzero()[0]
        if not len(worth):
            break
        sapling.split(nodes[worth], found, offered, cells[worth])
        front.at = sapling.descend(front.rows, front.at)

    leaf[front.entries] = front.at
    sapling.close(criterion, rows, weights, leaf, among)
    return Grown(sapling, leaf, offers, k)


def _open_nodes(sapling: Sapling, front: _Front, min_rows: int) -> tuple[Ints, Ints, Floats | float]:
    """The newest level's nodes that may be split, each entry's place among them, and the unit of each one's scores.

    Entries in any other node get the place after the last.
    """
    nodes, node = np.arange(sapling.first, sapling.size), front.at - sapling.first
    count = len(nodes)
    if count < sapling.n_leaves:
        node = np.minimum(node.view(np.uintp), count).view(np.intp)  # unsigned, an earlier leaf's place is huge
    is_open, unit = front.criterion.begin_level(front.stats, node, count + 1)
    if min_rows > 2:
        large = np.bincount(node, minlength=count + 1) >= min_rows
        is_open = large if is_open is None else is_open & large
    if is_open is None or np.count_nonzero(is_open[:count]) == count:
        return nodes, node, 1.0 if unit is None else unit[:count]
    chosen = is_open[:count].nonzero()[0]
    place = np.full(count + 1, len(chosen))
    place[chosen] = np.arange(len(chosen))
    return nodes[chosen], place.take(node), 1.0 if unit is None else unit[chosen]

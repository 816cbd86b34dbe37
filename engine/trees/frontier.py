"""Trees while they grow: the nodes so far, and the rows that are still on their way down."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...stopping import checkpoint
from ..arrays import Bools, Floats, Ints
from .columns import Columns, ranks_by_column
from .criteria import Criterion, Level
from .cuts import Cuts, every_cut
from .histograms import Parents
from .limits import Limits
from .offers import Draw, SeededDraw, drawn, varies
from .runs import Known, order_among
from .sapling import Sapling
from .tree import NO_ROUTES, branch

_BUSY = 0.7  # entries that have reached their leaf are carried along until the others are fewer than this share
_MOST_BITS_UNORDERED = 8  # columns of so few ranks mostly go by histograms, or are quickly sorted
_LEAST_SHARE_TO_PICK = 0.1  # of the table's rows in a tree: with fewer, its order is not picked out of the table's
_MOST_TO_SIFT = 2  # columns, from whose order each node's one column is picked out


class Sample(NamedTuple):
    """The entries that trees grow on. Entry i is row rows[i] of the table, in tree roots[i] if there are several."""

    rows: Ints  # rising within a tree
    y: NDArray[Any]
    weights: NDArray[Any]  # positive; integers if they are counts
    roots: Ints | None = None  # rising


class Grown(NamedTuple):
    sapling: Sapling
    leaf: Ints  # of each entry
    offers: tuple[tuple[Ints, Ints], ...]  # with a draw, each level's nodes and the columns that they chose from


class Frontier:
    """The newest level is the nodes `first` … `size` − 1. A leaf is its own child, so its rows stay where they are.

    `among` holds the columns that may be used: all by default.
    """

    # `impure` sets these two.
    node: Ints  # each entry's place among the impure nodes, and for any other entry the place after the last
    level: Level

    def __init__(
        self,
        columns: Columns,
        sample: Sample,
        criterion: Criterion,
        limits: Limits,
        among: Ints | None,
        draw: Draw | SeededDraw | None,
    ) -> None:
        self.columns, self.sample, self.criterion, self.limits, self.draw = columns, sample, criterion, limits, draw
        self.among = np.arange(len(columns.ranks)) if among is None else among
        n = len(sample.rows)
        self.leaf = np.zeros(n, dtype=np.intp) if sample.roots is None else sample.roots.copy()
        self.roots = self.size = self.n_leaves = 1 if sample.roots is None else int(sample.roots[-1]) + 1
        self.first = 0
        self.deepest = n if limits.max_depth is None else limits.max_depth

        # The nodes, as in `Sapling`.
        room = min(2 * n, self.roots << min(self.deepest + 1, 62))
        self.links, self.numbers = np.zeros((3, room), dtype=np.intp), np.zeros((3, room))
        self.child, self.feature, self.missing = self.links
        self.last_left, self.first_right, self.gain = self.numbers
        self.child[:], self.missing[:], self.last_left[:] = np.arange(room), -1, np.inf
        self.routes: list[Ints] = []
        self.offers: list[tuple[Ints, Ints]] = []

        # The entries that are carried along, and the node that each is at.
        self.entries, self.rows, self.y, self.at = np.arange(n), sample.rows, sample.y, self.leaf
        self.amounts = criterion.amounts(sample.y, sample.weights)
        # Keys that are not kept are made afresh at each level. `order` and `parents` are as in `Known`.
        has_order = columns.bits > _MOST_BITS_UNORDERED and _repays_order(draw, len(self.among))
        self.keeps_keys = not draw or (has_order and draw.size == len(self.among))
        self.keys = self._keys() if self.keeps_keys else np.empty((0, n), dtype=np.intp)
        self.order = self._order() if has_order else None
        self.parents: Parents | None = None

    def impure(self, min_rows: int) -> Ints:
        """The nodes of the newest level whose targets differ, and that have `min_rows` or more."""
        count = self.size - self.first
        node = self.at - self.first
        if count < self.n_leaves:
            np.putmask(node, node < 0, count)
        level = self.criterion.in_nodes(self.amounts, self.y, node, count + 1)
        is_open = level.is_mixed
        if min_rows > 2:
            large = np.bincount(node, minlength=count + 1) >= min_rows
            is_open = large if is_open is None else is_open & large
        chosen = np.arange(count) if is_open is None else is_open[:count].nonzero()[0]
        if len(chosen) < count:
            place = np.full(count + 1, len(chosen))
            place[chosen] = np.arange(len(chosen))
            node = place.take(node)
        self.node, self.level = node, level.of(chosen)
        return chosen + self.first

    def every_cut(self, nodes: Ints) -> Cuts:
        """Of the nodes that `impure` gave, on each column that is offered to them."""
        columns, count = self.columns, len(nodes)
        if count < self.n_leaves:
            busy = self.node < count
            if np.count_nonzero(busy) < _BUSY * len(busy):
                self._carry_only(busy.nonzero()[0])
        checkpoint()
        if self.draw:
            lots = self.draw.lots(nodes - self.first, len(self.among))
            offered = drawn(columns, self.among, lots, self.draw.size, self.rows, self.node)
            self.offers.append((nodes, offered))
            keys = self._keys_of(offered)
        else:
            offered, keys = self.among[None].repeat(count, axis=0), self.keys
        known = Known(self._order_of(offered), self.parents if count == self.size - self.first else None)
        return every_cut(columns, offered, keys, self.node, self.level, self.criterion, self.limits, known)

    def split(self, nodes: Ints, cuts: Cuts, chosen: Ints, gain: Floats, where: Bools) -> None:
        """`where` it is so, give two children to a node by its `chosen` cut, and send its rows down to them."""
        self.gain[nodes] = gain  # where a node stays a leaf, this tells why
        columns, nodes, chosen = self.columns, nodes[where], chosen[where]
        self.n_leaves += len(nodes)
        if self.draw:
            self.draw = self.draw.below(nodes - self.first)
        self.first, self.size = self.size, self.size + 2 * len(nodes)
        if not len(nodes):
            return
        # Only whole amounts that stay the same from level to level can be subtracted exactly.
        can_subtract = not self.draw and self.level.amounts is self.amounts and self.amounts.are_whole
        self.parents = Parents(cuts.histogram, where) if can_subtract and cuts.histogram is not None else None
        self.child[nodes] = np.arange(self.first, self.size, 2)
        self.feature[nodes], self.last_left[nodes], self.first_right[nodes] = cuts.between(chosen)
        routes = NO_ROUTES
        if columns.has_missing:
            self.missing[nodes] = cuts.side_of_missing(chosen)
        if columns.has_text:
            text = columns.is_text[self.feature[nodes]]
            self.last_left[nodes[text]] = np.nan
            routes, self.missing[nodes[text]] = cuts.routes(chosen[text], nodes[text])
            if self.limits.one_level:
                self.missing[nodes[text]] = self.missing[nodes[text]] != 0  # an unseen level is among the rest
            self.routes.append(routes)
        self._descend(routes)

    def grown(self) -> Grown:
        """What has grown, in arrays of its own."""
        (rows, y, weights, _), leaf, size = self.sample, self.at, self.size
        if len(leaf) < len(rows):
            leaf = self.leaf
            leaf[self.entries] = self.at
        gain = self.gain[:size]
        if self.criterion.averaged and np.count_nonzero(barred := gain == -np.inf):
            gain[barred & ~varies(self.columns.ranks[self.among].take(rows, axis=1), leaf, size)] = np.nan
        sums = np.array([np.bincount(leaf, minlength=size), *self.criterion.leaf_sums(y, weights, leaf, size)])
        routes = np.concatenate(self.routes) if self.routes else NO_ROUTES
        links, numbers = self.links[:, :size].copy(), self.numbers[:, :size].copy()
        sapling = Sapling(self.criterion, self.limits, self.roots, links, numbers, sums, routes)
        return Grown(sapling, leaf, tuple(self.offers))

    def _keys(self) -> Ints:
        """(columns, entries), as `sorted_runs` takes them."""
        columns, keys = self.columns, self.columns.keys
        if len(self.among) < len(keys):
            keys = ranks_by_column(columns.ranks[self.among], columns.bits)
        return keys if self._is_whole_table else keys.take(self.rows, axis=1)

    def _order(self) -> Ints:
        """(columns, entries): each tree's entries, by rising rank."""
        order, n = self.columns.order, self.columns.order.shape[1]
        if len(self.among) < len(order):
            order = order[self.among]
        if self._is_whole_table:
            return order
        if len(self.rows) < _LEAST_SHARE_TO_PICK * self.roots * n:
            ranks = self.columns.ranks[self.among].astype(np.min_scalar_type(n))
            return ranks.take(self.rows, axis=1).argsort(axis=1, kind="stable")
        entry_of = np.full(self.roots * n, -1)
        entry_of[self.leaf * n + self.rows] = self.entries
        in_each_tree = order[:, None] + np.arange(0, len(entry_of), n)[:, None]
        return order_among(in_each_tree, entry_of)

    @property
    def _is_whole_table(self) -> bool:
        return self.sample.roots is None and len(self.rows) == self.columns.ranks.shape[1]

    def _keys_of(self, offered: Ints) -> Ints:
        """Keys by which a node's runs come in the order of its `offered` columns."""
        columns = self.columns
        if self.keeps_keys:
            moved = (offered.argsort(axis=1) - np.arange(len(self.among))).T << columns.bits
            keys: Ints = moved.take(self.node, axis=1, mode="clip")
            keys += self.keys
            return keys
        places = (offered.T * columns.ranks.shape[1]).take(self.node, axis=1, mode="clip")
        places += self.rows
        return ranks_by_column(columns.ranks.take(places), columns.bits)

    def _order_of(self, offered: Ints) -> Ints | None:
        # With keys made afresh, each node has one column, and takes its entries from that column's order.
        if self.order is None or self.keeps_keys:
            return self.order
        own_column = offered.take(self.node, mode="clip")
        return self.order.compress((own_column.take(self.order) == self.among[:, None]).ravel())[None]

    def _carry_only(self, kept: Ints) -> None:
        if self.order is not None:
            entry_of = np.full(len(self.entries), -1)
            entry_of[kept] = np.arange(len(kept))
            self.order = order_among(self.order, entry_of)
        self.leaf[self.entries] = self.at
        self.entries, self.rows, self.y, self.at, self.node = (
            part.take(kept) for part in (self.entries, self.rows, self.y, self.at, self.node)
        )
        same = self.level.amounts is self.amounts
        self.amounts = self.amounts.only(kept)
        self.level = Level(self.amounts if same else self.level.amounts.only(kept), *self.level[1:])
        self.keys = self.keys.take(kept, axis=1)

    def _descend(self, routes: Ints) -> None:
        columns, at = self.columns, self.at
        places, child = self.feature.take(at), self.child.take(at)
        places *= columns.values.shape[1]
        places += self.rows
        missing = self.missing if columns.has_missing or columns.has_text else None
        taken = branch(columns.values.take(places), at, self.last_left, missing, routes)
        child += taken if missing is None else taken * (child > at)
        self.at = child


def _repays_order(draw: Draw | SeededDraw | None, columns: int) -> bool:
    """Whether each level uses enough of the columns to carry the order of all."""
    return not draw or draw.size == columns or columns <= _MOST_TO_SIFT

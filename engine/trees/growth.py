"""Growing a binary tree (Li Hang, algorithms 5.5 and 5.6). CART, forests and all boosters grow theirs here."""

import heapq
from collections.abc import Iterator
from itertools import islice
from typing import ClassVar

import numpy as np

from ..arrays import Ints
from ..records import Record
from .columns import Columns
from .criteria import Criterion
from .frontier import Frontier, Grown, Sample
from .limits import Limits
from .offers import Draw, SeededDraw
from .sums import at_each_cut
from .tree import Stop, Tree


@np.errstate(divide="ignore", invalid="ignore")  # an empty child has the loss 0/0, but such a cut is barred
def grow(
    columns: Columns,
    sample: Sample,
    criterion: Criterion,
    limits: Limits,
    among: Ints | None = None,
    draw: Draw | SeededDraw | None = None,
) -> Grown:
    """Split every node by its best cut, then its children, and so on. The nodes of one depth are taken together.

    `sample` is the rows with their weights. A split may use the columns `among`, or those that `draw` offers its node.
    """
    front = Frontier(columns, sample, criterion, limits, among, draw)  # the leaves that are deepest so far
    for _depth in range(front.deepest):  # up to max_depth
        nodes = front.impure(limits.min_samples_split)
        if len(nodes) == 0:
            break
        cuts = front.every_cut(nodes)  # with the class counts, or the sums, of the children that each would make
        loss = at_each_cut(criterion.loss, cuts.children)  # for classes, N_L Gini(L) + N_R Gini(R)
        best = cuts.first_least(loss)
        gain = criterion.loss_unsplit(best.children) - best.loss  # N Gini(node) − that
        worth = gain + best.rounding >= limits.min_gain  # or equal but for rounding
        front.split(nodes, cuts, best.cut, gain, where=worth)
    return front.grown()


class SplitStep(Record):
    """`node` of the finished `tree` is split. The tree holds its column, threshold, counts, impurities and gain."""

    tree: Tree
    node: int
    decrease: float  # the node's share of all the weight × its gain; the largest on offer goes first

    symbols: ClassVar = {"t": "node", "j": "column", "s": "threshold", "ΔI": "gain", "decrease": "decrease"}

    @property
    def column(self) -> int:
        return int(self.tree.feature[self.node])

    @property
    def threshold(self) -> float | None:
        """None for a split on text."""
        threshold = float(self.tree.threshold[self.node])
        return None if np.isnan(threshold) else threshold

    @property
    def gain(self) -> float:
        return float(self.tree.gain[self.node])


def cart_steps(T: Tree) -> Iterator[SplitStep]:
    """Build T up from its root, with the splits that `grow` found: always the one that lowers the impurity most."""
    N = T.weight[0]  # the rows at the root, node 0
    leaves = Leaves(T)
    leaves.add(0)
    while leaves.can_be_split():
        t = leaves.take_best()
        N_t, gain = T.weight[t], T.gain[t]  # its rows, and the fall in impurity for each
        decrease = float(N_t / N * gain)
        yield SplitStep(T, t, decrease)
        left, right = leaves.children_of(t)
        leaves.add(left)
        leaves.add(right)


class Leaves:
    """The leaves so far that the finished tree goes on to split."""

    def __init__(self, tree: Tree) -> None:
        self._fall, self._child = (tree.weight * tree.gain).tolist(), tree.child.tolist()
        self._heap: list[tuple[float, int]] = []

    def add(self, node: int) -> None:
        if self._child[node] >= 0:
            heapq.heappush(self._heap, (-self._fall[node], node))

    def can_be_split(self) -> bool:
        return bool(self._heap)

    def take_best(self) -> int:
        """Equals: remove the first of those with the greatest weight × gain."""
        return heapq.heappop(self._heap)[1]

    def children_of(self, node: int) -> tuple[int, int]:
        return self._child[node], self._child[node] + 1


def with_leaves(tree: Tree, count: int) -> Tree:
    """The tree as it stands after its best `count` − 1 splits."""
    closed = np.ones(len(tree), dtype=bool)
    closed[[step.node for step in islice(cart_steps(tree), count - 1)]] = False
    return tree.pruned(closed, Stop.MAX_LEAF_NODES)

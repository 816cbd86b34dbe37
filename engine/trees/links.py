"""The order in which cost-complexity pruning cuts a tree's links, found in one pass."""

import heapq

import numpy as np

from ...stopping import checkpoint
from .tree import TIE, Tree


class Links:
    """The split nodes of a tree that is being cut back. Each has g(t) = (R(t) − R(Tₜ)) / (|Tₜ| − 1).

    One pass from the leaves up is enough: when t's turn comes, the links below it that are weaker have gone, and the
    stronger ones go with it. So t takes in the strongest link below it for as long as that is no weaker than t.
    """

    def __init__(self, tree: Tree) -> None:
        rise, extra = (tree.weight / tree.weight[0] * tree.gain).tolist(), (tree.n_children - 1).tolist()
        parent = tree.parent.tolist()
        below: dict[int, list[tuple[float, int]]] = {}  # heaps of (−g, node)
        for t in np.flatnonzero(~tree.is_leaf)[::-1].tolist():
            checkpoint()
            links = below.pop(t, [])
            while links and -links[0][0] >= rise[t] / extra[t] * (1 - TIE):
                _, stronger = heapq.heappop(links)
                rise[t] += rise[stronger]
                extra[t] += extra[stronger]
            heapq.heappush(links, (-rise[t] / extra[t], t))
            fewer, below[parent[t]] = sorted([links, below.get(parent[t], [])], key=len)
            for link in fewer:
                heapq.heappush(below[parent[t]], link)
        self._rise: list[float] = rise
        self._extra: list[int] = extra
        self._waiting = [t for _, t in sorted(((-minus_g, t) for minus_g, t in below.get(-1, [])), reverse=True)]

    def take_weakest(self) -> int:
        """Equals: work out g afresh for every node that is still split, and make a leaf of the one with the least."""
        return self._waiting.pop()

    def rise_in_cost(self, t: int) -> float:
        """R(t) − R(Tₜ), when t is the weakest link."""
        return self._rise[t]

    def leaves_below(self, t: int) -> int:
        """|Tₜ|, when t is the weakest link."""
        return self._extra[t] + 1

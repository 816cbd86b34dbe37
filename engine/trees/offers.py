"""The columns among which each node chooses its split."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Ints
from .columns import Columns

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FEW = 8  # up to this many columns, the stable sort is the faster


class Draw(NamedTuple):
    """Offer each node `size` columns at random, from one generator. Ties then go to the first one drawn."""

    size: int
    rng: np.random.Generator

    def lots(self, nodes: Ints, columns: int) -> NDArray[Any]:
        """A random number for each of these nodes of a level and each column."""
        return self.rng.random((len(nodes), columns))

    def below(self, nodes: Ints) -> Self:
        """The draw for the children of these nodes of a level."""
        return self


class SeededDraw(NamedTuple):
    """A `Draw` in which each node has its own seed, and hands one down to each child.

    So a tree's columns follow from its root's seed alone, whichever trees grow beside it.
    """

    size: int
    seeds: NDArray[np.uint64]  # of the nodes of a level

    def lots(self, nodes: Ints, columns: int) -> NDArray[Any]:
        return random_numbers(self.seeds.take(nodes), 2, 2 + columns)

    def below(self, nodes: Ints) -> Self:
        return self._replace(seeds=random_numbers(self.seeds.take(nodes), 0, 2).ravel())


def random_numbers(seeds: NDArray[np.uint64], start: int, stop: int) -> NDArray[np.uint64]:
    """(seeds, stop − start): outputs start … stop − 1 of the SplitMix64 generator, from each seed."""
    z = np.arange(start + 1, stop + 1, dtype=np.uint64)[:, None] * _STRIDE + seeds
    z ^= z >> 30
    z *= 0xBF58476D1CE4E5B9
    z ^= z >> 27
    z *= 0x94D049BB133111EB
    z ^= z >> 31
    return z.T


def drawn(columns: Columns, among: Ints, lots: NDArray[Any], size: int, rows: Ints, node: Ints) -> Ints:
    """(nodes, size): each node's columns of lowest `lots`. If none varies in a node, it draws on until one does."""
    count = len(lots)
    shuffled = among.take(lots.argsort(axis=1, kind="stable" if len(among) <= _FEW else "quicksort"))
    offered = shuffled[:, :size].copy()
    if columns.has_ties and size < len(among):
        rows, node = rows[node < count], node[node < count]
        stuck = ~varies(columns.ranks[offered.T.take(node, axis=1), rows], node, count)
        for spare in shuffled.T[size:]:
            inside = np.flatnonzero(stuck[node])
            if not len(inside):
                break
            rows, node = rows[inside], node[inside]
            freed = varies(columns.ranks[spare[node], rows][None], node, count)
            offered[freed, -1], stuck = spare[freed], stuck & ~freed
    return offered


def varies(ranks: Ints, node: Ints, count: int) -> Bools:
    """Whether each node's entries differ in any of the columns of `ranks` (k, entries)."""
    member = np.zeros(count, dtype=np.intp)
    member[node] = np.arange(len(node))
    return np.bincount(node, (ranks != ranks.take(member.take(node), axis=1)).any(axis=0), count) > 0

"""The columns among which each node chooses its split."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints
from .columns import Columns


class Draw(NamedTuple):
    """Offer each node `size` columns at random. Ties then go to the first one drawn."""

    size: int
    rng: np.random.Generator


def drawn(columns: Columns, among: Ints, draw: Draw, rows: Ints, node: Ints, count: int) -> Ints:
    """The columns (count, k) of nodes 0 … count − 1. If none varies in a node, its draw goes on until one does."""
    shuffled = among.take(draw.rng.random((count, len(among))).argsort(axis=1))
    offered = shuffled[:, : draw.size].copy()
    if columns.has_ties and draw.size < len(among):
        rows, node = rows[node < count], node[node < count]
        stuck = ~varies(columns.ranks[offered.T.take(node, axis=1), rows], node, count)
        for spare in shuffled.T[draw.size :]:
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

"""The merges of up to about a thousand rows, in rounds: all clusters that are each other's nearest merge at once."""

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats
from .links import Link
from .neighbour_chain import Update

_CLEAR = 1 + 1e-9  # a distance that is less than this many times another ties with it
_MOST_CLUSTERS_TO_A_PAIR = 30  # a round that finds fewer pairs does not repay its passes over the matrix


def in_rounds(D: Floats, update: Update) -> list[Link] | None:
    """From the rows' distances D, which are used up. None if the rounds are too slow, or if there is a tie.

    Without ties every search finds the same tree. With them it is the chain's choice that counts.
    """
    np.fill_diagonal(D, np.inf)
    names, sizes = np.arange(len(D)), np.ones(len(D))
    links: list[Link] = []
    while len(D) > 1:
        checkpoint()
        own, nearest = np.arange(len(D)), D.argmin(axis=1)
        is_paired = nearest.take(nearest) == own
        a, rest = (is_paired & (own < nearest)).nonzero()[0], (~is_paired).nonzero()[0]
        b = nearest.take(a)
        from_a, from_b, between = D.take(a, axis=0), D.take(b, axis=0), D[a, b][:, None]
        is_tied = np.count_nonzero(np.minimum(from_a, from_b) <= between * _CLEAR) > 2 * len(a)
        if is_tied or len(D) > _MOST_CLUSTERS_TO_A_PAIR * len(a):
            return None
        links += zip(names.take(a).tolist(), names.take(b).tolist(), between.ravel().tolist(), strict=True)
        n_a, n_b = sizes.take(a), sizes.take(b)
        pairs = between, n_a[:, None], n_b[:, None]
        to_old = update(from_a, from_b, *pairs, sizes)
        to_new = update(to_old.take(a, axis=1).T, to_old.take(b, axis=1).T, *pairs, n_a + n_b)
        D = _matrix(D.take(rest, axis=0).take(rest, axis=1), to_old.take(rest, axis=1), to_new)
        names, sizes = names.take(np.concatenate([rest, a])), np.concatenate([sizes.take(rest), n_a + n_b])
    heights = np.sort([height for _, _, height in links])
    return links if (heights[1:] > heights[:-1] * _CLEAR).all() else None


def _matrix(among_rest: Floats, to_rest: Floats, among_new: Floats) -> Floats:
    """The clusters that did not merge, and then the new ones."""
    rest = len(among_rest)
    D = np.empty((rest + len(among_new),) * 2)
    D[:rest, :rest], D[rest:, :rest], D[:rest, rest:] = among_rest, to_rest, to_rest.T
    np.minimum(among_new, among_new.T, out=D[rest:, rest:])  # they differ by rounding
    return D

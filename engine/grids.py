"""Values on a grid that are a term in y plus one in x. `up` is (K, ys), `across` (K, xs), and a grid (K, ys, xs)."""

import numpy as np

from .arrays import Floats
from .probability import softmax

_LEAST_TOTAL = 1e-100  # below this, a product that matters may have underflowed


def outer_sum(up: Floats, across: Floats) -> Floats:
    """Equals up[:, :, None] + across[:, None, :], several times sooner as the product [up 1] [1 across]ᵀ."""
    left, right = np.ones((*up.shape, 2)), np.ones((len(across), 2, across.shape[1]))
    left[:, :, 0], right[:, 1] = up, across
    with np.errstate(invalid="ignore"):  # BLAS pads with 0, which it may multiply by an infinite term
        return left @ right


def softmax_of_sum(up: Floats, across: Floats) -> Floats:
    """Equals softmax(outer_sum(up, across), axis=0). Since exp(u + a) = exp(u) exp(a), it takes no exp on the grid."""
    by_y, by_x = softmax(up, axis=0), softmax(across, axis=0)
    totals = by_y.T @ by_x
    if not totals.min(initial=1) > _LEAST_TOTAL:
        return softmax(outer_sum(up, across), axis=0)
    shares = np.empty((len(up), *totals.shape))
    for k in range(len(shares)):
        np.dot(by_y[k, :, None], by_x[k, None], out=shares[k])
    shares /= totals
    return shares


def outputs_last(grid: Floats) -> Floats:
    """As `surface` gives it: (ys, xs, K)."""
    return grid.transpose(1, 2, 0)

"""Novikoff's theorem: from w = 0 and b = 0, the perceptron makes at most (R/γ)² mistakes."""

import numpy as np
from scipy.optimize import nnls

from ..arrays import Floats
from ..records import Record

_NO_MARGIN = 1e-7  # as a share of R


class Bound(Record):
    """With x̂ = (x, 1): the unit vector u whose least margin y u·x̂ is largest, that margin γ, and R, the longest x̂."""

    u: Floats
    gamma: float
    R: float

    @property
    def mistakes(self) -> float:
        return (self.R / self.gamma) ** 2


def novikoff_bound(X: Floats, y: Floats) -> Bound | None:
    """The tightest that the theorem gives, or None where no line separates the classes by more than rounding."""
    signed = y[:, None] * np.column_stack([X, np.ones(len(X))])
    R = float(np.linalg.norm(signed, axis=1).max())
    # u points to the nearest point of the convex hull of the y x̂, which is a non-negative least-squares problem.
    system = np.vstack([signed.T / R, np.ones(len(X))])
    shares = nnls(system, np.eye(len(system))[-1], maxiter=50 * len(X))[0]
    nearest = shares @ signed / shares.sum()
    if np.linalg.norm(nearest) < _NO_MARGIN * R:
        return None
    u = nearest / np.linalg.norm(nearest)
    gamma = float((signed @ u).min())
    return Bound(u, gamma, R) if gamma > 0 else None

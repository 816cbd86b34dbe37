"""The optimum to its last digits, so that a small problem gives the fractions that a calculation on paper does."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from .dual import DualStep, can_fall, can_rise

_AT_EDGE = 1e-7  # as a share of the largest α, or of C
_ROUNDING = 1e-12


def exact_optimum(K: Floats, step: DualStep) -> DualStep:
    """SMO has found which α are 0, C or free. The free ones then solve f(xᵢ) = yᵢ and Σαy = 0, which are linear.

    Returns `step` itself where that gives no better α.
    """
    y, C, size = step.y, step.C, step.alpha.max()
    alpha = np.where(step.alpha < _AT_EDGE * size, 0.0, step.alpha)
    alpha[alpha > C * (1 - _AT_EDGE)] = C
    free = (alpha > 0) & (alpha < C)
    misses = np.append((K @ (alpha * y) - y + step.b)[free], alpha @ y)
    change = np.linalg.lstsq(kkt_matrix(K[np.ix_(free, free)]), -misses)[0]  # the least, where many α are optimal
    alpha[free] += y[free] * change[:-1]
    if alpha.min() < 0 or alpha.max() > C or abs(alpha @ y) > _ROUNDING * size:
        return step
    E = K @ (alpha * y) - y
    violation = float(E[can_fall(y, C, alpha)].max() - E[can_rise(y, C, alpha)].min())
    if violation > max(step.violation, _ROUNDING):
        return step
    return replace(step, alpha=alpha, errors_without_b=E, violation=violation)


def kkt_matrix(K: Floats) -> Floats:
    """Of the equations f(xᵢ) = yᵢ and Σαy = 0, whose unknowns are these points' αy, and b."""
    ones = np.ones((len(K), 1))
    return np.block([[K, ones], [ones.T, np.zeros((1, 1))]])

"""Mutual information of a joint table, by two routes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from .measures import Account, account, as_distribution, entropy


@dataclass(frozen=True, eq=False)
class Dependence:
    """X has K values, down the rows, and Y has M, along the columns."""

    joint: Floats  # (K, M)
    px: Floats  # (K,)
    py: Floats  # (M,)
    given: Floats  # (K, M): p(y|x), and zeros for an x that never occurs
    entropy: float  # H(Y)
    row_entropies: Floats  # (K,): H(Y|X = x)
    conditional_entropy: float  # H(Y|X) = Σ p(x) H(Y|X = x)
    mutual_information: float  # H(Y) − H(Y|X)
    against_product: Account  # the joint against p(x) p(y), cell by cell in row order


def dependence(table: ArrayLike, base: float = 2) -> Dependence:
    """`table` holds counts or probabilities."""
    joint = as_distribution(table, "P(X, Y)", ndim=2)
    px, py = joint.sum(axis=1), joint.sum(axis=0)
    given = joint / np.where(px > 0, px, 1)[:, None]
    rows = np.array([entropy(row, base) if row.any() else 0.0 for row in joint])
    before, after = entropy(py, base), float(px @ rows)
    gain = before - after if before - after > 1e-14 * before else 0.0  # less than that is rounding
    product = account(joint.ravel(), np.outer(px, py).ravel(), base)
    return Dependence(joint, px, py, given, before, rows, after, gain, product)

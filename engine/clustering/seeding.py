"""k-means++: each new centre is a row drawn with probability D² / ΣD², D being its distance to the nearest so far."""

from collections.abc import Generator
from typing import ClassVar

import numpy as np

from ..arrays import Floats
from ..records import Record
from .nearest import Cloud


class Seed(Record):
    """`row` became the last of `centers`. `weights` (n,) are the D² that it was drawn by; all 1 in an even draw."""

    centers: Floats
    row: int
    weights: Floats

    symbols: ClassVar = {"i": "row", "P": "probabilities", "μ": "centers"}

    @property
    def probabilities(self) -> Floats:
        shares: Floats = self.weights / self.weights.sum()
        return shares


def plus_plus_steps(
    points: Cloud, K: int, rng: np.random.Generator, trials: int | None = None
) -> Generator[Seed, None, Floats]:
    """Returns K centres. Each is the best of `trials` draws: 1 is plain k-means++, and None is scikit-learn's rule."""
    X = points.X
    trials = trials or 2 + int(np.log(K))
    evenly = np.ones(len(X))

    rows = draw(evenly, 1, rng)
    D2 = points.squared_distances(X[rows])[0]  # from each row to its nearest centre so far
    yield Seed(X[rows], rows[0], evenly)

    while len(rows) < K:
        weights = D2 if D2.any() else evenly  # every row may be on a centre already
        candidates = draw(weights, trials, rng)
        D2_if_chosen = np.minimum(D2, points.squared_distances(X[candidates]))
        best = D2_if_chosen.sum(axis=1).argmin()
        rows.append(candidates[best])
        D2 = D2_if_chosen[best]
        yield Seed(X[rows], rows[-1], weights)
    return X[rows]


def draw(weights: Floats, count: int, rng: np.random.Generator) -> list[int]:
    """`count` rows, with replacement. Equals rng.choice(n, count, p=weights / weights.sum()) in distribution."""
    running = weights.cumsum()
    above_zero = 1 - rng.random(count)  # so that a row of weight 0 is never drawn
    rows: list[int] = running.searchsorted(above_zero * running[-1]).tolist()
    return rows

"""k-means++: each new centre is a row drawn with probability D² / ΣD², D being its distance to the nearest so far."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .nearest import Cloud


@dataclass(frozen=True, eq=False)
class Seed:
    """`row` became the last of `centers`. `weights` (n,) are the D² that it was drawn by; all 1 in an even draw."""

    centers: Floats
    row: int
    weights: Floats

    @property
    def probabilities(self) -> Floats:
        shares: Floats = self.weights / self.weights.sum()
        return shares


def plus_plus(cloud: Cloud, count: int, rng: np.random.Generator, trials: int | None = None) -> Iterator[Seed]:
    """With several `trials`, the draw that leaves the smallest ΣD² is kept. None is scikit-learn's 2 + ln K."""
    X, trials = cloud.X, trials or 2 + int(np.log(count))
    rows: list[int] = []
    closest = np.full(len(X), np.inf)
    for _ in range(count):
        weights = closest if rows and closest.any() else np.ones(len(X))
        running = weights.cumsum()
        drawn = running.searchsorted((1 - rng.random(trials if rows else 1)) * running[-1])
        outcomes = np.minimum(cloud.distances(X[drawn]), closest)
        best = outcomes.sum(axis=1).argmin()
        closest = outcomes[best]
        rows.append(int(drawn[best]))
        yield Seed(X[rows], rows[-1], weights)

"""The rule of k nearest neighbours: ŷ(x) = Σ wᵢ yᵢ / Σ wᵢ, over the k training rows N_k(x) that are nearest to x."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from ..arrays import Floats
from ..records import Record
from .search import BruteSearch, Search, TreeSearch, distances_to


class Stored(Record):
    """The only step of fitting: the rows are kept."""

    rows: int
    algorithm: str

    symbols: ClassVar = {"N": "rows", "algorithm": "algorithm"}


def knn_steps(training: TreeSearch | BruteSearch) -> Iterator[Stored]:
    """Nothing is learnt. The N training rows are kept, and all the work is left to `knn_average`."""
    N = len(training.X)
    yield Stored(N, training.algorithm)


def knn_average(x: Floats, k: int, training: Search, y: Floats, weights: str) -> Floats:
    """ŷ at each point x. For classes y is one-hot, so its mean is each class's share of the vote."""
    N_k = training.nearest(x, k)  # the first axis runs over the k neighbours
    y_i = y.take(N_k, axis=0)
    if weights == "uniform":
        mean: Floats = y_i.mean(axis=0)
        return mean
    d_i = distances_to(training, x, N_k)
    w_i = inverse_distance(d_i)[..., None]
    weighted_mean: Floats = (w_i * y_i).sum(axis=0) / w_i.sum(axis=0)
    return weighted_mean


def inverse_distance(d: Floats) -> Floats:
    """1 / d, for neighbours along the first axis. Any at distance 0 have weight 1, and leave the others none."""
    touching = d == 0
    return np.where(touching.any(axis=0), touching, 1 / np.where(touching, 1, d))

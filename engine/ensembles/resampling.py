"""Bias and variance, measured by fitting the same model to many training sets.

The sets lie end to end in one table, so that the grower fits the trees of all of them together.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..trees.columns import Columns
from ..trees.criteria import SquaredError
from ..trees.frontier import Sample
from ..trees.growth import grow
from ..trees.limits import Limits
from ..trees.offers import Draw, SeededDraw
from ..trees.sapling import Sapling, finished
from .bagging import bootstrap_counts, tree_seeds
from .tree_sum import TreeSum

MODELS = ("stump", "tree", "bagging", "forest", "boosting")
BOOSTING_RATE = 0.2
BOOSTING_DEPTH = 2

_LARGEST_BATCH = 400_000  # cells of bootstrap samples


@dataclass(frozen=True)
class Decomposition:
    """Means over the query points. Measured against noisy targets, `bias2` includes the noise."""

    bias2: float
    variance: float


def decompose(predictions: Floats, truth: Floats) -> Decomposition:
    """For predictions (sets, m), the mean of (prediction − truth)² is exactly bias2 + variance."""
    mean = predictions.mean(axis=0)
    return Decomposition(float(np.mean((mean - truth) ** 2)), float(np.mean((predictions - mean) ** 2)))


def training_sets(X: Floats, y: Floats, sets: int, size: int, truth: Floats | None, seed: int) -> tuple[Floats, Floats]:
    """(sets, size, d) and (sets, size), drawn with replacement. Given each row's `truth`, noise is drawn anew."""
    rows, others = np.random.default_rng(seed).integers(len(X), size=(2, sets, size))
    if truth is None:
        return X[rows], y[rows]
    noise = y - truth
    return X[rows], truth[rows] + (noise - noise.mean())[others]


def fit_each(model: str, X: Floats, y: Floats, queries: Floats, n_estimators: int, seed: int = 0) -> Floats:
    """(sets, m): the predictions of one of MODELS, fitted to each set. A forest offers a third of the columns."""
    if model in ("bagging", "forest"):
        return _bagged(X, y, queries, n_estimators, seed, is_forest=model == "forest")
    sets, size, d = X.shape
    columns, target = Columns.of(X.reshape(-1, d)), y.ravel()
    rows, ones, owner = np.arange(sets * size), np.ones(sets * size, dtype=np.int64), np.arange(sets).repeat(size)
    if model in ("stump", "tree"):
        limits = Limits(1 if model == "stump" else None)
        grown = grow(columns, Sample(rows, target, ones, owner), SquaredError(), limits)
        return _summed([grown.sapling], queries, sets)
    start = y.mean(axis=1)
    F, saplings = start[owner], []
    for _ in range(n_estimators):
        grown = grow(columns, Sample(rows, target - F, ones, owner), SquaredError(), Limits(BOOSTING_DEPTH))
        F = F + BOOSTING_RATE * grown.sapling.value.take(grown.leaf)
        saplings.append(grown.sapling)
    return np.asarray(start[:, None] + BOOSTING_RATE * _summed(saplings, queries, sets))


def _bagged(X: Floats, y: Floats, queries: Floats, n_estimators: int, seed: int, *, is_forest: bool) -> Floats:
    """A few sets at a time, since the deep trees of all would take a gigabyte."""
    sets, size, d = X.shape
    rng = np.random.default_rng(seed)
    counts = bootstrap_counts(rng, n_estimators * sets, size).reshape(n_estimators, sets, size)
    seeds = tree_seeds(np.random.default_rng([seed, 1]), n_estimators * sets).reshape(n_estimators, sets)
    batches, sums = min(math.ceil(counts.size * d / _LARGEST_BATCH), sets), []
    for batch in np.array_split(np.arange(sets), batches):
        drawn = counts[:, batch].reshape(-1, size)
        roots, places = drawn.nonzero()
        rows = roots % len(batch) * size + places
        sample = Sample(rows, y[batch].take(rows), drawn[roots, places], roots)
        # Bagging offers every column, so its draw only breaks ties.
        draw = SeededDraw(max(1, d // 3), seeds[:, batch].ravel()) if is_forest else Draw(d, rng)
        grown = grow(Columns.of(X[batch].reshape(-1, d)), sample, SquaredError(), Limits(), draw=draw)
        sums.append(_summed([grown.sapling], queries, len(batch)))
    return np.concatenate(sums) / n_estimators


def _summed(saplings: list[Sapling], queries: Floats, sets: int) -> Floats:
    """Tree t belongs to set t % sets."""
    trees = finished(saplings)
    return TreeSum(trees, trees.value, np.zeros(sets), sets).at(queries).T

"""Random forests: the mean of deep trees, each on a bootstrap sample and with random columns at each split."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...lazy import lazy
from ..arrays import Floats, Ints, as_classes, as_target, check_count, check_option
from ..base import r_squared
from ..errors import N_, InputError
from ..randomness import generator
from ..threads import each
from ..trees.columns import Columns
from ..trees.criteria import ClassImpurity, Criterion, SquaredError
from ..trees.grower import Grown, grow
from ..trees.impurity import IMPURITIES, shares
from ..trees.offers import Draw
from ..trees.parameters import feature_count, limits_of
from ..trees.sapling import Limits
from ..trees.tree import Tree
from .tree_sum import EnsembleClassifier, EnsembleRegressor, TreeEnsemble, TreeSum

# Trees grow together in batches, sized in rows × offered columns × statistics, and the batches on several threads.
_LARGEST_BATCH = 300_000
_LARGEST_ALONE = 160_000


@dataclass(frozen=True, eq=False)
class TreeStep:
    counts: Ints  # (n,): how often the bootstrap drew each row; 0 is out of bag
    batch: Grown  # the trees that were grown together with this one
    root: int

    @lazy
    def tree(self) -> Tree:
        return self.batch.tree.pruned(tops=np.array([self.root]))

    @lazy
    def offered(self) -> Ints:
        """(nodes, max_features): the columns among which each split of `tree` chose."""
        return self.batch.offered.take(self.batch.tree.kept(tops=np.array([self.root])), axis=0)


def bootstrap_counts(rng: np.random.Generator, samples: int, n: int) -> Ints:
    """(samples, n): how often each row comes up in n draws with replacement."""
    draws = rng.integers(n, size=(samples, n)) + n * np.arange(samples)[:, None]
    return np.bincount(draws.ravel(), minlength=samples * n).reshape(samples, n)


def grow_on_counts(columns: Columns, criterion: Criterion, limits: Limits, counts: Ints, draw: Draw) -> Grown:
    """A tree for each row of `counts`. A row that was drawn three times is one entry of weight 3."""
    roots, rows = counts.nonzero()
    grown = grow(columns, criterion.of(rows), limits, rows, counts[roots, rows], roots, draw=draw)
    _tree = grown.tree  # made here, on the batch's own thread
    return grown


@dataclass(eq=False)
class RandomForest(TreeEnsemble):
    n_estimators: int = 100
    criterion: str = ""
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_features: int | float | str | None = None
    min_impurity_decrease: float = 0.0
    bootstrap: bool = True
    oob_score: bool = False
    random_state: int | None = None

    def steps(self, X: Any, y: Any = None) -> Iterator[TreeStep]:
        check_count("n_estimators", self.n_estimators, 1)
        if self.oob_score and not self.bootstrap:
            raise InputError(N_("Without the bootstrap no row is out of bag. Set bootstrap=True or oob_score=False."))
        coded = self._learn_coding(X)
        n, d = coded.shape
        criterion, columns = self._criterion_for(y, n), Columns.of(coded, self.coding_.is_text)
        limits, draw = limits_of(self, n, n), Draw(feature_count(self.max_features, d), generator(self.random_state))
        shape = (self.n_estimators, n)
        self.counts_ = bootstrap_counts(draw.rng, *shape) if self.bootstrap else np.ones(shape, dtype=np.intp)
        statistics = max(2, len(getattr(self, "classes_", ())))
        work = self.counts_.size * draw.size * statistics
        count = 1 if work <= _LARGEST_ALONE else 2 * math.ceil(work / _LARGEST_BATCH / 2)
        batches, parts = [], np.array_split(self.counts_, min(count, self.n_estimators))
        draws = [Draw(draw.size, rng) for rng in (draw.rng, *draw.rng.spawn(len(parts) - 1))]
        grown = each(lambda b: grow_on_counts(columns, criterion, limits, parts[b], draws[b]), range(len(parts)))
        for counts, batch in zip(parts, grown, strict=True):
            batches.append(batch.tree)
            yield from (TreeStep(drawn, batch, root) for root, drawn in enumerate(counts))
        trees = Tree.join(batches)
        self.sum_ = TreeSum(trees, trees.value, np.zeros(trees.value.shape[1]))
        if self.oob_score:
            self._score_out_of_bag(self.out_of_bag(coded)[-1], np.ravel(y))

    def out_of_bag(self, coded: Floats) -> Floats:
        """(trees, n, outputs): each training row's mean over those trees so far that left it out, NaN if none did."""
        left_out = (self.counts_ == 0)[..., None]
        voters = left_out.cumsum(axis=0)
        means: Floats = (self.sum_.terms(coded) * left_out).cumsum(axis=0) / np.where(voters, voters, np.nan)
        return means

    def tree_importances(self) -> Floats:
        """(trees, d): each column's share of each tree's fall in impurity."""
        trees, d = self.sum_.trees, self.n_features_in_
        cells = self.sum_.owner * d + trees.feature.clip(0)  # a leaf has no gain to add
        return shares(np.bincount(cells, trees.weight * trees.gain, len(self.sum_) * d).reshape(-1, d))

    @property
    def feature_importances_(self) -> Floats:
        return shares(self.tree_importances().sum(axis=0))

    def _criterion_for(self, y: Any, rows: int) -> Criterion:
        raise NotImplementedError

    def _score_out_of_bag(self, means: Floats, y: Any) -> None:
        raise NotImplementedError


@dataclass(eq=False)
class RandomForestClassifier(RandomForest, EnsembleClassifier):
    """Predicts the class with the highest mean probability, which need not be the one with the most votes."""

    criterion: str = "gini"
    max_features: int | float | str | None = "sqrt"

    def link(self, total: Floats, stages: int) -> Floats:
        return (total / stages).clip(0, 1)

    def _criterion_for(self, y: Any, rows: int) -> Criterion:
        check_option("criterion", self.criterion, IMPURITIES)
        self.classes_, codes = as_classes(y, rows)
        return ClassImpurity(codes, len(self.classes_), self.criterion)

    def _score_out_of_bag(self, means: Floats, y: Any) -> None:
        self.oob_decision_function_, judged = means, _judged(means)
        self.oob_score_ = float(np.mean(self.classes_[means[judged].argmax(axis=1)] == y[judged]))


@dataclass(eq=False)
class RandomForestRegressor(RandomForest, EnsembleRegressor):
    criterion: str = "squared_error"
    max_features: int | float | str | None = 1.0

    def link(self, total: Floats, stages: int) -> Floats:
        return total[..., 0] / stages

    def _criterion_for(self, y: Any, rows: int) -> Criterion:
        check_option("criterion", self.criterion, ["squared_error"])
        return SquaredError(as_target(y, rows))

    def _score_out_of_bag(self, means: Floats, y: Any) -> None:
        self.oob_prediction_, judged = means[:, 0], _judged(means)
        self.oob_score_ = r_squared(y[judged].astype(float), means[judged, 0])


def _judged(means: Floats) -> Ints:
    rows = np.flatnonzero(~np.isnan(means[:, 0]))
    if not len(rows):
        raise InputError(N_("Every tree drew every row, so none is out of bag. Use more trees or more rows."))
    return rows


def tree_correlation(errors: Floats, counts: Ints) -> float:
    """The mean correlation between two trees' errors (trees, n), over the rows that both left out, or NaN."""
    out = (counts == 0).astype(float)
    e = errors * out
    # Entry [a, b] of each product sums over the rows that are out of bag for both tree a and tree b.
    n = np.maximum(out @ out.T, 1)
    mean, square = e @ out.T / n, e**2 @ out.T / n
    variance, covariance = square - mean**2, e @ e.T / n - mean * mean.T
    varies = variance > 1e-12 * square
    pairs = np.triu(varies & varies.T, 1)
    return float(np.mean(covariance[pairs] / np.sqrt(variance[pairs] * variance.T[pairs]))) if pairs.any() else np.nan

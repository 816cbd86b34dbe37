"""Random forests: the mean of deep trees, each on a bootstrap sample and with random columns at each split."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from ...lazy import lazy
from ..arrays import Floats, Ints, as_classes, as_target, check_count, check_option
from ..base import r_squared
from ..errors import N_, InputError
from ..randomness import generator
from ..trees.cart import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor
from ..trees.columns import Columns
from ..trees.criteria import ClassImpurity, Criterion, SquaredError
from ..trees.impurity import IMPURITIES, shares
from ..trees.parameters import feature_count, limits_of
from .bagging import Grower, TreeStep, forest_steps, joined_trees
from .members import members, tree_parameters
from .resizing import Fitted, steps_done
from .tree_sum import EnsembleClassifier, EnsembleRegressor, TreeEnsemble, TreeSum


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

    _member: ClassVar[type[DecisionTree]]

    def steps(self, X: Any, y: Any = None, *, earlier: Fitted[Self, TreeStep] | None = None) -> Iterator[TreeStep]:
        check_count("n_estimators", self.n_estimators, 1)
        if self.oob_score and not self.bootstrap:
            raise InputError(N_("Without the bootstrap no row is out of bag. Set bootstrap=True or oob_score=False."))
        coded = self._learn_coding(X)
        n, d = coded.shape
        criterion, target = self._criterion_for(y, n)
        amounts = max(2, len(getattr(self, "classes_", ())))
        grower = Grower(Columns.of(coded, self.coding_.is_text), target, criterion, limits_of(self, n, n), amounts)
        m, rng = feature_count(self.max_features, d), generator(self.random_state)
        done, steps = steps_done(earlier, self.n_estimators), []
        for step in chain(done, forest_steps(grower, n, self.n_estimators, m, self.bootstrap, rng, len(done))):
            yield step
            steps.append(step)
        self.counts_, self._tree_parameters = np.array([step.counts for step in steps]), tree_parameters(self)
        trees = joined_trees(steps)
        self._keep(TreeSum(trees, trees.value, np.zeros(trees.value.shape[1])))
        if self.oob_score:
            self._score_out_of_bag(self.out_of_bag(coded)[-1], np.ravel(y))

    @lazy
    def estimators_(self) -> list[DecisionTree]:
        return members(self, self._member, self._tree_parameters)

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

    def _criterion_for(self, y: Any, rows: int) -> tuple[Criterion, NDArray[Any]]:
        raise NotImplementedError

    def _score_out_of_bag(self, means: Floats, y: Any) -> None:
        raise NotImplementedError


@dataclass(eq=False)
class RandomForestClassifier(RandomForest, EnsembleClassifier):
    """Predicts the class with the highest mean probability, which need not be the one with the most votes."""

    criterion: str = "gini"
    max_features: int | float | str | None = "sqrt"

    _member = DecisionTreeClassifier

    def link(self, total: Floats, stages: int) -> Floats:
        return (total / stages).clip(0, 1)

    def _criterion_for(self, y: Any, rows: int) -> tuple[Criterion, NDArray[Any]]:
        check_option("criterion", self.criterion, IMPURITIES)
        self.classes_, codes = as_classes(y, rows)
        return ClassImpurity(len(self.classes_), self.criterion), codes

    def _score_out_of_bag(self, means: Floats, y: Any) -> None:
        self.oob_decision_function_, judged = means, _judged(means)
        self.oob_score_ = float(np.mean(self.classes_[means[judged].argmax(axis=1)] == y[judged]))


@dataclass(eq=False)
class RandomForestRegressor(RandomForest, EnsembleRegressor):
    criterion: str = "squared_error"
    max_features: int | float | str | None = 1.0

    _member = DecisionTreeRegressor

    def link(self, total: Floats, stages: int) -> Floats:
        return total[..., 0] / stages

    def _criterion_for(self, y: Any, rows: int) -> tuple[Criterion, NDArray[Any]]:
        check_option("criterion", self.criterion, ["squared_error"])
        return SquaredError(), as_target(y, rows)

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
    _, correlations = pair_correlations(errors, counts)
    return float(correlations.mean()) if len(correlations) else np.nan


def pair_correlations(errors: Floats, counts: Ints) -> tuple[Ints, Floats]:
    """The pairs of trees (·, 2) whose errors both vary over the rows that both left out, and their correlations."""
    out = (counts == 0).astype(float)
    e = errors * out
    # Entry [a, b] of each product sums over the rows that are out of bag for both tree a and tree b.
    n = np.maximum(out @ out.T, 1)
    mean, square = e @ out.T / n, e**2 @ out.T / n
    variance, covariance = square - mean**2, e @ e.T / n - mean * mean.T
    varies = variance > 1e-12 * square
    pairs = np.triu(varies & varies.T, 1)
    return np.argwhere(pairs), covariance[pairs] / np.sqrt(variance[pairs] * variance.T[pairs])

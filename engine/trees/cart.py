"""CART: binary trees for classes and for numbers."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Ints, as_classes, as_target, check_option, check_range
from ..base import Classifier, Estimator, Regressor
from ..randomness import generator
from .candidates import Candidates, candidates
from .columns import Coding, Columns
from .criteria import ClassImpurity, Criterion, SquaredError
from .grower import grow
from .impurity import IMPURITIES
from .offers import Draw
from .parameters import as_weights, feature_count, limits_of
from .pruning import PruningPath, cost_complexity_pruned, weakest_links
from .regions import leaves_on_grid
from .tree import Stop, Tree


@dataclass(frozen=True, eq=False)
class SplitStep:
    """`node` of the finished `tree` is split. The tree holds its column, threshold, counts, impurities and gain."""

    tree: Tree
    node: int
    decrease: float  # the node's share of all the weight × its gain; the largest on offer goes first


@dataclass(frozen=True, eq=False)
class Children:
    """What each of a node's `Candidates` would make of it. The second axis is left, right."""

    totals: Floats  # (c, 2, ·), as in `Tree`
    impurity: Floats  # (c, 2)


@dataclass(eq=False)
class DecisionTree(Estimator):
    criterion: str = ""
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_features: int | float | str | None = None
    random_state: int | None = None
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        check_range("ccp_alpha", self.ccp_alpha, 0)
        coding, coded = Coding.learn(X)
        self._criterion = self._criterion_for(y, len(coded))
        self._columns, self._weights = Columns.of(coded, coding.is_text), as_weights(sample_weight, len(coded))
        self._limits = limits_of(self, len(coded), self._weights.sum())
        count = feature_count(self.max_features, coded.shape[1])
        draw = Draw(count, generator(self.random_state)) if count < coded.shape[1] else None
        rows = np.flatnonzero(self._weights)
        tree = grow(self._columns, self._criterion.of(rows), self._limits, rows, self._weights[rows], draw=draw).tree
        if self.max_leaf_nodes is not None:
            tree = with_leaves(tree, self.max_leaf_nodes)
        if self.ccp_alpha > 0:
            tree = cost_complexity_pruned(tree, self.ccp_alpha)
        self.tree_, self.coding_, self.n_features_in_ = tree, coding, coded.shape[1]
        return self

    def steps(self, X: Any, y: Any = None, sample_weight: Any = None) -> Iterator[SplitStep]:
        """The splits of the fitted tree, best first. A tree of one node has none."""
        tree = self.fit(X, y, sample_weight).tree_
        for node in best_first(tree):
            yield SplitStep(tree, node, float(tree.weight[node] / tree.weight[0] * tree.gain[node]))

    def candidates(self, node: int, column: int) -> tuple[Candidates, Children]:
        """Every split of a node of `tree_` on one column that min_samples_leaf allows, as the grower scores it."""
        rows = self.tree_.rows_at(self._columns.values.T, node)
        rows = rows[self._weights[rows] > 0]
        weights = self._weights[rows]
        found = candidates(self._columns, self._criterion, rows, weights, column, self._limits.min_samples_leaf)
        return found, self._children(found, node, rows, column)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> PruningPath:
        return weakest_links(replace(self, ccp_alpha=0.0).fit(X, y, sample_weight).tree_)

    def apply(self, X: Any) -> Ints:
        return self.tree_.apply(self.coding_.encode(X))

    def get_depth(self) -> int:
        return int(self.tree_.depth.max())

    def get_n_leaves(self) -> int:
        return self.tree_.n_leaves

    @property
    def feature_importances_(self) -> Floats:
        return self.tree_.importances(self.n_features_in_)

    def _values_on_grid(self, xs: Floats, ys: Floats) -> Floats:
        self.coding_.require_numbers()
        return self.tree_.value.take(leaves_on_grid(self.tree_, xs, ys), axis=0)

    def _criterion_for(self, y: Any, rows: int) -> Criterion:
        raise NotImplementedError

    def _children(self, found: Candidates, node: int, rows: Ints, column: int) -> Children:
        raise NotImplementedError


@dataclass(eq=False)
class DecisionTreeClassifier(DecisionTree, Classifier):
    """`criterion` is "gini", "entropy" (in bits) or "error", the weight that the commonest class gets wrong."""

    criterion: str = "gini"

    def predict_proba(self, X: Any) -> Floats:
        return self.tree_.value.take(self.apply(X), axis=0)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self._values_on_grid(xs, ys)

    def _criterion_for(self, y: Any, rows: int) -> Criterion:
        check_option("criterion", self.criterion, IMPURITIES)
        self.classes_, codes = as_classes(y, rows)
        return ClassImpurity(codes, len(self.classes_), self.criterion)

    def _children(self, found: Candidates, node: int, rows: Ints, column: int) -> Children:
        totals = found.sums.copy()
        totals[..., 0] -= totals[..., 1:].sum(axis=-1)
        return Children(totals.clip(0), IMPURITIES[self.criterion](totals.clip(0)))


@dataclass(eq=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    """A leaf predicts its mean, and its impurity is the mean squared error about that."""

    criterion: str = "squared_error"

    def predict(self, X: Any) -> Floats:
        return self.tree_.value[:, 0].take(self.apply(X))

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self._values_on_grid(xs, ys)[..., 0]

    def _criterion_for(self, y: Any, rows: int) -> Criterion:
        check_option("criterion", self.criterion, ["squared_error"])
        self._y = as_target(y, rows)
        return SquaredError(self._y)

    def _children(self, found: Candidates, node: int, rows: Ints, column: int) -> Children:
        mean, shift = self.tree_.value[node, 0], found.sums[..., 1] / found.weight
        squares = found.sum_by_side(
            self._columns.values[column, rows], self._weights[rows] * (self._y[rows] - mean) ** 2
        )
        totals = np.stack([found.weight, found.weight * (mean + shift)], axis=-1)
        return Children(totals, np.where(found.n_rows > 1, squares / found.weight - shift**2, 0).clip(0))


def best_first(tree: Tree, root: int = 0) -> Iterator[int]:
    """The split nodes, taking at each turn the leaf whose split lowers weight × impurity most."""
    fall, child = (tree.weight * tree.gain).tolist(), tree.child.tolist()
    waiting = [(0.0, root)] if child[root] >= 0 else []
    while waiting:
        _, node = heapq.heappop(waiting)
        yield node
        for below in (child[node], child[node] + 1):
            if child[below] >= 0:
                heapq.heappush(waiting, (-fall[below], below))


def with_leaves(tree: Tree, count: int) -> Tree:
    """The tree as it stands after its best `count` − 1 splits."""
    closed = np.ones(len(tree), dtype=bool)
    closed[list(islice(best_first(tree), count - 1))] = False
    return tree.pruned(closed, Stop.MAX_LEAF_NODES)

"""CART: binary trees for classes and for numbers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints, as_classes, as_labels_like, as_target, check_option, check_range
from ..base import Classifier, Estimator, Regressor
from ..errors import N_, InputError
from ..randomness import generator
from ..records import Record
from .candidates import Candidates, candidates
from .columns import Coding, Columns
from .criteria import ClassImpurity, Criterion, SquaredError
from .frontier import Sample
from .growth import SplitStep, cart_steps, grow, with_leaves
from .impurity import IMPURITIES
from .offers import Draw
from .parameters import as_weights, feature_count, limits_of
from .pruning import PruningPath, cost_complexity_pruned, weakest_links
from .regions import leaves_on_grid
from .sapling import finished
from .tied_gains import with_stored_order
from .tree import Tree
from .walk import Losses, walk


class Children(Record):
    """What each of a node's `Candidates` would make of it. The second axis is left, right."""

    totals: Floats  # (c, 2, ·), as in `Tree`
    impurity: Floats  # (c, 2)


@dataclass(eq=False)
class DecisionTree(Estimator):
    cells = "anything"

    criterion: str = ""
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_features: int | float | str | None = None
    random_state: int | None = None
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    one_level: bool = False

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        check_range("ccp_alpha", self.ccp_alpha, 0)
        coding, coded = Coding.learn(X)
        n, d = coded.shape
        self._criterion, self._y = self._criterion_for(y, n)
        self._columns, self._weights = Columns.of(coded, coding.is_text), as_weights(sample_weight, n)
        self._limits = limits_of(self, n, self._weights.sum())
        size = feature_count(self.max_features, d)
        draw = Draw(size, generator(self.random_state)) if size < d else None
        rows = np.flatnonzero(self._weights)
        sample = Sample(rows, self._y[rows], self._weights[rows])
        grown = grow(self._columns, sample, self._criterion, self._limits, draw=draw)
        tree = finished([grown.sapling])
        if isinstance(self._criterion, ClassImpurity) and sample_weight is None:
            tree = with_stored_order(tree, self.criterion)
        self.tree_, self.coding_, self.n_features_in_ = self.cut_back(tree), coding, d
        return self

    def steps(self, X: Any, y: Any = None, sample_weight: Any = None) -> Iterator[SplitStep]:
        """The splits of the fitted tree, best first. A tree of one node has none."""
        yield from cart_steps(self.fit(X, y, sample_weight).tree_)

    def cut_back(self, tree: Tree) -> Tree:
        """A grown tree within `max_leaf_nodes`, then pruned at `ccp_alpha`."""
        if self.max_leaf_nodes is not None:
            tree = with_leaves(tree, self.max_leaf_nodes)
        if self.ccp_alpha > 0:
            tree = cost_complexity_pruned(tree, self.ccp_alpha)
        return tree

    def candidates(self, node: int, column: int) -> tuple[Candidates, Children]:
        """Every split of a node of `tree_` on one column that min_samples_leaf allows, as the grower scores it."""
        return next(self.candidates_in(node, [column]))

    def candidates_in(self, node: int, columns: Iterable[int]) -> Iterator[tuple[Candidates, Children]]:
        """`candidates` for each of these columns."""
        tree = self.tree_
        if not hasattr(self, "_columns"):
            raise InputError(N_("A tree from an ensemble keeps no training rows, so it has no candidates to list."))
        rows = tree.rows_at(self._columns.values.T, node)
        rows = rows[self._weights[rows] > 0]
        amounts = self._amounts(rows)
        for column in columns:
            found = candidates(self._columns, self._criterion, self._limits, rows, amounts, column)
            yield found, self._children(found, node, rows, column)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> PruningPath:
        return weakest_links(replace(self, ccp_alpha=0.0).fit(X, y, sample_weight).tree_)

    def apply(self, X: Any) -> Ints:
        return self.tree_.apply(self.coding_.encode(X))

    def losses(self, X: Any, y: Any) -> Losses:
        """The errors on these rows, for pruning."""
        coded, classes = self.coding_.encode(X), getattr(self, "classes_", None)
        target = as_target(y, len(coded)) if classes is None else as_labels_like(y, len(coded), classes)
        return Losses.of(self.tree_, walk(self.tree_, coded), target, classes)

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

    def _criterion_for(self, y: Any, rows: int) -> tuple[Criterion, NDArray[Any]]:
        """The criterion, and y as it takes it."""
        raise NotImplementedError

    def _amounts(self, rows: Ints) -> Floats:
        """What each of a node's rows adds to the criterion's sums."""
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

    def _criterion_for(self, y: Any, rows: int) -> tuple[Criterion, NDArray[Any]]:
        check_option("criterion", self.criterion, IMPURITIES)
        self.classes_, codes = as_classes(y, rows)
        return ClassImpurity(len(self.classes_), self.criterion), codes

    def _amounts(self, rows: Ints) -> Floats:
        return np.asarray((self._y[rows] == np.arange(len(self.classes_))[:, None]) * self._weights[rows], dtype=float)

    def _children(self, found: Candidates, node: int, rows: Ints, column: int) -> Children:
        return Children(found.sums, IMPURITIES[self.criterion](found.sums))


@dataclass(eq=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    """A leaf predicts its mean, and its impurity is the mean squared error about that."""

    criterion: str = "squared_error"

    def predict(self, X: Any) -> Floats:
        return self.tree_.value[:, 0].take(self.apply(X))

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self._values_on_grid(xs, ys)[..., 0]

    def _criterion_for(self, y: Any, rows: int) -> tuple[Criterion, NDArray[Any]]:
        check_option("criterion", self.criterion, ["squared_error"])
        return SquaredError(), as_target(y, rows)

    def _amounts(self, rows: Ints) -> Floats:
        weights, y = self._weights[rows], self._y[rows] - self._y[rows[-1]]  # an offset would cost the mean its digits
        return np.array([weights, weights * (y - np.average(y, weights=weights))])

    def _children(self, found: Candidates, node: int, rows: Ints, column: int) -> Children:
        mean, shift = self.tree_.value[node, 0], found.sums[..., 1] / found.weight
        squares = found.sum_by_side(
            self._columns.values[column, rows], self._weights[rows] * (self._y[rows] - mean) ** 2
        )
        totals = np.stack([found.weight, found.weight * (mean + shift)], axis=-1)
        return Children(totals, np.where(found.n_rows > 1, squares / found.weight - shift**2, 0).clip(0))

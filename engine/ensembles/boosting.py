"""What gradient boosting and XGBoost share: F ← F + η · tree, with the tree fitted to the loss's derivatives."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, as_labels_like, as_target, check_count, check_range
from ..records import Record
from ..trees.tree import Tree
from .losses import Loss, class_loss, indicators
from .stages import Stage, joined
from .tree_sum import EnsembleClassifier, EnsembleRegressor, TreeEnsemble, TreeSum


class BoostStep(Record):
    """Round m. Arrays are (outputs, n), and `tree` has a root for each output: K for K > 2 classes, else one."""

    m: int
    stage: Stage
    rows: Ints  # those that the tree was fitted on
    leaf: Ints  # of every row
    g: Floats
    h: Floats
    before: Floats  # F
    after: Floats

    symbols: ClassVar = {"m": "m", "leaves": "tree.n_leaves", "F": "after"}

    @property
    def tree(self) -> Tree:
        """A leaf's `value` is not yet multiplied by the learning rate."""
        return self.stage.tree


@dataclass(eq=False)
class Booster(TreeEnsemble):
    n_estimators: int = 100
    learning_rate: float = 0.1
    subsample: float = 1.0
    random_state: int | None = None

    def link(self, total: Floats, stages: int) -> Floats:
        return self.loss_.link(total)

    def staged_loss(self, X: Any, y: Any) -> Floats:
        """The mean loss of F₀, F₁, … on these rows."""
        totals = self.sum_.staged(self.coding_.encode(X))
        stages, n, outputs = totals.shape
        losses = self.loss_(np.tile(self.targets(y, n), stages), totals.reshape(-1, outputs).T)
        return np.asarray(losses.reshape(stages, n).mean(axis=1))

    def targets(self, y: Any, rows: int) -> Floats:
        """y as `loss_` takes it."""
        raise NotImplementedError

    def _loss_for(self, y: Any, rows: int) -> Loss:
        raise NotImplementedError

    def _begin(self, X: Any, y: Any) -> tuple[Floats, Floats]:
        check_count("n_estimators", self.n_estimators, 1)
        check_range("learning_rate", self.learning_rate, 0, 2, above=True)  # beyond 2, each step adds to the loss
        check_range("subsample", self.subsample, 0, 1, above=True)
        coded = self._learn_coding(X)
        self.loss_ = self._loss_for(y, len(coded))
        return coded, self.targets(y, len(coded))

    def _finish(self, stages: list[Stage], start: Floats) -> None:
        trees = joined(stages)
        self._keep(TreeSum(trees, self.learning_rate * trees.value, start, len(start)))


class BoostedClassifier(Booster, EnsembleClassifier):
    def decision_function(self, X: Any) -> Floats:
        """F: the log odds (n,) for two classes, and otherwise (n, K)."""
        total = self.total(X)
        return total[:, 0] if len(self.classes_) == 2 else total

    def targets(self, y: Any, rows: int) -> Floats:
        return indicators(as_labels_like(y, rows, self.classes_), self.classes_)

    def _class_loss(self, y: Any, rows: int) -> Loss:
        self.classes_, loss = class_loss(y, rows)
        return loss


class BoostedRegressor(Booster, EnsembleRegressor):
    def targets(self, y: Any, rows: int) -> Floats:
        return as_target(y, rows)[None]


def constant(start: Floats, rows: int) -> Floats:
    """(outputs, rows): the same scores for every row."""
    return start[:, None].repeat(rows, axis=1)

"""AdaBoost: each round fits a small tree to reweighted rows. The loop is in `reweighting`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np

from ...lazy import lazy
from ..arrays import Floats, Ints, as_classes, check_count, check_option, check_range
from ..errors import N_, InputError
from ..probability import softmax
from ..trees.cart import DecisionTreeClassifier
from ..trees.columns import Columns
from ..trees.criteria import ClassImpurity
from ..trees.impurity import IMPURITIES, shares
from ..trees.parameters import feature_count, limits_of
from ..trees.tree import Tree
from .learner import Learner
from .members import members, tree_parameters
from .resizing import Fitted, generator_after, steps_done
from .reweighting import RoundStep, WeightedLearner, adaboost_steps, as_round_of
from .stages import joined
from .tree_sum import EnsembleClassifier, TreeSum
from .two_sided import TwoSidedError


@dataclass(eq=False)
class AdaBoostClassifier(EnsembleClassifier):
    """`estimator` is a DecisionTreeClassifier: by default a Gini stump, and with criterion="error" the textbook's.

    With `resample`, a tree sees n rows drawn with the weights as probabilities, instead of the weights themselves.
    `two_sided`, in place of an `estimator`, takes the stump of least error whose sides vote for different classes.
    """

    estimator: DecisionTreeClassifier | None = None
    n_estimators: int = 50
    learning_rate: float = 1.0
    random_state: int | None = None
    resample: bool = False
    two_sided: bool = False

    def steps(self, X: Any, y: Any = None, *, earlier: Fitted[Self, RoundStep] | None = None) -> Iterator[RoundStep]:
        check_count("n_estimators", self.n_estimators, 1)
        check_range("learning_rate", self.learning_rate, 0, 2, above=True)
        if self.two_sided and self.estimator is not None:
            raise InputError(N_("two_sided has its own stump, so it takes no estimator."))
        model = self.estimator or DecisionTreeClassifier(max_depth=1)
        if not isinstance(model, DecisionTreeClassifier):
            raise InputError(N_("estimator must be a DecisionTreeClassifier from byhand.engine."))
        check_option("criterion", model.criterion, IMPURITIES)
        check_range("ccp_alpha", model.ccp_alpha, 0)
        coded = self._learn_coding(X)
        self.classes_, codes = as_classes(y, len(coded), at_least=2)
        (n, d), K = coded.shape, len(self.classes_)
        self._rng = generator_after(earlier, self.random_state)
        columns = Columns.of(coded, self.coding_.is_text)
        criterion = TwoSidedError(K, "error") if self.two_sided else ClassImpurity(K, model.criterion)
        limits, offer = limits_of(model, n, 1.0), feature_count(model.max_features, d)
        trees = Learner(coded, columns, criterion, limits, self._rng, offer if offer < d else None)
        learner = WeightedLearner(trees, model, K, self.resample)
        done = [as_round_of(self.n_estimators, step) for step in steps_done(earlier, self.n_estimators)]
        M = len(done) if done and done[-1].stopped else self.n_estimators
        stages, alphas, errors = [], [], []
        for step in chain(done, adaboost_steps(learner, codes, K, M, self.learning_rate, done)):
            yield step
            stages.append(step.stage)
            alphas.append(step.alpha)
            errors.append(step.error)
        self.stopped_, self._tree_parameters = step.stopped, tree_parameters(model)
        self.estimator_weights_, self.estimator_errors_ = np.array(alphas), np.array(errors)
        every = joined(stages)
        weight = np.repeat(alphas, np.diff(every.roots, append=len(every)))
        self._keep(TreeSum(every, np.eye(K)[votes(every)] * weight[:, None], np.zeros(K)))

    @lazy
    def estimators_(self) -> list[DecisionTreeClassifier]:
        return members(self, DecisionTreeClassifier, self._tree_parameters)

    def decision_function(self, X: Any) -> Floats:
        """scikit-learn's scaling of the votes. For two classes it is 2 Σ αₘGₘ(x) / Σ αₘ."""
        scores = self._scores(self.total(X), self.stages_used)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def link(self, total: Floats, stages: int) -> Floats:
        scores = np.moveaxis(self._scores(total, stages), -1, 0)  # sums along a short last axis are slow
        return np.moveaxis(softmax(np.ascontiguousarray(scores) / (len(self.classes_) - 1), axis=0), 0, -1)

    @property
    def feature_importances_(self) -> Floats:
        trees = (self.sum_.trees.pruned(tops=root[None]) for root in self.sum_.trees.roots)
        return shares(self.estimator_weights_ @ [tree.importances(self.n_features_in_) for tree in trees])

    def _scores(self, total: Floats, stages: int) -> Floats:
        """A tree gives α to its class and takes α/(K − 1) from each other."""
        K, cast = len(self.classes_), float(self.estimator_weights_[:stages].sum())
        return (K * total - cast) / ((K - 1) * (cast or 1))


def votes(tree: Tree) -> Ints:
    """The class that each node predicts."""
    winners: Ints = tree.value.argmax(axis=1)
    return winners

"""AdaBoost: each round fits a small tree to reweighted rows. For K classes this is SAMME (Zhu et al., 2009)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..arrays import Bools, Floats, Ints, as_classes, check_count, check_option, check_range
from ..errors import N_, InputError
from ..probability import softmax
from ..randomness import generator
from ..trees.cart import DecisionTreeClassifier, with_leaves
from ..trees.columns import Columns
from ..trees.criteria import ClassImpurity
from ..trees.grower import grow
from ..trees.impurity import IMPURITIES, shares
from ..trees.offers import Draw
from ..trees.parameters import feature_count, limits_of
from ..trees.pruning import cost_complexity_pruned
from ..trees.tree import Tree
from .stages import Stage, joined
from .tree_sum import EnsembleClassifier, TreeSum

Stopped = Literal["n_estimators", "perfect", "chance"]
_MOST_DRAWS = 10  # a resample that gives a useless tree is drawn again, up to this many times
_LEAST_WEIGHT = 1e-150  # so that squares of weights do not underflow


@dataclass(frozen=True, eq=False)
class RoundStep:
    stage: Stage
    weights: Floats  # (n,), before the round; they sum to 1
    counts: Ints | None  # how often resampling drew each row
    wrong: Bools
    error: float  # e = Σ w over the wrong rows
    alpha: float  # ½ ln((1 − e)/e) + ½ ln(K − 1), times the learning rate; 0 for a tree no better than chance
    normaliser: float  # Z = Σ w exp(±α), with + for the wrong rows
    updated: Floats  # w exp(±α) / Z
    stopped: Stopped | None

    @property
    def tree(self) -> Tree:
        return self.stage.tree


@dataclass(eq=False)
class AdaBoostClassifier(EnsembleClassifier):
    """`estimator` is a DecisionTreeClassifier: by default a Gini stump, and with criterion="error" the textbook's.

    With `resample`, a tree sees n rows drawn with the weights as probabilities, instead of the weights themselves.
    """

    estimator: DecisionTreeClassifier | None = None
    n_estimators: int = 50
    learning_rate: float = 1.0
    random_state: int | None = None
    resample: bool = False

    def steps(self, X: Any, y: Any = None) -> Iterator[RoundStep]:
        check_count("n_estimators", self.n_estimators, 1)
        check_range("learning_rate", self.learning_rate, 0, 2, above=True)
        learner = self.estimator or DecisionTreeClassifier(max_depth=1)
        if not isinstance(learner, DecisionTreeClassifier):
            raise InputError(N_("estimator must be a DecisionTreeClassifier from byhand.engine."))
        check_option("criterion", learner.criterion, IMPURITIES)
        coded = self._learn_coding(X)
        self.classes_, codes = as_classes(y, len(coded), at_least=2)
        (n, d), K, rng = coded.shape, len(self.classes_), generator(self.random_state)
        columns, criterion = Columns.of(coded, self.coding_.is_text), ClassImpurity(codes, K, learner.criterion)
        limits, size = limits_of(learner, n, 1.0), feature_count(learner.max_features, d)

        def pruned(tree: Tree) -> Tree:
            tree = with_leaves(tree, learner.max_leaf_nodes) if learner.max_leaf_nodes else tree
            return cost_complexity_pruned(tree, learner.ccp_alpha) if learner.ccp_alpha else tree

        def fit_tree(weights: Floats) -> tuple[Stage, Bools]:
            rows, draw = (weights > 0).nonzero()[0], Draw(size, rng) if size < d else None
            grown = grow(columns, criterion.of(rows), limits, rows, weights[rows], draw=draw)
            stage = Stage(grown.sapling, pruned if learner.max_leaf_nodes or learner.ccp_alpha else None)
            leaf, values = stage.leaves(grown.leaf, coded)
            return stage, values.argmax(axis=1).take(leaf[0]) != codes

        weights, stages, errors = np.full(n, 1 / n), [], []
        alphas: list[float] = []
        for m in range(self.n_estimators):
            for _ in range(_MOST_DRAWS if self.resample else 1):
                counts = rng.multinomial(n, weights) if self.resample else None
                stage, wrong = fit_tree(weights if counts is None else counts / n)
                error = float(weights @ wrong)
                if useful := error < (1 - 1 / K) * (1 - 1e-12):
                    break
            stopped: Stopped | None = "n_estimators" if m + 1 == self.n_estimators else None
            if not useful:
                alpha, stopped = 0.0, "chance"
            elif error == 0:
                alpha, stopped = (
                    0.5 + sum(alphas),
                    "perfect",
                )  # the formula gives ∞; this outvotes the rest just as well
            else:
                alpha = self.learning_rate * float(np.log((1 - error) / error) + np.log(K - 1)) / 2
            moved = weights * np.where(wrong, np.exp(alpha), np.exp(-alpha)) if error else weights
            updated = np.maximum(moved / moved.sum(), _LEAST_WEIGHT)
            yield RoundStep(stage, weights, counts, wrong, error, alpha, float(moved.sum()), updated, stopped)
            weights = updated
            stages.append(stage)
            alphas.append(alpha)
            errors.append(error)
            if stopped:
                self.stopped_ = stopped
                break
        self.estimator_weights_, self.estimator_errors_ = np.array(alphas), np.array(errors)
        trees = joined(stages)
        weight = np.repeat(alphas, np.diff(trees.roots, append=len(trees)))
        self.sum_ = TreeSum(trees, np.eye(K)[votes(trees)] * weight[:, None], np.zeros(K))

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

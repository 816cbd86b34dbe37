"""What forests and boosters all are once fitted: a start, plus one term for each stage."""

from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

import numpy as np

from ...lazy import lazy
from ...stopping import with_checkpoints
from ..arrays import Floats, Ints
from ..base import Classifier, Estimator, Regressor
from ..threads import each
from ..trees.columns import Coding
from ..trees.regions import paint
from ..trees.tree import Tree

_WALKS_AT_ONCE = 50_000  # few enough to stay in the processor's cache
_MOST_PAINTED_ALONE = 300_000  # nodes


@dataclass(frozen=True, eq=False)
class TreeSum:
    """F(x) = start + Σₘ values[the leaf of x in stage m's tree]. `stages` picks some of the terms."""

    trees: Tree  # a root for each tree, in order
    values: Floats  # (nodes, q): what a leaf adds
    start: Floats  # (outputs,)
    width: int = 1  # trees in a stage. Boosting K classes has K, each with one output

    def __len__(self) -> int:
        return len(self.trees.roots) // self.width

    def terms(self, X: Floats, stages: slice = slice(None)) -> Floats:
        """(stages, n, outputs), at the rows of a coded table."""
        roots = self.trees.roots.reshape(-1, self.width)[stages]
        terms = self.values.take(self.trees.apply(X, roots.ravel()), axis=0)
        by_stage = terms.reshape(*roots.shape, *terms.shape[1:]).swapaxes(1, 2)
        return np.asarray(by_stage.reshape(len(roots), len(X), len(self.start)))

    def staged(self, X: Floats) -> Floats:
        """F₀, F₁, …: (stages + 1, n, outputs)."""
        terms = self.terms(X)
        return np.asarray(self.start + np.concatenate([np.zeros((1, *terms.shape[1:])), terms.cumsum(axis=0)]))

    def at(self, X: Floats, stages: slice = slice(None)) -> Floats:
        """(n, outputs)."""
        first, last, _ = stages.indices(len(self))
        block = max(1, _WALKS_AT_ONCE // max(1, len(X) * self.width))
        total = np.zeros((len(X), len(self.start)))
        for stage in range(first, last, block):
            total += self.terms(X, slice(stage, min(stage + block, last))).sum(axis=0)
        return self.start + total

    def on_grid(self, xs: Floats, ys: Floats, stages: slice = slice(None)) -> Floats:
        """[y, x, output]."""
        roots = self.trees.roots.reshape(-1, self.width)[stages]
        parts = 2 if len(self.trees) * len(roots) > _MOST_PAINTED_ALONE * len(self.trees.roots) else 1
        painted = partial(paint, self.trees, values=self.values, xs=xs, ys=ys)
        grids = [reduce(np.add, each(painted, np.array_split(own, parts))) for own in with_checkpoints(roots.T)]
        return np.asarray(self.start + np.concatenate(grids, axis=2))

    @lazy
    def owner(self) -> Ints:
        """The tree to which each node belongs."""
        trees = self.trees
        owner = np.empty(len(trees), dtype=np.intp)
        owner[trees.roots] = np.arange(len(trees.roots))
        for nodes in trees.layers():
            owner[trees.children(nodes)] = owner[nodes].repeat(trees.n_children[nodes])
        return owner


class TreeEnsemble(Estimator):
    """A model whose `response` is `link` of a `TreeSum`."""

    cells = "anything"

    sum_: TreeSum
    coding_: Coding
    n_features_in_: int

    def link(self, total: Floats, stages: int) -> Floats:
        """Probabilities (…, K) or predictions (…), from the sum (…, outputs) of the first `stages` terms."""
        raise NotImplementedError

    @property
    def stages_used(self) -> int:
        return len(self.sum_)

    def total(self, X: Any) -> Floats:
        return self.sum_.at(self.coding_.encode(X), slice(self.stages_used))

    def response(self, X: Any) -> Floats:
        return self.link(self.total(X), self.stages_used)

    def staged_response(self, X: Any) -> Floats:
        """`response` after 1, 2, … stages, on a new first axis."""
        totals = self.sum_.staged(self.coding_.encode(X))
        return np.array([self.link(totals[m], m) for m in range(1, len(totals))])

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        self.coding_.require_numbers()
        return self.link(self.sum_.on_grid(xs, ys, slice(self.stages_used)), self.stages_used)

    def _keep(self, terms: TreeSum) -> None:
        self.sum_ = terms
        vars(self).pop("estimators_", None)  # they were made of an earlier fit's trees

    def _learn_coding(self, X: Any) -> Floats:
        self.coding_, coded = Coding.learn(X)
        self.n_features_in_ = coded.shape[1]
        return coded


class EnsembleClassifier(TreeEnsemble, Classifier):
    def predict_proba(self, X: Any) -> Floats:
        return self.response(X)


class EnsembleRegressor(TreeEnsemble, Regressor):
    def predict(self, X: Any) -> Floats:
        return self.response(X)

"""Cost-complexity pruning: the subtree that minimises R(T) + α|T|, for every α at once.

R(T) is the leaves' impurity, weighted by their share of the rows, and |T| counts the leaves.
"""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np

from ..arrays import Bools, Floats, Ints, check_range
from ..base import Estimator
from ..folds import fold_of, splits_of
from ..records import Record
from .columns import Coded, Coding
from .links import Links
from .tree import TIE, Tree
from .walk import Losses

_TINY = np.finfo(float).tiny  # the least α that prunes


class LinkStep(Record):
    """Tₖ is Tₖ₋₁ with `node` made a leaf, and is the best from `alpha` on. T₀ is the whole tree, with node −1."""

    k: int
    node: int
    alpha: float
    cost: float  # R(Tₖ)
    n_leaves: int

    symbols: ClassVar = {"k": "k", "t": "node", "α": "alpha", "R(T)": "cost", "|T|": "n_leaves"}


def weakest_link_steps(T: Tree) -> Iterator[LinkStep]:
    """Li Hang's algorithm 5.7. Tₜ is the branch below node t, and g(t) is the α from which it is not worth keeping."""
    k = 0
    R = float(node_costs(T)[T.is_leaf].sum())
    leaves = T.n_leaves
    yield LinkStep(k, -1, 0.0, R, leaves)  # the whole tree: −1 is no node
    links = Links(T)
    while leaves > 1:
        k += 1
        t = links.take_weakest()  # prunes the node of least g(t), and works out g again for those above it
        rise = links.rise_in_cost(t)  # R(t) − R(Tₜ)
        lost = links.leaves_below(t) - 1  # |Tₜ| − 1
        alpha = rise / lost  # g(t)
        R += rise
        leaves -= lost
        yield LinkStep(k, t, alpha, R, leaves)


class PruningPath(Record):
    """The subtrees T₀ ⊃ T₁ ⊃ … down to the root alone. T₀ is the whole tree, and Tₖ is best from ccp_alphas[k] on."""

    ccp_alphas: Floats
    impurities: Floats  # R(Tₖ)
    n_leaves: Ints
    nodes: Ints  # the weakest link, which Tₖ has made a leaf; −1 for T₀
    lasts: Ints  # for each node of the tree, the k at which it stops being split, and 0 for a leaf

    def splits(self, k: int) -> Bools:
        """The nodes that are split in Tₖ."""
        return np.asarray(self.lasts > k)

    def step_at(self, alpha: Any) -> Any:
        """The k of the smallest best subtree. As in scikit-learn, α = 0 prunes nothing."""
        return (self.ccp_alphas.searchsorted(np.multiply(alpha, 1 + TIE), side="right") - 1) * np.greater(alpha, 0)

    def mean_losses(self, losses: Losses) -> Floats:
        """The loss per row of each Tₖ."""
        given_up = np.bincount(self.lasts, losses.saving, len(self.nodes)).cumsum()
        return np.asarray((losses.total(self.splits(0)) + given_up).clip(0) / losses.rows)


def weakest_links(tree: Tree) -> PruningPath:
    """All of `weakest_link_steps`, as arrays."""
    steps = [(step.alpha, step.cost, step.n_leaves, step.node) for step in weakest_link_steps(tree)]
    alphas, costs, leaves, nodes = map(np.array, zip(*steps, strict=True))
    lasts = np.zeros(len(tree), dtype=np.intp)
    lasts[nodes[1:]] = np.arange(1, len(nodes))
    for layer in tree.layers():
        taken_in = layer[(lasts[layer] == 0) & ~tree.is_leaf[layer]]
        lasts[taken_in] = lasts[tree.parent[taken_in]]
    return PruningPath(alphas, costs, leaves, nodes, lasts)


def cost_complexity_pruned(tree: Tree, alpha: float) -> Tree:
    path = weakest_links(tree)
    return tree.pruned(~path.splits(path.step_at(alpha)))


def node_costs(tree: Tree) -> Floats:
    """R(t) of each node, taken as a leaf."""
    costs: Floats = tree.weight / tree.weight[0] * tree.impurity
    return costs


def branch_costs(tree: Tree, split: Bools) -> tuple[Floats, Ints]:
    """R(Tₜ) and |Tₜ| of each node, in the subtree that keeps these splits."""
    cost, leaves = np.where(split, 0, node_costs(tree)), (~split).astype(np.intp)
    for layer in list(tree.layers(closed=~split))[:0:-1]:
        np.add.at(cost, tree.parent[layer], cost[layer])
        np.add.at(leaves, tree.parent[layer], leaves[layer])
    return cost, leaves


class CrossValidation(Record):
    alphas: Floats  # (steps,): an α from within each Tₖ's range, the geometric mean of its ends
    losses: Floats  # (folds, steps): the error rate or mean squared error on each fold

    @property
    def mean(self) -> Floats:
        mean: Floats = self.losses.mean(axis=0)
        return mean

    @property
    def best(self) -> int:
        """The k of the smallest tree among those with the least loss."""
        return int(np.flatnonzero(self.mean <= self.mean.min() * (1 + TIE))[-1])


def cross_validate(model: Estimator, X: Any, y: Any, path: PruningPath, folds: int = 5) -> CrossValidation:
    """Grow `model`, a CART tree, without each fold, prune it at each α, and test it on that fold."""
    coding, coded = Coding.learn(X)
    check_range("folds", folds, 2, len(coded))
    y, fold = np.asarray(y), fold_of(len(coded), folds)
    roots = np.sqrt(path.ccp_alphas)
    within = np.append(roots[:-1] * roots[1:], np.inf).clip(_TINY)
    # Links that tie go at the same α, so the trees between them share the score of the last.
    alphas = np.append(0, within[path.step_at(path.ccp_alphas[1:].clip(_TINY))])
    losses = []
    for train, held in splits_of(fold):
        fitted: Any = type(model)(**model.get_params() | {"ccp_alpha": 0.0})
        fitted.fit(Coded(coded[train], coding.levels), y[train])
        own = weakest_links(fitted.tree_)
        tested = fitted.losses(Coded(coded[held], coding.levels), y[held])
        losses.append(own.mean_losses(tested)[own.step_at(alphas)])
    return CrossValidation(alphas, np.array(losses))

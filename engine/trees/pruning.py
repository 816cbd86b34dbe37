"""Cost-complexity pruning: the subtree that minimises R(T) + α|T|, for every α at once.

R(T) is the leaves' impurity, weighted by their share of the rows, and |T| counts the leaves.
"""

import heapq
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Bools, Floats, Ints, check_range
from ..folds import fold_of
from .columns import Coded, Coding
from .splits import TIE
from .tree import Tree
from .walk import Losses, walk

if TYPE_CHECKING:
    from .cart import DecisionTree

_TINY = np.finfo(float).tiny  # the least α that prunes


@dataclass(frozen=True, eq=False)
class PruningPath:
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
    """Equals: cut the node with the least g(t) = (R(t) − R(Tₜ)) / (|Tₜ| − 1), work out g afresh, and repeat.

    One pass from the leaves up is enough: when t's turn comes, the links below it that are weaker have gone, and the
    stronger ones go with it. So t takes in the strongest link below it for as long as that is no weaker than t.
    """
    fall, extra = (tree.weight / tree.weight[0] * tree.gain).tolist(), (tree.n_children - 1).tolist()
    parent = tree.parent.tolist()
    below: dict[int, list[tuple[float, int]]] = {}  # heaps of (−g, node)
    for t in np.flatnonzero(~tree.is_leaf)[::-1].tolist():
        links = below.pop(t, [])
        while links and -links[0][0] >= fall[t] / extra[t] * (1 - TIE):
            _, stronger = heapq.heappop(links)
            fall[t], extra[t] = fall[t] + fall[stronger], extra[t] + extra[stronger]
        heapq.heappush(links, (-fall[t] / extra[t], t))
        fewer, below[parent[t]] = sorted([links, below.get(parent[t], [])], key=len)
        for link in fewer:
            heapq.heappush(below[parent[t]], link)

    nodes = np.array([t for _, t in sorted((-minus_g, t) for minus_g, t in below.get(-1, []))], dtype=np.intp)
    falls, removed = np.take(fall, nodes), np.take(extra, nodes)
    lasts = np.zeros(len(tree), dtype=np.intp)
    lasts[nodes] = np.arange(1, len(nodes) + 1)
    for layer in tree.layers():
        taken_in = layer[(lasts[layer] == 0) & ~tree.is_leaf[layer]]
        lasts[taken_in] = lasts[tree.parent[taken_in]]
    whole = node_costs(tree)[tree.is_leaf].sum()
    impurities, leaves = whole + np.append(0, falls.cumsum()), tree.n_leaves - np.append(0, removed.cumsum())
    return PruningPath(np.append(0, falls / removed), impurities, leaves, np.append(-1, nodes), lasts)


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


@dataclass(frozen=True, eq=False)
class CrossValidation:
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


def cross_validate(model: "DecisionTree", X: Any, y: Any, path: PruningPath, folds: int = 5) -> CrossValidation:
    """Grow a tree without each fold, prune it at each α, and test it on that fold."""
    coding, coded = Coding.learn(X)
    check_range("folds", folds, 2, len(coded))
    y, fold = np.asarray(y), fold_of(len(coded), folds)
    roots = np.sqrt(path.ccp_alphas)
    within = np.append(roots[:-1] * roots[1:], np.inf).clip(_TINY)
    # Links that tie go at the same α, so the trees between them share the score of the last.
    alphas = np.append(0, within[path.step_at(path.ccp_alphas[1:].clip(_TINY))])
    losses = []
    for held in fold == np.arange(folds)[:, None]:
        fitted = replace(model, ccp_alpha=0.0).fit(Coded(coded[~held], coding.levels), y[~held])
        tree, own = fitted.tree_, weakest_links(fitted.tree_)
        tested = Losses.of(tree, walk(tree, coded[held]), y[held], getattr(fitted, "classes_", None))
        losses.append(own.mean_losses(tested)[own.step_at(alphas)])
    return CrossValidation(alphas, np.array(losses))

"""Breiman's cost-complexity pruning: the tree is grown on impurity, and pruned on the rows that it gets wrong."""

from dataclasses import dataclass, replace

import numpy as np

from .cart import DecisionTreeClassifier
from .impurity import error
from .tree import Tree


@dataclass(eq=False)
class ErrorCostClassifier(DecisionTreeClassifier):
    """`criterion` chooses the splits. The `impurity` and `gain` of `tree_`, and so R(T) and α, are error rates."""

    def cut_back(self, tree: Tree) -> Tree:
        return super().cut_back(with_error_cost(tree))


def with_error_cost(tree: Tree) -> Tree:
    right = tree.totals.max(axis=1)
    right_below = np.bincount(tree.parent[1:], right[1:], len(tree))
    gain = np.where(tree.is_leaf, 0, (right_below - right).clip(0) / tree.weight)
    return replace(tree, impurity=error(tree.totals), gain=gain)

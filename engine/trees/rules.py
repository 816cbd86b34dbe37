"""A tree as if-then rules: one for each leaf, made of the tests on the way to it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from .tree import LEVEL_BITS, Tree


@dataclass(frozen=True)
class Condition:
    """low < x ≤ high for a number, or one of `levels` for text. With `missing`, a missing cell meets it too."""

    feature: int
    low: float = -np.inf
    high: float = np.inf
    levels: tuple[int, ...] | None = None
    missing: bool = False


def condition_of(tree: Tree, node: int) -> Condition:
    """The test that leads from a node's parent to it."""
    parent = int(tree.parent[node])
    branch, threshold = int(node - tree.child[parent]), float(tree.threshold[parent])
    test = Condition(int(tree.feature[parent]), missing=bool(tree.missing[parent] == branch))
    if np.isnan(threshold):
        levels = tree.routes[(tree.routes[:, 0] >> LEVEL_BITS == parent) & (tree.routes[:, 1] == branch), 0]
        return replace(test, levels=tuple((levels - (parent << LEVEL_BITS)).tolist()))
    return replace(test, low=threshold) if branch else replace(test, high=threshold)


def conditions(tree: Tree, node: int) -> list[Condition]:
    """What a row meets on its way to `node`, with all tests of one column merged."""
    merged: dict[int, Condition] = {}
    for new in (condition_of(tree, step) for step in tree.path(node)[1:]):
        old = merged.get(new.feature, new)
        bounds = max(old.low, new.low), min(old.high, new.high)
        merged[new.feature] = Condition(new.feature, *bounds, new.levels, old.missing and new.missing)
    return list(merged.values())


def rules(tree: Tree) -> Iterator[tuple[list[Condition], int]]:
    """The conditions and the node of each leaf, from left to right."""
    waiting = [0]
    while waiting:
        node = waiting.pop()
        if tree.is_leaf[node]:
            yield conditions(tree, node), node
        waiting += tree.children(node)[::-1].tolist()

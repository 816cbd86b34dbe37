"""The textbooks' ways to prune, one node to a step. Each scores the whole tree with a split and without."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Ints, check_range
from .tree import Tree
from .walk import Losses

_TIE = 1e-9  # in rows, or in rows × bits


@dataclass(frozen=True)
class Verdict:
    """The whole tree's loss with `node` split and with it as a leaf, and whether it was made a leaf."""

    node: int
    as_split: float
    as_leaf: float
    cut: bool


def prune_by_penalty(tree: Tree, alpha: float) -> Iterator[Verdict]:
    """Li Hang: from the bottom up, take a group of leaves back into their parent unless Σ NₜHₜ + α|T| would rise."""
    check_range("alpha", alpha, 0, np.finfo(float).max)
    own, is_leaf = tree.weight * tree.impurity + alpha, tree.is_leaf.copy()
    cost = float(own[is_leaf].sum())
    for node in _deepest_first(tree):
        children = tree.children(node)
        if is_leaf[children].all():
            rise = float(own[node] - own[children].sum())
            is_leaf[node] = cut = rise <= _TIE
            yield Verdict(node, cost, cost + rise, cut)
            cost += rise * cut


def pre_prune(tree: Tree, validation: Losses) -> Iterator[Verdict]:
    """Zhou: from the top down, make a split only if it lowers the count of validation errors.

    The split that a node would make does not depend on the validation rows, so it is read from the grown tree.
    """
    errors, closed = validation.at_root, tree.is_leaf.copy()
    for layer in tree.layers(closed=closed):
        for node in layer[~closed[layer]].tolist():
            saving = float(validation.saving[node])
            closed[node] = cut = saving <= _TIE
            yield Verdict(node, errors - saving, errors, cut)
            errors -= 0 if cut else saving


def post_prune(tree: Tree, validation: Losses) -> Iterator[Verdict]:
    """Zhou: from the bottom up, make a branch a leaf only if that lowers the count of validation errors."""
    errors, saving = validation.total(~tree.is_leaf), validation.saving.copy()
    for node in _deepest_first(tree):
        saving[node] += saving[tree.children(node)].sum()  # now of the whole branch, as pruned so far
        rise = float(saving[node])
        yield Verdict(node, errors, errors + rise, cut := rise < -_TIE)
        if cut:
            errors, saving[node] = errors + rise, 0


def cut_nodes(tree: Tree, verdicts: Iterable[Verdict]) -> Bools:
    """The mask for `Tree.pruned`."""
    return np.isin(np.arange(len(tree)), [verdict.node for verdict in verdicts if verdict.cut])


def _deepest_first(tree: Tree) -> list[int]:
    inner: Ints = np.flatnonzero(~tree.is_leaf)
    return list(inner[np.argsort(-tree.depth[inner], kind="stable")].tolist())

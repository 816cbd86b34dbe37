"""The textbooks' ways to prune, one node to a step. Each scores the whole tree with a split and without."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import ClassVar

import numpy as np

from ..arrays import Bools, Ints, check_range
from ..records import Record
from .tree import Tree
from .walk import Losses

_TIE = 1e-9  # in rows, or in rows × bits


class Verdict(Record):
    """The whole tree's loss with `node` split and with it as a leaf, and whether it was made a leaf."""

    node: int
    as_split: float
    as_leaf: float
    cut: bool

    symbols: ClassVar = {"t": "node", "C(split)": "as_split", "C(leaf)": "as_leaf", "cut": "cut"}


def prune_by_penalty(tree: Tree, alpha: float) -> Iterator[Verdict]:
    """Li Hang: from the bottom up, take a group of leaves back into their parent unless Σ NₜHₜ + α|T| would rise."""
    check_range("alpha", alpha, 0, np.finfo(float).max)
    N, H = tree.weight, tree.impurity
    as_leaf = N * H + alpha  # what each node would add to the loss
    is_leaf = tree.is_leaf.copy()
    C = float(as_leaf[is_leaf].sum())
    for t in deepest_first(tree):
        children = tree.children(t)
        if not is_leaf[children].all():
            continue
        rise = float(as_leaf[t] - as_leaf[children].sum())
        cut = rise <= _TIE
        yield Verdict(t, C, C + rise, cut)
        if cut:
            is_leaf[t] = True
            C += rise


def pre_prune(tree: Tree, validation: Losses) -> Iterator[Verdict]:
    """Zhou: from the top down, make a split only if it lowers the count of validation errors.

    The split that a node would make does not depend on the validation rows, so it is read from the grown tree.
    """
    errors = validation.at_root
    waiting = deque([0])
    while waiting:
        t = waiting.popleft()
        if tree.is_leaf[t]:
            continue
        saving = float(validation.saving[t])  # the errors with t as a leaf, less those with its children as leaves
        cut = saving <= _TIE
        yield Verdict(t, errors - saving, errors, cut)
        if not cut:
            errors -= saving
            waiting.extend(tree.children(t).tolist())


def post_prune(tree: Tree, validation: Losses, cut_ties: bool = False) -> Iterator[Verdict]:
    """Zhou: from the bottom up, make a branch a leaf only if that lowers the count of validation errors.

    With `cut_ties`, as in reduced-error pruning, it is enough that the count does not rise.
    """
    errors = validation.total(~tree.is_leaf)
    branch_saving = np.zeros(len(tree))  # the errors that the splits at and below a node save, as pruned so far
    for t in deepest_first(tree):
        rise = float(validation.saving[t] + branch_saving[tree.children(t)].sum())
        cut = rise <= _TIE if cut_ties else rise < -_TIE
        yield Verdict(t, errors, errors + rise, cut)
        if cut:
            errors += rise
        else:
            branch_saving[t] = rise


def cut_nodes(tree: Tree, verdicts: Iterable[Verdict]) -> Bools:
    """The mask for `Tree.pruned`."""
    return np.isin(np.arange(len(tree)), [verdict.node for verdict in verdicts if verdict.cut])


def deepest_first(tree: Tree) -> list[int]:
    """The nodes that are split."""
    inner: Ints = np.flatnonzero(~tree.is_leaf)
    return list(inner[np.argsort(-tree.depth[inner], kind="stable")].tolist())

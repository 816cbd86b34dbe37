"""ID3 and C4.5: a branch for each value of a column, chosen by information gain or by gain ratio."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Bools, Floats, Ints, as_classes, check_count, check_range
from ..base import Classifier
from .columns import Coding
from .gains import TIE, Gains, gains
from .impurity import entropy, shares
from .subsets import MOST_LEVELS
from .tree import Node, Stop, Tree
from .walk import Losses, Visits, walk


@dataclass(frozen=True, eq=False)
class NodeStep:
    """`node` of `tree_` is split on the first of the columns that tie for `best`."""

    node: int
    gains: Gains
    eligible: Bools  # the columns that were in the running
    best: Ints


@dataclass(eq=False)
class MultiwayTree(Classifier):
    """`min_gain` is Li Hang's ε: a node whose best score is below it stays a leaf."""

    max_depth: int | None = None
    min_gain: float = 0.0
    min_cases: float = 1.0

    fractional: ClassVar[bool]  # whether a row with a missing cell goes down every branch

    def steps(self, X: Any, y: Any = None) -> Iterator[NodeStep]:
        """The splits, level by level."""
        if self.max_depth is not None:
            check_count("max_depth", self.max_depth, 1)
        check_range("min_gain", self.min_gain, 0)
        check_range("min_cases", self.min_cases, 0, above=True)
        self.coding_, coded = Coding.learn(X)
        self.classes_, codes = as_classes(y, len(coded))
        self.n_features_in_, K = coded.shape[1], len(self.classes_)
        table, is_number = self._learn(coded)

        nodes = _nodes(np.bincount(codes, minlength=K)[None].astype(float), [len(codes)], np.zeros(K))
        waiting = [(0, np.arange(len(codes)), np.ones(len(codes)))]
        depth = 0
        while waiting:
            layer, waiting = waiting, []
            for number, rows, weights in layer:
                node = nodes[number]
                # Slivers of shared-out rows would otherwise be chased through split after useless split.
                is_pure = node.weight - node.totals.max() < 1 - 1e-9
                if is_pure or depth == self.max_depth:
                    node.stop = Stop.PURE if is_pure else Stop.MAX_DEPTH
                    continue
                found = gains(table[rows], codes[rows], weights, K, is_number, self.min_cases)
                if not found.usable.any():
                    varies = np.fmax.reduce(table[rows]) > np.fmin.reduce(table[rows])
                    node.stop = Stop.SMALL_CHILD if varies.any() else Stop.NO_SPLIT
                    continue
                score, eligible = self._scores(found)
                if score[eligible].max() < self.min_gain - TIE:
                    node.stop = Stop.SMALL_GAIN
                    continue
                best = np.flatnonzero(eligible & (score >= score[eligible].max() - TIE))
                node.feature, node.threshold, node.child = int(best[0]), found.threshold[best[0]], len(nodes)
                parts = _shared_out(self._route(node, table[rows, node.feature]), weights, node.n_children)
                totals = np.array([np.bincount(codes[rows[at]], part, K) for at, part in parts], dtype=float)
                children = _nodes(totals, [len(at) for at, _ in parts], node.value)
                node.gain = max(0.0, node.impurity - sum(c.weight * c.impurity for c in children) / node.weight)
                waiting += [(node.child + b, rows[at], part) for b, (at, part) in enumerate(parts) if len(at)]
                nodes += children
                yield NodeStep(number, found, eligible, best)
            depth += 1
        self.tree_ = Tree.from_nodes(nodes)

    def visits(self, X: Any) -> Visits:
        return walk(self.tree_, self._encode(X), self.fractional)

    def predict_proba(self, X: Any) -> Floats:
        row, node, part, ends = self.visits(X)
        mixture = np.zeros((np.count_nonzero(node == 0), len(self.classes_)))
        np.add.at(mixture, row[ends], part[ends, None] * self.tree_.value[node[ends]])
        return mixture

    def losses(self, X: Any, y: Any) -> Losses:
        """The errors on these rows, for pruning. A row that goes down several branches counts in parts."""
        visits = self.visits(X)
        labels, codes = as_classes(y, int(np.count_nonzero(visits.node == 0)), at_least=0)
        return Losses.of(self.tree_, visits, labels[codes], self.classes_)

    def _route(self, node: Node, x: Floats) -> Ints:
        """Give `node` its branches, and return the branch of each cell x, or −1 if it is unknown."""
        if not np.isnan(node.threshold):
            node.n_children = 2
            return np.where(np.isnan(x), -1, x > node.threshold)
        # The books give a value a branch even if no row here has it. With many values those would swamp the tree.
        count = len(self.coding_.levels[node.feature] or ())
        levels = np.union1d(x[~np.isnan(x)], np.arange(count if count <= MOST_LEVELS else 0))
        node.n_children = len(levels)
        node.branches = {int(level): b for b, level in enumerate(levels.tolist())}
        return np.where(np.isnan(x), -1, levels.searchsorted(x))

    def _learn(self, coded: Floats) -> tuple[Floats, Bools]:
        """The training table as it is split, and which of its columns get thresholds."""
        return coded, ~self.coding_.is_text

    def _encode(self, X: Any) -> Floats:
        return self.coding_.encode(X)

    def _scores(self, found: Gains) -> tuple[Floats, Bools]:
        raise NotImplementedError


@dataclass(eq=False)
class ID3Classifier(MultiwayTree):
    """Splits on the greatest information gain. Every column is categorical, and "missing" is one more value.

    `values_` holds the distinct values of each column of numbers. The tree's levels index them, and the level
    after a column's last is "missing". A row whose value has no branch stops at that node.
    """

    fractional = False

    def _learn(self, coded: Floats) -> tuple[Floats, Bools]:
        numbers = np.flatnonzero(~self.coding_.is_text).tolist()
        self.values_ = {j: np.unique(coded[~np.isnan(coded[:, j]), j]) for j in numbers}
        return self._as_levels(coded), np.zeros(coded.shape[1], dtype=bool)

    def _encode(self, X: Any) -> Floats:
        return self._as_levels(self.coding_.encode(X))

    def _as_levels(self, coded: Floats) -> Floats:
        levels = coded.copy()
        for j, values in self.values_.items():
            levels[:, j] = np.where(np.isin(coded[:, j], values), values.searchsorted(coded[:, j]), np.nan)
        counts = [len(self.values_[j] if names is None else names) for j, names in enumerate(self.coding_.levels)]
        return np.where(np.isnan(coded), counts, levels)

    def _scores(self, found: Gains) -> tuple[Floats, Bools]:
        return found.gain, found.usable


@dataclass(eq=False)
class C45Classifier(MultiwayTree):
    """Splits on the greatest gain ratio. Numbers get thresholds, and rows with a missing cell fractional weights.

    With `average_gain`, only columns of at least average gain compete: a tiny split information inflates a ratio.
    """

    average_gain: bool = True

    fractional = True

    def _scores(self, found: Gains) -> tuple[Floats, Bools]:
        return found.ratio, found.usable & (found.gain >= (found.average_gain - TIE if self.average_gain else 0))


def _shared_out(taken: Ints, weights: Floats, count: int) -> list[tuple[Ints, Floats]]:
    """Each branch's rows and weights. A row of unknown branch joins all, in proportion to their known weight."""
    unknown, *known = np.split(taken.argsort(kind="stable"), np.bincount(taken + 1, minlength=count + 1).cumsum()[:-1])
    if not len(unknown):
        return [(at, weights[at]) for at in known]
    proportions = shares([weights[at].sum() for at in known])
    return [
        (np.append(at, unknown), np.append(weights[at], share * weights[unknown])) if share else (at, weights[at])
        for at, share in zip(known, proportions, strict=True)
    ]


def _nodes(totals: Floats, n_rows: list[int], inherited: Floats) -> list[Node]:
    """Nodes with these class weights (nodes, K). One that has no rows predicts as its parent does."""
    entries = zip(totals, shares(totals), totals.sum(axis=1).tolist(), n_rows, entropy(totals).tolist(), strict=True)
    return [
        Node(counts, value if n else inherited, weight, n, impurity, Stop.SPLIT if n else Stop.EMPTY)
        for counts, value, weight, n, impurity in entries
    ]

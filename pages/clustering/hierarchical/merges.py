"""The tree of merges, and the distances that each one chose among."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering import AgglomerativeClustering
from byhand.engine.clustering.agglomerative import agglomerative_steps, linkage_distance, nodes_after
from byhand.engine.clustering.checks import check_distances
from byhand.engine.clustering.matrix import DistanceMatrix
from byhand.figures.clustering.dendrogram import Tree
from byhand.lazy import lazy

MOST_IN_ORDER = 200  # rows whose ties can go to the first pair, which takes a search of the whole matrix each time


@dataclass(frozen=True, eq=False)
class Merges:
    """`table` holds the points as the model sees them or, with the metric "precomputed", their distances."""

    table: Floats
    metric: str
    linkage: str
    ties: str
    rows: Ints  # their places in the user's table
    tree: Tree
    _after: dict[int, tuple[list[Ints], Floats]] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Floats, rows: Ints, linkage: str, metric: str, ties: str) -> "Merges":
        if metric == "precomputed" and linkage == "ward":  # which only the search of the whole matrix can do
            check_distances(table)
            return cls._in_order(table, rows, linkage, metric, table)
        model = AgglomerativeClustering(1, linkage=linkage, metric=metric).fit(table)  # which also checks the table
        merges = cls(table, metric, linkage, "any", rows, Tree.of(model.children_, model.distances_))
        if ties == "any" or not 1 < len(table) <= MOST_IN_ORDER:
            return merges
        return cls._in_order(table, rows, linkage, metric, merges.distances)

    @classmethod
    def _in_order(cls, table: Floats, rows: Ints, linkage: str, metric: str, distances: Floats) -> "Merges":
        steps = np.array(list(agglomerative_steps(DistanceMatrix(distances, linkage)))).reshape(-1, 4)
        return cls(table, metric, linkage, "first", rows, Tree.of(steps[:, :2].astype(np.intp), steps[:, 2]))

    @property
    def given(self) -> bool:
        return self.metric == "precomputed"

    @property
    def everyone(self) -> Ints:
        return np.arange(len(self.table))

    @lazy
    def distances(self) -> Floats:
        return self.across(self.everyone, self.everyone)

    def sides(self, step: int) -> tuple[Ints, Ints]:
        """The rows of the two clusters that merge number `step` joins, counted from 1."""
        left, right = sorted(map(self.tree.members, self.tree.children[step - 1]), key=min)
        return left, right

    def last_joined(self, a: Ints, b: Ints) -> tuple[Ints, Ints, Ints]:
        """The two halves of whichever cluster was made later, and the other cluster."""
        steps = [self._made_in.get((int(rows[0]), len(rows)), 0) for rows in (a, b)]
        return (*self.sides(max(steps)), b if steps[0] > steps[1] else a)

    @lazy
    def _made_in(self) -> dict[tuple[int, int], int]:
        """Each merge's number, by the first row and the size of the cluster that it makes."""
        n = len(self.table)
        return {(int(self.tree.members(n + k)[0]), int(self.tree.sizes[n + k])): k + 1 for k in range(n - 1)}

    def height(self, step: int) -> float:
        return float(self.tree.heights[len(self.table) + step - 1])

    def across(self, a: Ints, b: Ints) -> Floats:
        if self.given:
            return self.table[np.ix_(a, b)]
        gaps = (column[a, None] - column[b] for column in self.table.T)
        distances: Floats = sum(map(np.abs, gaps)) if self.metric == "manhattan" else np.sqrt(sum(map(np.square, gaps)))
        return distances

    def deciding_pair(self, a: Ints, b: Ints) -> tuple[int, int]:
        across = self.across(a, b)
        i, j = np.unravel_index(across.argmax() if self.linkage == "complete" else across.argmin(), across.shape)
        return int(a[i]), int(b[j])

    @lazy
    def links(self) -> Ints:
        """The deciding pair of every merge, (n − 1, 2)."""
        return np.array([self.deciding_pair(*map(self.tree.members, pair)) for pair in self.tree.children])

    def after(self, done: int) -> tuple[list[Ints], Floats]:
        """The clusters after `done` merges, in the order of their first rows, and the distances between them."""
        if done not in self._after:
            nodes = nodes_after(self.tree.children, done)
            groups = [np.flatnonzero(nodes == node) for node in dict.fromkeys(nodes.tolist())]
            firsts = [group[0] for group in groups]
            between = self.distances[np.ix_(firsts, firsts)]
            for (i, a), (j, b) in combinations(enumerate(groups), 2):
                if len(a) > 1 or len(b) > 1:
                    between[i, j] = between[j, i] = linkage_distance(self.distances, a, b, self.linkage)
            self._after[done] = groups, between
        return self._after[done]

    def places(self, step: int, groups: list[Ints]) -> tuple[int, int]:
        """Which of the clusters before merge `step` it joins."""
        firsts = [group[0] for group in groups]
        a, b = self.sides(step)
        return firsts.index(a[0]), firsts.index(b[0])

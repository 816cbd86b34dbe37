"""The tree of merges, and the arithmetic of one merge."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering import AgglomerativeClustering
from byhand.engine.clustering.agglomerative import linkage_distance, nodes_after
from byhand.figures.clustering.dendrogram import Tree
from byhand.figures.theme import ERROR, faded
from byhand.i18n import _
from byhand.lab import Pick, Sheet, Worked
from byhand.lab.arithmetic import frac, maximum, minimum, num, sqrt, total
from byhand.lab.brevity import long_sum
from byhand.lazy import lazy

from ..common import set_of


@dataclass(frozen=True, eq=False)
class Merges:
    """`table` holds the points as the model sees them or, where `given`, their distances."""

    table: Floats
    given: bool
    linkage: str
    rows: Ints  # their places in the user's table
    tree: Tree

    @classmethod
    def of(cls, table: Floats, rows: Ints, linkage: str, *, given: bool) -> "Merges":
        metric = "precomputed" if given else "euclidean"
        model = AgglomerativeClustering(1, linkage=linkage, metric=metric).fit(table)
        return cls(table, given, linkage, rows, Tree.of(model.children_, model.distances_))

    def sides(self, step: int) -> tuple[Ints, Ints]:
        """The rows of the two clusters that merge number `step` joins, counted from 1."""
        left, right = sorted(map(self.tree.members, self.tree.children[step - 1]), key=min)
        return left, right

    def height(self, step: int) -> float:
        return float(self.tree.heights[len(self.table) + step - 1])

    def across(self, a: Ints, b: Ints) -> Floats:
        if self.given:
            return self.table[np.ix_(a, b)]
        distances: Floats = np.sqrt(sum(np.square(column[a, None] - column[b]) for column in self.table.T))
        return distances

    def deciding_pair(self, a: Ints, b: Ints) -> tuple[int, int]:
        across = self.across(a, b)
        i, j = np.unravel_index(across.argmax() if self.linkage == "complete" else across.argmin(), across.shape)
        return int(a[i]), int(b[j])

    @lazy
    def links(self) -> Ints:
        """The deciding pair of every merge, (n − 1, 2)."""
        return np.array([self.deciding_pair(*map(self.tree.members, pair)) for pair in self.tree.children])

    @lazy
    def names(self) -> list[str]:
        return [str(row + 1) for row in self.rows]

    def name(self, rows: Ints) -> str:
        return self.names[rows[0]] if len(rows) == 1 else set_of(self.rows[rows])

    def caption(self, step: int) -> str:
        if not step:
            return _("Every row starts as a cluster of its own.")
        a, b = map(self.name, self.sides(step))
        return _(
            "Merge {t} joins the closest two, {a} and {b}, at height {height}. Clusters left: {k}.",
            t=step,
            a=a,
            b=b,
            height=self.height(step),
            k=len(self.table) - step,
        )

    def lines(self, step: int) -> list[Worked]:
        if not step:
            return []
        (a, b), label, height = self.sides(step), _("Height of merge {t}", t=step), self.height(step)
        if self.linkage == "ward":
            origin = self.table[a[0]]
            apart = float(np.linalg.norm((self.table[a] - origin).mean(axis=0) - (self.table[b] - origin).mean(axis=0)))
            formula = r"\sqrt{\frac{2\, n_A n_B}{n_A + n_B}}\; \|\bar x_A - \bar x_B\|"
            numbers = sqrt(frac(2 * num(len(a)) * len(b), num(len(a)) + len(b))) * apart
            rise = Worked(_("The inertia rises by"), r"\Delta J = h^2 / 2", frac(num(height) ** 2, 2), height**2 / 2)
            return [Worked(label, "h = " + formula, numbers, height, ask=True), rise]
        across = self.across(a, b).ravel()
        if self.linkage == "average" and (len(across) > 1 or self.given):
            numbers = frac(1, num(len(a)) * len(b)) * long_sum(across, keep=5 if len(across) <= 6 else 2)
            return [Worked(label, r"\frac{1}{n_A n_B} \sum d_{ij}", numbers, height, ask=True)]
        formula = {"single": r"\min d_{ij}", "complete": r"\max d_{ij}"}.get(self.linkage, "d_{ij}")
        if self.given:
            listed = (maximum if self.linkage == "complete" else minimum)(*across[:9])
            return [Worked(label, formula, listed if 1 < len(across) <= 9 else None, height, ask=True)]
        i, j = self.deciding_pair(a, b)
        numbers = sqrt(total((num(x) - y) ** 2 for x, y in zip(self.table[i], self.table[j], strict=True)))
        return [Worked(label, formula, numbers, height, ask=True)]

    def source(self, step: int) -> Sheet:
        """The given distances, with those between the two merging clusters marked."""
        a, b = (side.tolist() for side in self.sides(step)) if step else ([], [])
        rows = [[name, *row] for name, row in zip(self.names, self.table.tolist(), strict=True)]
        tints = {(i, j + 1): faded(ERROR, 0.25) for i in a for j in b}
        return Sheet(_("Distances between rows"), ["", *self.names], rows, tints=tints)

    def matrix(self, step: int) -> tuple[Sheet, Pick | None]:
        """The distances between the clusters that merge `step` chooses among, and that choice as a question."""
        everyone = np.arange(len(self.table))
        D, nodes = self.across(everyone, everyone), nodes_after(self.tree.children, max(step - 1, 0))
        groups = [np.flatnonzero(nodes == node) for node in dict.fromkeys(nodes.tolist())]
        names, pairs = list(map(self.name, groups)), list(combinations(range(len(groups)), 2))
        between = np.zeros((len(groups),) * 2)
        for i, j in pairs:
            between[i, j] = between[j, i] = linkage_distance(D, groups[i], groups[j], self.linkage)
        rows = [[name, *row] for name, row in zip(names, between.tolist(), strict=True)]
        if not step:
            return Sheet(_("Distances between rows"), ["", *names], rows), None
        i, j = (names.index(self.name(side)) for side in self.sides(step))
        tints = dict.fromkeys([(i, j + 1), (j, i + 1)], faded(ERROR, 0.35))
        sheet = Sheet(_("Distances between clusters, before this merge"), ["", *names], rows, tints=tints)
        offered = sorted(sorted(pairs, key=lambda pair: (pair != (i, j), between[pair]))[:4])
        right = [k for k, pair in enumerate(offered) if between[pair] <= between[i, j] * (1 + 1e-9)]
        options = [f"{names[first]} + {names[second]}" for first, second in offered]
        return sheet, Pick(_("Which two clusters merge next?"), options, right) if len(offered) > 1 else None

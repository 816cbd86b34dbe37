"""The lines and sentences of building a kd-tree, and of searching it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.neighbors.kd_tree import ROOT, Check, Descent, Measure, Node
from byhand.i18n import N_, _, fmt
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac
from byhand.lab.brevity import long_sum, short
from byhand.lab.origins import setting
from byhand.lazy import lazy

from ..working import distance_line
from .run import Search, Tree

_MOST_SPELLED = 15  # points that go by their coordinates
_ROOM = 126  # for the characters of all those
_TYPED_DIGITS = 10
_MOST_LISTED = 16
_MOST_COMPARED = 8  # columns whose variances are written out


@dataclass(frozen=True, eq=False)
class Building:
    problem: Problem
    tree: Tree
    by_variance: bool
    lower: bool

    @lazy
    def coordinates(self) -> list[str]:
        """Of each row, where a few unnamed points go by those, as in the books. Otherwise none."""
        X = self.problem.X
        if not self.problem.is_numbered or len(X) > _MOST_SPELLED:
            return []
        spelled = [spelled_out(point) for point in X]
        return spelled if len({*spelled}) == len(X) and max(map(len, spelled)) * len(X) <= _ROOM else []

    def label(self, i: int) -> str:
        """In a picture or a table."""
        return self.coordinates[i] if self.coordinates else short(self.problem.cells.name(i), 12)

    def name(self, i: int) -> str:
        """Within a sentence."""
        return _("row {row}", row=self.label(i)) if self.problem.is_numbered and not self.coordinates else self.label(i)

    def labels(self, rows: Iterable[int], most: int = _MOST_LISTED) -> str:
        listed = [*rows]
        return ", ".join([*map(self.label, listed[:most]), *["…"] * (len(listed) > most)]) or "∅"

    def region(self, place: int) -> str:
        if place == ROOT:
            return _("the root")
        template = N_("the right of {name}") if place % 2 else N_("the left of {name}")
        return _(template, name=self.name(self.tree[place // 2].row))

    def column(self, node: Node) -> str:
        return short(self.problem.features[node.axis])

    def cut(self, node: Node) -> float:
        return float(self.problem.X[node.row, node.axis])

    def median(self, node: Node) -> Worked:
        """Its place among the sorted points, from 1."""
        region, rows = self.region(node.place), [*node.rows]
        n = self.problem.cells.count(rows, lambda: _("Points at {region}", region=region))
        if len(rows) % 2:
            formula, numbers = r"\frac{n + 1}{2}", frac(n + 1, 2)
        else:
            formula, numbers = (r"\frac{n}{2}", frac(n, 2)) if self.lower else (r"\frac{n}{2} + 1", frac(n, 2) + 1)
        label, marks = _("Place of the median at {region}", region=region), [self.problem.rows[node.row]]
        return Worked(label, "m = " + formula, numbers, rows.index(node.row) + 1, marks=marks)

    def variances(self, node: Node) -> list[Worked]:
        """Of every column, or of many, the one that is cut. None where the columns take turns."""
        width = len(self.problem.features)
        columns = range(width) if width <= _MOST_COMPARED else [node.axis]
        return [self.variance(node, j) for j in columns] if self.by_variance else []

    def variance(self, node: Node, j: int) -> Worked:
        cells, rows = self.problem.cells, [*node.rows]
        said = {"column": short(self.problem.features[j]), "region": self.region(node.place)}
        values, marks = self.problem.Z[rows, j], self.problem.rows[rows]
        n = cells.count(rows, lambda: _("Points at {region}", region=said["region"]))
        added = long_sum(values, lambda m: cells.z(rows[m], j), marks=marks)
        mean = Worked(_("Mean of {column} at {region}", **said), r"\bar x", frac(added, n), values.mean(), marks=marks)
        squares = long_sum((values - values.mean()) ** 2, lambda m: (cells.z(rows[m], j) - mean.ref) ** 2, marks=marks)
        label = _("Variance of {column} at {region}", **said)
        return Worked(label, r"s^2 = \frac{\sum (x - \bar x)^2}{n}", frac(squares, n), values.var(), marks=marks)

    def caption(self, node: Node) -> str:
        if len(node.rows) == 1:
            template = N_("At {region}, only {name} is left, so it is a leaf.")
        else:
            template = N_("At {region}, the median on {column} is {name}. It cuts the region at {column} = {cut}.")
        region, name = self.region(node.place), self.name(node.row)
        return _(template, region=region, name=name, column=self.column(node), cut=self.cut(node))

    def outcome(self) -> str:
        depth = max(self.tree).bit_length()
        return _(
            "The tree has {levels} levels, and its root is {name}.", levels=depth, name=self.name(self.tree[ROOT].row)
        )


@dataclass(frozen=True, eq=False)
class Searching:
    built: Building
    search: Search
    control: str  # that gave the probe

    def name(self, place: int) -> str:
        return self.built.name(self.built.tree[place].row)

    def distance(self, place: int) -> Worked:
        problem, search = self.built.problem, self.search
        line = distance_line(problem, search.tree[place].row, search.at, self.control, search.metric, in_own_units=True)
        return replace(line, label=_("Distance to {name}", name=self.name(place)))

    def radius(self, done: int) -> list[Worked]:
        """None until k points have been measured."""
        measures = self.search.measures(done)
        if not measures or len(measures[-1].best) < self.search.k:
            return []
        line = self.distance(measures[-1].best[-1])
        return [Worked(_("Radius of the ball"), "r", line.ref, line.result, marks=line.marks)]

    def offset(self, place: int) -> Worked:
        node, numbers = self.built.tree[place], self._offset(place)
        label = _("The probe less the cut of {name}", name=self.name(place))
        result = self.search.at[node.axis] - self.built.cut(node)
        return Worked(label, "q_j - x_j", numbers, result, marks=self._marks(node))

    def gap(self, move: Check) -> Worked:
        problem, node = self.built.problem, self.built.tree[move.node]
        formula, numbers = r"g = \left|q_j - x_j\right|", abs(self._offset(move.node))
        if problem.scaled:
            formula, numbers = r"g = \frac{\left|q_j - x_j\right|}{s_j}", frac(numbers, problem.cells.spread(node.axis))
        label = _("Distance to the cut of {name}", name=self.name(move.node))
        return Worked(label, formula, numbers, move.gap, marks=self._marks(node))

    def caption(self, done: int) -> str:
        move = self.search.moves[done - 1]
        if isinstance(move, Descent):
            return self._descent(move)
        return self._measure(move) if isinstance(move, Measure) else self._check(move)

    def outcome(self) -> str:
        search = self.search
        return _(
            "Nearest: {names}, within {r}. Points measured: {m} of {n}.",
            names=[*map(self.built.name, search.found)],
            r=search.measures()[-1].r,
            m=len(search.measures()),
            n=len(search.tree),
        )

    def _descent(self, move: Descent) -> str:
        node = self.built.tree[move.node]
        template = N_("At {name}, the probe's {column} is {q} < {cut}, so go left.")
        if move.near % 2:
            template = N_("At {name}, the probe's {column} is {q} ≥ {cut}, so go right.")
        column, cut = self.built.column(node), fmt(self.built.cut(node), _TYPED_DIGITS)
        q = fmt(self.search.at[node.axis], _TYPED_DIGITS)
        said = _(template, name=self.name(move.node), column=column, q=q, cut=cut)
        return said if move.near in self.built.tree else _("{said} No point is on that side.", said=said)

    def _measure(self, move: Measure) -> str:
        if move.node not in move.best:
            template = N_("The distance to {name} is {d}, which does not beat r = {r}.")
        elif self.search.k == 1:
            template = N_("The distance to {name} is {d}, the least so far. That is the ball's radius r.")
        else:
            template = N_("The distance to {name} is {d}, so it is among the {k} nearest so far, and r = {r}.")
        return _(template, name=self.name(move.node), d=move.d, r=move.r, k=self.search.k)

    def _check(self, move: Check) -> str:
        if np.isinf(move.r):
            template = N_("Fewer than {k} points are found, so the other side of {name} is searched.")
        elif move.crosses:
            template = N_(
                "The cut of {name} is {gap} away, less than r = {r}. The ball crosses it: search the other side."
            )
        else:
            template = N_(
                "The cut of {name} is {gap} away, and r is only {r}. Nothing beyond it is nearer: skip that side."
            )
        return _(template, name=self.name(move.node), gap=move.gap, r=move.r, k=self.search.k)

    def _offset(self, place: int) -> Expr:
        node = self.built.tree[place]
        q = setting(self.control, self.search.at[node.axis], marks=[self.control])
        return q - self.built.problem.cells.x(node.row, node.axis)

    def _marks(self, node: Node) -> list[int | str]:
        return [int(self.built.problem.rows[node.row]), self.control]


def spelled_out(point: Iterable[float]) -> str:
    return "(" + ", ".join(fmt(x, _TYPED_DIGITS) for x in point) + ")"

"""The lines of one k-means run. A centre opens to its mean, and that to the cells. `at` counts the run's steps."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.clustering.nearest import first_smallest, manhattan_distances, squared_distances
from byhand.i18n import N_, _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, minimum, num, operand, sqrt, total
from byhand.lab.brevity import folded_sum, long_sum
from byhand.lab.cells import vector
from byhand.lab.controls import Rows
from byhand.lab.memory import remembered
from byhand.lab.origins import setting
from byhand.lazy import lazy
from byhand.rounding import ROUNDING
from byhand.stopping import with_checkpoints

from ..common import plain
from .run import Descent

START = -1
_MOST_ADDED = 4  # points that a mean shows one by one
_MOST_STACKED = 4  # columns that a centre shows as one vector
_MOST_COLUMNS = 12  # that are written out, of more than that
_MOST_KEPT = 32  # centres' lines, since every row's distances open to the same few
_NORMS = {"squared": "^2", "euclidean": "", "manhattan": "_1"}
TABLE_TITLES = {
    "squared": N_("Squared distance to each centre"),
    "euclidean": N_("Distance to each centre"),
    "manhattan": N_("Manhattan distance to each centre"),
}
_INERTIAS = {
    "assign": N_("Inertia after assignment {t}"),
    "reseed": N_("Inertia after the jump in iteration {t}"),
    "update": N_("Inertia after update {t}"),
}


def distances(centers: Floats, Z: Floats, metric: str) -> Floats:
    """(K, n)."""
    if metric == "manhattan":
        return np.where(_is_on_centre(squared_distances(centers, Z), Z), 0, manhattan_distances(centers, Z))
    squares = _settled(squared_distances(centers, Z), Z)
    return np.sqrt(squares) if metric == "euclidean" else squares


def _settled(squares: Floats, Z: Floats) -> Floats:
    return np.where(_is_on_centre(squares, Z), 0, squares)


def _is_on_centre(squares: Floats, Z: Floats) -> Bools:
    """The mean of a row that is alone differs from that row by rounding."""
    return np.asarray(squares <= ROUNDING**2 * np.square(Z).sum(axis=1))


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    run: Descent
    typed: Rows = ()  # those of the starting centres that the visitor gave
    _centre_lines: dict[tuple[int, int, int], Worked] = field(default_factory=dict, init=False)

    def centre(self, at: int, k: int, j: int = 0) -> Worked:
        """In the user's units, since the mean of scaled rows is the scaled mean. Of many columns, column j alone."""
        while at > START and not self._moves(at, k):
            at -= 1
        key = at, k, j if len(self.problem.features) > _MOST_STACKED else 0
        return remembered(self._centre_lines, key, partial(self._centre, *key), _MOST_KEPT)

    def _centre(self, at: int, k: int, j: int) -> Worked:
        steps, cells, features = self.run.steps, self.problem.cells, self.problem.features
        label, symbol = _("Centre {k}", k=k + 1), rf"\mu_{k + 1}"
        columns = list(range(len(features)))
        if len(features) > _MOST_STACKED:
            label = _("{column} of centre {k}", column=features[j], k=k + 1)
            columns = [j]
        marks = [f"centre {k}"]
        if at == START and k < len(self.typed):
            result = plain(np.array(self.typed[k])[columns])
            return Worked(label, symbol, setting("centers", result), result, marks=marks)
        if at == START or steps[at].kind == "reseed":
            row = int(squared_distances(self._centres(at)[k, None], self.problem.Z).argmin())
            result = plain(cells.X[row, columns])
            return Worked(label, symbol, vector([cells.x(row, j) for j in columns]), result, marks=marks)
        members = np.flatnonzero(steps[at].labels == k)
        size = cells.count(members, lambda: _("Points of cluster {k}", k=k + 1))
        formula = rf"{symbol} = \frac{{1}}{{n_{k + 1}}} \sum x_i"
        numbers = frac(1, size) * self._sum(members, columns)
        result = plain(cells.X[members][:, columns].mean(axis=0))  # undoing the scaling would turn a 0 into noise
        return Worked(label, formula, numbers, result, marks=[*marks, *cells.rows[members]])

    def centres(self, at: int) -> list[Worked]:
        d = len(self.problem.features)
        columns = range(min(d, _MOST_COLUMNS) if d > _MOST_STACKED else 1)
        return [self.centre(at, k, j) for k in range(len(self.run.start.centers)) for j in columns]

    def distance(self, at: int, i: int, k: int, metric: str = "squared") -> Worked:
        """As the model sees it."""
        cells = self.problem.cells
        label = _("Row {row} to centre {k}", row=cells.name(i), k=k + 1)
        if self.problem.row_names:
            label = _("{name} to centre {k}", name=cells.name(i), k=k + 1)
        line = self._distance(at, self.problem.Z[i], partial(cells.z, i), k, metric)
        return replace(line, label=label, marks=[cells.rows[i], f"centre {k}"])

    def case_distance(self, at: int, case: Floats, k: int) -> Worked:
        def coordinate(j: int) -> Expr:
            return self.problem.cells.scaled(setting("case", case[j], marks=["case"]), j, _("the new point"))

        line = self._distance(at, self.problem.scaler.apply(case), coordinate, k, self.run.metric)
        return replace(line, label=_("The new point to centre {k}", k=k + 1), marks=["case", f"centre {k}"])

    def case_cluster(self, at: int, case: Floats) -> int:
        return int(
            first_smallest(distances(self._centres(at), self.problem.scaler.apply(case[None]), self.run.metric))[0]
        )

    @lazy
    def levels(self) -> Floats:
        """J at each step. It is 0, and no rounding noise, where every row is on its centre."""
        return np.array([_settled(step.costs, step.X).sum() for step in with_checkpoints(self.run.steps)])

    def inertia(self, at: int) -> Worked:
        step = self.run.steps[at]
        parts = np.bincount(step.labels, _settled(step.costs, step.X), len(step.centers))
        numbers = total(operand(part, partial(self.part_of_inertia, at, k)) for k, part in enumerate(parts))
        label = _(_INERTIAS[step.kind], t=step.iteration)
        return Worked(label, r"J = \sum_k J_k", numbers, parts.sum())

    def part_of_inertia(self, at: int, k: int) -> Worked:
        step = self.run.steps[at]
        members = np.flatnonzero(step.labels == k)
        costs, rows = _settled(step.costs, step.X)[members], self.problem.rows[members]

        def term(m: int) -> Expr:
            if self.run.metric == "euclidean":
                return operand(np.sqrt(costs[m]), partial(self.distance, at, members[m], k, "euclidean")) ** 2
            return operand(costs[m], partial(self.distance, at, members[m], k))

        numbers = long_sum(costs, term, marks=rows)
        label = _("Inertia of cluster {k}", k=k + 1)
        return Worked(label, rf"J_{k + 1}", numbers, costs.sum(), marks=[*rows, f"centre {k}"])

    def nearest_seed(self, i: int, earlier: int) -> Worked:
        """D² of k-means++, once `earlier` centres have been drawn."""
        numbers = minimum(*(self.distance(START, i, k).ref for k in range(earlier)))
        label = _("Row {row} to the nearest centre so far", row=self.problem.cells.name(i))
        return Worked(label, "D(x)^2", numbers, self.run.seeds[earlier].weights[i], marks=[self.problem.rows[i]])

    def _centres(self, at: int) -> Floats:
        return (self.run.steps[at] if at > START else self.run.start).centers

    def _distance(self, at: int, z: Floats, coordinate: Callable[[int], Expr], k: int, metric: str) -> Worked:
        place = self._centres(at)[k]

        def term(j: int) -> Expr:
            gap = coordinate(j) - self._coordinate(at, k, j, place[j])
            return abs(gap) if metric == "manhattan" else gap**2

        numbers = long_sum(np.abs(z - place) if metric == "manhattan" else np.square(z - place), term)
        norm = rf"\|z - \tilde\mu_{k + 1}\|" if self.problem.scaled else rf"\|x - \mu_{k + 1}\|"
        result = distances(place[None], z[None], metric).item()
        return Worked("", norm + _NORMS[metric], sqrt(numbers) if metric == "euclidean" else numbers, result)

    def _moves(self, at: int, k: int) -> bool:
        step = self.run.steps[at]
        if step.kind == "reseed":
            return bool(step.sizes[k] and not self.run.steps[at - 1].sizes[k])
        return bool(step.kind == "update" and step.sizes[k])

    def _coordinate(self, at: int, k: int, j: int, value: float) -> Expr:
        if not self.problem.scaled:
            return operand(value, lambda: self.centre(at, k, j))

        def standardised() -> Worked:
            cells, centre = self.problem.cells, self.centre(at, k, j)
            x = centre.at(j) if np.ndim(centre.result) else centre.ref
            z = cells.scaled(x, j, _("Centre {k}", k=k + 1), [f"centre {k}"])
            line = z.opens() if z.opens else None
            assert isinstance(line, Worked)
            return line

        return operand(value, standardised)

    def _sum(self, members: Ints, columns: list[int]) -> Expr:
        cells = self.problem.cells
        if len(members) <= _MOST_ADDED:
            return total(vector([cells.x(i, j) for j in columns]) for i in members)

        def of_column(j: int) -> Expr:
            return folded_sum(cells.X[members, j], lambda m: cells.x(members[m], j), "", marks=cells.rows[members])

        return num(vector([*map(of_column, columns)]), _("sum of its points"))

"""The lines of one k-means run. A centre opens to its mean, and that to the cells. `at` counts the run's steps."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.clustering.nearest import squared_distances
from byhand.i18n import N_, _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, minimum, num, operand, total
from byhand.lab.brevity import folded_sum, long_sum
from byhand.lab.cells import vector
from byhand.lab.origins import setting

from ..common import plain
from .run import Descent

START = -1
_MOST_ADDED = 4  # points that a mean shows one by one
_INERTIAS = {
    "assign": N_("Inertia after assignment {t}"),
    "reseed": N_("Inertia after the jump in iteration {t}"),
    "update": N_("Inertia after update {t}"),
}


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    run: Descent
    typed: int = 0  # how many of the starting centres the visitor gave

    def centre(self, at: int, k: int) -> Worked:
        """In the user's units, since the mean of scaled rows is the scaled mean."""
        steps, cells = self.run.steps, self.problem.cells
        while at > START and not self._moves(at, k):
            at -= 1
        place = (steps[at] if at > START else self.run.start).centers[k]
        result, marks = plain(self.problem.scaler.undo(place)), [f"centre {k}"]
        label, symbol = _("Centre {k}", k=k + 1), rf"\mu_{k + 1}"
        if at == START and k < self.typed:
            return Worked(label, symbol, setting("centers", result), result, marks=marks)
        if at == START or steps[at].kind == "reseed":
            row = int(squared_distances(place[None], self.problem.Z).argmin())
            return Worked(label, symbol, cells.x_row(row), result, marks=marks)
        members = np.flatnonzero(steps[at].labels == k)
        size = cells.count(members, lambda: _("Points of cluster {k}", k=k + 1))
        formula = rf"{symbol} = \frac{{1}}{{n_{k + 1}}} \sum x_i"
        return Worked(label, formula, frac(1, size) * self._sum(members), result, marks=[*marks, *cells.rows[members]])

    def distance(self, at: int, i: int, k: int) -> Worked:
        """Squared, as the model sees it."""
        problem, cells = self.problem, self.problem.cells
        place = (self.run.steps[at] if at > START else self.run.start).centers[k]
        return Worked(
            _("Row {row} to centre {k}", row=cells.name(i), k=k + 1),
            rf"\|z - \tilde\mu_{k + 1}\|^2" if problem.scaled else rf"\|x - \mu_{k + 1}\|^2",
            total((cells.z(i, j) - self._coordinate(at, k, j, place[j])) ** 2 for j in range(len(place))),
            np.square(problem.Z[i] - place).sum(),
            marks=[cells.rows[i], f"centre {k}"],
        )

    def inertia(self, at: int) -> Worked:
        step = self.run.steps[at]
        parts = np.bincount(step.labels, step.costs, len(step.centers))
        numbers = total(operand(part, partial(self.part_of_inertia, at, k)) for k, part in enumerate(parts))
        label = _(_INERTIAS[step.kind], t=step.iteration)
        return Worked(label, r"J = \sum_k J_k", numbers, step.inertia, ask=step.kind != "reseed")

    def part_of_inertia(self, at: int, k: int) -> Worked:
        step = self.run.steps[at]
        members = np.flatnonzero(step.labels == k)
        costs, rows = step.costs[members], self.problem.rows[members]
        numbers = long_sum(costs, lambda m: operand(costs[m], lambda: self.distance(at, members[m], k)), marks=rows)
        label = _("Inertia of cluster {k}", k=k + 1)
        return Worked(label, rf"J_{k + 1}", numbers, costs.sum(), marks=[*rows, f"centre {k}"])

    def nearest_seed(self, i: int, earlier: int) -> Worked:
        """D² of k-means++, once `earlier` centres have been drawn."""
        numbers = minimum(*(self.distance(START, i, k).ref for k in range(earlier)))
        label = _("Row {row} to the nearest centre so far", row=self.problem.cells.name(i))
        return Worked(label, "D(x)^2", numbers, self.run.seeds[earlier].weights[i], marks=[self.problem.rows[i]])

    def _moves(self, at: int, k: int) -> bool:
        step = self.run.steps[at]
        if step.kind == "reseed":
            return bool(step.sizes[k] and not self.run.steps[at - 1].sizes[k])
        return bool(step.kind == "update" and step.sizes[k])

    def _coordinate(self, at: int, k: int, j: int, value: float) -> Expr:
        if not self.problem.scaled:
            return operand(value, lambda: self.centre(at, k))
        x = operand(value * self.problem.scaler.sd[j] + self.problem.scaler.mean[j], lambda: self.centre(at, k))
        return self.problem.cells.scaled(x, j, _("Centre {k}", k=k + 1), [f"centre {k}"])

    def _sum(self, members: np.ndarray) -> Expr:
        cells = self.problem.cells
        if len(members) <= _MOST_ADDED:
            return total(map(cells.x_row, members))

        def of_column(j: int) -> Expr:
            return folded_sum(cells.X[members, j], lambda m: cells.x(members[m], j), "", marks=cells.rows[members])

        return num(vector([*map(of_column, range(cells.X.shape[1]))]), _("sum of its points"))

"""The lines of SMO's run: each α opens to the step that last moved it, and so back to the start at 0."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from byhand.engine.svm import Pair
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, const, frac, minimum, num, operand
from byhand.lab.origins import solved

from ..multipliers import Multipliers
from ..working import squared_distance
from .solving import Solved, gap_line


class Found(Multipliers):
    """Where a run ended."""

    NOISE: ClassVar = 1e-7

    def alpha_line(self, i: int) -> Worked:
        label = _("α of row {row}", row=self.name(i))
        return Worked(label, r"\alpha^*" + self.sub(i), self.alpha(i), self.step.alpha[i], marks=[self.marks[i]])


class Optimum(Found):
    """Where the run ended that the view of SMO shows."""

    def alpha(self, i: int) -> Expr:
        def how() -> str:
            return _("SMO found this α for row {row}, and stopped at step {k}.", row=self.name(i), k=self.step.number)

        return solved(self.step.alpha[i], how, view="smo", step=self.step.number, marks=[self.marks[i]])


@dataclass(frozen=True, eq=False, kw_only=True)
class Progress(Multipliers):
    """The state after one step, and how that step came about."""

    run: Solved

    NOISE: ClassVar = 1e-13

    @classmethod
    def at(cls, problem: Problem, run: Solved, number: int) -> "Progress":
        machine = run.model.machines_[0]
        return cls(problem, run.steps[number], machine.kernel, machine.centre, run=run)

    @property
    def before(self) -> "Progress":
        return self.at(self.problem, self.run, self.step.number - 1)

    def alpha(self, i: int) -> Expr:
        steps, number = self.run.steps, self.step.number
        while number and steps[number].alpha[i] == steps[number - 1].alpha[i]:
            number -= 1
        if not number:
            return num(0)
        if steps[number].pair:
            return operand(self.step.alpha[i], lambda: self.at(self.problem, self.run, number).alpha_line(i))
        how = _("At step {k} the free points moved together, and a linear solver found this α.", k=number)
        return solved(self.step.alpha[i], how, step=number, marks=[self.marks[i]])

    def distance_line(self) -> Worked:
        i, j = self._pair[:2]
        label = _("Squared distance of rows {i} and {j}", i=self.name(i), j=self.name(j))
        distance = np.square(self.points[i] - self.points[j]).sum()
        return Worked(label, r"\eta", squared_distance(self.x(i), self.x(j)), distance, marks=self.marks[[i, j]])

    def move_line(self) -> Worked:
        pair, before = self._pair, self.before
        slope = before.error(pair.j) - before.error(pair.i)
        return Worked(
            _("Move of rows i = {i} and j = {j}", i=self.name(pair.i), j=self.name(pair.j)),
            r"t = \min\left(\frac{E_j - E_i}{\eta},\, r\right)",
            minimum(frac(slope, self.distance_line().ref), operand(pair.room, self._room_line, _("room left"))),
            pair.move,
            ask=True,
            marks=[*self.marks[[pair.i, pair.j]], "move"],
        )

    def alpha_line(self, k: int) -> Worked:
        old, change = self.before.alpha(k), self.y(k) * operand(self._pair.move, self.move_line)
        formula, numbers = (
            (r"\alpha_i + y_i t", old + change) if k == self._pair.i else (r"\alpha_j - y_j t", old - change)
        )
        return Worked(
            _("α of row {row} after step {k}", row=self.name(k), k=self.step.number),
            formula,
            numbers,
            self.step.alpha[k],
            marks=[self.marks[k]],
        )

    def error(self, i: int) -> Expr:
        value = self.step.errors[i].round(13)  # so that the 0 of a point on its margin reads as 0

        def line() -> Worked:
            label = _("Error of row {row}, before step {k}", row=self.name(i), k=self.step.number + 1)
            numbers = self.sum_at(i) + self.intercept - self.y(i)
            return Worked(label, r"E = w^\top x + b - y", numbers, value, marks=[self.marks[i]])

        return operand(value, line)

    def gap_line(self) -> Worked:
        primal_line = self._stretched_line if self.is_hard else self.primal_line
        return gap_line(self.step.primal, primal_line, self.step.dual, self.dual_line)

    @property
    def _pair(self) -> Pair:
        assert self.step.pair
        return self.step.pair

    def _room_line(self) -> Worked:
        """A step raises αᵢyᵢ and lowers αⱼyⱼ."""
        (i, j), alpha, y = self._pair[:2], self.before.alpha, self.step.y
        first = (r"C - \alpha_i", self.C - alpha(i)) if y[i] > 0 else (r"\alpha_i", alpha(i))
        second = (r"\alpha_j", alpha(j)) if y[j] > 0 else (r"C - \alpha_j", self.C - alpha(j))
        formula = rf"r = \min({first[0]},\, {second[0]})"
        label = _("Room in the box at step {k}", k=self.step.number)
        return Worked(label, formula, minimum(first[1], second[1]), self._pair.room, marks=self.marks[[i, j]])

    def _stretched_line(self) -> Worked:
        worst = int(self.margins.argmin())
        if np.isinf(self.step.primal):
            label = _("Primal, while no stretch of w puts row {row} on its own side", row=self.name(worst))
            return Worked(label, "P", const(np.inf), np.inf, marks=[self.marks[worst]])
        formula = r"P = \frac{\|w\|^2}{2\, (\min_i y_i f(x_i))^2}"
        return Worked(_("Primal"), formula, frac(self.norm, 2 * self.margin(worst) ** 2), self.step.primal)

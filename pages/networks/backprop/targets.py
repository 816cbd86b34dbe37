"""A table's target as a network's outputs see it: a 0/1 column for each class, or a standardised number."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Labels
from byhand.engine.errors import InputError
from byhand.engine.networks.models import class_targets
from byhand.i18n import N_, _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.cells import Cells
from byhand.lazy import lazy
from byhand.rounding import is_constant


@dataclass(frozen=True, eq=False)
class Targets:
    problem: Problem

    @lazy
    def classes(self) -> list[int]:
        """Those that the training rows have. None, for a number."""
        if self.problem.task == "regression":
            return []
        present: list[int] = np.unique(self.problem.y).tolist()
        if len(present) < 2:
            raise InputError(N_("All the rows are of one class, so a network has nothing to tell apart."))
        return present

    @lazy
    def names(self) -> list[str]:
        """What each output stands for. Two classes have one output, for the second."""
        named = [self.problem.classes[k] for k in self.classes]
        return named[len(named) == 2 :] or [self.problem.target]

    @lazy
    def is_scaled(self) -> bool:
        return not self.classes and self.problem.scaled and not is_constant(self.problem.y.astype(float))

    def matrix(self, y: Labels) -> Floats:
        """(rows, outputs)."""
        if self.classes:
            return class_targets(np.searchsorted(self.classes, y), len(self.classes))
        column: Floats = (y - self.problem.y.mean()) / self.problem.y.std() if self.is_scaled else y.astype(float)
        return column[:, None]

    def in_units(self, outputs: Floats) -> Floats:
        return self.problem.y.mean() + self.problem.y.std() * outputs if self.is_scaled else outputs

    def of_row(self, cells: Cells, i: int) -> list[Expr]:
        values = self.matrix(cells.Y[i : i + 1])[0]
        if self.classes:
            return [cells.coded(i, int(value)) for value in values]
        if not self.is_scaled:
            return [cells.y(i)]

        def line() -> Worked:
            label = _("{column} of {name}, standardised", column=self.problem.target, name=cells.name(i))
            numbers = frac(cells.y(i) - self.problem.cells.mean(None), self._spread)
            return Worked(label, r"\frac{y - \bar y}{s}", numbers, values[0], marks=[int(cells.rows[i])])

        return [operand(values[0], line)]

    def prediction_line(self, output: Expr) -> Worked:
        """A standardised output, back in the target's units."""
        numbers = self.problem.cells.mean(None) + self._spread * output
        label = _("Predicted {column}", column=self.problem.target)
        return Worked(label, r"\hat y = \bar y + s\, o_{1}", numbers, self.in_units(output.value()))

    @property
    def notes(self) -> list[str]:
        note = _("“{column}” is standardised too, and errors are in those units.", column=self.problem.target)
        return [note] if self.is_scaled else []

    @property
    def _spread(self) -> Expr:
        cells, y = self.problem.cells, self.problem.y

        def line() -> Worked:
            mean = cells.mean(None)
            squares = long_sum((y - y.mean()) ** 2, lambda i: (cells.y(i) - mean) ** 2, marks=cells.rows)
            label = _("Standard deviation of {column}", column=self.problem.target)
            return Worked(label, r"s = \sqrt{\frac{\sum (y - \bar y)^2}{n}}", sqrt(frac(squares, cells.n)), y.std())

        return operand(y.std(), line)

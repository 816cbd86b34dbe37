"""How a round's model comes to each prediction, from that round's training rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.validation import Round
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.cells import Cells
from byhand.lab.origins import Origin, solved

from .learning import Task

MEAN_X, MEAN_Y = r"\bar x", r"\bar y"
SLOPE = r"w = \frac{\sum (x - \bar x)(y - \bar y)}{\sum (x - \bar x)^2}"


@dataclass(frozen=True, eq=False)
class Predictions:
    """t counts the rounds from 0, and i a round's tested rows."""

    task: Task
    model: str
    rounds: Sequence[Round]

    @property
    def cells(self) -> Cells:
        return self.task.problem.cells

    def of(self, t: int, i: int) -> Expr:
        return operand(self.rounds[t].predicted[i], lambda: self.line(t, i))

    def line(self, t: int, i: int) -> Worked:
        """For a numeric target."""
        one, cells = self.rounds[t], self.cells
        row = int(one.test[i])
        if self.model == "knn":
            near = self.neighbours(t, i)
            top = long_sum(cells.Y[near], lambda j: cells.y(near[j]))
            formula = r"\hat y = \frac1k \sum y_j"
            numbers = frac(top, cells.count(near, _("Nearest training rows")))
        elif self.model == "baseline":
            formula, numbers = r"\hat y = \bar y", self.mean(t, None).ref
        elif self.is_a_line(t):
            formula, numbers = r"\hat y = b + w x", self.intercept(t).ref + self.slope(t).ref * cells.x(row, 0)
        else:
            formula, numbers = r"\hat y = b + w^\top x", self._weighted_sum(t, row)
        label = _("Round {t}: prediction for row {row}", t=t + 1, row=cells.name(row))
        return Worked(label, formula, numbers, float(one.predicted[i]), marks=[int(cells.rows[row])])

    def neighbours(self, t: int, i: int) -> Ints:
        """The nearest first."""
        return self._nearest(t, i)[1]

    def distance(self, t: int, i: int, place: int) -> Worked:
        """To the neighbour at this place, from 0."""
        one, (distances, near) = self.rounds[t], self._nearest(t, i)
        row, other, preparation = int(one.test[i]), int(near[place]), one.model.preparation
        gaps = np.diff(preparation.apply(self.task.X[[other, row]]), axis=0)[0]

        def square(j: int) -> Expr:
            gap = self._x(t, row, j) - self._x(t, other, j)
            return (gap if preparation.sd[j] == 1 else frac(gap, self._sd(t, j))) ** 2

        names = {"row": self.cells.name(row), "other": self.cells.name(other)}
        label = _("Round {t}: distance from row {row} to row {other}", t=t + 1, **names)
        return Worked(
            label, "d", sqrt(long_sum(gaps**2, square)), distances[place], marks=self.cells.rows[[row, other]]
        )

    def is_a_line(self, t: int) -> bool:
        """Whether the two-sum formula gives the fit."""
        X = self.task.X
        is_plain = self.model == "linear" and not self.task.are_classes and X.shape[1] == 1 and not np.isnan(X).any()
        return is_plain and bool(np.ptp(X[self.rounds[t].train]) > 1e-9 * np.abs(X).max())

    def mean(self, t: int, j: int | None) -> Worked:
        column = self.task.problem.target if j is None else self.task.problem.features[j]
        label = _("Round {t}: training mean of {column}", t=t + 1, column=column)
        return self.cells.mean_line(j, self.rounds[t].train, label, MEAN_Y if j is None else MEAN_X)

    def slope(self, t: int) -> Worked:
        numbers = slope_over(self.cells, self.rounds[t].train, self.mean(t, 0).ref, self.mean(t, None).ref)
        return Worked(_("Round {t}: slope", t=t + 1), SLOPE, numbers, float(self.rounds[t].model.model.coef_[0]))

    def intercept(self, t: int) -> Worked:
        numbers = self.mean(t, None).ref - self.slope(t).ref * self.mean(t, 0).ref
        b = float(self.rounds[t].model.model.intercept_)
        return Worked(_("Round {t}: intercept", t=t + 1), r"b = \bar y - w \bar x", numbers, b)

    def _nearest(self, t: int, i: int) -> tuple[Floats, Ints]:
        one = self.rounds[t]
        distances, places = one.model.model.kneighbors(one.model.preparation.apply(self.task.X[one.test[i : i + 1]]))
        return distances[0], one.train[places[0]]

    def _weighted_sum(self, t: int, row: int) -> Expr:
        fitted = self.rounds[t].model
        how = _("From the least-squares fit to the training rows of round {t}.", t=t + 1)
        w = fitted.model.coef_
        terms = w * fitted.preparation.filled(self.task.X[row])
        start = [solved(fitted.model.intercept_, how)]
        return long_sum(terms, lambda j: solved(w[j], how) * self._x(t, row, j), start=start)

    def _x(self, t: int, row: int, j: int) -> Expr:
        if not np.isnan(self.task.X[row, j]):
            return self.cells.x(row, j)
        place, column = int(self.cells.rows[row]), self.task.problem.features[j]
        text = _(
            "Row {row} lacks {source}, so it has the training median or commonest value.",
            row=self.cells.name(row),
            source=column,
        )
        median = self.rounds[t].model.preparation.medians[j]
        return operand(median, lambda: Origin("cell", text, marks=[place], rows=[place], column=column))

    def _sd(self, t: int, j: int) -> Expr:
        train, preparation = self.rounds[t].train, self.rounds[t].model.preparation
        values = preparation.filled(self.task.X[train])[:, j]

        def line() -> Worked:
            said, count = {"t": t + 1, "column": self.task.problem.features[j]}, self.cells.count(train)
            whole = long_sum(values, lambda i: self._x(t, train[i], j))
            label = _("Round {t}: training mean of {column}", **said)
            mean = Worked(label, MEAN_X, frac(whole, count), preparation.mean[j]).ref
            squares = long_sum((values - preparation.mean[j]) ** 2, lambda i: (self._x(t, train[i], j) - mean) ** 2)
            label = _("Round {t}: training standard deviation of {column}", **said)
            return Worked(label, "s", sqrt(frac(squares, count)), preparation.sd[j])

        return operand(preparation.sd[j], line)


def slope_over(cells: Cells, rows: Ints, mean_x: Expr, mean_y: Expr) -> Expr:
    dx, dy = cells.X[rows, 0] - mean_x.value(), cells.Y[rows] - mean_y.value()
    top = long_sum(dx * dy, lambda i: (cells.x(rows[i], 0) - mean_x) * (cells.y(rows[i]) - mean_y))
    return frac(top, long_sum(dx**2, lambda i: (cells.x(rows[i], 0) - mean_x) ** 2))

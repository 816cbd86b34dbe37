"""The worked lines of some rounds: each one's error, and their mean and spread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.validation import Round
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.cells import Cells
from byhand.lab.origins import counted, solved
from byhand.rounding import is_constant

from .learning import Task

ERROR_RATE = r"E_{%d} = \frac{m_t}{n_t}"
SQUARED_ERROR = r"E_{%d} = \frac{1}{n_t} \sum (y - \hat y)^2"
ESTIMATE = r"\bar E = \frac{1}{T} \sum_t E_t"
SPREAD = r"s = \sqrt{\frac{\sum (E_t - \bar E)^2}{T - 1}}"


@dataclass(frozen=True, eq=False)
class Working:
    """t counts the rounds from 0. The rounds' rows are those of `cells`.

    prediction: round t's for its i-th tested row, where a formula gives it.
    target: row i's, where that is not its own cell.
    """

    task: Task
    cells: Cells
    rounds: Sequence[Round]
    prediction: Callable[[int, int], Expr] | None = None
    target: Callable[[int], Expr] | None = None

    @property
    def errors(self) -> Floats:
        return np.array([one.error for one in self.rounds])

    def wrong(self, t: int) -> Ints:
        one = self.rounds[t]
        return one.test.compress(one.predicted != self.cells.Y[one.test])

    def error(self, t: int, *, ask: bool = False) -> Worked:
        one, cells = self.rounds[t], self.cells
        tested = cells.count(one.test, lambda: _("Rows tested in round {t}", t=t + 1))
        if self.task.are_classes:
            wrong = self.wrong(t)
            top, formula, rows = cells.count(wrong, lambda: _("Rows wrong in round {t}", t=t + 1)), ERROR_RATE, wrong
        else:
            squares, target = (cells.Y[one.test] - one.predicted) ** 2, self.target or cells.y
            top = long_sum(squares, lambda i: (target(one.test[i]) - self._said(t, i)) ** 2, 1, whole=3)
            formula, rows = SQUARED_ERROR, one.test
        label = _("Error of round {t}", t=t + 1)
        return Worked(label, formula % (t + 1), frac(top, tested), one.error, ask=ask, marks=cells.rows[rows])

    def error_of(self, t: int) -> Expr:
        return operand(self.rounds[t].error, lambda: self.error(t))

    def estimate(self, count: int | None = None, label: str = "", *, ask: bool = False) -> Worked:
        """Of the first `count` rounds, or of all."""
        count = count or len(self.rounds)
        label = label or (_("Estimated error") if count == len(self.rounds) else _("Mean error so far"))
        numbers = frac(long_sum(self.errors[:count], self.error_of, whole=5), _rounds(count))
        return Worked(label, ESTIMATE, numbers, self.rounds[count - 1].estimate, ask=ask)

    def estimate_of(self, label: str = "") -> Expr:
        return operand(self.rounds[-1].estimate, lambda: self.estimate(label=label))

    def spread(self) -> Worked:
        label = _("Standard deviation of the rounds' errors")
        return spread_line(label, SPREAD, self.errors, self.error_of, self.estimate_of(), _rounds(len(self.rounds)))

    def _said(self, t: int, i: int) -> Expr:
        if self.prediction:
            return self.prediction(t, i)
        one = self.rounds[t]
        how = _("What the model of round {t} predicts for row {row}.", t=t + 1, row=self.cells.name(one.test[i]))
        return solved(one.predicted[i], how, view="folds", marks=[int(self.cells.rows[one.test[i]])])


def spread_line(
    label: str, formula: str, values: Floats, term: Callable[[int], Expr], mean: Expr, count: Expr
) -> Worked:
    squares = long_sum((values - mean.value()) ** 2, lambda t: (term(t) - mean) ** 2, 1, whole=2)
    return Worked(label, formula, sqrt(frac(squares, count - 1)), deviation(values))


def deviation(values: Floats) -> float:
    return 0.0 if is_constant(values) else float(values.std(ddof=1))


def _rounds(count: int) -> Expr:
    return counted(count, lambda: _("Rounds: {n}.", n=count))

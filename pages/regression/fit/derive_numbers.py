"""The terms of the loss and of its gradient at a trial β, as lines."""

from dataclasses import dataclass

from byhand.engine.arrays import Floats
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, matrix, operand, total
from byhand.lab.brevity import long_sum
from byhand.lazy import lazy

from ..predictions import Predictions
from ..sums import ONES, Column, Y
from ..working import evaluated


@dataclass(frozen=True, eq=False)
class Terms:
    trial: Predictions

    @lazy
    def columns(self) -> list[Column]:
        return [ONES, *range(self.trial.sums.d)]

    @lazy
    def beta(self) -> Expr:
        return matrix([*map(self.trial.coefficient, range(len(self.columns)))])

    @lazy
    def gram(self) -> Expr:
        return self.trial.sums.totals(self.columns, self.columns)

    @lazy
    def moment(self) -> Expr:
        return self.trial.sums.totals(self.columns, [Y])

    @lazy
    def constant(self) -> Expr:
        """yᵀy."""
        return self.trial.sums.total(Y, Y)

    @lazy
    def cross_by_rows(self) -> Worked:
        sums, fitted = self.trial.sums, self.trial.fitted
        numbers = long_sum(sums.table[:, Y] * fitted, lambda i: sums.entry(i, Y) * self.trial.fitted_value(i), keep=1)
        return evaluated(_("Row by row"), r"y^\top X\beta", numbers)

    @lazy
    def cross(self) -> Worked:
        numbers = total(b * c for b, c in zip(self.beta.args, self.moment.args, strict=True))
        return evaluated(_("Column by column"), r"\beta^\top X^\top y", numbers)

    @lazy
    def square(self) -> Worked:
        numbers = long_sum(self.trial.fitted**2, lambda i: self.trial.fitted_value(i) ** 2, keep=1)
        return evaluated(_("Squared predictions"), r"\beta^\top X^\top X\beta", numbers)

    @lazy
    def pushed(self) -> Worked:
        return evaluated(_("At your β"), r"X^\top X\beta", self.gram @ self.beta)

    @lazy
    def moment_line(self) -> Worked:
        return evaluated(_("From the table"), r"X^\top y", self.moment)

    @lazy
    def gradient(self) -> Worked:
        return evaluated(_("Gradient"), r"\nabla L", 2 * self.pushed.ref - 2 * self.moment)

    def gap(self, best: Predictions, i: int) -> Expr:
        """Row i of X(β̂ − β)."""
        numbers = best.fitted_value(i) - self.trial.fitted_value(i)
        label = _("Gap between the fits at row {row}", row=best.sums.cells.name(i))
        line = evaluated(label, r"x^\top (\hat\beta - \beta)", numbers)
        return operand(line.settled, lambda: line)

    def gaps_line(self, best: Predictions) -> Worked:
        gaps = best.fitted - self.trial.fitted
        numbers = long_sum(gaps**2, lambda i: self.gap(best, i) ** 2, keep=1, marks=best.sums.cells.rows)
        return evaluated(_("Squared gaps"), r"\|X(\hat\beta - \beta)\|^2", numbers)

    def along_slope(self, slopes: Floats) -> tuple[Floats, Floats, Floats]:
        """βᵀXᵀy, βᵀXᵀXβ and the loss, as β₁ takes these values and the other coefficients stay."""
        gram, moment, beta = self.gram.value(), self.moment.value()[:, 0], self.trial.beta
        move = slopes - beta[1]
        cross = beta @ moment + move * moment[1]
        square = beta @ gram @ beta + 2 * move * (gram @ beta)[1] + move**2 * gram[1, 1]
        loss = self.trial.rss.value() + move * self.gradient.settled[1, 0] + move**2 * gram[1, 1]
        return cross, square, loss

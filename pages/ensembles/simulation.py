"""The lines of the bias and variance lab: means over the test points, and over the fits at each point."""

from dataclasses import dataclass
from functools import partial

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import Term, folded_sum, long_sum
from byhand.lab.origins import counted, drawn

from .parts import every_row


@dataclass(frozen=True, eq=False)
class Fits:
    """One model's predictions (sets, points) at the training rows `points`. `truth` is f at every row, if known."""

    problem: Problem
    model: str
    predictions: Floats
    points: Ints
    truth: Floats | None

    def variance(self, result: float) -> Worked:
        spreads = self.predictions.var(axis=0)
        numbers = self._over_points(spreads, lambda q: operand(spreads[q], partial(self._spread, q)))
        return Worked(_("Variance of the fits"), r"E(\hat f - \overline{f})^2", numbers, result, marks=["variance"])

    def bias(self, result: float) -> Worked:
        goal, cell = (self.problem.y, self.problem.cells.y) if self.truth is None else (self.truth, self._f)
        squares = (self.predictions.mean(axis=0) - goal[self.points]) ** 2
        numbers = self._over_points(squares, lambda q: (self._mean(q) - cell(int(self.points[q]))) ** 2)
        if self.truth is None:
            return Worked(_("Bias² and noise together"), r"E(\overline{f} - y)^2", numbers, result, marks=["bias"])
        return Worked(_("Bias²"), r"E(\overline{f} - f)^2", numbers, result, marks=["bias"])

    def noise(self) -> Worked:
        assert self.truth is not None
        rows, cells, gaps = every_row(self.problem), self.problem.cells, self.problem.y - self.truth
        numbers = rows.sum(gaps, lambda i: cells.y(i) - self._f(i)) / cells.n
        mean = Worked(_("Mean gap from the truth"), r"\bar\varepsilon = E(y - f)", numbers, gaps.mean()).ref
        numbers = rows.sum((gaps - gaps.mean()) ** 2, lambda i: (cells.y(i) - self._f(i) - mean) ** 2) / cells.n
        formula = r"\sigma^2 = E(y - f - \bar\varepsilon)^2"
        return Worked(_("Variance of the noise"), formula, numbers, gaps.var(), marks=["noise"])

    def _over_points(self, values: Floats, term: Term) -> Expr:
        return frac(folded_sum(values, term, ""), self.problem.cells.count(self.points, _("Test points")))

    def _spread(self, q: int) -> Worked:
        fits, mean = self.predictions[:, q], self._mean(q)
        numbers = long_sum((fits - fits.mean()) ** 2, lambda r: (self._fit(r, q) - mean) ** 2) / self._sets
        label = _("Variance of the fits at row {row}", row=self._name(q))
        return Worked(label, r"\frac1R \sum (\hat f - \overline{f})^2", numbers, fits.var())

    def _mean(self, q: int) -> Expr:
        fits = self.predictions[:, q]

        def line() -> Worked:
            numbers = long_sum(fits, lambda r: self._fit(r, q)) / self._sets
            return Worked(_("Mean fit at row {row}", row=self._name(q)), r"\overline{f}", numbers, fits.mean())

        return operand(fits.mean(), line)

    @property
    def _sets(self) -> Expr:
        return counted(len(self.predictions), _("The training sets so far."))

    def _fit(self, r: int, q: int) -> Expr:
        what = _(
            "{name}, fitted to training set {r}, predicts this at row {row}. The sets are drawn with seed 0.",
            name=self.model,
            r=r + 1,
            row=self._name(q),
        )
        return drawn(self.predictions[r, q], what)

    def _f(self, i: int) -> Expr:
        assert self.truth is not None
        name = self.problem.cells.name(i)
        return drawn(self.truth[i], _("The value that the generator gave row {row}, before it added noise.", row=name))

    def _name(self, q: int) -> str:
        return self.problem.cells.name(self.points[q])

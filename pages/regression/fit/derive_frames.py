"""What each line of the derivation says of this table. Until the solution is derived, β is the visitor's own."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Plot
from byhand.figures.theme import BLUE, ERROR, MODEL, ORANGE
from byhand.i18n import _
from byhand.lab import Frame, Problem, Worked
from byhand.lab.arithmetic import inv
from byhand.lab.brevity import short

from ..predictions import Predictions
from ..shared import equation
from ..working import Fit, by_qr, evaluated
from .bowl import Bowl
from .derive_numbers import Terms
from .derive_pictures import loss_plot, parts_plot, waterfall
from .picture import add_fit, add_gaps, picture
from .projection import space_of
from .trial import YOURS, add_handles, coefficients, predictions_of, trial_control
from .working import Working, right_angles

TRIAL = trial_control("trial")


@dataclass(frozen=True, eq=False)
class Frames:
    """`problem` has the table as the sums take it: columns that lie very far from 0 are `moved`."""

    problem: Problem
    working: Working
    fit: Fit
    terms: Terms
    moved: list[str]

    @classmethod
    def of(cls, problem: Problem, trial: tuple[float, ...] | None) -> "Frames":
        working = problem.cached("working", lambda: Working.of(problem))
        fit, origin = working.fit(problem), working.origin
        moved = working.moved(problem)
        if moved:
            X, y, bounds = problem.X - origin[:-1], problem.y - origin[-1], problem.bounds - origin[:, None]
            problem = replace(problem, X=X, y=y, bounds=bounds, editable=False)
        trial = trial or _rough_fit(problem)
        terms = Terms(predictions_of(TRIAL.name, fit.sums, coefficients(problem, trial), trial))
        return cls(problem, working, fit, terms, moved)

    @property
    def trial(self) -> Predictions:
        return self.terms.trial

    @property
    def row(self) -> int:
        """The drawn row that the trial misses most."""
        shown = self.problem.shown
        return int(shown[np.abs(self.trial.residuals[shown]).argmax()])

    def residuals(self) -> Frame:
        plot, row = self._trial_picture(), self.row
        add_gaps(plot, self.problem, self.trial.beta, None, ERROR, _("residual"))
        caption = _(
            "Start from any β. Your largest residual is {r}, in row {row}.",
            row=self.problem.cells.name(row),
            r=self.trial.residuals[row],
        )
        return Frame([plot], caption, [self.trial.fitted_line(row), replace(self.trial.residual_line(row), ask=True)])

    def loss(self) -> Frame:
        line = replace(self.trial.rss_line(), label=_("Your loss"), formula="L", ask=True)
        caption = _("The loss is the total area of the squares: {loss} at your β.", loss=line.settled)
        return Frame([self._trial_picture(squares=True)], caption, [line])

    def expanded(self) -> Frame:
        terms = self.terms
        numbers = terms.constant - terms.cross_by_rows.ref - terms.cross.ref + terms.square.ref
        line = Worked(_("Your loss"), "L", numbers, self.trial.rss.value())
        caption = _("The four terms come to the same loss, {loss}.", loss=line.settled)
        return Frame([waterfall(terms)], caption, [terms.cross_by_rows, terms.cross, line])

    def quadratic(self) -> Frame:
        terms = self.terms
        numbers = terms.constant - 2 * terms.cross.ref + terms.square.ref
        line = Worked(_("Your loss"), "L", numbers, self.trial.rss.value(), ask=True)
        caption = _("A constant, a linear term and a square: the loss is a bowl over the coefficients.")
        return Frame([self._bowl_picture()[1]], caption, [terms.square, line])

    def rules(self) -> Frame:
        caption = _("The linear term has one slope everywhere. The square's slope depends on where β stands.")
        return Frame([parts_plot(self.terms)], caption, [self.terms.moment_line, self.terms.pushed])

    def gradient(self) -> Frame:
        line = self.terms.gradient
        rise = line.settled[1, 0]
        if rise > 0:
            caption = _("Along β₁ the loss has a slope of {rise}, so a smaller β₁ would do better.", rise=rise)
        elif rise < 0:
            caption = _("Along β₁ the loss has a slope of {rise}, so a larger β₁ would do better.", rise=rise)
        else:
            caption = _("Along β₁ the loss is flat at your β.")
        return Frame([loss_plot(self.terms)], caption, [line])

    def normal(self) -> Frame:
        bowl, plot = self._bowl_picture()
        symbols = ("β₀", "β₁", "β₂")[len(self.trial.beta) - 2 :]
        for k, color in enumerate((BLUE, ORANGE)):
            bowl.draw_flat(plot, k, color, _("flat along {beta}", beta=symbols[k]))
        worked = [evaluated(_("From the table"), r"X^\top X", self.terms.gram), self.terms.moment_line]
        return Frame(
            [plot], _("Each equation says that the loss is flat along one coefficient. All must hold."), worked
        )

    def solution(self) -> Frame:
        fit = self.fit
        plot = picture(self.problem, self._equation(fit.beta), fit.beta, squares=True)
        if not fit.is_invertible:
            caption = _(
                "XᵀX has no usable inverse: a column is constant, or all but repeats the other. QR still copes."
            )
            return Frame([plot], caption, [Worked(_("A solution"), r"\hat\beta", by_qr(fit.beta), fit.beta)])
        line = Worked("", r"\hat\beta", inv(self.terms.gram) @ self.terms.moment, fit.beta)
        caption = _(
            "The solution has a loss of {least}, against your {loss}.",
            least=fit.predictions.rss.value(),
            loss=self.trial.rss.value(),
        )
        return Frame([plot], caption, [line])

    def perpendicular(self) -> Frame:
        caption = _("ŷ is the point of the plane nearest to y, so r is at right angles to every column: Xᵀr = 0.")
        return Frame([space_of(self.problem, self.working)], caption, right_angles(self.fit, ask=True))

    def split(self) -> Frame:
        best, row, plot = self.fit.predictions, self.row, self._both_picture()
        add_gaps(plot, self.problem, best.beta, None, ERROR, _("residual"))
        numbers = best.residual(row) + self.terms.gap(best, row)
        label = _("Your residual in row {row}", row=self.problem.cells.name(row))
        line = Worked(label, r"y - x^\top \beta", numbers, self.trial.residuals[row], marks=[self.problem.rows[row]])
        return Frame([plot], _("Your residual is that of least squares, plus the gap between the two fits."), [line])

    def least(self) -> Frame:
        best = self.fit.predictions
        gaps = self.terms.gaps_line(best)
        line = Worked(_("Your loss"), r"L(\beta)", best.rss + gaps.ref, self.trial.rss.value(), ask=True)
        caption = _(
            "Your loss is the least, {least}, plus squared gaps of {extra}. No β can do better.",
            least=best.rss.value(),
            extra=gaps.settled,
        )
        return Frame([self._both_picture()], caption, [gaps, line])

    def _equation(self, beta: Floats) -> str:
        return equation(short(self.problem.target), beta[0], beta[1:], map(short, self.problem.features))

    def _trial_picture(self, title: str = "", squares: bool = False) -> Plot:
        beta = self.trial.beta
        plot = picture(self.problem, title or self._equation(beta), beta, squares=squares, color=YOURS)
        if len(beta) == 2:
            add_handles(plot, TRIAL.name, beta)
        return plot

    def _both_picture(self) -> Plot:
        plot = self._trial_picture(_("Two fits"))
        add_fit(plot, self.fit.beta, MODEL, _("least squares"))
        add_gaps(plot, self.problem, self.trial.beta, self.fit.beta, YOURS, _("gap to your fit"))
        return plot

    def _bowl_picture(self) -> tuple[Bowl, Plot]:
        bowl = Bowl.of(self.problem, self.fit.model, self.trial.beta)
        plot = bowl.plot()
        plot.handle(TRIAL.name, *self.trial.beta[-2:], label=_("your β"), color=YOURS)
        return bowl, plot


def _rough_fit(problem: Problem) -> tuple[float, ...]:
    """Short numbers that owe nothing to the solution: a gentle rise along each column, a little above the means."""
    widths, height = np.ptp(problem.X, axis=0), np.ptp(problem.y)
    slopes = [float(f"{0.35 * height / width:.1g}") if width else 0.0 for width in widths]
    intercept = problem.y.mean() + 0.08 * height - problem.X.mean(axis=0) @ slopes
    return round(float(intercept), 1 - int(np.floor(np.log10(height or 1)))), *slopes

"""What each line of AdaBoost's derivation shows: a picture, a sentence on this data, and its numbers."""

from dataclasses import dataclass, replace

from byhand.figures.ensembles import progress_plot
from byhand.figures.theme import GREY, MODEL
from byhand.i18n import _
from byhand.lab import Frame

from .curves import alpha_plot, factor_plot, halves_plot, margins_plot, rows_plot, stumps_plot
from .exponential import Exponential


@dataclass(frozen=True, eq=False)
class Derived:
    of: Exponential

    def loss(self) -> Frame:
        caption = _(
            "Before round {m}, each row has a margin. A negative one is a mistake, and costs most.", m=self.of.m
        )
        if self.of.m == 1:
            caption = _("Before round 1, f is 0. So every row has margin 0 and loss 1.")
        return Frame([margins_plot(self.of)], caption, [self.of.loss])

    def addition(self) -> Frame:
        caption = _(
            "Try the stump “{rule}” with α = {alpha}. Each margin moves by α, up or down.",
            rule=self.of.working.rule(self.of.m),
            alpha=self.of.trial,
        )
        return Frame([margins_plot(self.of, moved=True)], caption, [self.of.new_loss()])

    def weights(self) -> Frame:
        of = self.of
        plot = rows_plot(of, of.weights, _("A row's weight is its share of the loss"), ringed=False)
        caption = _("The weights were not invented: they are what the earlier rounds leave in the loss.")
        return Frame([plot], caption, [of.weight(int(of.weights.argmax())), of.factor_by_rows()])

    def error(self) -> Frame:
        of = self.of
        plot = rows_plot(of, of.weights, _("The new stump's mistakes"), ringed=True)
        caption = _("The stump gets {k} of the {n} rows wrong.", k=int(of.wrong.sum()), n=len(of.wrong))
        return Frame([plot], caption, [replace(of.error, ask=True)])

    def factor(self) -> Frame:
        caption = _("A larger α helps the right rows and hurts the wrong ones. Drag it to lower their sum.")
        return Frame([factor_plot(self.of)], caption, [self.of.factor()])

    def stump(self) -> Frame:
        caption = _(
            "The curves never cross, so the stump can be chosen before α. No stump has e below {e}.", e=self.of.e
        )
        return Frame([stumps_plot(self.of)], caption, [self.of.factor_by_error()])

    def slope(self) -> Frame:
        caption = _("Drag the trial α until the tangent is level.")
        if not self.of.e:
            caption = _("This stump makes no mistake, so the slope is never 0: the best α is infinite.")
        return Frame([factor_plot(self.of, tangent=True)], caption, [self.of.slope()])

    def balance(self) -> Frame:
        caption = _("The sum is least where the wrong rows cost as much as the right ones.")
        return Frame([factor_plot(self.of, crossing=True)], caption, [self.of.odds()])

    def alpha(self) -> Frame:
        caption = _(
            "An error of {e} earns the weight {alpha}. An error of ½ would earn 0.", e=self.of.e, alpha=self.of.best
        )
        return Frame([alpha_plot(self.of)], caption, [replace(self.of.alpha, ask=True)])

    def least(self) -> Frame:
        caption = _("This round multiplies the loss by {Z}.", Z=self.of.least_factor.result)
        return Frame([factor_plot(self.of, least=True)], caption, [replace(self.of.least_factor, ask=True)])

    def update(self) -> Frame:
        of = self.of
        plot = rows_plot(of, of.updated, _("Weights for the next round"), ringed=True)
        caption = _("Each row's new weight is its share of the new loss, and Z makes them sum to 1.")
        return Frame([plot], caption, [of.new_weight(True), of.new_weight(False)])

    def halves(self) -> Frame:
        caption = _("Under the new weights this stump has error ½, so the next round gains nothing by repeating it.")
        lines = [self.of.new_weight(wrong, simplified=True) for wrong in (True, False)]
        return Frame([halves_plot(self.of)], caption, lines)

    def bound(self) -> Frame:
        of, fitted = self.of, self.of.working.fitted
        errors = fitted.mistakes / len(of.wrong)
        curves = [(_("training"), GREY, errors), (_("bound on training error"), MODEL, fitted.bounds)]
        plot = progress_plot(_("Errors"), _("boosting round"), _("error rate"), curves, of.m)
        caption = _("After round {m} the training error is {error}, within the bound.", m=of.m, error=errors[of.m - 1])
        return Frame([plot], caption, [of.bound()])

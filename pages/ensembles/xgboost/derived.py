"""What each line of XGBoost's derivation shows: a picture, a sentence on this data, and its numbers."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.figures import Plot
from byhand.figures.theme import GREEN
from byhand.i18n import _
from byhand.lab import Frame

from .gathering import Gathering
from .objective import Objective
from .parabolas import gain_plot, lowest_plot, penalty_plot, rows_plot, trial_plot
from .row_loss import RowLoss
from .scan import Scan


@dataclass(frozen=True, eq=False)
class Derived:
    of: Objective
    row: int

    def objective(self) -> Frame:
        plot = self._gathering(_("A new tree, with trial weights"))
        plot.with_weights([_("adds {w}", w=w) for w in self.of.trial.tolist()])
        caption = _(
            "Take a tree that asks {test}. With no tree the loss is {before}. Which leaf weights would be best?",
            test=self.of.cut.test,
            before=self.of.losses(0).sum(),
        )
        return Frame([plot], caption, [self.of.loss()])

    def penalty(self) -> Frame:
        caption = _("Each of the two leaves pays γ for being there, and more the further its weight is from 0.")
        return Frame([penalty_plot(self.of)], caption, [self.of.penalty(), self.of.whole()])

    def derivatives(self) -> Frame:
        of = self.of
        caption = _("Row {row}'s loss has a slope and a curvature at its current score.", row=self._name)
        return Frame([self._row_plot(1)], caption, of.working.derivatives(of.m, of.k, self.row))

    def taylor(self) -> Frame:
        plot, true, shift = self._row_plot(2), self.of.true_row(self.row), self.of.trial[self.of.side[self.row]]
        plot.markers(
            self._loss.score + shift, true.result, GREEN, _("with the trial weight"), symbol="diamond", size=13
        )
        caption = _(
            "The trial weight moves row {row}'s score by {shift}. Compare the two losses.", row=self._name, shift=shift
        )
        return Frame([plot], caption, [true, self.of.expanded_row(self.row)])

    def constant(self) -> Frame:
        caption = _("Without its constant, each row's parabola passes through 0. Rows with the same g and h share one.")
        return Frame([rows_plot(self.of)], caption, [self.of.by_rows()])

    def grouping(self) -> Frame:
        plot = self._gathering(_("Rows gather into leaves")).with_sums()
        left, right = (len(leaf.rows) for leaf in self.of.leaves)
        caption = _(
            "The rows fall into two groups that each share a weight: {left} and {right}.", left=left, right=right
        )
        return Frame([plot], caption, [*self.of.sums(0), *self.of.sums(1)])

    def parabola(self) -> Frame:
        caption = _("Leaf by leaf, the total is the same as it was row by row. Drag a weight to lower it.")
        return Frame([trial_plot(self.of)], caption, [self.of.leaf_cost(0), self.of.leaf_cost(1), self.of.by_leaves()])

    def slope(self) -> Frame:
        caption = _("Drag each trial weight until its tangent is level.")
        return Frame([trial_plot(self.of, tangents=True)], caption, [self.of.slope(0), self.of.slope(1)])

    def weight(self) -> Frame:
        left, right = self.of.best.tolist()
        caption = _("The best weights are {left} and {right}. A larger λ pulls both towards 0.", left=left, right=right)
        return Frame([lowest_plot(self.of)], caption, [replace(self.of.weight(0), ask=True), self.of.weight(1)])

    def score(self) -> Frame:
        caption = _(
            "The two depths and the price of two leaves add up to the least objective that this tree can reach."
        )
        return Frame([lowest_plot(self.of, depths=True)], caption, [replace(self.of.score(), ask=True)])

    def unsplit(self) -> Frame:
        caption = _("In one leaf, gradients of opposite sign cancel, and all rows must take the same step.")
        return Frame([lowest_plot(self.of, depths=True, unsplit=True)], caption, [self.of.score_unsplit()])

    def gain(self) -> Frame:
        gain = replace(self.of.gain(), ask=True)
        caption = _("The split lowers the score by {gain}, so it is worth making.", gain=gain.settled)
        if gain.settled <= 0:
            caption = _("The gain is {gain}, so the split is not worth making.", gain=gain.settled)
        return Frame([gain_plot(self.of)], caption, [gain])

    def search(self) -> Frame:
        of = self.of
        top = max(abs(of.cut.gain) / 2, of.working.gamma) or 1
        plot = Scan(of.working, of.k, of.cut.column, top, measure=_("gain before γ is taken off"))
        caption = _(
            "Of the splits that are tried, {test} gains most: it is the tree that we began with.", test=of.cut.test
        )
        return Frame([plot], caption, [of.gain()])

    @property
    def _name(self) -> str:
        return self.of.working.problem.cells.name(self.row)

    @property
    def _loss(self) -> RowLoss:
        return RowLoss(self.of.working, self.of.m, self.of.k, self.row)

    def _row_plot(self, order: int) -> Plot:
        shifts = np.array([0, self.of.trial[self.of.side[self.row]]])
        return self._loss.plot(self._loss.axes_over(self._loss.score + shifts), order)

    def _gathering(self, title: str) -> Gathering:
        return Gathering(self.of.working, self.of.m, self.of.k, title, self.of.cut)

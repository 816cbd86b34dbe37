"""The numbers of XGBoost's derivation, for a tree of two leaves with trial weights. j is a leaf: 0 left, 1 right."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, num, total
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, setting
from byhand.lazy import lazy

from ..common import kept
from ..parts import Cut, Part, every_row
from .working import Working

TRIAL = "trial"
_HALF = frac(1, 2)


@dataclass(frozen=True, eq=False)
class Objective:
    """Of tree k in round m."""

    working: Working
    m: int
    k: int
    cut: Cut
    trial: Floats

    @property
    def leaves(self) -> tuple[Part, Part]:
        return self.cut.left, self.cut.right

    @lazy
    def side(self) -> Ints:
        """Each row's j."""
        return np.isin(np.arange(len(self.g)), self.cut.right.rows).astype(int)

    @property
    def g(self) -> Floats:
        return np.asarray(self.working.gradients(self.m)[self.k])

    @property
    def h(self) -> Floats:
        return np.asarray(self.working.fitted.rounds[self.m - 1].h[self.k])

    @lazy
    def G(self) -> Floats:
        return np.array([self.sums(j)[0].settled for j in (0, 1)])

    @lazy
    def H(self) -> Floats:
        return np.array([self.h[leaf.rows].sum() for leaf in self.leaves])

    @property
    def reg_lambda(self) -> float:
        return float(self.working.fitted.model.reg_lambda)

    @lazy
    def best(self) -> Floats:
        return -self.G / (self.H + self.reg_lambda)

    def cost(self, j: int, w: Floats | float) -> Floats:
        """Leaf j's share of the second-order objective, without γ."""
        return np.asarray(self.G[j] * w + (self.H[j] + self.reg_lambda) * np.square(w) / 2)

    def losses(self, shift: Floats | float) -> Floats:
        """Each row's true loss, with its score moved."""
        F = self.working.scores(self.m - 1).copy()
        F[self.k] += shift
        return np.asarray(self.working.fitted.model.loss_(self.working.target, F))

    def loss(self) -> Worked:
        losses, rows = self.losses(self.trial[self.side]), every_row(self.working.problem)
        label = _("Loss with the trial weights")
        return Worked(
            label,
            r"\sum_i l_i",
            long_sum(losses, self._moved_loss, keep=1, marks=rows.marks),
            losses.sum(),
            marks=rows.marks,
        )

    def penalty(self) -> Worked:
        numbers = self._price(2) + _HALF * self._lambda * (self._w(0) ** 2 + self._w(1) ** 2)
        result = 2 * self.working.gamma + self.reg_lambda * np.sum(self.trial**2) / 2
        return Worked(_("Penalty"), r"\Omega", numbers, result)

    def whole(self) -> Worked:
        loss, penalty = self.loss(), self.penalty()
        return Worked(_("Objective"), r"\mathrm{Obj}", loss.ref + penalty.ref, loss.result + penalty.result)

    def true_row(self, i: int) -> Worked:
        result, marks = self.losses(self.trial[self.side])[i], [self.working.problem.rows[i]]
        return Worked(_("True loss"), "l", self._moved_loss(i), result, marks=marks)

    def expanded_row(self, i: int) -> Worked:
        before = self.working.row_loss(self.m - 1, i)
        numbers, result = before.ref + self._change(i), before.result + self.changes[i]
        return Worked(_("Second-order loss"), "", numbers, result, marks=before.marks)

    @lazy
    def changes(self) -> Floats:
        f = self.trial[self.side]
        return np.asarray(self.g * f + self.h * f**2 / 2)

    def by_rows(self) -> Worked:
        rows, penalty = every_row(self.working.problem), self.penalty()
        numbers = long_sum(self.changes, self._change, keep=1, marks=rows.marks) + num(penalty.ref, "Ω")
        return Worked(_("Row by row"), r"\tilde O", numbers, self.changes.sum() + penalty.result, marks=rows.marks)

    @kept
    def sums(self, j: int) -> tuple[Worked, Worked]:
        return self.working.sums(self.m, self.k, self.leaves[j])

    def leaf_cost(self, j: int) -> Worked:
        numbers = self._G(j) * self._w(j) + _HALF * self._curvature(j) * self._w(j) ** 2
        label = _("Right leaf") if j else _("Left leaf")
        return Worked(label, "", numbers, float(self.cost(j, self.trial[j])), marks=self.leaves[j].marks)

    def by_leaves(self) -> Worked:
        costs = [self.leaf_cost(j) for j in (0, 1)]
        numbers = total([*(cost.ref for cost in costs), self._price(2)])
        result = sum(cost.result for cost in costs) + 2 * self.working.gamma
        return Worked(_("Leaf by leaf"), r"\tilde O", numbers, result)

    def slope(self, j: int) -> Worked:
        label = _("Slope on the right") if j else _("Slope on the left")
        result = self.G[j] + (self.H[j] + self.reg_lambda) * self.trial[j]
        return Worked(label, "", self._G(j) + self._curvature(j) * self._w(j), result, marks=self.leaves[j].marks)

    def weight(self, j: int) -> Worked:
        label, numbers = (
            _("Weight on the right") if j else _("Weight on the left"),
            -frac(self._G(j), self._curvature(j)),
        )
        return Worked(label, f"w_{'LR'[j]}^*", numbers, self.best[j], marks=self.leaves[j].marks)

    def score(self) -> Worked:
        numbers = -_HALF * total(self._G(j) ** 2 / self._curvature(j) for j in (0, 1)) + self._price(2)
        result = sum(float(self.cost(j, self.best[j])) for j in (0, 1)) + 2 * self.working.gamma
        return Worked(_("Structure score, two leaves"), r"\tilde O^*", numbers, result)

    def score_unsplit(self) -> Worked:
        left, right = (self.sums(j)[1].ref for j in (0, 1))
        numbers = -_HALF * frac((self._G(0) + self._G(1)) ** 2, left + right + self._lambda) + self._price(1)
        result = -(self.G.sum() ** 2) / (self.H.sum() + self.reg_lambda) / 2 + self.working.gamma
        return Worked(_("Structure score, one leaf"), r"\tilde O^*_1", numbers, result)

    def gain(self) -> Worked:
        one, two = self.score_unsplit(), self.score()
        label = _("Gain of {test}", test=self.cut.test)
        return Worked(label, "", one.ref - two.ref, one.settled - two.settled)

    @property
    def _lambda(self) -> Expr:
        return setting("reg_lambda", self.reg_lambda)

    def _price(self, leaves: int) -> Expr:
        return setting("gamma", self.working.gamma) * counted(leaves, _("The number of leaves."))

    def _w(self, j: int) -> Expr:
        return setting(TRIAL, self.trial[j])

    def _G(self, j: int) -> Expr:
        return self.sums(j)[0].ref

    def _curvature(self, j: int) -> Expr:
        return self.sums(j)[1].ref + self._lambda

    def _change(self, i: int) -> Expr:
        f, at = self._w(self.side[i]), (self.m, self.k, i)
        return self.working.g(*at) * f + _HALF * self.working.h(*at) * f**2

    def _moved_loss(self, i: int) -> Expr:
        before = partial(self.working.F, self.m - 1)
        scores = [before(k, i) for k in range(self.working.outputs)]
        scores[self.k] += self._w(self.side[i])
        return self.working.loss_at(i, scores)

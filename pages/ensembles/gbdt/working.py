"""Gradient boosting's own lines: the residuals, every split's squared error, and the leaves."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.ensembles.losses import FLAT
from byhand.engine.trees.candidates import candidates
from byhand.engine.trees.columns import Columns
from byhand.engine.trees.criteria import SquaredError
from byhand.engine.trees.limits import Limits
from byhand.i18n import N_, _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, operand, sign
from byhand.lab.origins import setting
from byhand.lab.outline import Block, Entry, Math, Tabulated
from byhand.lazy import lazy

from ..common import kept
from ..parts import Cut, Part, Search
from ..scores import Scores

_LOSSES = {
    "squared_error": N_("The loss is the squared error, so each tree is fitted to the residuals r = y − F."),
    "absolute_error": N_(
        "The loss is the absolute error, so each tree is fitted to the sign of y − F, with 0 counted as +1. A leaf "
        "then takes the lower median of y − F."
    ),
    "log_loss": N_(
        "The loss is the log loss, so each tree is fitted to r = y − p. A leaf then takes one Newton step in place "
        "of its mean."
    ),
}


class Working(Scores):
    def conventions(self) -> list[str]:
        start = (
            _("The scores start from 0.") if self.fitted.model.init else _("The scores start from the best constant.")
        )
        choice = _("A node takes the split that leaves the least squared error of r about the means of its two sides.")
        return [_(_LOSSES[self.fitted.model.loss]), start, choice]

    def start(self, k: int) -> Worked:
        if self.fitted.model.init:
            return Worked(_("Start from zero"), "F_0", setting("init", 0), 0)
        return super().start(k)

    def derivatives(self, m: int, k: int, i: int) -> list[Worked]:
        return [self.residual(m, k, i)]

    @kept
    def residual(self, m: int, k: int, i: int) -> Worked:
        loss, name = self.fitted.model.loss, self.problem.cells.name(i)
        y, F = self.y(k, i), self.F(m - 1, k, i)
        label = _("Negative gradient, row {row}", row=name)
        if loss == "squared_error":
            label, formula, numbers = _("Residual of row {row}", row=name), rf"r = y - F_{{{m - 1}}}", y - F
        elif loss == "log_loss":
            formula, numbers = "r = y - p", y - self.p(m - 1, k, i)
        else:
            formula, numbers = rf"r = \operatorname{{sign}}(y - F_{{{m - 1}}})", sign(y - F)
            if not numbers.value():
                label = _("Row {row} is fitted exactly, which counts as above", row=name)
                numbers = const(-self.gradients(m)[k, i])
        return Worked(label, formula, numbers, 0 - self.gradients(m)[k, i], marks=[self.problem.rows[i]])

    @kept
    def r(self, m: int, k: int, i: int) -> Expr:
        return operand(0 - self.gradients(m)[k, i], partial(self.residual, m, k, i))

    def mean(self, m: int, k: int, part: Part) -> Worked:
        label, result = _("Mean of r ({where})", where=part.where), 0 - self.gradient_sum(m, k, part) / len(part.rows)
        return Worked(label, r"\bar r = \frac{\sum r}{n}", self._sum(m, k, part) / part.count, result, marks=part.marks)

    @kept
    def leaf(self, m: int, node: int) -> Worked:
        step, loss, part = self.fitted.rounds[m - 1], self.fitted.model.loss, self.part(m, node)
        k, value = step.tree.path(node)[0], step.tree.value[node, 0]
        label = _("{tree}, leaf {where}", tree=self.tree_name(m, k), where=part.where)
        if loss == "squared_error":
            return replace(self.mean(m, k, part), label=label, formula=r"f = \frac{\sum r}{n}")
        if loss == "absolute_error":
            order = np.argsort((self.target - step.before)[k, part.rows], kind="stable")
            i = int(part.rows[order[(len(order) - 1) // 2]])
            formula, numbers = rf"f = \operatorname{{median}}(y - F_{{{m - 1}}})", self.y(k, i) - self.F(m - 1, k, i)
            return Worked(label, formula, numbers, value, marks=part.marks)
        if not (value or step.h[k, part.rows].sum() > FLAT):
            return Worked(_("{leaf}: no curvature, so no step", leaf=label), "f", const(0), 0, marks=part.marks)
        curvature = part.sum(step.h[k], lambda i: self.p(m - 1, k, i) * (1 - self.p(m - 1, k, i)))
        formula, numbers = r"\frac{\sum r}{\sum p(1 - p)}", self._sum(m, k, part) / curvature
        if self.outputs > 1:
            formula, numbers = r"\frac{K - 1}{K}" + formula, frac(self.class_count - 1, self.class_count) * numbers
        return Worked(label, f"f = {formula}", numbers, value if self.gradient_sum(m, k, part) else 0, marks=part.marks)

    def splitting(self, m: int, node: int) -> list[Block]:
        tree, part = self.tree(m), self.part(m, node)
        k = tree.path(node)[0]
        r = -self.gradients(m)[k, part.rows]
        if tree.is_leaf[node]:
            return [_("No split can lower the squared error ({where}), so this is a leaf.", where=part.where)]
        amounts = np.array([np.ones(len(r)), r - r.mean()])
        columns = range(len(self.problem.features))
        found = {j: candidates(self._columns, SquaredError(), Limits(), part.rows, amounts, j) for j in columns}
        search = Search.of(tree, part, found)
        taken = [cut.is_taken for cut in search.cuts].index(True)
        table = Tabulated(
            _("{tree}: every split ({where})", tree=self.tree_name(m, k), where=part.where),
            [
                _("split"),
                Math(r"\bar r_L"),
                Math(r"\bar r_R"),
                Math(r"\sum_L (r - \bar r_L)^2 + \sum_R (r - \bar r_R)^2"),
            ],
            [self._tried(m, k, cut) for cut in search.cuts],
            chosen=[(taken, 0), (taken, 3)],
        )
        return [
            table,
            _("The squared error is least for {test}.", test=search.cuts[taken].test),
            *search.ties,
            *search.omissions,
        ]

    def _tried(self, m: int, k: int, cut: Cut) -> list[Entry]:
        means = [self.mean(m, k, side) for side in (cut.left, cut.right)]
        rows = np.concatenate([cut.left.rows, cut.right.rows])
        side = np.zeros(len(self.problem.y), dtype=int)
        side[cut.right.rows] = 1
        centres = [mean.ref for mean in means]
        squares = (self.gradients(m)[k] + np.array([mean.settled for mean in means])[side]) ** 2
        numbers = Part(self.problem, rows, cut.test).sum(squares, lambda i: (self.r(m, k, i) - centres[side[i]]) ** 2)
        error = Worked(_("Squared error of {test}", test=cut.test), "", numbers, squares[rows].sum())
        return [cut.test, *means, error]

    def _sum(self, m: int, k: int, part: Part) -> Expr:
        return part.sum(-self.gradients(m)[k], partial(self.r, m, k))

    @lazy
    def _columns(self) -> Columns:
        return Columns.of(self.problem.X, self.fitted.model.coding_.is_text)

"""How each base model came to an entry of the meta-model's table."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.ensembles.stacking import unfitted
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import PI, Expr, const, frac, ln, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import solved

from ..common import sigmoid
from ..parts import Part
from .fit import NAMES, Stack


def entry(problem: Problem, stack: Stack, i: int, model: int) -> Expr:
    """What a base model says of row i, out of fold. It is fitted again when the number is opened."""

    def line() -> Worked:
        fold = next(fold for fold in stack.folds if i in fold.rows)
        seen = np.delete(np.arange(len(problem.y)), fold.rows)
        fitted = unfitted(stack.model.estimators_[model]).fit(problem.Z[seen], problem.y[seen])
        base = _Base(problem, fitted, seen, fold.k, i)
        formula, numbers = (base.logistic, base.bayes, base.neighbours, base.tree)[model]()
        said = {"name": problem.classes[1], "row": problem.cells.name(i), "model": _(NAMES[model])}
        label = _("P({name}) of row {row}: {model}", **said)
        return Worked(label, formula, numbers, stack.table[i, model], marks=[problem.rows[i]])

    return operand(stack.table[i, model], line)


@dataclass(frozen=True, eq=False)
class _Base:
    """A model that was fitted on the rows `seen`, all but those of `fold`, and is asked about row i."""

    problem: Problem
    model: Any
    seen: Ints
    fold: int
    i: int

    def logistic(self) -> tuple[str, Expr]:
        said = {"steps": int(self.model.n_iter_[0]), "fold": self.fold}
        how = _("Newton's method found this weight at step {steps}, on all rows but fold {fold}.", **said)
        w, z = self.model.coef_[0], self.problem.Z[self.i]
        start = [solved(self.model.intercept_[0], how)]
        numbers = long_sum(w * z, lambda j: solved(w[j], how) * self.problem.cells.z(self.i, j), start=start)
        score = Worked(_("Log odds"), r"z = b + \sum_j w_j x_j", numbers, self.model.decision_function([z])[0])
        return r"\frac{1}{1 + e^{-z}}", sigmoid(score.ref)

    def bayes(self) -> tuple[str, Expr]:
        return r"\frac{1}{1 + e^{-(s_1 - s_0)}}", sigmoid(self._log_joint(1) - self._log_joint(0))

    def neighbours(self) -> tuple[str, Expr]:
        nearest = self.seen[self.model.kneighbors(self.problem.Z[[self.i]])[1][0]]
        return r"\frac{n_1}{k}", self._share(nearest, _("its nearest neighbours"))

    def tree(self) -> tuple[str, Expr]:
        tree, Z = self.model.tree_, self.problem.Z
        return r"\frac{n_1}{n}", self._share(
            self.seen[tree.apply(Z[self.seen]) == tree.apply(Z[[self.i]])], _("in its leaf")
        )

    def _share(self, rows: Ints, where: str) -> Expr:
        problem = self.problem
        what = _("Rows of class {name} ({where})", name=problem.classes[1], where=where)
        return frac(problem.cells.count(rows[problem.y[rows] == 1], what), Part(problem, rows, where).count)

    def _log_joint(self, k: int) -> Expr:
        every = Part(self.problem, self.seen, _("outside fold {k}", k=self.fold))
        own = Part(
            self.problem,
            every.only(self.problem.y == k).rows,
            _("{items}", items=[self.problem.classes[k], every.where]),
        )
        varying = np.flatnonzero(self.model.var_.all(axis=0)).tolist()
        logs = np.array([self.model.factors_[j].log_likelihood(self.problem.Z[[self.i], j])[k, 0] for j in varying])
        numbers = long_sum(
            logs,
            lambda place: operand(logs[place], partial(self._log_density, k, varying[place], own, every, logs[place])),
            start=[ln(frac(own.count, every.count))],
        )
        label = _("Log of the joint probability of {name}", name=self.problem.classes[k])
        return Worked(label, rf"s_{k} = \ln P(c) + \sum_j \ln p(x_j \mid c)", numbers, numbers.value()).ref

    def _log_density(self, k: int, j: int, own: Part, every: Part, result: float) -> Worked:
        mean, within = self._moments(j, own)
        numbers = within + const(self.model.var_smoothing) * self._moments(j, every)[1]
        name = self.problem.features[j]
        label = _("Smoothed variance of {column}", column=name)
        variance = Worked(label, r"\sigma^2 = s_c^2 + \varepsilon s^2", numbers, self.model.var_[k, j]).ref
        numbers = -frac((self.problem.cells.z(self.i, j) - mean) ** 2, 2 * variance) - ln(2 * PI * variance) / 2
        formula = r"-\frac{(x - \mu)^2}{2\sigma^2} - \frac{\ln(2\pi\sigma^2)}{2}"
        return Worked(_("Log density of {column}", column=name), formula, numbers, result)

    def _moments(self, j: int, part: Part) -> tuple[Expr, Expr]:
        """A column's mean and variance."""
        column, cells = self.problem.Z[:, j], self.problem.cells
        said = {"column": self.problem.features[j], "where": part.where}
        numbers = part.sum(column, lambda i: cells.z(i, j)) / part.count
        mean = Worked(_("Mean of {column} ({where})", **said), r"\mu", numbers, numbers.value(), marks=part.marks).ref
        numbers = part.sum((column - mean.value()) ** 2, lambda i: (cells.z(i, j) - mean) ** 2) / part.count
        label = _("Variance of {column} ({where})", **said)
        return mean, Worked(label, "s^2", numbers, numbers.value(), marks=part.marks).ref

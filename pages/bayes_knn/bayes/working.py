"""The lines of naive Bayes on a table. k counts the model's classes, j the features, and `step` is an account's."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.bayes import Bell, Frequencies
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import PI, Expr, const, exp, frac, ln, num, operand, sqrt
from byhand.lab.brevity import long_product, long_sum, short
from byhand.lab.origins import counted, setting
from byhand.lazy import lazy

from ..wording import SMALLEST_LOG
from .account import Account, value_name

_MOST_FACTORS = 5
_UNSEEN_FLOOR = 1e-5  # the variance floor is written out if it moves a density by more than this share
_UNSEEN_UNITS = 0.1  # or a large σ, which is shown to its units, by more than this


@dataclass(frozen=True, eq=False)
class Working:
    account: Account

    def of_step(self, step: int) -> list[Worked]:
        """For the two likeliest classes."""
        account = self.account
        pair = sorted(account.ranking[:2])
        if step == account.last:
            products = [replace(self.score(k), ask=k == pair[-1]) for k in pair]
            return products if account.impossible else [*products, self.posterior(account.ranking[0])]
        if account.left_out(step):
            return [Worked(_("Factor for every class"), r"P(x_j \mid c)", num(1), 1, marks=[f"step {step}"])]
        return [replace(self.factor(k, step), ask=step > 0 and k == pair[-1]) for k in pair]

    def size(self, k: int) -> Expr:
        return self._count(self._members[k], _("Rows of class {name}", name=self.account.name(k)))

    def prior(self, k: int) -> Worked:
        prior, n = self.account.model.prior_, self.account.problem.cells.n
        formula, numbers = r"\frac{N_c}{N}", frac(self.size(k), n)
        if prior.alpha:
            alpha, K = setting("alpha", prior.alpha), len(prior.counts)
            formula = r"\frac{N_c + \alpha}{N + K\alpha}"
            numbers = frac(self.size(k) + alpha, n + counted(K, _("Classes: {n}.", n=K)) * alpha)
        label = _("Prior of class {name}", name=self.account.name(k))
        return Worked(label, "P(c) = " + formula, numbers, prior.probabilities[k], marks=["step 0", f"factor {k} 0"])

    def frequency(self, k: int, j: int, level: int) -> Worked:
        problem, factor, members = self.account.problem, self.account.model.factors_[j], self._members[k]
        assert isinstance(factor, Frequencies)
        column, value = short(problem.features[j]), factor.levels[level]
        condition = f"{column} = {short(value_name(problem, j, value))}"
        label = _("{condition} in class {name}", condition=condition, name=self.account.name(k))
        count = self._count(members[problem.X[members, j] == value], _("Rows with {condition}", condition=label))
        formula, numbers = r"\frac{N_{cv}}{N_c}", frac(count, self.size(k))
        if factor.alpha:
            alpha, S = setting("alpha", factor.alpha), len(factor.levels)
            levels = counted(S, _("Different values of {column} in the table: {n}.", column=column, n=S))
            formula, numbers = (
                r"\frac{N_{cv} + \alpha}{N_c + S\alpha}",
                frac(count + alpha, self.size(k) + levels * alpha),
            )
        return Worked(
            label, r"P(v \mid c) = " + formula, numbers, factor.probabilities[k, level], marks=_marks(k, j + 1)
        )

    def mean(self, k: int, j: int) -> Worked:
        label = _("Mean of {column} in class {name}", **self._names(k, j))
        return self.account.problem.cells.mean_line(j, self._members[k], label, r"\mu = \frac{\sum x}{N_c}")

    def variance(self, k: int, j: int) -> Worked:
        problem, members, ddof = self.account.problem, self._members[k], self.account.model.ddof
        cells, values, rows = problem.cells, problem.X[members, j], problem.rows[members]
        mean, squares = self._mean(k, j), (values - values.mean()) ** 2
        above = long_sum(squares, lambda m: (cells.x(members[m], j) - mean) ** 2, marks=rows)
        return Worked(
            _("Variance of {column} in class {name}", **self._names(k, j)),
            r"s^2 = \frac{\sum (x - \mu)^2}{" + ("N_c - 1}" if ddof else "N_c}"),
            frac(above, self.size(k) - 1 if ddof else self.size(k)),
            squares.sum() / (len(members) - ddof),
            marks=rows,
        )

    def sd(self, k: int, j: int) -> Worked:
        model, bell, variance = self.account.model, self._bell(j), self.variance(k, j)
        column, label = self.account.problem.X[:, j], _("σ of {column} in class {name}", **self._names(k, j))
        z = (self.account.query.values[j] - bell.mean[k]) / bell.sd[k]
        moved = model.var_smoothing * column.var() / bell.sd[k]  # twice what the floor adds to σ
        if moved < min(_UNSEEN_FLOOR * bell.sd[k] / (1 + z**2), _UNSEEN_UNITS):
            return Worked(label, r"\sigma = \sqrt{s^2}", sqrt(variance.ref), bell.sd[k], marks=variance.marks)
        floor = const(model.var_smoothing) * operand(column.var(), lambda: self._column_variance(j))
        formula = r"\sigma = \sqrt{s^2 + \epsilon\, s_{all}^2}"
        return Worked(label, formula, sqrt(variance.ref + floor), bell.sd[k], marks=variance.marks)

    def factor(self, k: int, step: int) -> Worked:
        """A density that float64 cannot hold is given as its log."""
        if step == 0:
            return self.prior(k)
        if isinstance(self.account.model.factors_[step - 1], Frequencies):
            return self.frequency(k, step - 1, self.account.level(step))
        return self._density(k, step, as_log=self.account.evidence.log_factors[k, step] < SMALLEST_LOG)

    def factor_value(self, k: int, step: int) -> Expr:
        """Plain counts stay as they are, as 3/9 does."""
        counts, log = self.account.counted(k, step), self.account.evidence.log_factors[k, step]
        if counts and not counts[3]:
            numbers = self.factor(k, step).numbers
            assert numbers
            return numbers
        if not counts and log < SMALLEST_LOG:
            return exp(self.log_factor(k, step))
        return operand(np.exp(log), lambda: self.factor(k, step))

    def log_factor(self, k: int, step: int) -> Expr:
        log = self.account.evidence.log_factors[k, step]
        if self.account.counted(k, step) or log >= SMALLEST_LOG:
            return ln(self.factor_value(k, step))
        return operand(log, lambda: self.factor(k, step))

    def score(self, k: int) -> Worked:
        """The product, or its log where that could leave the range of float64."""
        account, steps = self.account, self.steps
        label, logs = _("Product for class {name}", name=account.name(k)), account.evidence.log_factors[k, steps]
        log, marks = account.log_products[k, -1], [f"step {step}" for step in steps]
        if self._in_logs[k]:
            numbers = long_sum(logs, lambda i: self.log_factor(k, steps[i]), 3, whole=_MOST_FACTORS, marks=marks)
            return Worked(label, r"\ln P(c) + \sum \ln P(x_j \mid c)", numbers, log, marks=["product"])
        numbers = long_product(
            np.exp(logs), lambda i: self.factor_value(k, steps[i]), 3, whole=_MOST_FACTORS, marks=marks
        )
        return Worked(label, r"P(c) \prod P(x_j \mid c)", numbers, np.exp(log), marks=["product"])

    def posterior(self, k: int) -> Worked:
        account = self.account
        logs, best = account.log_products[:, -1], account.ranking[0]
        order = [*account.shown, *(other for other in range(len(logs)) if other not in account.shown)]
        shift = logs[best] if self._in_logs[best] else 0.0

        def score(c: int) -> Expr:
            return operand(logs[c] if self._in_logs[c] else np.exp(logs[c]), lambda: self.score(c))

        def share(c: int) -> Expr:
            if self._in_logs[best]:
                return num(1) if c == best else exp(score(c) - score(best))
            return exp(score(c)) if self._in_logs[c] else score(c)

        numbers = frac(share(k), long_sum(np.exp(logs[order] - shift), lambda i: share(order[i]), 4, whole=0))
        label = _("Posterior of class {name}", name=account.name(k))
        return Worked(label, r"P(c \mid x)", numbers, account.posteriors[k, -1], marks=["posterior"])

    @lazy
    def steps(self) -> list[int]:
        """Those that give a factor."""
        return [step for step in range(self.account.last) if not self.account.left_out(step)]

    @lazy
    def _in_logs(self) -> list[bool]:
        """For each class. If one of the two likeliest needs logs, all have them."""
        logs = self.account.evidence.log_factors
        needs = np.abs(np.where(np.isfinite(logs), logs, 0)).sum(axis=1) > -SMALLEST_LOG
        return list(map(bool, needs | needs[self.account.ranking[:2]].any()))

    @lazy
    def _members(self) -> list[Ints]:
        return [np.flatnonzero(self.account.problem.y == c) for c in self.account.model.classes_]

    def _count(self, members: Ints, what: str) -> Expr:
        return self.account.problem.cells.count(members, what)

    def _names(self, k: int, j: int) -> dict[str, str]:
        return {"column": short(self.account.problem.features[j]), "name": self.account.name(k)}

    def _bell(self, j: int) -> Bell:
        bell = self.account.model.factors_[j]
        assert isinstance(bell, Bell)
        return bell

    def _mean(self, k: int, j: int) -> Expr:
        return operand(self.account.problem.X[self._members[k], j].mean(), lambda: self.mean(k, j))

    def _density(self, k: int, step: int, as_log: bool) -> Worked:
        account, j = self.account, step - 1
        sd, log = operand(self._bell(j).sd[k], lambda: self.sd(k, j)), account.evidence.log_factors[k, step]
        label = _("{condition} in class {name}", condition=account.condition(step), name=account.name(k))
        width, power = sd * sqrt(2 * PI), -frac((account.asked(j) - self._mean(k, j)) ** 2, 2 * sd**2)
        if as_log:
            return Worked(label, r"\ln p(x \mid c)", power - ln(width), log, marks=_marks(k, step))
        formula = r"\frac{1}{\sigma\sqrt{2\pi}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)"
        return Worked(label, formula, frac(1, width) * exp(power), np.exp(log), marks=_marks(k, step))

    def _column_variance(self, j: int) -> Worked:
        problem = self.account.problem
        cells, column = problem.cells, problem.X[:, j]
        mean, squares = cells.mean(j), (column - column.mean()) ** 2
        numbers = frac(long_sum(squares, lambda i: (cells.x(i, j) - mean) ** 2, marks=problem.rows), cells.n)
        label = _("Variance of {column} over all rows", column=short(problem.features[j]))
        return Worked(label, r"s_{all}^2 = \frac{\sum (x - \bar x)^2}{N}", numbers, column.var())


def _marks(k: int, step: int) -> list[str]:
    return [f"step {step}", f"factor {k} {step}"]

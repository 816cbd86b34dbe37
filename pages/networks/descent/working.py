"""The lines that momentum, Adam and Newton's method put between the gradient and the update."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.descent import hessian
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, inv, matrix, num, operand, product, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, setting, solved
from byhand.lab.outline import Block

from ...descent.links import Logistic
from ...descent.working import Working, design_of

_MOST_INVERTED = 4  # entries of θ
_MOST_CONDITION = 1e7  # of a Hessian whose inverse can be taken from the digits that are shown


@dataclass(frozen=True, eq=False)
class Optimised(Working):
    """Step t uses the gradient of record t − 1, which also holds its update."""

    def theta(self, t: int, k: int) -> Expr:
        if not t and (control := self.settings.get("start_control")):
            return setting(control, self.steps[0].theta[k])
        return super().theta(t, k)

    def update_line(self, t: int, k: int) -> Worked:
        plain, symbol, before = super().update_line(t, k), self.symbol(k), self.theta(t - 1, k)
        if self.settings.optimiser == "momentum" and self.settings.nesterov:
            change = r"+ \beta v - \eta g"
            numbers = before + self._setting("beta") * self.velocity(t, k) - self._eta * self.gradient(t - 1, k)
        elif self.settings.optimiser == "momentum":
            change, numbers = "+ v", before + self.velocity(t, k)
        elif self.settings.optimiser == "adam":
            change = r"- \eta \frac{\hat m}{\sqrt{\hat v} + \epsilon}"
            m, v = (self.corrected(t, k, power) for power in (1, 2))
            numbers = before - self._eta * frac(m, sqrt(v) + self._setting("epsilon"))
        elif self.settings.optimiser == "newton":
            change, numbers = "- d", before - self.newtons_step(t, k)
        else:
            return plain
        return replace(plain, formula=rf"{symbol}^{{({t})}} = {symbol}^{{({t - 1})}} {change}", numbers=numbers)

    def rule_blocks(self, t: int) -> list[Block]:
        if self.settings.optimiser == "newton":
            pairs = [(j, k) for j in self.entries for k in self.entries[j:]] if self.is_inverted(t) else []
            return [*(self.hessian_line(t, j, k) for j, k in pairs), *self.memory_lines(t, 0)]
        return [line for k in self.entries for line in self.memory_lines(t, k)]

    def memory_lines(self, t: int, k: int) -> list[Worked]:
        """For entry k, in order. Newton's line is for all entries."""
        if self.settings.optimiser == "momentum":
            return [self.velocity_line(t, k)]
        if self.settings.optimiser == "adam":
            return [line(t, k, power) for line in (self.moment_line, self.corrected_line) for power in (1, 2)]
        return [self.newtons_line(t)] if self.settings.optimiser == "newton" and self.is_inverted(t) else []

    def velocity(self, t: int, k: int) -> Expr:
        return operand(self.steps[t - 1].update.velocity[k], partial(self.velocity_line, t, k)) if t else num(0)

    def velocity_line(self, t: int, k: int) -> Worked:
        numbers = self._setting("beta") * self._carried(t, self.velocity(t - 1, k)) - self._eta * self.gradient(
            t - 1, k
        )
        label, formula = _("Step {t}: velocity, {x}", t=t, x=self._name(k)), r"v \leftarrow \beta v - \eta g"
        return Worked(label, formula, numbers, self.steps[t - 1].update.velocity[k], marks=[f"step {t}"])

    def moment(self, t: int, k: int, power: int) -> Expr:
        return operand(self._moment(t, k, power), partial(self.moment_line, t, k, power)) if t else num(0)

    def moment_line(self, t: int, k: int, power: int) -> Worked:
        """Adam's running mean of the gradient to this power."""
        beta, g = self._setting(f"beta_{power}"), self.gradient(t - 1, k)
        numbers = beta * self._carried(t, self.moment(t - 1, k, power)) + (1 - beta) * (g if power == 1 else g**2)
        if power == 1:
            label, formula = _("Step {t}: m, {x}", t=t, x=self._name(k)), r"m \leftarrow \beta_1 m + (1 - \beta_1) g"
        else:
            label, formula = _("Step {t}: v, {x}", t=t, x=self._name(k)), r"v \leftarrow \beta_2 v + (1 - \beta_2) g^2"
        return Worked(label, formula, numbers, self._moment(t, k, power), marks=[f"step {t}"])

    def corrected(self, t: int, k: int, power: int) -> Expr:
        return operand(self._corrected(t, k, power), partial(self.corrected_line, t, k, power))

    def corrected_line(self, t: int, k: int, power: int) -> Worked:
        symbol, number = "mv"[power - 1], counted(t, lambda: _("The number of this step."))
        numbers = frac(self.moment(t, k, power), 1 - self._setting(f"beta_{power}") ** number)
        label = _("Step {t}: corrected {symbol}, {x}", t=t, symbol=symbol, x=self._name(k))
        formula = rf"\hat {symbol} = \frac{{{symbol}}}{{1 - \beta_{power}^t}}"
        return Worked(label, formula, numbers, self._corrected(t, k, power), marks=[f"step {t}"])

    def hessian(self, t: int) -> Floats:
        X = design_of(self.problem, self.settings)
        return hessian(X, self.link.curvature(self.steps[t - 1].scores)) / (len(X) if self._is_mean else 1)

    def is_inverted(self, t: int) -> bool:
        """Whether Newton's step t is written out with the inverse."""
        if len(self.entries) > _MOST_INVERTED:
            return False
        H = self.hessian(t)
        unit = np.sqrt(H.diagonal())
        return bool(unit.min() > 1e-50 and np.linalg.cond(H / np.outer(unit, unit)) < _MOST_CONDITION)

    def hessian_line(self, t: int, j: int, k: int) -> Worked:
        X, is_logistic = design_of(self.problem, self.settings), isinstance(self.link, Logistic)
        columns = [column for column in map(self.column, (j, k)) if column is not None]
        terms = self.link.curvature(self.steps[t - 1].scores) / self.link.slope_factor * X[:, j] * X[:, k]

        def term(i: int) -> Expr:
            factors = [self._spread(t - 1, i)] if is_logistic else []
            factors += [self.problem.cells.z(i, column) for column in columns]
            return product(factors)

        summed = long_sum(terms, term, marks=self.problem.rows) if columns or is_logistic else self.problem.cells.n
        factor, numbers = self._scaled(summed, self.link.slope_factor, 1, self._is_mean)
        symbols = "p (1 - p) " * is_logistic + " ".join(f"{self._x}_{{{column + 1}}}" for column in columns)
        label = _("Step {t}: curvature, {a} and {b}", t=t, a=self._name(j), b=self._name(k))
        formula = rf"H_{{{j + 1}{k + 1}}} = {factor} \sum {symbols or 1}"
        return Worked(label, formula, numbers, self.hessian(t)[j, k], marks=self.problem.rows)

    def newtons_line(self, t: int) -> Worked:
        H, every = self.hessian(t), self.entries
        rows = [[operand(H[j, k], partial(self.hessian_line, t, *sorted((j, k)))) for k in every] for j in every]
        numbers = inv(matrix(rows)) @ matrix([self.gradient(t - 1, k) for k in every])
        step = -self.steps[t - 1].update.change[:, None]
        return Worked(_("Step {t}: Newton's step", t=t), "d = H^{-1} g", numbers, step, marks=[f"step {t}"])

    def newtons_step(self, t: int, k: int) -> Expr:
        value = -self.steps[t - 1].update.change[k]
        if self.is_inverted(t):
            return operand(value, partial(self.newtons_line, t), entry=k)
        return solved(value, lambda: _("An entry of the d that solves Hd = g, or of the shortest if many do."), step=t)

    def rule_conventions(self) -> list[str]:
        settings = self.settings
        if settings.batch == "row" and settings.shuffle:
            return [_("A step follows the gradient of one row's loss alone. The rows are shuffled for each pass.")]
        own = []
        if settings.optimiser == "momentum":
            own = [
                _("Momentum has β = {beta}. Its velocity starts at 0, and v ← βv − ηg.", beta=settings.beta),
                _("With Nesterov's look ahead, a weight changes by βv − ηg, with the new v.")
                if settings.nesterov
                else _("A weight changes by the new v. Writing v ← βv + g and subtracting ηv gives the same weights."),
            ]
        elif settings.optimiser == "adam":
            said = {name: settings[name] for name in ("beta_1", "beta_2", "epsilon")}
            own = [
                _("Adam has β₁ = {beta_1}, β₂ = {beta_2} and ε = {epsilon}.", **said),
                _("m and v start at 0 and are corrected for that. ε is added after the square root."),
            ]
        elif settings.optimiser == "newton":
            own = [_("Newton's step d = H⁻¹g is taken whole. H holds the second derivatives of J.")]
        return [*super().rule_conventions(), *[_("g is an entry of the gradient.")] * bool(own), *own]

    def _spread(self, t: int, i: int) -> Expr:
        """p(1 − p). Where p is nearly 1 it keeps too few digits, so 1 − p is worked from the score."""
        p = self._prediction(t, i)
        if p.value() < 0.99:
            return p * (1 - p)
        other = self.link.curve(-self.steps[t].scores[i : i + 1])[0]
        assert isinstance(self.link, Logistic)
        numbers = self.link.probability(-self._score(t, i))[1]
        label = _("Probability of the other class for row {row} {when}", **self._place(t, i))
        return p * operand(other, lambda: Worked(label, "1 - p", numbers, other, marks=self._row(i)))

    def _carried(self, t: int, earlier: Expr) -> Expr:
        """What step t takes over from the step before, whose arithmetic a solution may leave out."""
        if t - 1 <= self.written:
            return earlier
        return solved(earlier.value(), lambda: _("Where gradient descent stands after step {t}.", t=t - 1), step=t - 1)

    def _moment(self, t: int, k: int, power: int) -> float:
        update = self.steps[t - 1].update
        return float((update.m if power == 1 else update.v)[k])

    def _corrected(self, t: int, k: int, power: int) -> float:
        return float(self._moment(t, k, power) / (1 - self.settings[f"beta_{power}"] ** t))

    def _setting(self, name: str) -> Expr:
        return setting(name, self.settings[name])

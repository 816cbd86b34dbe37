"""The lines of SMO in Li Hang's symbols: E, η, L, H, the clipped α and b. Of a pair (i, j), j is clipped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.svm import DualStep, Pair
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, maximum, minimum, num, operand
from byhand.lab.origins import setting
from byhand.lazy import lazy

from .exhibits import MOST_WRITTEN
from .posed import Exercise

_NEW, _UNCLIPPED = r"^{\text{new}}", r"^{\text{unc}}"
_COINCIDING = 1e-12  # an η this small beside the kernel's values is rounding


@dataclass(frozen=True, eq=False, kw_only=True)
class BookStep(Exercise):
    """The state after one step, and how that step came about."""

    steps: Sequence[DualStep]
    intercepts: Sequence[float]  # b after each step
    refits_b: bool = False  # b is taken from all points, and not from the last pair

    def at(self, number: int) -> "BookStep":
        return replace(self, step=self.steps[number], refits_b=False)

    @lazy
    def before(self) -> "BookStep":
        return self.at(self.step.number - 1)

    @property
    def pair(self) -> Pair:
        assert self.step.pair
        return self.step.pair

    @property
    def by_weights(self) -> bool:
        return self.is_linear and len(self.rows) > MOST_WRITTEN

    @lazy
    def b(self) -> float:
        return float(self.clean(self.step.b if self.refits_b else self.intercepts[self.step.number]))

    @lazy
    def errors(self) -> np.ndarray:
        return self.clean(self.step.errors_without_b + self.b)

    def alpha(self, i: int) -> Expr:
        number, value = self.step.number, self.step.alpha[i]
        while number and self.steps[number - 1].alpha[i] == value:
            number -= 1
        if number:
            return operand(value, lambda: self.posed.once(("α", number, i), lambda: self.at(number).alpha_line(i)))
        return setting("alpha", value, marks=[self.marks[i]])

    @property
    def intercept(self) -> Expr:
        if self.refits_b:
            return super().intercept
        moves = [step.number for step in self.steps[: self.step.number + 1] if step.pair and step.pair.move]
        if not moves:
            return setting("b", self.b)
        return operand(self.b, lambda: self.posed.once(("b", moves[-1]), self.at(moves[-1]).new_intercept_line))

    def error_line(self, i: int) -> Worked:
        label = _("Error of row {row}, before step {k}", row=self.name(i), k=self.step.number + 1)
        formula = f"E{self.sub(i)} = f(x{self.sub(i)}) - y{self.sub(i)}"
        numbers = self.sum_at(i) + self.intercept - self.y(i)
        return Worked(label, formula, numbers, self.errors[i], marks=[self.marks[i]])

    def error(self, i: int) -> Expr:
        return operand(self.errors[i], lambda: self.error_line(i))

    @property
    def coincide(self) -> bool:
        i, j = self.pair[:2]
        sizes = self.K(i, i).value() + self.K(j, j).value()
        return bool(sizes - 2 * self.K(i, j).value() <= _COINCIDING * sizes)

    def curvature_line(self) -> Worked:
        (i, j), K, sub = self.pair[:2], self.K, self.sub
        formula = rf"\eta = K{sub(i, i)} + K{sub(j, j)} - 2 K{sub(*sorted((i, j)))}"
        value = 0.0 if self.coincide else self.pair.curvature
        return self._line(_("Curvature along the pair's line"), formula, K(i, i) + K(j, j) - 2 * K(i, j), value)

    def unclipped_line(self) -> Worked:
        """Where the pair does not coincide."""
        pair, before, sub = self.pair, self.before, self.sub
        i, j = pair[:2]
        formula = rf"\alpha{sub(j)}{_UNCLIPPED} = \alpha{sub(j)} + \frac{{y{sub(j)} (E{sub(i)} - E{sub(j)})}}{{\eta}}"
        numbers = before.alpha(j) + frac(self.y(j) * (before.error(i) - before.error(j)), self.curvature_line().ref)
        change = self.step.y[j] * self.clean(pair.slope) / pair.curvature
        value = before.step.alpha[j] - change
        value = value if abs(value) > self.NOISE * abs(change) else 0.0
        return self._line(
            _("The best α of row {row}, before clipping", row=self.name(j)), formula, numbers, float(value)
        )

    def bound_lines(self) -> list[Worked]:
        """L and H."""
        (i, j), C = self.pair[:2], self.C
        first, second = self.before.alpha(i), self.before.alpha(j)
        if self.step.y[i] != self.step.y[j]:
            gap = rf"\alpha{self.sub(j)} - \alpha{self.sub(i)}"
            low = rf"\max(0,\, {gap})", maximum(0, second - first)
            high = ("", const(np.inf)) if self.is_hard else (rf"\min(C,\, C + {gap})", minimum(C, C + second - first))
        else:
            both = rf"\alpha{self.sub(j)} + \alpha{self.sub(i)}"
            low = ("", num(0)) if self.is_hard else (rf"\max(0,\, {both} - C)", maximum(0, second + first - C))
            high = (both, second + first) if self.is_hard else (rf"\min(C,\, {both})", minimum(C, second + first))
        ends = (_("Lower bound"), "L", *low, self.pair.L), (_("Upper bound"), "H", *high, self.pair.H)
        return [
            self._line(label, f"{name} = {formula}" if formula else name, numbers, value)
            for label, name, formula, numbers, value in ends
        ]

    def alpha_line(self, k: int) -> Worked:
        (i, j), before, sub = self.pair[:2], self.before, self.sub
        if k == i:
            formula = rf"\alpha{sub(i)} + y{sub(i)} y{sub(j)} (\alpha{sub(j)} - \alpha{sub(j)}{_NEW})"
            numbers = before.alpha(i) + self.y(i) * self.y(j) * (before.alpha(j) - self.alpha_line(j).ref)
        elif not self.coincide:
            low, high = self.bound_lines()
            formula = rf"\min(\max(\alpha{sub(j)}{_UNCLIPPED},\, L),\, H)"
            numbers = minimum(maximum(self.unclipped_line().ref, low.ref), high.ref)
        elif self.pair.move:
            end = self.bound_lines()[int(self.step.alpha[j] > before.step.alpha[j])]
            formula, numbers = end.formula[0], end.ref
        else:
            formula, numbers = rf"\alpha{sub(j)}", before.alpha(j)
        label = _("α of row {row} after step {k}", row=self.name(k), k=self.step.number)
        return Worked(
            label, rf"\alpha{sub(k)}{_NEW} = {formula}", numbers, self.step.alpha[k], marks=[self.marks[k], "move"]
        )

    def candidate_line(self, k: int) -> Worked:
        """The b that puts point k of the pair on its margin."""
        before, sub = self.before, self.sub
        formula, numbers = f"b{sub(k)} = b - E{sub(k)}", before.intercept - before.error(k)
        for m in self.pair[:2]:
            formula += rf" \allowbreak {{}} - y{sub(m)} K{sub(*sorted((m, k)))} (\alpha{sub(m)}{_NEW} - \alpha{sub(m)})"
            numbers -= self.y(m) * self.K(m, k) * (self.alpha(m) - before.alpha(m))
        value = float(self.clean(-self.step.errors_without_b[k]))
        return Worked(_("Intercept, from row {row}", row=self.name(k)), formula, numbers, value, marks=[self.marks[k]])

    def new_intercept_line(self) -> Worked:
        i, j = self.pair[:2]
        if free := [k for k in (i, j) if self.step.free[k]]:
            formula, numbers = f"b{self.sub(free[0])}", self.candidate_line(free[0]).ref
        else:
            formula = rf"\frac{{b{self.sub(i)} + b{self.sub(j)}}}{{2}}"
            numbers = frac(self.candidate_line(i).ref + self.candidate_line(j).ref, 2)
        return self._line(_("Intercept after step {k}", k=self.step.number), f"b{_NEW} = {formula}", numbers, self.b)

    def _line(self, label: str, formula: str, numbers: Expr, value: float) -> Worked:
        return Worked(label, formula, numbers, value, marks=self.marks[[*self.pair[:2]]])

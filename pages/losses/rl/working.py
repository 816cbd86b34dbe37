"""The lines of one update on the bandit, for the first of its runs. a counts the arms, and i the batch's pulls."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import Update
from byhand.i18n import N_, _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, ln, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, drawn, solved

from .bandit import ARMS, BANDIT

BY_PENALTY = N_("Arm {arm}'s probability after update {step}, where the gradient ascent with a KL penalty stopped.")
BY_TRPO = N_("Arm {arm}'s probability after update {step}, where TRPO's line search stopped.")
BY_PPO = N_("Arm {arm}'s probability after update {step}, where PPO's gradient ascent stopped.")


@dataclass(frozen=True, eq=False)
class Working:
    update: Update
    how: str = ""  # for a rule that searches for its new policy

    def old(self, a: int) -> Expr:
        value, step = np.exp(self.update.log_old[0, a]), self.update.step - 1
        if step:
            return self._found(value, a, step, f"old {a}")
        arms = counted(len(ARMS), _("Arms: {n}.", n=len(ARMS)))
        return operand(value, lambda: Worked(_("The first policy is uniform"), r"\frac{1}{K}", frac(1, arms), value))

    def new(self, a: int) -> Expr:
        return self._found(np.exp(self.update.log_new[0, a]), a, self.update.step, f"new {a}")

    def ratio(self, a: int) -> Expr:
        value, label = self.update.ratio[0, a], _("Ratio for arm {arm}", arm=ARMS[a])
        return operand(
            value, lambda: Worked(label, r"\rho = \frac{\pi}{\pi_{old}}", frac(self.new(a), self.old(a)), value)
        )

    def advantage(self, i: int) -> Expr:
        def line() -> Worked:
            payouts = self.update.payouts[0]
            mean = Worked(
                _("The batch's mean reward"),
                r"\bar r",
                frac(long_sum(payouts, self._payout), self._pulls),
                payouts.mean(),
            )
            return Worked(_("Advantage of pull {i}", i=i + 1), r"A = r - \bar r", self._payout(i) - mean.ref, value)

        value = self.update.batch.advantages[0, i]
        return operand(value, line)

    def gradient(self, a: int) -> Expr:
        def line() -> Worked:
            own = np.flatnonzero(batch.arms[0] == a)
            numbers = frac(long_sum(batch.advantages[0, own], lambda m: self.advantage(own[m])), self._pulls)
            label = _("Gradient for arm {arm}, from its own pulls", arm=ARMS[a])
            return Worked(label, r"g = \frac{1}{N} \sum A", numbers, batch.pull[0, a])

        batch = self.update.batch
        return operand(batch.pull[0, a], line)

    def surrogate(self) -> Worked:
        update, pulled = self.update, np.unique(self.update.batch.arms[0])
        terms = (update.ratio * update.batch.pull)[0, pulled]
        numbers = long_sum(terms, lambda m: self.ratio(pulled[m]) * self.gradient(pulled[m]))
        return Worked(
            _("The gain that the batch promises"),
            r"\mathrm{mean}(\rho A) = \sum \rho\, g",
            numbers,
            update.surrogate[0],
        )

    def entropy(self) -> Worked:
        numbers = -self._over_arms(self.update.log_old[0], lambda a: ln(self.old(a)))
        return Worked(
            _("Entropy"), r"-\sum \pi_{old} \,\ln\,\pi_{old}", numbers, self.update.old_entropy[0], marks=["entropy"]
        )

    def cross_entropy(self) -> Worked:
        numbers = -self._over_arms(self.update.log_new[0], lambda a: ln(self.new(a)))
        return Worked(
            _("Cross-entropy"), r"-\sum \pi_{old} \,\ln\,\pi", numbers, self.update.cross_entropy[0], marks=["cross"]
        )

    def kl(self) -> Worked:
        numbers = self._over_arms(
            (self.update.log_old - self.update.log_new)[0], lambda a: ln(frac(self.old(a), self.new(a)))
        )
        formula = r"\mathrm{KL} = \sum \pi_{old} \,\ln\frac{\pi_{old}}{\pi}"
        return Worked(_("KL divergence"), formula, numbers, self.update.kl[0])

    @property
    def _pulls(self) -> Expr:
        count = self.update.payouts.shape[1]
        return counted(count, _("Pulls in each batch: {n}.", n=count))

    def _payout(self, i: int) -> Expr:
        update, a = self.update, self.update.batch.arms[0, i]
        said = {"i": i + 1, "step": update.step, "arm": ARMS[a], "mean": BANDIT.means[a], "sd": BANDIT.noise}
        return drawn(
            update.payouts[0, i],
            lambda: _(
                "Pull {i} of update {step} drew arm {arm}, which pays {mean} plus seeded normal noise with σ = {sd}.",
                **said,
            ),
        )

    def _found(self, value: float, a: int, step: int, mark: str) -> Expr:
        return solved(value, lambda: _(self.how, arm=ARMS[a], step=step), step=step, marks=[mark])

    def _over_arms(self, logs: Floats, log: Callable[[int], Expr]) -> Expr:
        """Σ π_old · log, with the likeliest arms first."""
        old = np.exp(self.update.log_old[0])
        order = np.argsort(-old)
        marks = [f"old {a}" for a in order]
        return long_sum((old * logs)[order], lambda m: self.old(order[m]) * log(order[m]), whole=0, marks=marks)

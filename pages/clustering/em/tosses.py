"""The three coins' working. t counts M-steps, coin 0 is B and coin 1 is C, and a side is 1 for heads or 0 for tails."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Ints
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, ln, operand, total
from byhand.lab.origins import counted, setting

from ..common import likelihood_label
from .climb import Climb

NAMES = ("pi", "p", "q")
_NO_SHARE = 1e-290


@dataclass(frozen=True, eq=False)
class Working:
    """`table` is the problem whose first rows are the tosses, or None where they were typed."""

    table: Problem | None
    y: Ints
    climb: Climb

    @property
    def sides(self) -> list[int]:
        """Those that were seen."""
        return [side for side in (1, 0) if side in self.y]

    def share(self, t: int, side: int) -> Worked:
        """μ, which is the same for all tosses with this side."""
        if side:
            label = _("E-step {t}: chance that a head (1) came from coin B", t=t + 1)
            first, second = r"\pi p", r"(1-\pi) q"
        else:
            label = _("E-step {t}: chance that a tail (0) came from coin B", t=t + 1)
            first, second = r"\pi (1-p)", r"(1-\pi)(1-q)"
        by_b, by_c = self._joint(t, 0, side), self._joint(t, 1, side)
        formula = rf"\mu = \frac{{{first}}}{{{first} + {second}}}"
        return Worked(
            label,
            formula,
            frac(by_b, by_b + by_c),
            self._gamma(t, 0, side),
            marks=self.marks(np.flatnonzero(self.y == side)),
        )

    def estimates(self, t: int) -> list[Worked]:
        """π, p and q, leaving out a coin that no toss is put down to."""
        return [self.estimate(t, which) for which in range(3) if not which or self._uses(t, which - 1)]

    def estimate(self, t: int, which: int) -> Worked:
        """Of π, p or q."""
        while t and which and not self._uses(t, which - 1):
            t -= 1
        result = self.climb.steps[2 * t].params[which]
        if not t:
            return Worked(_("Starting value"), (r"\pi", "p", "q")[which], setting(NAMES[which], result), result)
        if not which:
            numbers = frac(self._sum(t, 0), self._count(None))
            return Worked(_("π after M-step {t}", t=t), r"\pi = \sum \mu_j / n", numbers, result)
        numbers = frac(self._sum(t, which - 1, heads=True), self._sum(t, which - 1))
        if which == 1:
            return Worked(_("Coin B after M-step {t}", t=t), r"p = \sum \mu_j y_j / \sum \mu_j", numbers, result)
        formula = r"q = \sum (1 - \mu_j) y_j / \sum (1 - \mu_j)"
        return Worked(_("Coin C after M-step {t}", t=t), formula, numbers, result)

    def likelihood(self, t: int) -> Worked:
        numbers = total(
            self._count(side) * ln(self._joint(t, 0, side) + self._joint(t, 1, side)) for side in self.sides
        )
        level = self.climb.steps[2 * t].log_likelihood
        return Worked(likelihood_label(t), r"\ln L = \sum_j \ln P(y_j)", numbers, level)

    def expected(self, t: int, shares: int) -> Expr:
        def term(coin: int, side: int) -> Expr:
            size = self._count(side) * self._share(shares, coin, side)
            chance = self._joint(t, coin, side)
            name = {"coin": "BC"[coin], "side": side}
            tosses = _kept(_("Expected tosses of coin {coin} that show {side}", **name), size)
            return tosses * ln(_kept(_("Chance that coin {coin} is tossed and shows {side}", **name), chance))

        return total(term(*case) for case in self._cases(shares))

    def entropy(self, t: int) -> tuple[str, Expr]:
        shares = ((side, self._share(t, coin, side)) for coin, side in self._cases(t))
        formula = r"-\sum_j [\mu_j \ln \mu_j + (1 - \mu_j) \ln (1 - \mu_j)]"
        return formula, -total(self._count(side) * share * ln(share) for side, share in shares)

    def _cases(self, t: int) -> list[tuple[int, int]]:
        return [(coin, side) for coin in (0, 1) for side in self.sides if self._gamma(t, coin, side) > _NO_SHARE]

    def _gamma(self, t: int, coin: int, side: int) -> float:
        return float(self.climb.steps[2 * t].posterior.responsibilities[coin, np.argmax(self.y == side)])

    def _uses(self, t: int, coin: int) -> float:
        return float(self.climb.steps[2 * t - 2].posterior.responsibilities[coin].sum())

    def _share(self, t: int, coin: int, side: int) -> Expr:
        mu = operand(self._gamma(t, 0, side), partial(self.share, t, side))
        return 1 - mu if coin else mu

    def _sum(self, t: int, coin: int, *, heads: bool = False) -> Expr:
        """Of the shares that M-step t takes, over all tosses or over the heads."""
        sides = [side for side in self.sides if side or not heads]
        numbers = total(self._count(side) * self._share(t - 1, coin, side) for side in sides)
        label = _("Expected heads of coin {coin}", coin="BC"[coin])
        if not heads:
            label = _("Expected tosses of coin {coin}", coin="BC"[coin])
        return _kept(label, numbers, (r"\sum (1 - \mu_j)" if coin else r"\sum \mu_j") + " y_j" * heads)

    def _joint(self, t: int, coin: int, side: int) -> Expr:
        params = self.climb.steps[2 * t].params
        pi, heads = (operand(params[which], partial(self.estimate, t, which)) for which in (0, coin + 1))
        return (1 - pi if coin else pi) * (heads if side else 1 - heads)

    def _count(self, side: int | None) -> Expr:
        which = np.arange(len(self.y)) if side is None else np.flatnonzero(self.y == side)
        name = _("Tosses") if side is None else _("Heads") if side else _("Tails")
        if self.table:
            return self.table.cells.count(which, name)
        text = _("{name} in the typed sequence: {n}.", name=name, n=len(which))
        return counted(len(which), text, marks=self.marks(which))

    def marks(self, which: Ints) -> list[int] | list[str]:
        """Of these tosses."""
        return self.table.rows[which].tolist() if self.table else [f"toss {j}" for j in which]


def _kept(label: str, numbers: Expr, formula: str = "") -> Expr:
    """What the numbers come to, which opens to them."""
    return operand(numbers.value(), lambda: Worked(label, formula, numbers, numbers.value()))

"""The pieces of arithmetic that the information labs write out."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import N_, _
from byhand.lab import Choice, Worked
from byhand.lab.arithmetic import Expr, frac, ln, log2, log10, operand
from byhand.lab.brevity import long_sum, short
from byhand.lazy import lazy

UNIT = Choice(
    "unit",
    N_("Unit of information"),
    "bits",
    {"bits": N_("bits (base 2)"), "nats": N_("nats (base e)"), "hartleys": N_("hartleys (base 10)")},
)
KEPT = 3  # terms of a long sum
_LAST_BITS = 1e-12


@dataclass(frozen=True)
class Unit:
    word: str
    base: float
    latex: str
    log: Callable[[Expr | float], Expr]

    @property
    def name(self) -> str:
        return _(self.word)

    @property
    def convention(self) -> str:
        base = "e" if self.base == math.e else self.base
        return _(
            "Logarithms are to base {base}, so the unit is {unit}. 0 log 0 counts as 0.", base=base, unit=self.name
        )


UNITS = {
    "bits": Unit(N_("bits"), 2, r"\,\log_2", log2),
    "nats": Unit(N_("nats"), math.e, r"\,\ln\,", ln),
    "hartleys": Unit(N_("hartleys"), 10, r"\,\log_{10}", log10),
}


@dataclass(frozen=True, eq=False)
class Distribution:
    """Counts or probabilities of named outcomes. `given(k)` is weight k as an operand."""

    name: str  # such as "P"
    outcomes: Sequence[str]
    weights: Floats
    given: Callable[[int], Expr]
    marks: Sequence[str]  # one for each outcome

    @lazy
    def p(self) -> Floats:
        shares: Floats = self.weights / self.weights.sum()
        return shares

    @lazy
    def possible(self) -> list[int]:
        return np.flatnonzero(self.weights).tolist()

    @lazy
    def is_whole(self) -> bool:
        """Whether the weights are probabilities as they stand."""
        return bool(abs(self.weights.sum() - 1) < _LAST_BITS)

    def total(self) -> Worked:
        numbers = long_sum(self.weights, self.given, KEPT, marks=self.marks)
        return Worked(_("Total of {name}", name=self.name), "N", numbers, self.weights.sum(), marks=self.marks)

    def share(self, k: int) -> Expr:
        """Counts stay fractions."""
        return self.given(k) if self.is_whole else frac(self.given(k), operand(self.weights.sum(), self.total))

    def line(self, k: int) -> Worked:
        label = _("{outcome} under {name}", outcome=short(self.outcomes[k], 40), name=self.name)
        return Worked(label, "q" if self.name == "Q" else "p", self.share(k), self.p[k], marks=[self.marks[k]])

    def ref(self, k: int) -> Expr:
        """The share as one number."""
        return self.given(k) if self.is_whole else operand(self.p[k], lambda: self.line(k))

    def summed(self, values: Floats, term: Callable[[int], Expr], keep: int = KEPT) -> Expr:
        """Over the outcomes that can happen."""
        which = self.possible
        return long_sum(
            values[which], lambda i: term(which[i]), keep, whole=keep + 1, marks=[self.marks[k] for k in which]
        )

    def entropy(self, unit: Unit) -> Expr:
        """−Σ p log p, written out."""
        terms = self.p * np.log(np.where(self.p > 0, self.p, 1)) / np.log(unit.base)
        return -self.summed(terms, lambda k: self.share(k) * unit.log(self.share(k)))

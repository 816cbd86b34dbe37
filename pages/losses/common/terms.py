"""The pieces of arithmetic that the information labs write out."""

import math
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import N_, _
from byhand.lab import Choice
from byhand.lab.arithmetic import Expr, frac, ln, log2, num
from byhand.lab.brevity import long_sum

UNIT = Choice("unit", N_("Unit of information"), "bits", {"bits": N_("bits"), "nats": N_("nats")})


@dataclass(frozen=True)
class Unit:
    id: str

    @property
    def name(self) -> str:
        return _(UNIT.options[self.id])

    @property
    def base(self) -> float:
        return 2 if self.id == "bits" else math.e

    @property
    def latex(self) -> str:
        return r"\,\log_2" if self.id == "bits" else r"\,\ln\,"

    def log(self, value: Expr) -> Expr:
        return log2(value) if self.id == "bits" else ln(value)

    def entropy(self, weights: Floats) -> Expr:
        """−Σ p log p, written out."""
        p = weights[weights > 0] / weights.sum()
        terms = [part * self.log(part) for part in shares(weights[weights > 0])]
        return -long_sum(p * np.log(p) / np.log(self.base), terms.__getitem__, keep=3)


def shares(weights: Floats) -> list[Expr]:
    """Each weight over their total. Counts stay fractions."""
    whole = float(weights.sum())
    if whole > 1 and (weights == weights.round()).all():
        return [frac(int(weight), int(whole)) for weight in weights]
    return [num(weight / whole) for weight in weights]

"""What the simulated views share: many samples, and the mean of what was fitted to each."""

from collections.abc import Callable
from functools import partial

from byhand.engine.arrays import Floats
from byhand.i18n import N_, _
from byhand.lab import Count, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted

RESAMPLES = 1000
SEED = Count("random_state", N_("Seed of the samples"), 0, 0, 99, advanced=True)


def resamples() -> Expr:
    return counted(RESAMPLES, lambda: _("The samples that the lab simulates."))


def mean_line(label: str, values: Floats, fit: Callable[[int], Worked]) -> Worked:
    """`fit(k)` is the line that gives sample k its value."""
    terms = long_sum(values, lambda k: operand(values[k], partial(fit, k)))
    return Worked(label, r"\bar\beta", frac(terms, resamples()), values.mean())

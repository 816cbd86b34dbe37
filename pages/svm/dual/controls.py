"""What every view of the dual lab asks for."""

import math
from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, LogScale, Needs

from ..common import PRICE

NEEDS = Needs(task="classification", two_classes=True, max_rows=300)
PENALTY = LogScale(
    "C", PRICE, 1.0, 0.01, 1000, also=(math.inf,), help=N_("∞ is the hard margin, which allows no violation.")
)
GAMMA = LogScale(
    "gamma",
    N_("γ, how narrow each bump is"),
    1.0,
    0.001,
    100,
    when={"kernel": "rbf"},
    help=N_("If the exercise gives σ, then γ = 1 / (2σ²)."),
)
UNSCALED = replace(SCALE, default=False)
CONTROLS = (PENALTY, UNSCALED)

"""What every view of the dual lab asks for."""

import math
from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, LogScale, Needs

from ..common import PRICE

NEEDS = Needs(task="classification", two_classes=True, max_rows=300)
CONTROLS = (
    LogScale(
        "C", PRICE, 1.0, 0.01, 1000, also=(math.inf,), help=N_("∞ is the hard margin, which allows no violation.")
    ),
    replace(SCALE, default=False),
)

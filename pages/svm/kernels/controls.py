"""The controls and needs that several views of the kernel lab have."""

from dataclasses import replace
from typing import Any

from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Count, DataChoice, LogScale, Needs, Settings

from ..common import PRICE

KERNEL = Choice("kernel", N_("Kernel"), "rbf", {"linear": N_("linear"), "poly": N_("polynomial"), "rbf": N_("RBF")})
PENALTY = LogScale("C", PRICE, 1.0, 0.01, 1000)
GAMMA = LogScale("gamma", N_("γ, how narrow each bump is"), 1.0, 0.01, 100, when={"kernel": "rbf"})
DEGREE = Count("degree", N_("Degree p"), 2, 1, 10, when={"kernel": "poly"})
FOLDED_SCALE = replace(SCALE, advanced=True)

POINTS = Needs(task="classification", two_classes=True, max_rows=600)
MOONS = DataChoice("moons")


def shape_values(settings: Settings) -> tuple[str, list[Any]]:
    """The control that shapes this kernel, and its stops. The linear kernel has none."""
    if settings.kernel == "rbf":
        return "gamma", GAMMA.ladder(settings.gamma)
    return "degree", list(range(1, int(DEGREE.high) + 1)) if settings.kernel == "poly" else [settings.degree]


def changed(settings: Settings, **values: Any) -> Settings:
    return Settings(settings | values)

"""The optimiser, its settings and the start."""

from dataclasses import dataclass, replace

from byhand.engine.errors import InputError
from byhand.figures.theme import GREEN, INK, OLIVE, PINK, PURPLE
from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Count, DataChoice, LogScale, Needs, Number, Point, Position, Switch


@dataclass(frozen=True)
class Rate(Position):
    """A number above 0, or blank for the lab's choice."""

    def parse(self, text: str) -> float | None:
        value = super().parse(text)
        if value is not None and not 0 < value <= 1e12:
            raise InputError(N_("It must be above 0, and at most {high}."), high=1e12)
        return value


NAMES = {
    "batch": N_("Batch"),
    "stochastic": N_("Stochastic"),
    "momentum": N_("Momentum"),
    "adam": N_("Adam"),
    "newton": N_("Newton"),
}
COLORS = dict(zip(NAMES, (PURPLE, OLIVE, GREEN, PINK, INK), strict=True))

ONE_COLUMN = Needs(task="either", features=1, two_classes=True, editable=False, max_rows=1000)
ONE_NUMBER = replace(ONE_COLUMN, task="regression", two_classes=False)
SPRING = DataChoice("spring")

OPTIMISER = Choice("optimiser", N_("Optimiser"), "momentum", NAMES)
ETA = Rate(
    "eta",
    N_("Learning rate η"),
    on_data=False,
    is_main=True,
    help=N_("If it is blank, each optimiser gets a rate that suits the data. Newton's method needs none."),
)
N_STEPS = Count("n_steps", N_("Number of steps"), 30, 1, 200, rewinds=True)
BETA = Number("beta", N_("Momentum β"), 0.6, 0, 0.99)
NESTEROV = Switch("nesterov", N_("Look ahead (Nesterov)"), False, advanced=True)
ADAMS = (
    Number("beta_1", N_("Adam's β₁"), 0.9, 0, 0.999, 0.001, advanced=True),
    Number("beta_2", N_("Adam's β₂"), 0.999, 0, 0.9999, 0.001, advanced=True),
    LogScale("epsilon", N_("Adam's ε"), 1e-8, 1e-12, 1, advanced=True),
)
SHUFFLE = Switch("shuffle", N_("Shuffle the rows for each pass"), True, advanced=True)
UNSCALED = replace(SCALE, default=False)
START = Point(
    "start",
    N_("Start (b, w)"),
    sizes=lambda problem: [2],
    help=N_("You can also drag it."),
    advanced=True,
)

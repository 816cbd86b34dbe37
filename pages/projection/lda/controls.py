"""The controls and needs that several views have."""

from byhand.i18n import N_
from byhand.lab import Choice, DataChoice, Needs, Position

TWO_CLASSES = Needs(task="classification", two_classes=True)
PARALLEL = DataChoice("parallel")

ANGLE = Position("angle", N_("Angle of the line, in degrees"))
WITHIN = Choice(
    "within",
    N_("A class's scatter divides by"),
    "none",
    {"none": N_("nothing"), "n": "n", "n-1": "n − 1"},
    help=N_("Some courses add the classes' covariances. With classes of unequal size, that turns the direction."),
    advanced=True,
)
TOWARDS = Choice(
    "towards",
    N_("The direction leads to"),
    "second",
    {"second": N_("the second class"), "first": N_("the first class")},
    advanced=True,
)
DDOF = {"none": None, "n": 0, "n-1": 1}

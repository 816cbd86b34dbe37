"""The data and the controls that the views share."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, SPREAD, Choice, Count, DataChoice, Needs, Number, Point, Problem

MOST_COMPONENTS = 20  # that are drawn or worked

PLANE = Needs(task="none", features=2)
TABLE = Needs(task="none", features=None, editable=False)
CLOUD = DataChoice("tilted", n=40, noise=0.3)
MARKS = DataChoice("marks")

STANDARDISE = replace(
    SCALE,
    default=False,
    help=N_("The components then come from the correlation matrix. Use it where the columns' units differ."),
)
DIVISOR = replace(
    SPREAD,
    label=N_("Variances divide by"),
    default="n-1",
    when={},
    help=N_("It scales the eigenvalues of a covariance matrix, and changes no direction or share."),
)
SIGN = Choice(
    "sign",
    N_("A direction's positive entry"),
    "largest",
    {"largest": N_("The largest in size"), "first": N_("The first")},
    advanced=True,
    help=N_("v and −v lie on one line, so either is right. Books and programs differ."),
)
CONVENTIONS = (STANDARDISE, DIVISOR, SIGN)
N_COMPONENTS = Count("n_components", N_("Components kept"), 2, 1, MOST_COMPONENTS)
ANGLE = Number("angle", N_("Angle of the line, in degrees"), 110, 0, 180, 1, clears=("towards",))
TOWARDS = Point("towards", N_("A point on the line"), advanced=True)


def row_names(problem: Problem) -> list[str]:
    return [*dict.fromkeys(map(problem.cells.name, problem.shown))]


def row_at(problem: Problem, name: str) -> int:
    return next(int(i) for i in problem.shown if problem.cells.name(i) == name)

"""The data and the controls that the views share."""

from dataclasses import replace

from byhand.figures.trees import BRANCH
from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Switch

from ..common.case import CASE
from ..common.needs import every_column
from ..common.sums import BASE
from .family import TITLES

NEEDS = every_column("classification", max_rows=1000)
EXAMPLE = DataChoice("watermelon")

FAMILY = Choice("family", N_("Tree family"), "id3", TITLES)
_BRANCHES = {
    "id3": N_("Opened branch of ID3 (node number)"),
    "c45": N_("Opened branch of C4.5 (node number)"),
    "cart": N_("Opened branch of CART (node number)"),
}
AVERAGE_GAIN = Switch(
    "average_gain",
    N_("C4.5: at least average gain"),
    True,
    help=N_("Only columns whose information gain is at least the average compete on gain ratio."),
)
GROWTH = (
    AVERAGE_GAIN,
    Count("max_depth", N_("Greatest depth"), 6, 1, 30, rewinds=True),
    Count(
        "min_cases",
        N_("Fewest rows in a branch"),
        1,
        1,
        50,
        advanced=True,
        help=N_("A split needs two branches with at least this many rows."),
    ),
    BASE,
    CASE,
)
BRANCHES = tuple(replace(BRANCH, name=f"branch_{id}", label=label) for id, label in _BRANCHES.items())

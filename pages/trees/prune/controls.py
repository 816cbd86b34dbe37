"""The data and the controls that the views of CART share, and those of ID3 and C4.5."""

from dataclasses import replace
from typing import Any

from byhand.i18n import N_
from byhand.lab import Choice, DataChoice, FromData, Problem, Settings, Text

from ..common.cart import CRITERION, on_text
from ..common.needs import every_column
from ..common.sums import BASE
from ..families.controls import AVERAGE_GAIN

CART_NEEDS = replace(every_column("either", max_rows=1500), holdout=True, max_cells=200_000)
CART_EXAMPLE = DataChoice("moons", n=300, noise=0.35)
IMPURITY = replace(CRITERION, when={"task": "classification"}, advanced=True)

MULTIWAY_NEEDS = replace(CART_NEEDS, task="classification", scores_held_out=True, max_rows=1000)
GROWER = (
    Choice("family", N_("Tree family"), "id3", {"id3": "ID3", "c45": "C4.5"}),
    replace(AVERAGE_GAIN, when={"family": "c45"}, advanced=True),
    BASE,
)
VALIDATION = (
    Text(
        "validation",
        N_("Validation rows"),
        "",
        on_data=True,
        help=N_("By number or name, such as 4, 5, 8 or 11-13. The tree is grown on the others."),
    ),
    FromData("tie_class", N_("Where classes tie, a leaf says"), None, lambda problem: problem.classes, advanced=True),
)
# Navel ties with colour at the root, and the first column wins.
ZHOU_EXAMPLE = DataChoice("watermelon", columns=("navel", "colour", "root", "sound", "texture", "touch"))


def parameters(problem: Problem, settings: Settings) -> dict[str, Any]:
    criterion = {} if problem.task == "regression" else {"criterion": settings.criterion}
    return criterion | on_text(problem, settings)

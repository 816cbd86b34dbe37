"""The data and the controls that the views share."""

from byhand.i18n import N_
from byhand.lab import FromData, Position, Problem

from ..common.cart import CRITERION
from ..common.needs import every_column


def _columns(problem: Problem) -> list[str]:
    """Numbers first, since they have a threshold to drag, and columns that never vary last."""
    constant = problem.bounds[:, 0] == problem.bounds[:, 1]
    order = sorted(range(len(problem.features)), key=lambda j: (constant[j], problem.levels[j] is not None))
    return [problem.features[j] for j in order]


NEEDS = every_column("classification", max_rows=2000)
CONTROLS = (
    FromData("column", N_("Column to split on"), None, _columns, clears=("threshold", "subset")),
    CRITERION,
    Position("threshold", N_("Threshold")),
    Position("subset", N_("Subset (its number in the list)")),
)

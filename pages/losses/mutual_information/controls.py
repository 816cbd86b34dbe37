"""The joint table, which one view types and the other fills in from two columns."""

from byhand.i18n import N_
from byhand.lab import Matrix

JOINT = Matrix(
    "joint",
    N_("Joint table: a row for each x, a column for each y"),
    ((30.0, 10.0), (12.0, 18.0), (3.0, 27.0)),
    most=12,
    help=N_("Type probabilities, fractions such as 1/3, or counts."),
)

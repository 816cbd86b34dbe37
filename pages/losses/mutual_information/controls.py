"""The joint table, which one view types and the other fills in from two columns."""

from byhand.i18n import N_
from byhand.lab import Matrix, Text

JOINT = Matrix(
    "joint",
    N_("Joint table: a row for each x, a column for each y"),
    ((30.0, 10.0), (12.0, 18.0), (3.0, 27.0)),
    most=12,
    help=N_("Type probabilities, fractions such as 1/3, or counts."),
)
_COMMAS = N_("With commas between them. They are used if there is one for each value.")
X_NAMES = Text("x_names", N_("Names of the values of X"), "", advanced=True, help=_COMMAS)
Y_NAMES = Text("y_names", N_("Names of the values of Y"), "", advanced=True, help=_COMMAS)

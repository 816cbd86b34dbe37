"""The data and the controls that the views share."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Count, DataChoice, LogScale, Matrix, Needs

from ..common import ITERATIONS, RANDOM_STATE

NEEDS = Needs(task="none", features=(1, 2), max_rows=2000)
EXAMPLE = DataChoice("ellipses")

N_COMPONENTS = Count("n_components", N_("K, the number of components"), 3, 1, 8)
FLOOR = LogScale(
    "reg_covar",
    N_("ε, the variance floor"),
    1e-6,
    1e-6,
    1,
    also=(0.0,),
    help=N_("This share of each column's variance is added to every covariance's diagonal."),
)
MEANS = Matrix(
    "means_init",
    N_("Starting means"),
    None,
    most=8,
    on_data=True,
    advanced=True,
    help=N_("One on each line, in the data's units. You can also drag them."),
)
START = (
    RANDOM_STATE,
    MEANS,
    Matrix(
        "variances_init",
        N_("Starting variances"),
        None,
        most=8,
        on_data=True,
        advanced=True,
        help=N_("One line for each component, in the data's units squared. Four numbers are a 2 × 2 matrix."),
    ),
    Matrix("weights_init", N_("Starting weights"), None, most=8, on_data=True, advanced=True),
    Choice(
        "learn",
        N_("EM learns"),
        "all",
        {
            "all": N_("Weights, means and variances"),
            "means-weights": N_("Weights and means"),
            "means-variances": N_("Means and variances"),
            "means": N_("Means only"),
        },
        advanced=True,
    ),
    ITERATIONS,
)
SCALING = replace(SCALE, advanced=True)

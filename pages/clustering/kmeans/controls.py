"""The data and the controls that the views share."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, LogScale, Matrix, Needs, Text

from ..common import RANDOM_STATE

NEEDS = Needs(task="none", features=(1, 2))
EXAMPLE = DataChoice("blobs")

INIT = Choice(
    "init",
    N_("Start from"),
    "random",
    {
        "random": N_("Random points"),
        "plus-plus": N_("k-means++"),
        "placed": N_("Centres that I place"),
        "rows": N_("Points that I name"),
    },
)
STARTS = (
    Matrix(
        "centers",
        N_("Starting centres"),
        None,
        most=9,
        when={"init": "placed"},
        on_data=True,
        help=N_("One on each line, in the data's units. You can also drag them."),
    ),
    Text(
        "start_rows",
        N_("Starting points"),
        "",
        when={"init": "rows"},
        on_data=True,
        help=N_("Their names or row numbers, with commas between them. Leave it empty for the first K."),
    ),
)
METRIC = Choice(
    "metric",
    N_("Distance"),
    "squared",
    {"squared": N_("Squared Euclidean"), "euclidean": N_("Euclidean"), "manhattan": N_("Manhattan")},
    advanced=True,
)
SEED = replace(RANDOM_STATE, when={"init": ("random", "plus-plus")})
STOPPING = (
    Choice(
        "stop",
        N_("Stop when"),
        "labels",
        {
            "labels": N_("No assignment changes"),
            "centers": N_("The centres are still"),
            "inertia": N_("The objective is flat"),
            "max_iter": N_("A step cap is reached"),
        },
        advanced=True,
    ),
    LogScale(
        "tol",
        N_("Stopping tolerance"),
        0.01,
        1e-6,
        0.5,
        when={"stop": ("centers", "inertia")},
        advanced=True,
        help=N_("For centres, a share of the mean column variance. For the objective, a share of the inertia."),
    ),
    Count("max_iter", N_("Most updates"), 2, 1, 50, when={"stop": "max_iter"}, advanced=True),
)

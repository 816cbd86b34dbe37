"""The data and the controls that the views share."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Needs, Position, Text

NEEDS = Needs(task="none", features=(1, 2), max_rows=2000)
EXAMPLE = DataChoice("hook", seed=1)
WATERMELONS = DataChoice("watermelon-4")
ZHOU = {"eps": 0.11, "min_samples": 5, "scale": False}

EPS = Position(
    "eps",
    N_("ε, the radius"),
    is_main=True,
    help=N_("A distance as the model sees it. Left empty, it is taken at the knee of the k-distance plot."),
)
MIN_SAMPLES = Count("min_samples", N_("MinPts, with the point itself"), 5, 1, 50)
METRIC = Choice(
    "metric", N_("Distance"), "euclidean", {"euclidean": N_("Euclidean"), "manhattan": N_("Manhattan")}, advanced=True
)
SEEDS = Text(
    "seeds",
    N_("First seeds"),
    "",
    on_data=True,
    help=N_("The core points that start the first clusters, by name or row number. The rest follow in row order."),
)

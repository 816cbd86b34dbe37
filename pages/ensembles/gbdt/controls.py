"""The controls that both views take."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, LogScale, Number

from ..needs import rounds_within

CONTROLS = (
    Count("n_estimators", N_("Rounds"), 12, 1, 200, rewinds=True, room=rounds_within(20_000_000)),
    LogScale("learning_rate", N_("η, the learning rate"), 0.3, 0.01, 1),
    Count("max_depth", N_("Depth of each tree"), 2, 1, 6),
    Choice(
        "loss",
        N_("Loss to descend"),
        "squared_error",
        {"squared_error": N_("Squared error"), "absolute_error": N_("Absolute error")},
        when={"task": "regression"},
    ),
    Number("subsample", N_("Share of rows for each tree"), 1.0, 0.1, 1, 0.05),
    Choice(
        "init",
        N_("Start from"),
        "best",
        {"best": N_("The best constant"), "zero": N_("Zero")},
        advanced=True,
    ),
)

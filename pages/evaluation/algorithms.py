"""The code behind this topic's steps."""

from byhand.engine.validation import validation_steps
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm

_OPAQUE = ("learn", "loss", "splits", "model", "yield.model")

ROUNDS = Algorithm(validation_steps, hiding=_OPAQUE)
OUTER_ROUNDS = Algorithm(
    validation_steps,
    hiding=_OPAQUE,
    note=N_("These are the outer rounds. Each call of learn runs the same loop for every k, on inner folds."),
)

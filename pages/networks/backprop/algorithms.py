"""The code behind this lab's steps."""

from byhand.engine.networks.training import backprop_steps
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm

TRAINING_STEPS = Algorithm(
    backprop_steps,
    hiding=("network", "batches", "patience", "before", "z", "a", "deltas", "weights", "yield.weights"),
    note=N_("The code's loss is taken before each update, with the penalty. The working's is taken after the epoch."),
)

"""The controls of the views that train a network, and those that all views have."""

from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Count, LogScale

ACTIVATIONS = {"logistic": N_("Sigmoid"), "tanh": "tanh", "relu": "ReLU", "identity": N_("None (linear)")}

SEED = Count("random_state", N_("Seed of the starting weights"), 0, 0, 999, advanced=True)
ACTIVATION = Choice("activation", N_("Activation"), "tanh", ACTIVATIONS)
TRAINING = (
    Count("units", N_("Units in a hidden layer"), 4, 1, 100),
    Count("layers", N_("Hidden layers"), 1, 1, 4),
    ACTIVATION,
    LogScale("learning_rate_init", N_("Learning rate η"), 0.03, 1e-4, 10),
    LogScale("alpha", N_("L2 penalty α"), 1e-4, 1e-5, 100, also=(0,)),
    Count("max_iter", N_("Epochs"), 300, 1, 2000, advanced=True),
    Choice(
        "solver",
        N_("Update rule"),
        "adam",
        {"adam": "Adam", "sgd": N_("Nesterov's momentum"), "plain": N_("Gradient descent")},
        advanced=True,
    ),
    Count("batch_size", N_("Rows in a batch"), 200, 1, 2000, advanced=True),
    Choice("init", N_("Starting weights"), "random", {"random": N_("Random"), "zeros": N_("All 0")}, advanced=True),
    SEED,
    SCALE,
)
EPOCH = N_("epoch {step} of {last}")

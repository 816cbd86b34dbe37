"""The controls of the views that work one row, and of those that train a network."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Count, DataChoice, LogScale, Needs, Switch

from ...regression.rows import ROW
from .typed import USUAL_HIDDEN, Numbers

ACTIVATIONS = {"logistic": N_("Sigmoid"), "tanh": "tanh", "relu": "ReLU", "identity": N_("None (linear)")}

SEED = Count("random_state", N_("Seed of the starting weights"), 0, 0, 999, advanced=True)
ACTIVATION = Choice("activation", N_("Activation"), "tanh", ACTIVATIONS)
TRAINING = (
    Count("units", N_("Units in a hidden layer"), 6, 1, 100),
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

WORKED_ROW = replace(ROW, rewinds=False, help=N_("Its number in the table."))
ONE_ROW_NEEDS = Needs(task="either", features=None, text="dummies", editable=False)
EXAM = DataChoice("exam", n=20, columns=("study (h)", "sleep (h)"))
ONE_ROW_CONTROLS = (
    Numbers("hidden", N_("Hidden units"), USUAL_HIDDEN, help=N_("One number for each hidden layer, such as 3, 2.")),
    Choice("f", N_("Activation"), "logistic", ACTIVATIONS),
    LogScale("eta", N_("Learning rate η"), 0.5, 1e-6, 100),
    Numbers(
        "weights",
        N_("Weights w1, w2, …"),
        "",
        help=N_("Unit by unit, with a semicolon after each unit's weights. Left blank, they are drawn at random."),
    ),
    Numbers("biases", N_("Biases"), "", help=N_("One for each unit, or one for each layer.")),
    Numbers("x", N_("Inputs x, in place of the table"), "", replaces_data=True, advanced=True),
    Numbers("y", N_("Targets y"), "", advanced=True),
    Choice(
        "loss",
        N_("The error E"),
        "half",
        {"half": "½ Σ (y − o)²", "squared": "Σ (y − o)²", "log_loss": N_("Cross-entropy")},
        advanced=True,
    ),
    Choice(
        "output",
        N_("Activation of the outputs"),
        "auto",
        {"auto": N_("To suit the targets"), **ACTIVATIONS},
        when={"loss": ("half", "squared")},
        help=N_("Classes, and typed targets from 0 to 1, suit a sigmoid. Other numbers get no activation."),
        advanced=True,
    ),
    Switch("train_intercepts", N_("Update the biases"), True, advanced=True),
    replace(WORKED_ROW, when={"x": ""}),
    replace(SEED, when={"weights": ""}),
    replace(SCALE, when={"x": ""}, advanced=True),
)

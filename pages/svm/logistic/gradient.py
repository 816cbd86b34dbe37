"""Gradient descent on every column, as an exercise sets it."""

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Method, Problem, Settings, View

from ...descent import algorithms
from ...descent.controls import LABELS, NAMED, asks, controls
from ...descent.links import Logistic
from ...descent.scene import code, scene
from ...descent.start import read
from .controls import ALL_COLUMNS, EXAM


def link_of(problem: Problem, settings: Settings) -> Logistic:
    if len(problem.classes) < 2:
        raise InputError(N_("Logistic regression needs rows of two classes."))
    has_signs = problem.classes[0].replace("−", "-") in ("-1", "-1.0")
    return Logistic(signed=has_signs if settings.labels == "table" else settings.labels == "signs")


VIEW = View(
    id="gradient",
    title=N_("Descent by hand"),
    question=N_("How does each step of gradient descent change every weight?"),
    needs=ALL_COLUMNS,
    default_data=EXAM,
    controls=controls(1.0, LABELS),
    scene=lambda problem, settings: scene(problem, settings, link_of(problem, settings)),
    code=lambda problem, settings: code(problem, settings, link_of(problem, settings)),
    algorithm=algorithms.GRADIENT_DESCENT,
    explanation=N_(
        "Each weight moves against its own slope: the mean, over the rows, of the error $p - y$ times that row's "
        "value in the column. The learning rate $\\eta$ sets how far. The intercept does the same, with a value of "
        "1 in every row.\n\n"
        "One step of **gradient descent** on paper is: score each row, take the sigmoid, subtract $y$, multiply by "
        "$x$, average, and update. All weights use the same errors, from before the step. It is the rule of "
        "linear regression, with $p$ as the prediction."
    ),
    methods=(
        Method(
            id="logistic-descent",
            title=N_("Gradient descent for logistic regression"),
            hint=N_("Type the table, with the class last, as 0 and 1 or as −1 and +1. You can add η and the start."),
            example=N_("x1 x2 y\n1 2 0\n2 1 0\n3 4 1\n4 3 1\neta = 0.1\nsteps = 2"),
            settings={"eta": 0.1, "n_steps": 2},
            asks=asks(LABELS),
            named=NAMED,
            read=read,
        ),
    ),
)

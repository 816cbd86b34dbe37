"""The controls and needs that several views of logistic regression have."""

import math

from byhand.i18n import N_
from byhand.lab import DataChoice, LogScale, Needs, Point

PENALTY = LogScale(
    "C",
    N_("C, the weight of the data"),
    1.0,
    0.01,
    100,
    also=(math.inf,),
    help=N_("The larger C is, the weaker the penalty on the weights. ∞ is no penalty."),
)
LEARNING_RATE = LogScale(
    "learning_rate",
    N_("Learning rate η"),
    2.0,
    0.01,
    50,
    help=N_("For gradient descent. Newton's method finds its own step."),
)
START = Point("start", N_("Start (w, b)"), sizes=lambda problem: [2])

ONE_COLUMN = Needs(task="classification", features=1, two_classes=True, max_rows=1000)
ALL_COLUMNS = Needs(
    task="classification", features=None, text="dummies", two_classes=True, editable=False, max_rows=2000, max_width=200
)
EXAM = DataChoice("exam")

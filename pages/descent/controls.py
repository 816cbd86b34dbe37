"""The start, the rate and the conventions on which courses differ."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Control, Count, LogScale, Point, Position, Switch

from ..regression.rows import CASE, CASE_NAMES, ROW
from ..regression.shared import INTERCEPT

HALVED = Switch("halved", N_("Put ½ before the squared error"), True, advanced=True)
LABELS = Choice(
    "labels",
    N_("Write the classes as"),
    "table",
    {"table": N_("The table does"), "binary": N_("0 and 1"), "signs": N_("−1 and +1")},
    advanced=True,
)
CONVENTIONS = (
    Point(
        "weights",
        N_("Starting weights"),
        sizes=lambda problem: (len(problem.features), len(problem.features) + 1),
        help=N_("One for each column, or all 0 if blank. With one number more, the first is the intercept."),
        advanced=True,
    ),
    replace(INTERCEPT, advanced=True),
    Position("bias", N_("Starting intercept"), when={"fit_intercept": True}, advanced=True),
    Choice("average", N_("The loss is"), "mean", {"mean": N_("The mean"), "sum": N_("The sum")}, advanced=True),
)

# What a sheet calls each given.
NAMED = {
    "eta": ("eta", "η", "alpha", "α", "lr", "rate", "learning rate", "学习率", "步长"),
    "n_steps": ("steps", "iterations", "updates", "迭代次数", "步数"),
    "weights": ("w", "weights", "theta", "θ", "beta", "β", "start", "权重", "初始值", "初值"),
    "bias": ("b", "bias", "intercept", "偏置", "截距"),
    "case": CASE_NAMES,
}


def controls(eta: float, convention: Control) -> tuple[Control, ...]:
    return (
        LogScale("eta", N_("Learning rate η"), eta, 1e-9, 100),
        Count("n_steps", N_("Number of steps"), 20, 1, 200, rewinds=True),
        Choice("batch", N_("Each step uses"), "all", {"all": N_("All rows"), "row": N_("One row, in turn")}),
        SCALE,
        CASE,
        *CONVENTIONS,
        convention,
        replace(ROW, when={"batch": "all"}, rewinds=False),
    )


def asks(convention: Control) -> tuple[str, ...]:
    return ("eta", "n_steps", "weights", "bias", "case", "batch", "average", convention.name, "fit_intercept", "scale")

"""Gradient boosting on any columns, row by row, with a new case."""

from byhand.figures.trees import BRANCH
from byhand.i18n import N_
from byhand.lab import DataChoice, Method, Problem, Scene, Settings, View

from ...trees.common.needs import every_column
from .. import algorithms
from ..boosting_table import table_scene
from ..case import CASE, NAMED, NAMED_DEPTH
from ..common import ROW
from .controls import CONTROLS
from .fit import code, fit, parameters
from .working import Working

_NAMED = NAMED | NAMED_DEPTH | {"init": ("start", "init", "初始值")}
_METHODS = (
    Method(
        id="gradient-boosting",
        title=N_("Gradient boosting for a number"),
        hint=N_("Type x and y, or a table. You can add the rounds, η, the depth and a new case."),
        example=N_("x = 1 2 3 4 5 6\ny = 2 3 5 9 10 13\nrounds = 2\nη = 0.5\nnew = 4.2"),
        task="regression",
        settings={"n_estimators": 3, "learning_rate": 1.0, "max_depth": 1},
        asks=("n_estimators", "learning_rate", "max_depth", "case", "init", "loss"),
        named=_NAMED,
    ),
    Method(
        id="gradient-boosting-classes",
        title=N_("Gradient boosting for classes"),
        hint=N_("Type x and y, or a table. You can add the rounds, η, the depth and a new case."),
        example=N_("x = 1 2 3 4 5 6\ny = 0 0 1 0 1 1\nrounds = 2\nη = 0.5\nnew = 4.2"),
        task="classification",
        settings={"n_estimators": 2, "learning_rate": 1.0, "max_depth": 1},
        asks=("n_estimators", "learning_rate", "max_depth", "case", "init"),
        named=_NAMED,
    ),
)


def scene(problem: Problem, settings: Settings) -> Scene:
    return table_scene(Working(fit(problem, parameters(settings))), settings)


VIEW = View(
    id="table",
    title=N_("Row by row"),
    question=N_("How is a round of gradient boosting worked out, row by row?"),
    needs=every_column("either", max_rows=2000),
    default_data=DataChoice("lihang-boosting"),
    controls=(*CONTROLS, CASE, ROW, BRANCH),
    scene=scene,
    code=code,
    algorithm=algorithms.GBDT,
    explanation=N_(
        "Each tree adds $\\eta$ times one leaf's value to a row's score. A round of GBDT on paper goes in four steps. "
        "Work out every row's residual $r$. Split where the squared error of $r$ is least. Give each leaf its best "
        "step, which for the squared error is its mean residual. Then update the scores.\n\n"
        "For classes the score is the log odds, $r = y - p$, and a leaf takes one Newton step, $\\sum r / \\sum p(1 - "
        "p)$. The trees are regression trees either way. A new case starts at $F_0$ and collects one leaf from each "
        "tree."
    ),
    methods=_METHODS,
)

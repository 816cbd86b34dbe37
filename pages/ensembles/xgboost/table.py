"""XGBoost on any columns, row by row, with a new case."""

from byhand.figures.trees import BRANCH
from byhand.i18n import N_
from byhand.lab import DataChoice, Method, Problem, Scene, Settings, View

from .. import algorithms
from ..boosting_table import table_scene
from ..case import CASE, NAMED, NAMED_DEPTH
from ..common import ROW
from .controls import N_ESTIMATORS, TABLE_NEEDS, TREE_SIZE, TUNING
from .fit import parameters, script, working_of

_HINT = N_("Type x and y, or a table. You can add the rounds, η, λ, γ, the depth, the base score and a new case.")
_SETTINGS = {"n_estimators": 2, "min_child_weight": 0.0, "gain": "paper"}
_ASKS = (
    "n_estimators",
    "learning_rate",
    "reg_lambda",
    "gamma",
    "max_depth",
    "case",
    "base_score",
    "gain",
    "min_child_weight",
)
_NAMED = {
    **NAMED,
    **NAMED_DEPTH,
    "reg_lambda": ("λ", "lambda"),
    "gamma": ("γ", "gamma"),
    "base_score": ("base score", "base", "start", "initial prediction", "初始值", "初始预测值"),
    "min_child_weight": ("min child weight", "cover"),
}
_METHODS = (
    Method(
        id="xgboost",
        title=N_("XGBoost for a number"),
        hint=_HINT,
        example=N_("x = 1 2 3 4 5\ny = 2 3 8 9 4\nrounds = 2\nη = 0.5\nλ = 1\nγ = 1\nnew = 3.2"),
        task="regression",
        settings=_SETTINGS,
        asks=_ASKS,
        named=_NAMED,
    ),
    Method(
        id="xgboost-classes",
        title=N_("XGBoost for classes"),
        hint=_HINT,
        example=N_("x = 1 2 3 4 5 6\ny = 0 0 1 1 1 0\nrounds = 2\nη = 0.5\nλ = 1\nbase score = 0.5\nnew = 3.2"),
        task="classification",
        settings=_SETTINGS,
        asks=_ASKS,
        named=_NAMED,
    ),
)


def scene(problem: Problem, settings: Settings) -> Scene:
    return table_scene(working_of(problem, settings, parameters(settings, settings.n_estimators)), settings)


def code(problem: Problem, settings: Settings) -> str:
    return script(problem, parameters(settings, settings.n_estimators))


VIEW = View(
    id="table",
    title=N_("Row by row"),
    question=N_("How is a round of XGBoost worked out, row by row?"),
    needs=TABLE_NEEDS,
    default_data=DataChoice("lihang-boosting"),
    controls=(N_ESTIMATORS, *TREE_SIZE, CASE, *TUNING, ROW, BRANCH),
    scene=scene,
    code=code,
    algorithm=algorithms.XGBOOST,
    explanation=N_(
        "Each tree adds $\\eta$ times one leaf weight to a row's score. A round on paper goes in four steps. Work out "
        "every row's gradient $g$ and Hessian $h$ at its current score. Take the splits with the greatest gain. Give "
        "each leaf the weight $-G/(H + \\lambda)$. Then update the scores.\n\n"
        "A new case starts at the **base score** and collects one leaf from every tree. For a number, that sum is the "
        "prediction. For two classes it is the log odds, and the sigmoid turns it into a probability."
    ),
    methods=_METHODS,
)

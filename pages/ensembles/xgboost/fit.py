"""XGBoost fitted for the lab's settings, and the script that fits the library's."""

from typing import Any

import numpy as np

from byhand.engine.ensembles import XGBClassifier, XGBRegressor
from byhand.engine.ensembles.second_order import XGBStep
from byhand.engine.ensembles.xgb import XGB
from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments, joined, table_source

from ..common import Boosted, coded, engine_imports, held_out, loss_script, picked
from ..sizes import kept_fit
from .working import Working

_SHARED = ("learning_rate", "max_depth", "gamma", "reg_lambda", "reg_alpha", "min_child_weight", "max_bin")
_GAIN_FACTORS = {"library": 1.0, "paper": 0.5}


def parameters(settings: Settings, rounds: int, patience: int = 0) -> dict[str, Any]:
    """`patience` is the rounds without progress after which boosting stops. With 0 it never does."""
    chosen = (
        {"n_estimators": rounds} | picked(settings, *_SHARED, "subsample", "colsample_bytree") | {"random_state": 0}
    )
    chosen["gamma"] /= _GAIN_FACTORS[settings.gain]
    if settings.base_score is not None:
        chosen["base_score"] = settings.base_score
    return chosen | ({"early_stopping_rounds": patience} if patience else {})


def fit(problem: Problem, chosen: dict[str, Any]) -> Boosted[XGB, XGBStep]:
    if len(np.unique(problem.y)) == 2 and problem.classes and not 0 < chosen.get("base_score", 0.5) < 1:
        raise InputError(N_("For two classes the base score is a probability, above 0 and below 1."))
    model: XGB = (XGBRegressor if problem.task == "regression" else XGBClassifier)(**chosen)
    data = coded(problem), problem.y, [held_out(problem)]
    return kept_fit(problem, model, data, lambda fitted: Boosted.of(problem, fitted))


def working_of(problem: Problem, settings: Settings, chosen: dict[str, Any]) -> Working:
    return Working(fit(problem, chosen), _GAIN_FACTORS[settings.gain])


def output_of(fitted: Boosted[XGB, XGBStep], settings: Settings) -> int:
    """Which of a round's trees the visitor asked for."""
    problem = fitted.problem
    if not problem.classes:
        return 0
    return fitted.output_for(int(np.argmax(problem.y == problem.classes.index(settings.tree_of))))


def script(problem: Problem, chosen: dict[str, Any]) -> str:
    """By the xgboost library where that grows the lab's trees, and otherwise by the engine."""
    name, output = ("XGBRegressor", "predict") if problem.task == "regression" else ("XGBClassifier", "predict_proba")
    binned = any(len(np.unique(column)) > chosen["max_bin"] for column in problem.X.T)
    watched = "early_stopping_rounds" in chosen
    given, table = arguments(chosen, *chosen), table_source(problem)
    options = f", eval_set=[({table_source(problem, 'X_test')}, y_test)]" if watched else ""
    if binned or any(problem.levels) or min(chosen["subsample"], chosen["colsample_bytree"]) < 1:
        head = engine_imports(problem, name)
        head += "\n\n# The xgboost library takes the same arguments, but has other bins and samples, and no text."
    else:
        head = f"from xgboost import {name}\n\n# Where splits tie, the library may choose another than the lab."
        given += ', tree_method="exact"'
        options += ", verbose=False" if watched else ""
    fitting = f"""
        model = {name}({given})
        result = model.fit({table}, y{options}).{output}({table})
    """
    return joined(head, fitting, loss_script(problem))


def round_script(problem: Problem, chosen: dict[str, Any], m: int, printing: str) -> str:
    """The script, and then `printing` about the engine's record of round m, which is called `step`."""
    name = "XGBRegressor" if problem.task == "regression" else "XGBClassifier"
    stepping = f"""
        from byhand import engine  # which keeps each round's working

        step = list(engine.{name}({arguments(chosen, *chosen)}).steps({table_source(problem)}, y))[{m - 1}]
    """
    return script(problem, chosen) + "\n\n" + joined(stepping, printing)

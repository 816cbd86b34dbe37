"""XGBoost fitted for the lab's settings, and the script that fits the library's."""

from typing import Any

import numpy as np

from byhand.engine.ensembles import XGBClassifier, XGBRegressor
from byhand.engine.ensembles.xgb import XGB, XGBStep
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments

from ..common import Boosted, coded, held_out, picked

_SHARED = ("learning_rate", "max_depth", "gamma", "reg_lambda", "reg_alpha", "min_child_weight", "max_bin")


def parameters(settings: Settings, rounds: int, patience: int = 0) -> dict[str, Any]:
    """`patience` is the rounds without progress after which boosting stops. With 0 it never does."""
    chosen = (
        {"n_estimators": rounds} | picked(settings, *_SHARED, "subsample", "colsample_bytree") | {"random_state": 0}
    )
    return chosen | ({"early_stopping_rounds": patience} if patience else {})


def fit(problem: Problem, chosen: dict[str, Any]) -> Boosted[XGB, XGBStep]:
    def boost() -> Boosted[XGB, XGBStep]:
        model = (XGBRegressor if problem.task == "regression" else XGBClassifier)(**chosen)
        return Boosted.of(problem, model, model.steps(coded(problem), problem.y, [held_out(problem)]))

    return problem.cached(("xgboost", *chosen.values()), boost)


def script(problem: Problem, chosen: dict[str, Any]) -> str:
    name, output = ("XGBRegressor", "predict") if problem.task == "regression" else ("XGBClassifier", "predict_proba")
    binned = any(len(np.unique(column)) > chosen["max_bin"] for column in problem.X.T)
    watched = ", eval_set=[(X_test, y_test)], verbose=False" * ("early_stopping_rounds" in chosen)
    return f"""
        from xgboost import {name}

        # The library's bins, samples and tied splits differ from the lab's, and it takes text codes as numbers.
        model = {name}({arguments(chosen, *chosen)}, tree_method="{"hist" if binned else "exact"}")
        result = model.fit(X, y{watched}).{output}(X)
        print(result[:5])
    """

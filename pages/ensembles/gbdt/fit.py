"""Gradient boosting fitted for the lab's settings, and the script that does the same."""

from typing import Any

import numpy as np

from byhand.engine.ensembles import GradientBoostingClassifier, GradientBoostingRegressor
from byhand.engine.ensembles.boosting import BoostStep
from byhand.engine.ensembles.gbdt import GradientBoosting
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments, joined, table_source

from ..common import Boosted, coded, engine_imports, loss_script, picked
from ..sizes import kept_fit

Fit = Boosted[GradientBoosting, BoostStep]


def parameters(settings: Settings) -> dict[str, Any]:
    chosen = picked(settings, "n_estimators", "learning_rate", "max_depth", "subsample")
    chosen["loss"] = settings.loss if settings.task == "regression" else "log_loss"
    return chosen | {"init": "zero" if settings.init == "zero" else None, "random_state": 0}


def fit(problem: Problem, chosen: dict[str, Any]) -> Fit:
    kind = GradientBoostingRegressor if problem.task == "regression" else GradientBoostingClassifier
    model: GradientBoosting = kind(**chosen)
    return kept_fit(problem, model, (coded(problem), problem.y), lambda fitted: Boosted.of(problem, fitted))


def code(problem: Problem, settings: Settings) -> str:
    name, output = "GradientBoostingRegressor", "predict"
    if problem.task == "classification":
        name, output = "GradientBoostingClassifier", "predict_proba"
    chosen, table = parameters(settings), table_source(problem)
    head = f"from sklearn.ensemble import {name}"
    if settings.subsample < 1 or any(problem.levels) or np.isnan(problem.X).any():
        head = engine_imports(problem, name)
    fitting = f"""
        # scikit-learn's differs from the lab's in the subsamples that it draws, and breaks tied splits at random.
        model = {name}({arguments(chosen, *chosen)}).fit({table}, y)
        result = model.{output}({table})
    """
    return head + "\n\n" + joined(fitting, loss_script(problem, settings.loss))

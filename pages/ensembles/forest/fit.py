"""A forest with its errors tree by tree, and the script that fits one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Labels
from byhand.engine.ensembles import RandomForestClassifier, RandomForestRegressor
from byhand.engine.ensembles.bagging import TreeStep
from byhand.engine.ensembles.forest import RandomForest
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments, joined, table_source
from byhand.lazy import lazy

from ..common import coded, engine_imports, picked
from ..sizes import kept_fit
from .controls import NO_LIMIT, max_features


@dataclass(frozen=True, eq=False)
class Forest:
    problem: Problem
    model: RandomForest
    trees: list[TreeStep]

    @property
    def classes(self) -> Labels | None:
        return self.model.classes_ if isinstance(self.model, RandomForestClassifier) else None

    @lazy
    def out_of_bag(self) -> Floats:
        """The error after each tree, over the rows that some tree so far has left out. NaN while there is none."""
        judged = np.logical_or.accumulate(self.model.counts_ == 0)
        losses = np.where(judged, self.losses(self.model.out_of_bag(self.problem.X), self.problem.y), 0)
        return np.asarray(losses.sum(axis=1) / np.where(judged.any(axis=1), judged.sum(axis=1), np.nan))

    @lazy
    def held_out(self) -> Floats:
        if not len(self.problem.y_test):
            return np.empty(0)
        means = self.model.sum_.staged(self.problem.X_test)[1:] / np.arange(1, len(self.trees) + 1)[:, None, None]
        return np.asarray(self.losses(means, self.problem.y_test).mean(axis=1))

    def losses(self, values: Floats, y: Labels) -> Floats:
        """Whether each of `values` (…, n, outputs) names the wrong class, or its squared error."""
        losses = (values[..., 0] - y) ** 2 if self.classes is None else self.classes[values.argmax(axis=-1)] != y
        return np.asarray(losses, dtype=float)


def parameters(settings: Settings) -> dict[str, Any]:
    chosen = picked(settings, "n_estimators", "min_samples_leaf")
    if settings.max_depth != NO_LIMIT:
        chosen["max_depth"] = int(settings.max_depth)
    return chosen | {"max_features": max_features(settings.max_features), "random_state": 0}


def _model(problem: Problem, chosen: dict[str, Any]) -> RandomForest:
    return (RandomForestRegressor if problem.task == "regression" else RandomForestClassifier)(**chosen)


def fit(problem: Problem, chosen: dict[str, Any]) -> Forest:
    model = _model(problem, chosen)
    return Forest(problem, model, list(model.steps(coded(problem), problem.y)))


def forest_of(problem: Problem, settings: Settings) -> Forest:
    model, data = _model(problem, parameters(settings)), (coded(problem), problem.y)
    return kept_fit(problem, model, data, lambda fitted: Forest(problem, fitted.model, list(fitted.steps)))


def code(problem: Problem, settings: Settings) -> str:
    if problem.task == "regression":
        name, error = "RandomForestRegressor", "np.nanmean((model.oob_prediction_ - y) ** 2)"
    else:
        name, error = "RandomForestClassifier", "1 - model.oob_score_"
    chosen = parameters(settings)
    fitting = f"""
        # sklearn.ensemble's forest takes the same arguments, but draws other rows and columns than the lab does.
        model = {name}({arguments(chosen, *chosen)}, oob_score=True).fit({table_source(problem)}, y)
        result = {{"out-of-bag error": {error}, "importance": model.feature_importances_}}
        print(result)
    """
    return engine_imports(problem, name) + "\n\n" + joined(fitting)

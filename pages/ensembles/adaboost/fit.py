"""AdaBoost fitted for the lab's settings, and the script that does the same."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.ensembles import AdaBoostClassifier
from byhand.engine.ensembles.resizing import Fitted
from byhand.engine.ensembles.reweighting import RoundStep
from byhand.engine.trees.cart import DecisionTreeClassifier
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments, joined, table_source

from ..common import coded, engine_imports, picked
from ..sizes import kept_fit

VOTE_DECIMALS = 10  # so that rounding cannot break a tied vote


@dataclass(frozen=True, eq=False)
class Fit:
    model: AdaBoostClassifier
    rounds: list[RoundStep]
    mistakes: Ints  # of the vote after each round, on the training rows
    held: Floats  # its error rate on the held-out rows
    heaviest: float

    @property
    def bounds(self) -> Floats:
        """On the training error of two classes, after each round."""
        return np.cumprod([step.normaliser for step in self.rounds], dtype=np.float64)


def parameters(settings: Settings) -> dict[str, Any]:
    return picked(settings, "n_estimators", "learning_rate") | {"random_state": 0}


def fit_of(problem: Problem, settings: Settings) -> Fit:
    is_two_sided = settings.criterion == "two-sided"
    stump = None if is_two_sided else DecisionTreeClassifier(settings.criterion, max_depth=1)
    model = AdaBoostClassifier(
        stump, **parameters(settings), resample=settings.weights == "resample", two_sided=is_two_sided
    )
    return kept_fit(problem, model, (coded(problem), problem.y), lambda fitted: _judged(problem, fitted))


def _judged(problem: Problem, fitted: Fitted[AdaBoostClassifier, RoundStep]) -> Fit:
    model, rounds = fitted.model, list(fitted.steps)
    wrong, wrong_held = (
        model.classes_[model.sum_.staged(X)[1:].round(VOTE_DECIMALS).argmax(axis=2)] != y
        for X, y in ((problem.X, problem.y), (problem.X_test, problem.y_test))
    )
    heaviest = max(float(max(step.weights.max(), step.updated.max())) for step in rounds)
    return Fit(model, rounds, wrong.sum(axis=1), wrong_held.mean(axis=1) if wrong_held.size else np.empty(0), heaviest)


def code(problem: Problem, settings: Settings) -> str:
    chosen = parameters(settings)
    given = arguments(chosen, *chosen)
    table, has_half = table_source(problem), settings.say == "half"
    wrong = f"np.sum(model.predict({table}) != y)"
    printing = f'print("classifier weights:", result, "errors:", model.estimator_errors_, "wrong:", {wrong})'
    is_plain = not any(problem.levels) and not np.isnan(problem.X).any()
    if settings.criterion == "gini" and settings.weights == "reweight" and is_plain:
        halving = " / 2  # scikit-learn leaves out the textbook's ½" if has_half else ""
        return f"""
            from sklearn.ensemble import AdaBoostClassifier

            model = AdaBoostClassifier({given}).fit(X, y)
            result = model.estimator_weights_{halving}
            {printing}
        """
    imported, stump = "AdaBoostClassifier", "two_sided=True"
    if settings.criterion != "two-sided":
        imported += ", DecisionTreeClassifier"
        stump = f"DecisionTreeClassifier({arguments(settings, 'criterion')}, max_depth=1)"
    fitting = f"""
        model = AdaBoostClassifier({stump}, {given}, resample={settings.weights == "resample"})
        model.fit({table}, y)
        result = {"" if has_half else "2 * "}model.estimator_weights_
        {printing}
    """
    return engine_imports(problem, imported) + "\n\n" + joined(fitting)

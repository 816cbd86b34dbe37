"""An ensemble that is given more or fewer stages equals a fresh fit, and fits only the new ones."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from itertools import count

import numpy as np
import pytest

from byhand.engine import (
    AdaBoostClassifier,
    DecisionTreeClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
    XGBClassifier,
    XGBRegressor,
)
from byhand.engine.ensembles import bagging, learner
from byhand.engine.ensembles.resizing import Resizable
from byhand.engine.trees.growth import grow
from byhand.engine.trees.tree import Tree
from byhand.stopping import Abandoned, only_while

RNG = np.random.default_rng(0)
X = RNG.normal(size=(120, 4))
NUMBER = X[:, 0] * X[:, 1] + X[:, 2] + RNG.normal(size=120)
TWO, THREE = (NUMBER > 0).astype(int), np.digitize(NUMBER, [-0.7, 0.7])
SAMPLED = {"subsample": 0.7, "colsample_bytree": 0.8, "colsample_bynode": 0.7, "random_state": 1}


def watching(y):
    return X[:80], y[:80], [(X[80:], y[80:])]


CASES = {
    "forest of classes": (RandomForestClassifier(oob_score=True, random_state=1), X, THREE),
    "forest of numbers": (RandomForestRegressor(max_features=2, random_state=1), X, NUMBER),
    "adaboost": (AdaBoostClassifier(random_state=1), X, TWO),
    "adaboost, resampled": (AdaBoostClassifier(resample=True, random_state=1), X, THREE),
    "adaboost, soon perfect": (AdaBoostClassifier(DecisionTreeClassifier(max_depth=7), random_state=1), X, TWO),
    "gbdt": (GradientBoostingRegressor(subsample=0.6, max_features=2, random_state=1), X, NUMBER),
    "gbdt of classes": (GradientBoostingClassifier(subsample=0.6, random_state=1), X, THREE),
    "xgb": (XGBRegressor(gamma=1, **SAMPLED), X, NUMBER),
    "xgb, stopped early": (XGBClassifier(early_stopping_rounds=3, **SAMPLED), *watching(THREE)),
    "xgb of numbers, stopped early": (XGBRegressor(early_stopping_rounds=2, **SAMPLED), *watching(NUMBER)),
}
every_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def contents(record):
    parts = {field.name: getattr(record, field.name) for field in fields(record)}
    if isinstance(record, Tree):
        return parts
    shared = ("stage", "batch", "root")  # the tree stands for these
    return {name: part for name, part in parts.items() if name not in shared} | {"tree": contents(record.tree)}


def check_equals_fresh_fit(fitted, size, model, *data):
    fresh = replace(model, n_estimators=size)
    np.testing.assert_equal(list(map(contents, fitted.steps)), list(map(contents, fresh.steps(*data))))
    np.testing.assert_array_equal(fitted.model.response(X), fresh.response(X))
    for name in ("feature_importances_", "stages_used", "stopped_", "oob_score_", "counts_", "estimator_weights_"):
        np.testing.assert_equal(getattr(fitted.model, name, None), getattr(fresh, name, None))


@every_case
def test_any_order_of_sizes_equals_fresh_fits(case):
    sizes = Resizable(*case)
    fits = [(sizes.fitted(size), size) for size in (1, 2, 5, 3, 6, 6, 1, 30, 4, 31, 29)]
    for fitted, size in fits:
        check_equals_fresh_fit(fitted, size, *case)


@pytest.mark.parametrize("name", ["adaboost, soon perfect", "xgb, stopped early", "xgb of numbers, stopped early"])
def test_the_cases_that_should_stop_midway_do(name):
    assert 1 < len(Resizable(*CASES[name]).fitted(30).steps) < 29


@pytest.mark.parametrize("name", ["forest of classes", "adaboost", "gbdt", "xgb"])
def test_only_new_trees_are_grown(name, monkeypatch):
    roots = []

    def counted(*given, **named):
        grown = grow(*given, **named)
        roots.append(grown.sapling.roots)
        return grown

    monkeypatch.setattr(bagging, "grow", counted)
    monkeypatch.setattr(learner, "grow", counted)
    sizes = Resizable(*CASES[name])
    for size, new in [(8, 8), (9, 1), (4, 0), (9, 0), (12, 3)]:
        roots.clear()
        sizes.fitted(size)
        assert sum(roots) == new


@every_case
def test_an_interrupted_fit_leaves_no_trace(case):
    sizes = Resizable(*case)
    sizes.fitted(1)
    for allowed in count():
        passed = count()
        try:
            with only_while(lambda passed=passed, allowed=allowed: next(passed) < allowed):
                fitted = sizes.fitted(4)
            break
        except Abandoned:
            continue
    assert allowed > 3
    check_equals_fresh_fit(fitted, 4, *case)


@every_case
def test_threads_may_resize_at_once(case):
    sizes, wanted = Resizable(*case), [3, 12, 14, 7, 20, 19, 2, 21]
    with ThreadPoolExecutor(3) as pool:
        for fitted, size in zip(pool.map(sizes.fitted, wanted), wanted, strict=True):
            check_equals_fresh_fit(fitted, size, *case)

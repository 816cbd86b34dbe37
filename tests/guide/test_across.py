"""Each claim that a question across topics makes, from the link that it offers or from the engine."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats

from byhand import engine
from tests.guide.support import seen
from tests.support import script_result

RNG = np.random.default_rng(0)
X, NEW = RNG.normal(size=(60, 2)), RNG.normal(size=(40, 2))
Y = X @ [1.0, 2.0] + RNG.normal(size=60)
CLASSES = (Y > 0).astype(int)


def is_linear(scores):
    design = np.column_stack([np.ones(len(NEW)), NEW])
    return np.allclose(design @ np.linalg.lstsq(design, scores)[0], scores)


def test_these_models_share_a_linear_score():
    for model in (engine.LinearRegression(), engine.Ridge(), engine.Lasso(0.1)):
        assert is_linear(model.fit(X, Y).predict(NEW))
    assert is_linear(special.logit(engine.LogisticRegression().fit(X, CLASSES).predict_proba(NEW)[:, 1]))
    assert is_linear(engine.SVC(kernel="linear").fit(X, CLASSES).decision_function(NEW))
    assert not is_linear(engine.SVC(kernel="rbf").fit(X, CLASSES).decision_function(NEW))
    assert not is_linear(special.logit(engine.GaussianNB().fit(X, CLASSES).predict_proba(NEW)[:, 1]))


@pytest.mark.parametrize(
    ("name", "options", "target", "depends"),
    [
        ("KNeighborsClassifier", {}, CLASSES, True),
        ("KMeans", {"n_clusters": 2, "random_state": 0}, None, True),
        ("SVC", {"kernel": "linear"}, CLASSES, True),
        ("Ridge", {}, Y, True),
        ("Lasso", {"alpha": 0.1}, Y, True),
        ("LogisticRegression", {}, CLASSES, True),
        ("LinearRegression", {}, Y, False),
        ("DecisionTreeRegressor", {"max_depth": 3}, Y, False),
        ("RandomForestRegressor", {"n_estimators": 5, "random_state": 0}, Y, False),
        ("GradientBoostingRegressor", {"n_estimators": 5}, Y, False),
        ("GaussianNB", {}, CLASSES, False),
    ],
)
def test_distances_and_penalties_depend_on_units_and_the_rest_do_not(name, options, target, depends):
    first, second = (
        getattr(engine, name)(**options).fit(X * unit, target).predict(NEW * unit) for unit in (1, [1, 1 / 64])
    )
    assert np.allclose(first, second) != depends


def test_unscaled_columns_mislead_neighbours_and_descent():
    run, _frame = seen("which-need-scaling")
    offsets = np.abs(run.problem.Z - run.settings.probe)
    nearest = offsets[np.argsort(np.linalg.norm(offsets, axis=1))[: run.settings.n_neighbors]]
    bill, mass = nearest.mean(axis=0) / run.problem.X.std(axis=0)
    assert mass < 0.05 and bill > 0.5
    run, _frame = seen("which-need-scaling", 1)
    intercepts, slopes = np.array([run.scene.frame(t).worked[-2].result[0] for t in run.scene.steps[1:]]).T
    assert np.all(np.diff(slopes)[1:] * np.diff(slopes)[:-1] < 0)
    assert intercepts[-1] < engine.LinearRegression().fit(run.problem.X, run.problem.y).intercept_ / 2


def test_each_loss_is_a_negative_log_likelihood():
    for index in (0, 1):
        _density, nll, rescaled = seen("loss-and-likelihood", index)[1].worked
        assert nll.result == pytest.approx(rescaled.result)
    run, frame = seen("loss-and-likelihood", 2)
    theta, loss = script_result(run)["theta"], frame.worked[-1].result
    p = special.expit(theta[0] + run.problem.Z @ theta[1:])
    assert_allclose(loss, -stats.bernoulli.logpmf(run.problem.y, p).mean())

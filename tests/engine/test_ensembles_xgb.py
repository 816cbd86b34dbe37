import numpy as np
import pytest
import xgboost

from byhand.engine import InputError
from byhand.engine.ensembles import XGBClassifier, XGBRegressor


def table(seed, classes=0, n=240, missing=0.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3)).astype(np.float32).astype(float)
    y = X[:, 0] + np.sin(2 * X[:, 1]) + rng.normal(0, 0.5, n)
    X[rng.random(X.shape) < missing] = np.nan
    return X, np.digitize(y, np.quantile(y, np.linspace(0, 1, classes + 1)[1:-1] ** 1.2)) if classes else y


def both(classes, **options):
    ours, theirs = (XGBClassifier, xgboost.XGBClassifier) if classes else (XGBRegressor, xgboost.XGBRegressor)
    return ours(**options), theirs(**options, tree_method="exact", n_jobs=1)


@pytest.mark.parametrize("seed", range(36))
def test_predictions_are_the_librarys(seed):
    classes = [0, 2, 3][seed % 3]
    X, y = table(seed, classes, missing=0.15 * (seed % 2))
    options = [{}, {"gamma": 3.0}, {"reg_alpha": 1.5, "reg_lambda": 0.1}, {"base_score": 0.3, "reg_lambda": 10}][
        seed % 4
    ]
    # Labels give the first round only a few values of g, so small nodes would tie.
    size = {"max_depth": 2, "min_child_weight": 6.1} if classes else {"max_depth": 5}
    ours, theirs = (model.fit(X, y) for model in both(classes, n_estimators=8, **size, **options))
    expected = theirs.predict_proba(X) if classes else theirs.predict(X)
    np.testing.assert_allclose(ours.response(X), expected, atol=5e-6)


def test_the_gain_is_the_librarys_and_twice_the_papers():
    X, y = table(0)
    ours, theirs = both(0, n_estimators=1, max_depth=1)
    (step,) = ours.steps(X, y)
    H, G = step.tree.totals.T
    papers = (G[1] ** 2 / (H[1] + 1) + G[2] ** 2 / (H[2] + 1) - G[0] ** 2 / (H[0] + 1)) / 2
    (reported,) = theirs.fit(X, y).get_booster().get_score(importance_type="gain").values()
    assert (step.tree.gain[0], 2 * papers) == pytest.approx((reported, reported), rel=1e-6)
    assert [len(XGBRegressor(1, max_depth=1, gamma=k * papers).fit(X, y).sum_.trees) for k in (1.9, 2.1)] == [3, 1]


def test_gamma_spares_a_weak_split_above_a_strong_one():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 5, dtype=float), np.array([0, 4, 4, 0.5] * 5)
    (step,) = XGBRegressor(1, gamma=5).steps(X, y)
    assert step.tree.gain[0] < 5 and step.tree.n_leaves == 4


def pseudo_huber(y, F):
    root = np.sqrt(1 + (F - y) ** 2)
    return (F - y) / root, 1 / root**3


def heavier_positives(y, F):
    p, weight = 1 / (1 + np.exp(-F)), 1 + 1.37 * y
    return weight * (p - y), weight * p * (1 - p)


@pytest.mark.parametrize(("classes", "objective"), [(0, pseudo_huber), (2, heavier_positives)])
def test_a_custom_objective_matches_the_librarys(classes, objective):
    X, y = table(1, classes)
    ours, theirs = (m.fit(X, y) for m in both(classes, n_estimators=5, max_depth=2, objective=objective))
    np.testing.assert_allclose(ours.total(X)[:, 0], theirs.predict(X, output_margin=True), atol=5e-6)


@pytest.mark.parametrize("answer", [lambda y, F: (F, -np.ones(len(y))), lambda y, F: (F[:2], F[:2])])
def test_a_bad_objective_is_refused(answer):
    with pytest.raises(InputError, match="objective"):
        XGBRegressor(objective=answer).fit(*table(0))


def test_early_stopping_keeps_the_librarys_round():
    X, y = table(2)
    ours, theirs = both(0, max_depth=2, min_child_weight=10, early_stopping_rounds=4)
    watched = [(X[120:], y[120:])]
    ours.fit(X[:120], y[:120], watched), theirs.fit(X[:120], y[:120], eval_set=watched, verbose=False)
    assert ours.best_iteration == theirs.best_iteration == len(ours.sum_) - 5
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), atol=5e-6)
    with pytest.raises(InputError, match="held-out"):
        ours.fit(X, y)


def test_bins_leave_fewer_of_the_same_candidates():
    X, y = table(3, missing=0.1)
    model = XGBRegressor(1, max_bin=8)
    (step,) = model.steps(X, y)
    binned, exact = (model.candidates(step, 0, step.tree.feature[0], binned) for binned in (True, False))
    assert len(binned.gain) == 8  # seven edges, and the missing cells against the rest
    np.testing.assert_allclose(binned.gain, exact.gain[np.isin(exact.thresholds, binned.thresholds)])
    assert binned.gain.max() == pytest.approx(step.tree.gain[0])


def test_sampling_limits_the_rows_and_columns_of_a_tree():
    for step in XGBRegressor(5, subsample=0.5, colsample_bytree=0.4, random_state=0).steps(*table(4)):
        assert step.tree.n_rows[0] == 120 and set(step.tree.feature) == {-1, *step.columns} and len(step.columns) == 1


def test_the_unit_of_the_target_does_not_matter():
    X, y = table(5)
    plain, tiny = (XGBRegressor(5).fit(X, y * unit).predict(X) / unit for unit in (1, 1e-12))
    np.testing.assert_allclose(tiny, plain)

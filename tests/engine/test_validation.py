"""Splits and cross-validation, against scikit-learn and against their own theorems."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import feature_selection, linear_model, model_selection, neighbors
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from byhand.engine import InputError, KNeighborsClassifier, KNeighborsRegressor, LinearRegression, folds, validation


def listed(splits):
    return [(sorted(train), sorted(test)) for train, test in splits]


@pytest.mark.parametrize("seed", range(25))
def test_splits_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    n, k, share = int(rng.integers(30, 80)), int(rng.integers(2, 8)), rng.uniform(0.1, 0.9)
    y, rows = rng.permutation(np.append(np.arange(21) % 3, rng.integers(3, size=n - 21))), np.arange(n)
    pack = np.random.RandomState(seed).permutation(n)
    assert listed(folds.k_fold(pack, k)) == listed(model_selection.KFold(k, shuffle=True, random_state=seed).split(y))
    assert listed(folds.stratified_k_fold(rows, y, k)) == listed(model_selection.StratifiedKFold(k).split(y, y))
    assert listed(folds.leave_one_out(n)) == listed(model_selection.LeaveOneOut().split(y))
    assert listed(folds.hold_out(rows, share)) == listed(
        [model_selection.train_test_split(rows, test_size=share, shuffle=False)]
    )


@pytest.mark.parametrize("seed", range(25))
def test_a_whole_pipeline_has_scikit_learns_errors(seed):
    rng, are_classes, k, kept = np.random.default_rng(seed), bool(seed % 2), 1 + 2 * (seed % 3), 3 + seed % 4
    X = rng.normal(size=(45, 8)) * rng.uniform(0.1, 50, 8)
    y = rng.integers(3, size=45) if are_classes else X[:, 0] + rng.normal(size=45)
    X[rng.integers(45, size=3), [0, 1, 2]] = np.nan
    splits = folds.k_fold(rng.permutation(45), 3)
    kind = KNeighborsClassifier if are_classes else KNeighborsRegressor
    learn = validation.preparing(validation.selecting(kind(k).fit, kept, are_classes), standardise=True)
    loss = validation.zero_one if are_classes else validation.squared
    ours = [step.error for step in validation.validation_steps(learn, loss, X, y, splits)]
    score = feature_selection.f_classif if are_classes else feature_selection.f_regression
    steps = SimpleImputer(strategy="median"), StandardScaler(), feature_selection.SelectKBest(score, k=kept)
    peer = make_pipeline(*steps, getattr(neighbors, kind.__name__)(k))
    scoring = "accuracy" if are_classes else "neg_mean_squared_error"
    assert ours == pytest.approx(are_classes - model_selection.cross_val_score(peer, X, y, cv=splits, scoring=scoring))


def test_nested_cross_validation_is_that_of_a_grid_search():
    rng, ks = np.random.default_rng(0), [1, 4, 9]
    X = rng.normal(size=(40, 2))
    y = X[:, 0] + rng.normal(size=40)
    candidates = [KNeighborsRegressor(k).fit for k in ks]
    tune = validation.tuning(candidates, validation.squared, lambda own: folds.k_fold(np.arange(len(own)), 3))
    ours = validation.estimate(tune, validation.squared, X, y, folds.k_fold(np.arange(40), 4))
    options = {"scoring": "neg_mean_squared_error"}
    search = model_selection.GridSearchCV(neighbors.KNeighborsRegressor(), {"n_neighbors": ks}, cv=3, **options)
    assert ours == pytest.approx(-model_selection.cross_val_score(search, X, y, cv=4, **options).mean())


def test_leaving_one_out_of_least_squares_divides_each_residual_by_one_less_its_leverage():
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(20, 3)), rng.normal(size=20)
    design = np.column_stack([np.ones(20), X])
    residuals = y - linear_model.LinearRegression().fit(X, y).predict(X)
    expected = np.mean((residuals / (1 - np.diag(design @ np.linalg.pinv(design)))) ** 2)
    ours = validation.estimate(LinearRegression().fit, validation.squared, X, y, folds.leave_one_out(20))
    assert ours == pytest.approx(expected)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 3), min_size=6, max_size=40), st.integers(2, 6), st.integers(0, 99))
def test_folds_test_every_row_once_and_share_out_every_class(labels, k, seed):
    y, pack = np.array(labels), np.random.default_rng(seed).permutation(len(labels))
    stratified = folds.stratified_k_fold(pack, y, k)
    for splits in (folds.k_fold(pack, k), stratified):
        assert sorted(np.concatenate([test for _train, test in splits])) == list(range(len(y)))
        assert all(sorted([*train, *test]) == list(range(len(y))) for train, test in splits)
        assert len(splits) == k and np.ptp([len(test) for _train, test in splits]) <= 1
    assert np.ptp([np.bincount(y[test], minlength=4) for _train, test in stratified], axis=0).max() <= 1


def test_a_bootstrap_sample_tests_what_it_never_drew():
    splits = folds.bootstrap(50, 2000, np.random.default_rng(0))
    assert all(len(train) == 50 and set(test) == set(range(50)) - set(train) for train, test in splits)
    assert np.mean([len(test) for _train, test in splits]) / 50 == pytest.approx(0.98**50, abs=0.003)
    assert all(len(test) == 1 for _train, test in folds.bootstrap(2, 20, np.random.default_rng(0)))


def test_splits_that_cannot_be_made_name_the_cause():
    with pytest.raises(InputError, match="5 folds need at least 5 rows"):
        folds.k_fold(np.arange(4), 5)
    with pytest.raises(InputError, match="rows"):
        folds.bootstrap(1, 1, np.random.default_rng(0))
    assert [len(folds.hold_out(np.arange(100), share)[0].test) for share in (0.001, 0.55, 1)] == [1, 55, 99]

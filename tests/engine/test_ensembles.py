"""Forests, AdaBoost, gradient boosting and stacking."""

from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import ensemble, linear_model, model_selection, naive_bayes
from sklearn import tree as sk_tree

from byhand import engine
from byhand.engine import InputError, ensembles, surface
from byhand.engine.ensembles import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
    StackingClassifier,
    resampling,
)
from byhand.engine.ensembles.forest import tree_correlation
from byhand.engine.ensembles.stacking import stratified_folds
from byhand.engine.trees.cart import DecisionTreeClassifier, DecisionTreeRegressor

TREE_ENSEMBLES = [name for name in ensembles.__all__ if name != "StackingClassifier"]


def table(seed, classes=0, n=300, d=3):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d)).astype(np.float32).astype(float)
    y = X[:, 0] + np.sin(2 * X[:, 1 % d]) + rng.normal(0, 0.5, n)
    return X, np.digitize(y, np.quantile(y, np.linspace(0, 1, classes + 1)[1:-1] ** 1.2)) if classes else y


@pytest.mark.parametrize("classes", [0, 3])
def test_forests_score_as_scikit_learns_within_seed_noise(classes):
    name = "RandomForestClassifier" if classes else "RandomForestRegressor"
    gaps = []
    for seed in range(25):
        X, y = table(seed, classes, n=500, d=4)
        options = {"n_estimators": 12, "random_state": seed, "max_features": 1 + seed % 4}
        ours, theirs = (getattr(source, name)(**options).fit(X[:120], y[:120]) for source in (ensembles, ensemble))
        scores = [(m.score(X[120:], y[120:]), m.feature_importances_[0]) for m in (ours, theirs)]
        gaps.append(np.subtract(*scores))
    assert (np.abs(np.mean(gaps, axis=0)) < 3 * np.std(gaps, axis=0) / 5).all()


def test_a_forests_tree_is_cart_on_its_bootstrap_sample():
    X, y = table(0, n=60, d=1)
    model = RandomForestRegressor(8, random_state=0, oob_score=True)
    steps = list(model.steps(X, y))
    singles = np.array([DecisionTreeRegressor().fit(X, y, step.counts).predict(X) for step in steps])
    np.testing.assert_allclose([step.tree.value[step.tree.apply(X), 0] for step in steps], singles)
    np.testing.assert_allclose(model.predict(X), singles.mean(axis=0))
    left_out = np.ma.masked_where(model.counts_ > 0, singles).mean(axis=0)
    np.testing.assert_allclose(model.oob_prediction_, left_out.filled(np.nan))
    assert all(step.counts.sum() == 60 for step in steps)


def test_a_split_takes_the_best_of_the_columns_on_offer():
    X, y = table(1, 2, n=80, d=5)
    for step in RandomForestClassifier(5, max_features=2, random_state=0).steps(X, y):
        split = ~step.tree.is_leaf
        assert (step.offered[split] == step.tree.feature[split, None]).any(axis=1).all()
        stump = DecisionTreeClassifier(max_depth=1).fit(X[:, step.offered[0]], y, step.counts)
        assert step.tree.gain[0] == pytest.approx(stump.tree_.gain[0])


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_a_two_sided_stump_has_the_least_error_of_all_whose_sides_differ(seed, classes):
    rng = np.random.default_rng(seed)
    x, level, y = (
        rng.integers(4, size=40),
        rng.choice([*"abcde"], 40),
        rng.integers(classes, size=40) * (rng.random(40) < 0.6),
    )
    lefts = [x <= v for v in range(3)] + [np.isin(level, one) for size in (1, 2) for one in combinations("abcde", size)]
    model = AdaBoostClassifier(n_estimators=8, two_sided=True)
    for step in model.steps(list(zip(x.tolist(), level.tolist(), strict=True)), y):
        votes = (np.where(left, a, b) for left in lefts for a, b in permutations(range(classes), 2))
        assert step.error == pytest.approx(min(step.weights @ (said != y) for said in votes), rel=1e-12)
    with pytest.raises(InputError, match="takes no estimator"):
        AdaBoostClassifier(DecisionTreeClassifier(), two_sided=True).fit(x[:, None], y)


def test_tree_correlation_is_the_mean_over_pairs():
    rng = np.random.default_rng(0)
    errors, counts = rng.normal(size=(4, 50)) + rng.normal(size=50), rng.integers(2, size=(4, 50))
    pairs = [np.corrcoef(errors[[a, b]][:, counts[a] + counts[b] == 0])[0, 1] for a in range(4) for b in range(a)]
    assert tree_correlation(errors, counts) == pytest.approx(np.mean(pairs))


@pytest.mark.parametrize("seed", range(25))
def test_adaboost_is_scikit_learns_with_half_the_weights(seed):
    X, y = table(seed, 2 + seed % 3)
    options = {"n_estimators": 10, "learning_rate": [1, 0.5][seed % 2]}
    ours, theirs = AdaBoostClassifier(**options).fit(X, y), ensemble.AdaBoostClassifier(**options).fit(X, y)
    np.testing.assert_allclose(2 * ours.estimator_weights_, theirs.estimator_weights_)
    for output in ("predict_proba", "decision_function"):
        np.testing.assert_allclose(getattr(ours, output)(X + 0.01), getattr(theirs, output)(X + 0.01), atol=1e-10)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)


@pytest.mark.parametrize("criterion", ["gini", "error"])
def test_li_hangs_example_8_1(criterion):
    X, y = np.arange(10.0)[:, None], np.array([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
    model = AdaBoostClassifier(DecisionTreeClassifier(criterion, max_depth=1), 3)
    steps = list(model.steps(X, y))
    assert [step.tree.threshold[0] for step in steps] == [2.5, 8.5, 5.5]
    assert [step.error for step in steps] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [step.alpha for step in steps] == pytest.approx([0.4236489301936017, 0.6496414920651304, 0.752038698388137])
    assert steps[2].updated[[0, 3, 6]] == pytest.approx([1 / 8, 11 / 108, 7 / 108])
    assert (model.classes_[model.staged_response(X).argmax(axis=2)] != y).sum(axis=1).tolist() == [3, 3, 0]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 10_000), st.booleans())
def test_adaboosts_training_error_is_at_most_the_product_of_its_normalisers(seed, resample):
    X, y = table(seed, 2, n=40)
    model = AdaBoostClassifier(n_estimators=8, resample=resample, random_state=seed)
    steps = list(model.steps(X, y))
    assert 1 - model.score(X, y) <= np.prod([step.normaliser for step in steps])
    assert all(step.updated @ step.wrong == pytest.approx(0.5) for step in steps if step.error and step.alpha)


def test_a_perfect_or_a_useless_stump_stops_adaboost():
    perfect = AdaBoostClassifier().fit([[0], [1], [2], [3]], list("--++"))
    assert (perfect.stopped_, perfect.estimator_weights_.tolist()) == ("perfect", [0.5])
    assert perfect.predict([[0], [3]]).tolist() == list("-+")
    useless = AdaBoostClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert (useless.stopped_, useless.estimator_errors_.tolist()) == ("chance", [0.5])
    assert useless.predict_proba([[0, 0]]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("seed", range(32))
def test_gradient_boosting_is_scikit_learns(seed):
    classes = [0, 0, 2, 3][seed % 4]
    X, y = table(seed, classes, n=301)
    options = {"n_estimators": 6, "learning_rate": 0.3, "max_depth": 2, "min_samples_leaf": 20}
    options |= {"loss": "absolute_error", "max_depth": 1} if seed % 4 == 1 else {}
    options |= {"init": "zero"} if seed % 3 == 0 else {}
    name, output = [("GradientBoostingRegressor", "predict"), ("GradientBoostingClassifier", "predict_proba")][
        classes > 0
    ]
    ours, theirs = (getattr(source, name)(**options, random_state=0).fit(X, y) for source in (ensembles, ensemble))
    np.testing.assert_allclose(getattr(ours, output)(X + 0.01), getattr(theirs, output)(X + 0.01), atol=1e-9)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)


def test_li_hangs_example_8_2():
    X, y = np.arange(1.0, 11)[:, None], [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9.0, 9.05]
    model = GradientBoostingRegressor(6, 1.0, max_depth=1, init="zero")
    assert [step.tree.threshold[0] for step in model.steps(X, y)] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    squares = [1.9300083333333, 0.800675, 0.4780083333333, 0.3055592592593, 0.2289152263374, 0.1721780649863]
    assert 20 * model.staged_loss(X, y)[1:] == pytest.approx(squares)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 10_000), st.sampled_from(["squared_error", "absolute_error"]), st.floats(0.05, 1))
def test_no_round_raises_the_training_loss(seed, loss, rate):
    X, y = table(seed, n=30)
    losses = GradientBoostingRegressor(8, rate, loss=loss).fit(X, y).staged_loss(X, y)
    assert (np.diff(losses) <= 1e-12).all()


def test_a_subsampled_tree_is_fitted_on_its_rows_and_added_to_all():
    X, y = table(0, 3, n=60)
    model = GradientBoostingClassifier(3, subsample=0.5, random_state=0)
    step = list(model.steps(X, y))[-1]
    alone = DecisionTreeRegressor(max_depth=1).fit(X[step.rows], -step.g[2, step.rows])
    assert (len(step.rows), step.tree.threshold[2]) == (30, alone.tree_.threshold[0])
    np.testing.assert_allclose(step.after.T, model.decision_function(X))


@pytest.mark.parametrize("seed", range(25))
def test_stacking_is_scikit_learns(seed):
    X, y = table(seed, 2 + seed % 2, n=100 + seed)
    cv = 2 + seed % 4
    ours = [("bayes", engine.GaussianNB()), ("logistic", engine.LogisticRegression())]
    exact = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12)
    theirs = ensemble.StackingClassifier([("bayes", naive_bayes.GaussianNB()), ("logistic", exact)], exact, cv=cv)
    np.testing.assert_allclose(
        StackingClassifier(ours, cv=cv).fit(X, y).predict_proba(X), theirs.fit(X, y).predict_proba(X), atol=1e-4
    )
    for k, (_, rows) in enumerate(model_selection.StratifiedKFold(cv).split(X, y)):
        assert (stratified_folds(y, cv)[rows] == k).all()


@pytest.mark.parametrize("memoriser", [DecisionTreeClassifier, sk_tree.DecisionTreeClassifier])
def test_only_in_sample_predictions_leak_the_label(memoriser):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 2)), rng.integers(2, size=200)
    *_, honest = StackingClassifier([("tree", memoriser(random_state=0))]).steps(X, y)
    *_, leaked = StackingClassifier([("tree", memoriser().fit(X, y))], cv="prefit").steps(X, y)
    assert (leaked.table[:, 0] == y).all() and abs(np.mean(honest.table[:, 0] == y) - 0.5) < 0.1


@pytest.mark.parametrize("name", ensembles.__all__)
@pytest.mark.parametrize("classes", [2, 3])
def test_the_surface_equals_the_pointwise_call(name, classes):
    X, y = table(classes, 0 if name.endswith("Regressor") else classes, n=80, d=2)
    stack = [("tree", DecisionTreeClassifier()), ("svm", engine.SVC())]
    model = getattr(ensembles, name)(
        **{"estimators": stack} if name == "StackingClassifier" else {"n_estimators": 7}
    ).fit(X, y)
    xs, ys = np.linspace(3, -3, 23), np.linspace(-3, 3, 17)
    expected = model.response([(x, y) for y in ys for x in xs])
    np.testing.assert_allclose(surface(model, xs, ys).reshape(expected.shape), expected, atol=1e-9)


@pytest.mark.parametrize("name", TREE_ENSEMBLES)
def test_text_and_missing_cells_are_taken_as_they_are(name):
    X = [[colour, size] for colour in ("red", "green", "blue", None) for size in (1.0, 2.0, None)] * 10
    y = np.array([int(colour in ("green", None)) for colour, _ in X])
    model = getattr(ensembles, name)(n_estimators=40, random_state=0).fit(X, y)
    np.testing.assert_allclose(model.predict(X), y, atol=0.05)


@pytest.mark.parametrize("name", TREE_ENSEMBLES)
def test_the_seed_alone_decides_and_bad_counts_are_named(name):
    X, y = table(0, 2, n=40)
    make = getattr(ensembles, name)
    random = {key: value for key, value in {"subsample": 0.5, "resample": True}.items() if key in make().get_params()}
    first, again, other = (make(n_estimators=4, random_state=s, **random).fit(X, y).response(X) for s in (1, 1, 2))
    assert (first == again).all() and (first != other).any()
    with pytest.raises(InputError, match="n_estimators"):
        make(n_estimators=0).fit(X, y)


def test_models_fitted_together_equal_those_fitted_alone():
    X, y = table(0, n=100, d=1)
    sets, targets = resampling.training_sets(X, y, 3, 30, None, 0)
    alone = {
        "stump": DecisionTreeRegressor(max_depth=1),
        "tree": DecisionTreeRegressor(),
        "boosting": GradientBoostingRegressor(5, resampling.BOOSTING_RATE, max_depth=resampling.BOOSTING_DEPTH),
    }
    for name, model in alone.items():
        together = resampling.fit_each(name, sets, targets, X, 5)
        np.testing.assert_allclose(together, [model.fit(*pair).predict(X) for pair in zip(sets, targets, strict=True)])
    bagged = RandomForestRegressor(400, random_state=0).fit(sets[1], targets[1]).predict(X)
    assert np.abs(resampling.fit_each("bagging", sets, targets, X, 400)[1] - bagged).mean() < 0.05
    parts = resampling.decompose(together, y)
    assert parts.bias2 + parts.variance == pytest.approx(np.mean((together - y) ** 2))


def test_a_forest_is_the_same_on_any_number_of_threads(monkeypatch):
    rng = np.random.default_rng(0)
    X, y, forests = rng.normal(size=(2000, 3)), rng.normal(size=2000), []
    for workers in (1, 3):
        monkeypatch.setattr("byhand.engine.threads.WORKERS", workers)
        model = RandomForestRegressor(40, max_features=2, max_depth=4, random_state=1)
        assert len({id(step.batch) for step in list(model.steps(X, y))}) > 1
        forests.append(model.predict(X))
    assert np.array_equal(*forests)


def test_a_resampled_forest_is_the_same_in_any_batches(monkeypatch):
    rng = np.random.default_rng(3)
    X = rng.normal(size=(7, 60, 6))
    y = X[..., 0] + rng.normal(size=(7, 60))
    together = resampling.fit_each("forest", X, y, X[0], 5)
    monkeypatch.setattr(resampling, "_LARGEST_BATCH", 4000)
    np.testing.assert_allclose(resampling.fit_each("forest", X, y, X[0], 5), together)

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn import neighbors as reference

from byhand.engine import InputError, surface
from byhand.engine.neighbors import Cells, KNeighborsClassifier, KNeighborsRegressor

METRICS = ["euclidean", "manhattan", "chebyshev"]


@pytest.mark.parametrize("seed", range(32))
def test_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.choice([40, 300, 1500]), rng.choice([1, 2, 5, 20])
    X, queries = rng.normal(size=(n, d)), rng.normal(size=(70, d))
    queries[0] = X[0]
    options = {"n_neighbors": int(rng.integers(1, 12)), "weights": ["uniform", "distance"][seed // 4 % 2]}
    options |= {"metric": [*METRICS, "minkowski"][seed % 4], "p": 3}
    labels, numbers = rng.choice(list("abc"), n), rng.normal(size=n)
    ours = KNeighborsClassifier(**options).fit(X, labels)
    theirs = reference.KNeighborsClassifier(**options, algorithm="kd_tree").fit(X, labels)
    assert np.allclose(ours.kneighbors(queries), theirs.kneighbors(queries), 0, 1e-12)
    assert np.allclose(ours.predict_proba(queries), theirs.predict_proba(queries))
    assert (ours.predict(queries) == theirs.predict(queries)).all()
    expected = reference.KNeighborsRegressor(**options, algorithm="kd_tree").fit(X, numbers).predict(queries)
    assert np.allclose(KNeighborsRegressor(**options).fit(X, numbers).predict(queries), expected)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 999), st.sampled_from(METRICS), st.sampled_from(["kd_tree", "brute"]), st.integers(1, 6))
def test_ties_go_to_the_earlier_row(seed, metric, algorithm, k):
    rng = np.random.default_rng(seed)
    X, queries = rng.integers(5, size=(rng.choice([6, 900]), 3)), rng.integers(5, size=(20, 3))
    expected = cdist(queries, X, metric.replace("manhattan", "cityblock")).argsort(axis=1, kind="stable")[:, :k]
    model = KNeighborsRegressor(k, metric=metric, algorithm=algorithm).fit(X / 10, np.zeros(len(X)))
    assert (model.kneighbors(queries / 10)[1] == expected).all()  # tenths tie only to within rounding


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X + 1e9,
        lambda X: X * 1e-100,
        lambda X: X * 1e100,
        lambda X: X + 1e5 * np.sign(X[:, :1]),
        lambda X: X * np.geomspace(1e-3, 1e3, 12),
        lambda X: np.vstack([X[:-1], 1e30 * X[-1]]),
        lambda X: np.vstack([1e30 * X[0], X[1:]]),
    ],
)
def test_the_float32_shortlist_loses_no_neighbour(change):
    points = change(np.random.default_rng(0).normal(size=(1100, 12)))
    queries, X = points[:70], points[70:]
    distances, _ = KNeighborsRegressor(algorithm="brute").fit(X, np.zeros(len(X))).kneighbors(queries)
    assert np.allclose(distances, np.sort(cdist(queries, X))[:, :5], 1e-9, 0)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 999), st.sampled_from(METRICS), st.sampled_from(["uniform", "distance"]), st.booleans())
def test_the_surface_equals_the_pointwise_call(seed, metric, weights, coarse):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.choice([9, 400]), 2)).round(0 if coarse else 9)
    xs, ys = np.linspace(-3, 3, 37), rng.permutation(np.linspace(-2, 2, 21)) if seed % 2 else np.linspace(0, 1, 21)
    grid = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
    for kind, y in ((KNeighborsClassifier, X[:, 0] > 0), (KNeighborsRegressor, rng.normal(size=len(X)))):
        model = kind(1 + seed % 9, weights, metric=metric).fit(X, y)
        expected = model.response(grid)
        assert np.allclose(surface(model, xs, ys), expected.reshape(21, 37, *expected.shape[1:]))


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("kind", [KNeighborsClassifier, KNeighborsRegressor])
def test_each_stage_is_the_model_with_that_k(kind, weights):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(30, 2)), rng.integers(3, size=30)
    queries = np.vstack([X[:5], rng.normal(size=(20, 2))])
    stages = list(kind(8, weights).fit(X, y).staged_predict(queries))
    assert np.allclose(stages, [kind(k, weights).fit(X, y).predict(queries) for k in range(1, 9)])


def test_one_neighbour_recalls_the_data_and_all_of_them_give_its_mean():
    X, y = np.random.default_rng(2).normal(size=(20, 3)), np.arange(20.0)
    assert KNeighborsRegressor(1).fit(X, y).predict(X) == pytest.approx(y)
    assert KNeighborsRegressor(20).fit(X, y).predict(X) == pytest.approx(9.5)


def test_thousands_of_equal_rows_give_their_earliest_copies():
    X = np.random.default_rng(4).integers(2, size=(20_000, 2))
    _, rows = KNeighborsRegressor().fit(X, np.zeros(len(X))).kneighbors(X)
    for point in ([0, 0], [0, 1], [1, 0], [1, 1]):
        copies = np.flatnonzero(np.all(point == X, axis=1))
        assert (rows[copies] == copies[:5]).all()


def test_one_prediction_is_explained():
    near = KNeighborsRegressor(2, "distance").fit([[0], [3], [9]], [10, 40, 0]).explain([2])
    assert near.rows.tolist() == [1, 0] and near.distances.tolist() == [1, 2] and near.weights.tolist() == [1, 0.5]
    assert near.output == pytest.approx([30])


def test_the_search_cost_is_that_of_a_search_which_opens_the_nearest_box_first():
    rng = np.random.default_rng(3)
    X, queries = rng.normal(size=(200, 4)), rng.normal(size=(15, 4))
    cells = Cells.split(X, 10)
    distances, rows = KNeighborsRegressor(3).fit(X, np.zeros(200)).kneighbors(queries)
    cost = cells.cost(queries, distances, rows, most_leaves=2)
    for i, query in enumerate(queries):
        to_box = np.linalg.norm(query - np.clip(query, cells.low, cells.high), axis=1)
        order, seen = to_box.argsort(kind="stable"), []
        for leaf in order:
            if len(seen) >= 3 and to_box[leaf] > sorted(seen)[2]:
                break
            seen += np.linalg.norm(X[cells.leaf_of == leaf] - query, axis=1).tolist()
        assert cost.checked[i] == len(seen) and sorted(seen)[:3] == pytest.approx(distances[i])
        assert cost.found[i] == np.isin(cells.leaf_of[rows[i]], order[:2]).sum()


@pytest.mark.parametrize(
    ("options", "X", "cause"),
    [
        ({"n_neighbors": 3}, [[0], [1]], "Lower k"),
        ({"n_neighbors": 0}, [[0], [1]], "n_neighbors"),
        ({"metric": "cosine"}, [[0], [1]], "metric"),
        ({"p": 0.5}, [[0], [1]], "p must"),
        ({}, [[0], [np.nan]], "missing"),
        ({}, [[0], [1e200]], "overflow"),
    ],
)
def test_bad_input_names_its_cause(options, X, cause):
    with pytest.raises(InputError, match=cause):
        KNeighborsClassifier(**{"n_neighbors": 1} | options).fit(X, [0, 1])

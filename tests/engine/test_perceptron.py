"""The perceptron against scikit-learn, Li Hang's examples and Novikoff's theorem."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import linear_model, svm

from byhand.engine import InputError, Perceptron, surface
from byhand.engine.perceptron.bound import novikoff_bound

X, Y = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]


def separable(seed, n=30, d=3):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(4 * n, d))
    scores = rows @ rng.normal(size=d) + 0.2
    kept = np.abs(scores) > 0.15
    return rows[kept][:n], np.sign(scores[kept][:n])


@pytest.mark.filterwarnings("ignore:Maximum number of iteration")
@pytest.mark.parametrize("seed", range(25))
def test_it_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    n, d, classes = rng.integers(20, 150), rng.integers(1, 7), rng.integers(2, 5)
    y = np.arange(n) % classes
    rows = rng.normal(size=(n, d)) + rng.choice([1, 6]) * rng.normal(size=(classes, d))[y]
    rows = rows.round() if seed % 4 == 0 else rows  # whole numbers give margins of exactly 0
    options = {"eta0": rng.choice([0.25, 1, 2]), "fit_intercept": seed % 5 > 0, "max_iter": int(rng.integers(1, 25))}
    options |= {"tol": [1e-3, None, 0.1][seed % 3], "n_iter_no_change": 2 + seed % 4, "shuffle": False}
    theirs = linear_model.Perceptron(**options).fit(rows, y)
    for dual in (False, True):
        ours = Perceptron(**options, dual=dual).fit(rows, y)
        assert np.allclose(ours.coef_, theirs.coef_) and np.allclose(ours.intercept_, theirs.intercept_)
        assert np.allclose(ours.decision_function(rows), theirs.decision_function(rows))
        assert ours.n_iter_ <= theirs.n_iter_
        assert ours.n_iter_ == theirs.n_iter_ or ours.converged_ or classes > 2


@pytest.mark.parametrize("order", [(), range(3)])
def test_li_hangs_example_2_1(order):
    _start, *steps = Perceptron(order=order).steps(X, Y)
    assert [step.i + 1 for step in steps] == [1, 3, 3, 3, 1, 3, 3]
    assert [step.w.tolist() for step in steps] == [[3, 3], [2, 2], [1, 1], [0, 0], [3, 3], [2, 2], [1, 1]]
    assert [step.b for step in steps] == [1, 0, -1, -2, -1, -2, -3]


def test_his_other_order_gives_another_line():
    order = [0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2]
    model = Perceptron(order=order)
    assert [step.i for step in model.steps(X, Y)] == [None, *order]
    assert (model.coef_.tolist(), model.intercept_.tolist(), model.stop_) == ([[2, 1]], [-5], "converged")


def test_his_example_2_2():
    model = Perceptron(order=(), dual=True)
    _start, *steps = model.steps(X, Y)
    alphas = [[1, 0, 0], [1, 0, 1], [1, 0, 2], [1, 0, 3], [2, 0, 3], [2, 0, 4], [2, 0, 5]]
    assert [step.alpha.tolist() for step in steps] == alphas
    assert [step.b for step in steps] == [1, 0, -1, -2, -1, -2, -3]
    assert model.coef_.tolist() == [[1, 1]]
    assert surface(model, [0, 1], [5]).tolist() == [[2, 3]]


@pytest.mark.parametrize("order", [(), range(4), [3, 1]])
@pytest.mark.parametrize("eta", [1, 0.1])
def test_xor_cycles_and_says_where(order, eta):
    model = Perceptron(order=order, eta0=eta)
    steps = list(model.steps(*XOR))
    assert model.stop_ == "cycle" and not model.converged_
    earlier = steps[model.cycle_start_]
    assert earlier is not steps[-1] and np.allclose([*earlier.w, earlier.b], [*steps[-1].w, steps[-1].b])
    assert novikoff_bound(*map(np.array, XOR)) is None


def test_a_run_that_cannot_end_says_why_it_stopped():
    assert Perceptron().fit(*XOR).stop_ == "stalled"
    assert Perceptron(tol=None, max_iter=3).fit(*XOR).stop_ == "cap"
    assert len(list(Perceptron(order=(), max_iter=3).steps(X, Y))) == 4
    assert Perceptron(order=(), max_iter=7).fit(X, Y).converged_


@pytest.mark.parametrize("seed", range(8))
def test_novikoffs_theorem_holds_at_every_step(seed):
    rows, y = separable(seed)
    bound, model = novikoff_bound(rows, y), Perceptron(tol=None, eta0=0.5, random_state=seed)
    for step in model.steps(rows, y):
        w = np.append(step.w, step.b)
        assert w @ bound.u >= step.number * 0.5 * bound.gamma - 1e-9
        assert w @ w <= step.number * (0.5 * bound.R) ** 2 + 1e-9
    assert model.converged_ and step.number <= bound.mistakes and model.score(rows, y) == 1
    widest = svm.LinearSVC(loss="hinge", C=1e4, tol=1e-9, max_iter=10**6, random_state=0).fit(rows, y)
    assert bound.gamma == pytest.approx(1 / np.linalg.norm([*widest.coef_[0], *widest.intercept_]), rel=1e-4)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=2, max_size=6), st.booleans())
def test_from_0_neither_the_rate_nor_the_form_changes_the_mistakes(points, dual):
    rows, y = np.array(points) / 10, np.arange(len(points)) % 2
    picks = [
        [step.i for step in Perceptron(order=(), max_iter=40, **options).steps(rows, y)]
        for options in ({}, {"eta0": 0.3, "dual": dual})
    ]
    assert picks[0] == picks[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"order": [3]}, "order"), ({"start": [1, 2]}, "3 numbers"), ({"start": [1, 2, 3], "dual": True}, "starts from")],
)
def test_a_bad_setting_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        Perceptron(**options).fit(X, Y)

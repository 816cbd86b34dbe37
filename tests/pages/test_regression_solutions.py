"""The regression exercises, against plain calculations that share no code with the engine."""

import math
import random
import re
from fractions import Fraction
from itertools import chain, combinations, product

import pytest
from numpy.testing import assert_allclose

from byhand.engine import InputError
from byhand.homework.exercise import run_for
from byhand.lab import DataChoice
from byhand.pages.regression import diagnose, features, fit, gradient, likelihood
from byhand.pages.svm import logistic
from tests.graph import as_text, check_appear, check_solution, faults_of
from tests.support import build, check_scene, opening, preset, results, script_result


def typed(X, y, more=""):
    header = " ".join([*(f"x{j + 1}" for j in range(len(X[0]))), "y"])
    return "\n".join([header, *(" ".join(map(str, [*row, target])) for row, target in zip(X, y, strict=True)), more])


def exercise(seed, n, d):
    draw = random.Random(seed)
    X = [[draw.randint(-4, 9) for _ in range(d)] for _ in range(n)]
    return X, [draw.randint(-20, 90) / 10 for _ in range(n)]


def dot(a, b):
    return sum(u * v for u, v in zip(a, b, strict=True))


def after_the_fit(fitted, y):
    residuals = [target - value for target, value in zip(y, fitted, strict=True)]
    about_mean = [(target - sum(y) / len(y)) ** 2 for target in y]
    squares = [r * r for r in residuals]
    totals = [sum(squares), sum(about_mean), 1 - sum(squares) / sum(about_mean)]
    return {
        "fitted": fitted,
        "residuals": residuals,
        "squares": squares,
        "about the mean": about_mean,
        "totals": totals,
    }


@pytest.mark.parametrize(("seed", "sums"), list(product(range(2), ("raw", "deviations"))))
def test_least_squares_by_sums(seed, sums):
    X, y = exercise(seed, 6, 1)
    x, n = [row[0] for row in X], len(y)
    x_bar, y_bar = sum(x) / n, sum(y) / n
    u, v = (x, y) if sums == "raw" else ([a - x_bar for a in x], [b - y_bar for b in y])
    slope = (n * dot(u, v) - sum(u) * sum(v)) / (n * dot(u, u) - sum(u) ** 2)
    intercept = y_bar - slope * x_bar
    expected = {
        "columns": [*u, *v, *(a * a for a in u), *(a * b for a, b in zip(u, v, strict=True))],
        "sums": [sum(x), sum(y), x_bar, y_bar, dot(u, u), dot(u, v)],
        "line": [slope, intercept, intercept + 11 * slope],
    }
    run = run_for(fit.LAB, typed(X, y, "new = 11"), {"mode": "table", "sums": sums})
    check_appear(check_solution(run), expected | after_the_fit([intercept + slope * a for a in x], y))
    check_scene(run, every_frame=True)


def determinant(A):
    return sum((-1) ** c * A[0][c] * determinant(minor(A, 0, c)) for c in range(len(A))) if A else 1


def minor(A, r, c):
    return [row[:c] + row[c + 1 :] for row in A[:r] + A[r + 1 :]]


@pytest.mark.parametrize(
    ("d", "solve_by", "has_intercept", "alpha", "penalise"),
    [
        (1, "inverse", False, 0, False),
        (1, "inverse", True, 0, False),
        (2, "inverse", True, 0, False),
        (2, "inverse", True, 2, False),
        (2, "inverse", False, 2, False),
        (2, "elimination", True, 2, True),
        (3, "elimination", True, 0, False),
        (4, "inverse", True, 0, False),
    ],
)
def test_the_normal_equations_and_ridge(d, solve_by, has_intercept, alpha, penalise):
    X, y = exercise(d, 7, d)
    design = [[1] * has_intercept + row for row in X]
    columns, p = list(zip(*design, strict=True)), d + has_intercept
    gram, moment = [[dot(a, b) for b in columns] for a in columns], [dot(a, y) for a in columns]
    A = [[Fraction(entry) for entry in row] for row in gram]
    for k in range(has_intercept and not penalise, p):
        A[k][k] += alpha
    cofactors = [[(-1) ** (r + c) * determinant(minor(A, r, c)) for c in range(p)] for r in range(p)]
    inverse = [[entry / determinant(A) for entry in row] for row in cofactors]
    beta = [dot(row, moment) for row in inverse]
    expected = {"XᵀX": gram, "A": A, "Xᵀy": moment, "β": beta, "new": dot(beta, [1] * has_intercept + [2] * d)}
    if solve_by == "inverse" and p <= 3:
        expected |= {"determinant": determinant(A), "inverse": inverse, "cofactors": cofactors if p == 3 else []}
    else:
        rows = [[*row, right] for row, right in zip(A, moment, strict=True)]
        for k, r in combinations(range(p), 2):
            m = rows[r][k] / rows[k][k]
            rows[r] = [a - m * b for a, b in zip(rows[r], rows[k], strict=True)]
            expected[f"row {r} after pivot {k}"] = [m, *rows[r]]
    settings = {"solve_by": solve_by, "fit_intercept": has_intercept, "alpha": alpha, "penalise_intercept": penalise}
    run = run_for(fit.LAB, typed(X, y), {"mode": "normal", "case": ",".join("2" * d), **settings})
    check_appear(check_solution(run), expected | after_the_fit([dot(row, beta) for row in design], y))
    check_scene(run, every_frame=True)
    assert not faults_of(run)
    assert_allclose(script_result(run)["coefficients"], beta)


def descend(design, y, theta, eta, n_steps, settings, row_rule):
    """`row_rule` gives, from a score and a target: the numbers met, the loss, and the factor and error of its slope."""
    met, n = [], len(y)
    for t in range(n_steps + 1):
        rows = [row_rule(dot(row, theta), target) for row, target in zip(design, y, strict=True)]
        met.append(sum(row[1] for row in rows) / (n if settings["average"] == "mean" else 1))
        if t == n_steps:
            break
        batch = range(n) if settings["batch"] == "all" else [t % n]
        terms = [[rows[i][3] * x for x in design[i]] for i in batch]
        divisor = len(batch) if settings["average"] == "mean" else 1
        slope = [rows[0][2] * sum(column) / divisor for column in zip(*terms, strict=True)]
        theta = [w - eta * g for w, g in zip(theta, slope, strict=True)]
        met += [*(value for i in batch for value in (*rows[i][0], rows[i][3])), *chain(*terms), *slope, *theta]
    return met, theta


CONVENTIONS = [
    dict(zip(("batch", "average", "fit_intercept"), values, strict=True))
    for values in product(("all", "row"), ("mean", "sum"), (True, False))
]


@pytest.mark.parametrize(("seed", "halved"), list(product(range(len(CONVENTIONS)), (True, False))))
def test_gradient_descent_for_linear_regression(seed, halved):
    settings, (X, y) = CONVENTIONS[seed], exercise(seed, 3, 3)
    ones, n_steps = [1] * settings["fit_intercept"], 2 if settings["batch"] == "all" else 4

    def row_rule(s, target):
        e = s - target
        return [s, e * e], e * e / (2 if halved else 1), 1 if halved else 2, e

    met, theta = descend([ones + row for row in X], y, [*ones, 0.5, -1, 2], 0.01, n_steps, settings, row_rule)
    givens = f"eta = 0.01\nsteps = {n_steps}\nw = (0.5, -1, 2)\nnew = (1, 2, 3)" + "\nb = 1" * len(ones)
    run = run_for(gradient.LAB, typed(X, y, givens), {"halved": halved, **settings})
    check_appear(check_solution(run), {"steps": met, "new": dot(theta, [*ones, 1, 2, 3])})
    assert_allclose(script_result(run)["theta"], theta)
    assert_allclose(script_result(run)["loss"], met[-1])


@pytest.mark.parametrize(("seed", "signed"), list(product(range(len(CONVENTIONS)), (True, False))))
def test_gradient_descent_for_logistic_regression(seed, signed):
    settings, X = CONVENTIONS[seed], exercise(seed, 4, 1 + seed % 3)[0]
    ones, d = [1] * settings["fit_intercept"], len(X[0])
    y = [1, -1, -1, 1] if signed else [1, 0, 0, 1]

    def row_rule(s, target):
        p = 1 / (1 + math.exp(-s))
        if signed:
            loss = math.log(1 + math.exp(-target * s))
            return [s, p, loss], loss, 1, -target / (1 + math.exp(target * s))
        loss = -math.log(p if target else 1 - p)
        return [s, p, loss], loss, 1, p - target

    met, theta = descend([ones + row for row in X], y, [0] * (len(ones) + d), 0.1, 3, settings, row_rule)
    labels = [f"{target:+}" if signed else target for target in y]
    values = {"mode": "gradient", "case": ",".join("1" * d), **settings}
    run = run_for(logistic.LAB, typed(X, labels, "η = 0.1\nsteps = 3"), values)
    solution = check_solution(run)
    check_appear(solution, {"steps": met, "new": row_rule(sum(theta), 1)[0][:2]})
    assert ("is y = −1" in as_text(solution)) == signed
    assert f"of class “{run.problem.classes[sum(theta) >= 0]}”" in as_text(solution)
    assert_allclose(script_result(run)["theta"], theta)
    assert_allclose(script_result(run)["loss"], met[-1])


@pytest.mark.parametrize("labels", ["binary", "signs"])
def test_scores_too_large_for_a_calculator_still_give_right_lines(labels):
    text = typed([[900], [-800], [700], [15]], [0, 1, 1, 1], "w = 1\nsteps = 2")
    run = run_for(logistic.LAB, text, {"mode": "gradient", "labels": labels})
    check_appear(check_solution(run), {"losses": [900, 800]})


def test_a_start_may_carry_the_intercept_and_a_column_of_ones_stands_for_it():
    X, y = exercise(0, 4, 2)
    ends = [
        script_result(run_for(gradient.LAB, text, {}))["theta"]
        for text in (
            typed(X, y, "w = (2, 3)\nb = 1"),
            typed(X, y, "theta = (1, 2, 3)"),
            typed([[1, *row] for row in X], y, "theta = (1, 2, 3)"),
        )
    ]
    assert_allclose(ends[1:], [ends[0]] * 2)


def test_a_long_descent_on_a_large_table_lists_what_it_does_not_write_out():
    run = build(gradient.LAB, "cars", n_steps=40)
    text = as_text(check_solution(run))
    assert "Steps after step 2 go in the same way" in text and "10 of the 398 rows" in text
    assert "further lines" not in text.partition("## Step 1")[2]


def test_the_presets_of_gradient_descent():
    def losses(label):
        scene = preset(gradient.LAB, label).scene
        return [scene.frame(step).worked[-1].result for step in scene.steps]

    assert (long := losses("Too long")) == sorted(set(long))
    assert (rows := losses("One row"))[-1] < rows[0] / 10 and rows != sorted(rows, reverse=True)
    assert losses("Columns as")[-1] > 1e10


@pytest.mark.parametrize(
    ("lab", "text", "settings", "cause"),
    [
        (fit.LAB, "x y\n2 1\n2 3\n2 4", {"mode": "table"}, "same in every row"),
        (fit.LAB, "a b y\n1 2 1\n2 1 3\n3 5 4", {"mode": "table"}, "one x and one y"),
        (fit.LAB, "a b y\n1 2 1\n2 1 3\n3 5 4", {"mode": "normal", "case": "1"}, "one value for each"),
        (gradient.LAB, "x y\n1 1\n2 3\nw = (1, 2)", {"fit_intercept": False}, "1 in all, not 2"),
        (logistic.LAB, "x y\n1 1\n2 1", {"mode": "gradient"}, "classes"),
    ],
)
def test_givens_that_do_not_fit_name_the_cause(lab, text, settings, cause):
    with pytest.raises(InputError, match=cause):
        opening(run_for(lab, text, settings))


def test_singular_equations_say_so_and_ridge_solves_them():
    text = "a b y\n1 2 1\n2 4 3\n3 6 4\n4 8 4"
    assert "no usable inverse" in as_text(check_solution(run_for(fit.LAB, text, {"mode": "normal"})))
    assert "Determinant" in as_text(check_solution(run_for(fit.LAB, text, {"mode": "normal", "alpha": 1})))


NO_INTERCEPT = "x: 1 2 3 4 5 6 7 8 9 10\ny: 2.1 3.9 6.2 7.8 10.1 12.2 13.8 16.1 18 20.2"
NO_SLOPE = "x: 0.1 0.2 0.3 0.4 0.5\ny: 0.7 0.1 0.3 0.1 0.7"


@pytest.mark.parametrize(("text", "equation"), [(NO_INTERCEPT, "y = 2.007 × x"), (NO_SLOPE, "y = 0.38")])
def test_what_is_exactly_zero_is_not_shown_as_rounding_noise(text, equation):
    frame = run_for(fit.LAB, text, {"mode": "table"}).table.frame
    assert opening(build(fit.LAB, frame)).panels[0].title == equation
    views = [(lab, view) for lab in (fit.LAB, diagnose.LAB) for view in lab.views if view.needs]
    for lab, view in [*views, (features.LAB, features.polynomial.VIEW), (likelihood.LAB, likelihood.VIEW)]:
        run = build(lab, frame, **({"mode": view.id} if view.id else {}))
        assert not re.search(r"(10\^|e)−1\d", as_text(check_solution(run))), view.id


@pytest.mark.parametrize(
    ("lab", "values", "label"),
    [
        (fit.LAB, {"mode": "table"}, "Fitted value of row 4"),
        (fit.LAB, {"mode": "normal"}, "Fitted value of row 4"),
        (gradient.LAB, {}, "Prediction for row 4 after step 19"),
    ],
)
def test_a_click_works_that_row(lab, values, label):
    (row,) = build(lab, **values).scene.works(3).values()
    assert label in results(opening(build(lab, row=float(row), **values)))


def test_a_click_on_a_residual_works_that_row_at_its_own_rank():
    run = build(diagnose.LAB, DataChoice("line"), mode="residuals", row=4.0)
    cook = script_result(run)["cook"]
    assert f"row, 4, is number {sum(cook >= cook[3])} by" in opening(run).caption
    assert results(opening(run))["Cook's distance"] == pytest.approx(cook[3])

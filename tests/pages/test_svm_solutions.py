"""The full solutions of the SVM's dual and of SMO, against calculations in exact fractions that share no code."""

import math
import random
import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from byhand.engine import InputError
from byhand.homework.exercise import run_for
from byhand.homework.solution import Solution
from byhand.lab import Worked
from byhand.lab.origins import Origin
from byhand.pages.svm import dual, logistic
from tests.graph import as_text, check_appear, check_solution, faults_of
from tests.support import build, check_scene, opening, script_result

LI_HANG = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]


def inner(u, v):
    return Fraction(sum(a * b for a, b in zip(u, v, strict=True)))


KERNELS = {
    "linear": ({}, inner),
    "square": ({"kernel": "poly", "degree": 2, "coef0": 0.0}, lambda u, v: inner(u, v) ** 2),
    "poly": ({"kernel": "poly", "degree": 2}, lambda u, v: (inner(u, v) + 1) ** 2),
    "rbf": ({"kernel": "rbf", "gamma": 0.5}, lambda u, v: Fraction(math.exp(-0.5 * math.dist(u, v) ** 2))),
}


def typed(mode, text, **values):
    return run_for(dual.LAB, text, {"mode": mode, **values})


def posed(mode, X, y, C=1.0, **values):
    header = [*(f"x{j + 1}" for j in range(len(X[0]))), "y"]
    rows = [header, *([*x, label] for x, label in zip(X, y, strict=True))]
    return typed(mode, "\n".join([*(", ".join(map(str, row)) for row in rows), f"C = {C}"]), **values)


def exercise(seed, most=5):
    rng = random.Random(seed)
    n, d = rng.randint(3, most), rng.randint(1, 3)
    X = rng.sample(list(product(range(-2, 4), repeat=d)), min(n, 6))
    y = rng.sample([1, -1, *(rng.choice([1, -1]) for _ in X[2:])], len(X))
    return X, y, tuple(rng.randint(-2, 3) for _ in range(d))


def solve_linear(rows):
    """Gauss-Jordan, or None where there is no single solution."""
    for k in range(len(rows)):
        pivot = next((r for r in range(k, len(rows)) if rows[r][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        rows[k] = [Fraction(value) / rows[k][k] for value in rows[k]]
        rows = [
            row if r == k else [a - row[k] * b for a, b in zip(row, rows[k], strict=True)] for r, row in enumerate(rows)
        ]
    return [row[-1] for row in rows]


def optima(K, y, C):
    """Every α and b that meets the KKT conditions, by trying each point at 0, free, and at C."""
    points = range(len(y))
    for kinds in product("0f" if math.isinf(C) else "0fC", repeat=len(y)):
        alpha = [Fraction(C) if kind == "C" else 0 for kind in kinds]
        free = [i for i in points if kinds[i] == "f"]
        sums = [sum(alpha[k] * y[k] * K[k][i] for k in points) for i in points]
        if free:
            rows = [[*(y[k] * K[k][i] for k in free), 1, y[i] - sums[i]] for i in free]
            found = solve_linear([*rows, [*(y[k] for k in free), 0, -inner(alpha, y)]])
            if not found or not all(0 < value < C for value in found[:-1]):
                continue
            alpha, b = [found[free.index(i)] if i in free else alpha[i] for i in points], found[-1]
        elif "C" in kinds and not inner(alpha, y):
            low = max(y[i] - sums[i] for i in points if (y[i] > 0) == (kinds[i] == "0"))
            b = (low + min(y[i] - sums[i] for i in points if (y[i] > 0) != (kinds[i] == "0"))) / 2
        else:
            continue
        margins = [y[i] * (sum(alpha[k] * y[k] * K[k][i] for k in points) + b) for i in points]
        if all(margins[i] >= 1 if kinds[i] == "0" else margins[i] <= 1 for i in points):
            yield alpha, b, margins


def written(solution, label):
    return next(line for chapter in solution.chapters for line in chapter.lines if line.label == label)


def evaluated(formula, alpha):
    """A polynomial in the α, from its LaTeX."""
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", formula.partition("=")[2].replace(r"\allowbreak {}", ""))
    text = re.sub(r"\\alpha_\{(\d)\}", lambda found: f"({alpha[int(found[1]) - 1]})", text).replace("^", "**")
    return eval(re.sub(r"(?<=[\d)])\(", "*(", text))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("seed", range(9))
def test_the_dual_shows_every_value_of_a_plain_calculation(seed, kernel):
    (X, y, case), (values, k) = exercise(seed), KERNELS[kernel]
    C, form = (math.inf, 1.0, 0.25)[seed % 3], ("min", "max")[seed % 2]
    K = [[k(u, v) for v in X] for u in X]
    run, found = posed("exercise", X, y, C=C, form=form, case=",".join(map(str, case)), **values), list(optima(K, y, C))
    if not found and kernel == "linear" and len(X[0]) == 2:
        assert "no hard margin" in as_text(Solution.of(run)) and "hulls overlap" in run.scene.frame(0).panels[0].title
        return
    if not found:
        with pytest.raises(InputError, match="no hard margin"):
            Solution.of(run)
        return
    solution, (alpha, b, margins), sign = check_solution(run), found[0], 1 if form == "max" else -1
    beta, signed = np.multiply(alpha, y), np.outer(y, y) * np.array(K)
    norm, score = beta @ np.array(K) @ beta, beta @ [k(x, case) for x in X] + b
    expected = {"K": K, "yyK": signed, "b": b, "margins": margins, "norm": norm, "score": score}
    expected |= {"dual": sign * (sum(alpha) - norm / 2), "primal": sum(alpha) - norm / 2}
    expected |= {"width": 2 / math.sqrt(norm)} if norm else {}
    expected |= {"slack": [max(0, 1 - margin) for margin in margins]} if math.isfinite(C) else {}
    expected |= {"w": beta @ np.array(X)} if kernel == "linear" else {}
    text = as_text(solution)
    if "Other α may be optimal" not in text:
        assert len(found) == 1
        expected["alpha"] = alpha
    check_appear(solution, expected)
    assert text.endswith(f"class “{1 if score > -1e-12 else -1}”.")
    if kernel != "rbf":  # whose coefficients are rounded
        trial = np.array(random.Random(seed).sample(range(1, 9), len(y)))
        value = sign * (trial.sum() - trial @ signed @ trial / 2)
        assert evaluated(written(solution, "Written out").formula, trial) == pytest.approx(value)


def plain_smo(K, y, C, pairs, most, alpha, b):
    """Li Hang's section 7.4. Returns the values that each step meets, and the last α and b."""
    points, steps = range(len(y)), []
    for number in range(len(pairs) or most):
        E = [sum(alpha[k] * y[k] * K[k][i] for k in points) + b - y[i] for i in points]
        if pairs:
            i, j = pairs[number]
        else:
            i = min((k for k in points if (alpha[k] < C if y[k] > 0 else alpha[k] > 0)), key=lambda k: round(E[k], 10))
            j = max((k for k in points if (alpha[k] > 0 if y[k] > 0 else alpha[k] < C)), key=lambda k: round(E[k], 10))
            if E[j] - E[i] < 0.001:
                break
        eta = K[i][i] + K[j][j] - 2 * K[i][j]
        if y[i] != y[j]:
            L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
        else:
            L, H = max(0, alpha[j] + alpha[i] - C), min(C, alpha[j] + alpha[i])
        unclipped = alpha[j] + y[j] * (E[i] - E[j]) / eta
        old, alpha = alpha, list(alpha)
        alpha[j] = min(max(unclipped, L), H)
        alpha[i] += y[i] * y[j] * (old[j] - alpha[j])
        met = {"E": E, "eta": eta, "L": L, "H": H, "unclipped": unclipped, "alpha": [alpha[i], alpha[j]]}
        if alpha != old:
            both = [b - E[k] - sum(y[m] * K[m][k] * (alpha[m] - old[m]) for m in (i, j)) for k in (i, j)]
            b = both[0] if 0 < alpha[i] < C else both[1] if 0 < alpha[j] < C else sum(both) / 2
            met |= {"b of each": both, "b": b}
        steps.append(met)
    return steps, alpha, b


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("seed", range(12))
def test_smo_shows_every_value_of_a_plain_calculation_in_its_own_step(seed, kernel):
    (X, y, case), (values, k), rng = exercise(seed), KERNELS[kernel], random.Random(seed)
    C = math.inf if kernel == "rbf" and seed % 3 == 0 else (Fraction(1, 4), Fraction(1), Fraction(5))[seed % 3]
    pairs = [rng.sample(range(len(y)), 2) for _ in range(4 * (seed % 2))]
    alpha, b = [Fraction(0)] * len(y), Fraction(0)
    if seed % 4 > 1:
        alpha[y.index(1)], alpha[y.index(-1)], b = Fraction(1, 8), Fraction(1, 8), Fraction(-1, 2)
        values = values | {"alpha": tuple(map(float, alpha)), "b": float(b)}
    named = ";".join(f"{i + 1},{j + 1}" for i, j in pairs)
    run = posed("pairs", X, y, C=float(C), pairs=named, max_iter=4, case=",".join(map(str, case)), **values)
    steps, alpha, b = plain_smo([[k(u, v) for v in X] for u in X], y, C, pairs, 4, alpha, b)
    solution = check_solution(run)
    chapters = [chapter for chapter in solution.chapters if chapter.title.startswith("Step")]
    for chapter, met in zip(chapters, steps, strict=True):
        check_appear(Solution("", [chapter]), met)
    answer = {"alpha": alpha}
    if "does not suit every point" not in as_text(solution):
        answer |= {"b": b, "score": np.multiply(alpha, y) @ [k(x, case) for x in X] + b}
    check_appear(Solution("", solution.chapters[-1:]), answer)


@pytest.mark.parametrize("mode", ["exercise", "pairs"])
@pytest.mark.parametrize("C", [math.inf, 0.25])
def test_both_methods_give_li_hangs_answer(mode, C):
    solution = check_solution(posed(mode, *LI_HANG, C=C))
    check_appear(Solution("", solution.chapters[-1:]), {"alpha": [0.25, 0, 0.25], "w": [0.5, 0.5], "b": -2})
    check_appear(solution, {"margins": [1, 1.5]})


@pytest.mark.parametrize(
    ("mode", "text"),
    [
        *((view.id, method.example) for view in dual.LAB.views for method in view.methods),
        ("exercise", "正例: (3,3),(4,3)\n负例: (1,1)"),
        ("pairs", "P(3,3) +1\nQ(4,3) +1\nR(1,1) -1\npairs = (P,Q), (R,P)\nalpha = (0, 2/13, 2/13)\nb = -23/13"),
    ],
)
def test_li_hangs_points_can_be_typed_as_sheets_print_them(mode, text):
    answer = Solution("", check_solution(typed(mode, text)).chapters[-1:])
    check_appear(answer, {"alpha": [0.25, 0, 0.25], "w": [0.5, 0.5], "b": -2})


def test_the_box_takes_a_kernel_and_a_new_case():
    solution = check_solution(typed("exercise", "x 1 2 4 5 6\ny 1 1 -1 -1 1\nC = 100\nkernel = poly\np = 2\nnew = 3"))
    check_appear(Solution("", solution.chapters[-1:]), {"alpha": [2.5, 22 / 3, 29 / 6], "b": 9, "score": -1})


def test_three_points_are_worked_as_in_example_7_2():
    solution = check_solution(posed("exercise", *LI_HANG, C=math.inf))
    assert "α > 0: 1, 3." in as_text(solution)
    for a, b in product(range(3), repeat=2):
        s = 4 * a**2 + 13 / 2 * b**2 + 10 * a * b - 2 * a - 2 * b
        assert evaluated(written(solution, "Put that in W").formula, [a, b]) == s
    check_appear(solution, {"flat": [1.5, -1], "edges": [2 / 13, -2 / 13, 1 / 4, -1 / 4], "width": 8**0.5})


def test_classes_that_no_line_separates_are_shown_with_their_hulls():
    xor = [(0, 0), (1, 1), (0, 1), (1, 0)], [1, 1, -1, -1]
    run = posed("exercise", *xor, C=math.inf)
    [hulls] = run.scene.frame(0).panels
    assert "hulls overlap" in hulls.title and "no hard margin" in as_text(Solution.of(run))
    assert posed("pairs", *xor, C=math.inf).scene.frame(0).panels[0].title == hulls.title
    assert "α > 0" in as_text(Solution.of(posed("exercise", *xor, C=math.inf, kernel="poly")))
    with pytest.raises(InputError, match="no hard margin"):
        Solution.of(posed("exercise", [(0,), (1,), (2,)], [1, -1, 1], C=math.inf))


def test_every_point_at_the_bound_is_named():
    X = np.random.default_rng(0).normal(size=(20, 2)).round(1)
    run = posed("exercise", X, [1, -1] * 10)
    bound = np.flatnonzero(np.isclose(script_result(run)["alpha"], 1)) + 1
    assert len(bound) > 10 and f"α = C: {', '.join(map(str, bound))}." in as_text(Solution.of(run))


def test_an_optimal_alpha_gets_a_b_that_suits_every_point():
    text = as_text(check_solution(posed("pairs", [(0,), (1,), (2,)], [-1, 1, 1], C=0.1, pairs="2,1")))
    assert "does not suit every point" in text and "✗" not in text


def test_coinciding_points_go_to_an_end_of_their_line():
    solution = check_solution(posed("pairs", [(1, 1), (1, 1), (3, 0)], [1, -1, 1], pairs="1,2"))
    moved = written(solution, "α of row 2 after step 1")
    assert "η = 0" in as_text(solution) and moved.formula.endswith("= H") and moved.result == 1


@pytest.mark.parametrize("labels", [("正", "负"), ("yes", "no"), ("+", "-"), ("b", "a")])
def test_the_class_that_reads_as_positive_counts_as_plus_one(labels):
    run = posed("exercise", LI_HANG[0], [labels[0], labels[0], labels[1]])
    assert written(Solution.of(run), "Weights").result.tolist() == [0.5, 0.5]
    turned = posed(
        "exercise", LI_HANG[0], [labels[0], labels[0], labels[1]], positive=run.problem.classes[run.problem.y[2]]
    )
    assert written(Solution.of(turned), "Weights").result.tolist() == [-0.5, -0.5]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"pairs": "1,4"}, "“4”, which is no row"),
        ({"pairs": "1,2;3"}, "two rows for each pair"),
        ({"pairs": "2,2"}, "row 2 twice"),
        ({"alpha": (1.0, 1.0)}, "each of the 3 points"),
        ({"alpha": (2.0, 0.0, 2.0)}, "between 0 and C"),
        ({"alpha": (0.5, 0.0, 0.25)}, "Σαy = 0"),
        ({"case": "1"}, "one value for each"),
    ],
)
def test_givens_that_do_not_fit_are_refused_with_their_cause(values, cause):
    with pytest.raises(InputError, match=cause):
        Solution.of(posed("pairs", *LI_HANG, **values))


@pytest.mark.parametrize("mode", ["exercise", "pairs"])
@pytest.mark.parametrize("columns", [1, 2, 7])
def test_a_larger_table_has_a_sound_scene_and_solution(mode, columns):
    rng = np.random.default_rng(columns)
    X = rng.normal(size=(40, columns)).round(2)
    values = {"case": ",".join(["0.5"] * columns), "kernel": "rbf" if columns == 2 else "linear", "max_iter": 3}
    run = posed(mode, X, np.sign(X[:, 0] + rng.normal(size=40)).astype(int), **values)
    check_scene(run, strict=True)
    assert not faults_of(run) and "10 of the 40 rows are written out" in as_text(check_solution(run))


def test_the_scripts_follow_the_kernel_the_pairs_and_the_start():
    X, y = [(1,), (2,), (4,), (5,), (6,)], [1, 1, -1, -1, 1]
    result = script_result(posed("exercise", X, y, C=100.0, kernel="poly", case="3"))
    assert [*result["alpha"], result["b"], result["score"]] == pytest.approx(
        [0, 2.5, 0, 22 / 3, 29 / 6, 9, -1], abs=1e-4
    )
    alpha, b = script_result(posed("pairs", *LI_HANG, pairs="1,2", alpha=(0, 2 / 13, 2 / 13), b=-23 / 13))[-1]
    assert [*alpha, b] == pytest.approx([2 / 13, 0, 2 / 13, -11 / 13])


def test_a_standardised_value_in_a_score_opens_to_the_cell_the_mean_and_the_sd():
    run = build(logistic.LAB)
    line = opening(run).worked[0].numbers.operands()[1].opens()
    x, mean, sd = line.numbers.operands()
    column = run.problem.X[:, 0]
    assert isinstance(line, Worked) and isinstance(x.opens(), Origin) and x.opens().column == run.problem.features[0]
    assert [mean.value(), sd.value()] == pytest.approx([column.mean(), column.std()])

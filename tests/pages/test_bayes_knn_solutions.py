"""Typed exercises in naive Bayes and KNN, against plain calculations that share no code with the engine."""

import math
import random
import statistics
from collections import Counter
from fractions import Fraction

import pytest

from byhand.engine.errors import InputError
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers
from byhand.i18n import speaking
from byhand.lab import DataChoice
from byhand.pages.bayes_knn import bayes, knn
from tests.graph import as_text, check_appear, check_solution, faults_of
from tests.support import build, check_scene, opening, script_result

SEEDS = range(3)


def run_of(method, text, **answers):
    offer = offers()[method]
    exercise = Exercise(offer, read_givens(text, offer.method), answers)
    assert not exercise.omissions
    return exercise.run


def typed(header, rows, *more):
    return "\n".join([*(", ".join(map(str, row)) for row in (header, *rows)), *more])


def answer(solution):
    return as_text(solution).partition("## Answer")[2]


@pytest.mark.parametrize("method", ["naive-bayes", "gaussian-bayes", "spam", "knn", "knn-regression"])
def test_each_example_solves_in_both_languages(method):
    run = run_of(method, offers()[method].method.example)
    assert "No new case" not in as_text(check_solution(run)) and not faults_of(run)
    with speaking("zh"):
        assert "新" in as_text(check_solution(run_of(method, offers()[method].method.example)))


def with_posteriors(found, products):
    whole = sum(products.values())
    return found | {"products": list(products.values()), "posteriors": [p / whole for p in products.values()]}


@pytest.mark.parametrize(("alpha", "smooth_prior"), [(0, True), (1, True), (0.5, False)])
@pytest.mark.parametrize("seed", SEEDS)
def test_naive_bayes_by_counting(seed, alpha, smooth_prior):
    draw = random.Random(seed)
    rows = [(draw.choice("abc"), draw.choice("uv"), draw.randint(1, 4), "PQR"[i % 3]) for i in range(11)]
    case, extra = rows[4][:3], alpha * smooth_prior
    found, products = {}, {}
    for c in "PQR":
        own = [row for row in rows if row[3] == c]
        found[c] = products[c] = (len(own) + extra) / (len(rows) + 3 * extra)
        for j in range(3):
            values = {row[j] for row in rows}
            for v in values:
                found[c, j, v] = (sum(row[j] == v for row in own) + alpha) / (len(own) + len(values) * alpha)
            products[c] *= found[c, j, case[j]]
    text = typed(["one", "two", "three", "kind"], rows, "new = ({}, {}, {})".format(*case), f"λ = {alpha}")
    solution = check_solution(run_of("naive-bayes", text, smooth_prior=smooth_prior))
    check_appear(solution, with_posteriors(found, products))
    assert f" {max(products, key=lambda c: round(products[c], 12))}." in answer(solution)


@pytest.mark.parametrize(("variance", "of"), [("n", statistics.pvariance), ("n-1", statistics.variance)])
@pytest.mark.parametrize("seed", SEEDS)
def test_naive_bayes_with_bell_curves_and_a_text_column(seed, variance, of):
    draw = random.Random(seed)
    rows = [(draw.randint(1, 30), draw.randint(10, 90) / 10, "uuvv"[i % 4], "PQ"[i % 2]) for i in range(9)]
    case, found, products = (12, 4.5), {}, {}
    for c in "PQ":
        own = [row for row in rows if row[3] == c]
        found[c] = [len(own) / len(rows), sum(row[2] == "v" for row in own) / len(own)]
        products[c] = math.prod(found[c])
        for j, x in enumerate(case):
            column = [row[j] for row in own]
            bell = statistics.NormalDist(statistics.mean(column), math.sqrt(of(column)))
            found[c, j] = [bell.mean, bell.variance, bell.stdev, bell.pdf(x)]
            products[c] *= bell.pdf(x)
    run = run_of("gaussian-bayes", typed(["one", "two", "three", "kind"], rows, "new = 12, 4.5, v"), variance=variance)
    expected = with_posteriors(found, products)
    check_appear(check_solution(run), expected)
    assert script_result(run) == pytest.approx(expected["posteriors"])


LI_HANG = """X1: 1 1 1 1 1 2 2 2 2 2 3 3 3 3 3
X2: S M M S S S M M L L L M M L L
Y: -1 -1 1 1 -1 -1 -1 1 1 1 1 1 1 1 -1
x = (2, S)"""


@pytest.mark.parametrize(
    ("smoothing", "printed"),
    [
        ("", "9/15 6/15 2/9 3/9 4/9 1/9 3/6 2/6 1/6 1/45 1/15"),
        ("\nλ = 1", "10/17 7/17 3/12 4/12 5/12 2/12 4/9 3/9 2/9 5/153 28/459"),
    ],
)
def test_li_hangs_examples_4_1_and_4_2(smoothing, printed):
    solution = check_solution(run_of("naive-bayes", LI_HANG + smoothing))
    check_appear(solution, {text: float(Fraction(text)) for text in printed.split()})
    assert all(f"= {product} =" in as_text(solution) for product in printed.split()[-2:])
    assert "The prediction is class -1." in answer(solution)


def test_a_class_of_one_row_has_no_sample_variance():
    with pytest.raises(InputError, match="only one row"):
        opening(run_of("gaussian-bayes", "size, kind\n1, P\n2, P\n5, Q", variance="n-1"))


def test_the_variance_floor_is_written_where_it_decides():
    text = "size, kind\n2, P\n2, P\n5, Q\n8, Q\nnew = "
    for case in ("2", "3"):
        lines = [
            line for chapter in check_solution(run_of("gaussian-bayes", text + case)).chapters for line in chapter.lines
        ]
        floors = {line.label: r"\epsilon" in line.formula for line in lines if line.label.startswith("σ")}
        assert floors == {"σ of size in class P": True, "σ of size in class Q": False}


def test_a_blank_case_is_said_to_be_none():
    for query in ("", " ", ","):
        assert "No new case is given" in answer(check_solution(build(bayes.LAB, query=query)))


@pytest.mark.parametrize("model", ["multinomial", "bernoulli"])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_spam_filter(seed, model):
    draw, words = random.Random(seed), ["win", "cash", "now", "lunch", "noon", "call"]
    rows = [(draw.choices(words, k=4), ("ham", "spam")[i % 2]) for i in range(5)]
    vocabulary = {word for text, _c in rows for word in text}
    message, found, products = draw.choices(sorted(vocabulary), k=4), {}, {}
    for c in ("ham", "spam"):
        own = [text for text, kind in rows if kind == c]
        found[c] = len(own) / len(rows)
        if model == "multinomial":
            counts = Counter(word for text in own for word in text)
            found[c, "words"] = factors = [(counts[w] + 1) / (counts.total() + len(vocabulary)) for w in message]
        else:
            chances = {w: (sum(w in text for text in own) + 1) / (len(own) + 2) for w in vocabulary}
            found[c, "words"] = list(chances.values())
            factors = [p if w in message else 1 - p for w, p in chances.items()]
        products[c] = found[c] * math.prod(factors)
    text = typed(["text", "kind"], [(" ".join(text), c) for text, c in rows], "message = " + " ".join(message))
    check_appear(check_solution(run_of("spam", text, model=model)), with_posteriors(found, products))


METRICS = {
    "euclidean": lambda gaps: math.hypot(*gaps),
    "manhattan": lambda gaps: sum(map(abs, gaps)),
    "chebyshev": lambda gaps: max(map(abs, gaps)),
}
SPREADS = {"n": statistics.pstdev, "n-1": statistics.stdev}


@pytest.mark.parametrize("spread", [None, *SPREADS])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("method", ["knn", "knn-regression"])
def test_knn(method, metric, weights, spread):
    draw = random.Random(f"{method}{metric}{weights}{spread}")
    width, k = draw.randint(1, 5), draw.randint(2, 5)
    X = [[draw.randint(0, 9) for _j in range(width)] for _i in range(7)]
    y = ["PQ"[i % 2] if method == "knn" else draw.randint(1, 99) for i in range(7)]
    case = [draw.randint(0, 8) + 0.5 for _j in range(width)]
    text = typed([*(f"x{j + 1}" for j in range(width)), "y"], [[*x, t] for x, t in zip(X, y, strict=True)])
    text += f"\nk = {k}\nnew = ({', '.join(map(str, case))})"
    found = {}
    if spread:
        found["means"] = means = [statistics.mean(column) for column in zip(*X, strict=True)]
        found["sds"] = sds = [SPREADS[spread](column) for column in zip(*X, strict=True)]
        found["z"] = *X, case = [[(v - m) / s for v, m, s in zip(x, means, sds, strict=True)] for x in (*X, case)]
    found["d"] = d = [METRICS[metric]([a - b for a, b in zip(x, case, strict=True)]) for x in X]
    nearest = sorted(range(7), key=lambda i: round(d[i], 9))[:k]
    w = {i: 1 / d[i] if weights == "distance" else 1 for i in nearest}
    if weights == "distance":
        found["w"] = [*w.values(), sum(w.values())]
    if method == "knn":
        found["votes"] = votes = [sum(w[i] for i in w if y[i] == c) for c in "PQ"]
        found["shares"] = [vote / sum(votes) for vote in votes]
    else:
        found["mean"] = sum(w[i] * y[i] for i in w) / sum(w.values())
    solution = check_solution(
        run_of(method, text, metric=metric, weights=weights, scale=bool(spread), spread=spread or "n")
    )
    check_appear(solution, found)
    assert f"the neighbours are rows {', '.join(str(i + 1) for i in nearest)}." in as_text(solution)
    if method == "knn":
        assert f" {'PQ'[votes[1] > votes[0] + 1e-9]}." in answer(solution)


def test_knn_keeps_the_points_names_and_tells_of_both_ties():
    run = run_of("knn", "A(0,1) red\nB(1,0) blue\nC(0,-1) red\nD(3,3) blue\nk = 2\nnew = (0, 0)")
    text = as_text(check_solution(run))
    assert (
        "Row C is as near as row B." in text and "Classes blue, red tie, so the prediction is the first, blue." in text
    )


def test_a_row_at_distance_0_takes_all_the_weight():
    run = run_of("knn-regression", "x1, x2, y\n1, 1, 10\n2, 1, 20\n4, 4, 70\nnew = (2, 1)", weights="distance")
    assert check_solution(run).chapters[-1].lines[-1].result == 20


def test_a_click_on_a_row_works_its_distance():
    row = build(knn.LAB, mode="case").scene.works(11)["row"]
    run = build(knn.LAB, mode="case", row=knn.LAB.control("row").parse(row), scale=False, query="5, 3, 1, 0")
    check_scene(run)
    line = opening(run).worked[0]
    assert line.label == "Distance to row 12" and line.result == pytest.approx(
        math.dist([4.8, 3.4, 1.6, 0.2], [5, 3, 1, 0])
    )


def test_a_large_table_writes_out_the_nearest_rows():
    text = as_text(check_solution(build(knn.LAB, DataChoice("iris"), mode="case", scale=False)))
    assert "All 150 distances are worked out in this way. The nearest 10 are written out." in text

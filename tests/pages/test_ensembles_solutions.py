"""Typed exercises in boosting, against plain calculations that share no code with the engine."""

import math
import random
from collections import defaultdict
from fractions import Fraction
from itertools import combinations, pairwise, permutations

import pandas as pd
import pytest

from byhand.data import Table
from byhand.engine.errors import InputError
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers
from byhand.i18n import speaking
from byhand.lab import Givens
from byhand.lab.outline import Tabulated
from byhand.pages.ensembles import xgboost
from tests.graph import as_text, check_appear, check_solution, faults_of, numbers_in
from tests.support import build, check_scene, opening, script_result

METHODS = ["adaboost", "gradient-boosting", "gradient-boosting-classes", "xgboost", "xgboost-classes"]
seeds = pytest.mark.parametrize("seed", range(2))


def run_of(method, text, **answers):
    offer = offers()[method]
    exercise = Exercise(offer, read_givens(text, offer.method), answers)
    assert not exercise.omissions
    return exercise.run


def answer(solution):
    return as_text(solution).partition("## Answer")[2]


def exercise(seed, targets):
    """Rows of two numbers and a colour, a new case, and both as typed."""
    draw = random.Random(seed)
    X = [(draw.randint(0, 9), draw.randint(0, 40) / 10, "rgb"[i % 3]) for i in range(7)]
    y = [round(draw.uniform(-9, 9), 2) for _ in X] if targets is None else draw.sample((targets * 7)[:7], 7)
    case = (draw.randint(0, 9) + 0.2, 1.03, "g")
    lines = [", ".join(map(str, [*row, target])) for row, target in zip(X, y, strict=True)]
    return X, y, case, "\n".join(["a, b, colour, y", *lines, "new = " + ", ".join(map(str, case))])


def questions(X, rows):
    """Every way to part these rows, by column and then by threshold, as tests of a row."""
    for j in range(len(X[0])):
        values = sorted({X[i][j] for i in rows})
        if isinstance(values[0], str):
            sets = ({values[0], *rest} for size in range(len(values) - 1) for rest in combinations(values[1:], size))
            yield from (lambda x, j=j, left=left: x[j] in left for left in sets)
        else:
            yield from (lambda x, j=j, cut=(a + b) / 2: x[j] <= cut for a, b in pairwise(values))


def sides(X, rows, asks):
    return [i for i in rows if asks(X[i])], [i for i in rows if not asks(X[i])]


def first_least(scored):
    least = min(score for score, *_rest in scored)
    return next(one for one in scored if one[0] <= least + 1e-10)


def adaboost(X, y, case, rounds, criterion, has_half):
    found, classes, rows = defaultdict(list), sorted(set(y)), range(len(y))
    w, stumps = [1 / len(y)] * len(y), []
    for _ in range(rounds):
        scored = []
        for asks in questions(X, rows):
            parts = [{c: sum(w[i] for i in side if y[i] == c) for c in classes} for side in sides(X, rows, asks)]
            pairs = [tuple(first_least([(-part[c], c) for c in classes])[1] for part in parts)]
            if criterion == "two-sided":
                pairs = list(permutations(classes, 2))
            errors = [(1 - parts[0][a] - parts[1][b], a, b) for a, b in pairs]
            e, a, b = first_least(errors)
            gini = sum(sum(p.values()) * (1 - sum((v / sum(p.values())) ** 2 for v in p.values())) for p in parts)
            found["candidates"] += [error for error, *_pair in errors] if len(classes) == 2 else [e]
            found["ginis"] += [gini] if criterion == "gini" else []
            scored.append((gini if criterion == "gini" else e, e, lambda x, q=asks, a=a, b=b: a if q(x) else b))
        _score, e, G = first_least(scored)
        alpha = math.log((1 - e) / e * (len(classes) - 1)) / (2 if has_half else 1)
        right = math.exp(-alpha) if has_half else 1
        w = [w[i] * (right if G(X[i]) == y[i] else math.exp(alpha)) for i in rows]
        Z = sum(w)
        w = [weight / Z for weight in w]
        stumps.append((alpha, G))
        found["e, α, Z and the weights"] += [e, alpha, Z, *w]
        for x in [*X, case] if len(stumps) == rounds else X:
            votes = [sum(alpha for alpha, G in stumps if G(x) == c) for c in classes]
            found["scores"] += [votes[1] - votes[0]] if len(classes) == 2 else votes
    return found, classes[votes.index(max(votes))]


@seeds
@pytest.mark.parametrize(
    ("classes", "criterion", "say"),
    [
        ([-1, 1], "two-sided", "half"),
        ([-1, 1], "error", "whole"),
        ([-1, 1], "gini", "half"),
        ([*"ABC"], "two-sided", "whole"),
    ],
)
def test_adaboost(seed, classes, criterion, say):
    X, y, case, text = exercise(seed, classes)
    found, predicted = adaboost(X, y, case, 3, criterion, say == "half")
    solution = check_solution(run_of("adaboost", text, criterion=criterion, say=say))
    check_appear(solution, found)
    assert f"The prediction for the new case is “{predicted}”" in answer(solution)


def sigmoid(F):
    return 1 / (1 + math.exp(-F))


def boosted(X, y, case, start, eta, has_classes, grow):
    """`grow` makes a tree, as a function of a row, from each row's g and h."""
    found, F = defaultdict(list, start=[start]), [start] * (len(X) + 1)
    for _ in range(2):
        p = [sigmoid(score) if has_classes else score for score in F[:-1]]
        g, h = [a - b for a, b in zip(p, y, strict=True)], [a * (1 - a) if has_classes else 1 for a in p]
        tree = grow(g, h, found)
        F = [score + eta * tree(x) for score, x in zip(F, [*X, case], strict=True)]
        found["scores"] += [*p, *F[:-1]]
        pairs = list(zip(y, F, strict=False))
        losses = [-math.log(sigmoid(s) if t else 1 - sigmoid(s)) if has_classes else (t - s) ** 2 for t, s in pairs]
        found["loss"].append(sum(losses))
    return found | {"the new case": [F[-1], sigmoid(F[-1])] if has_classes else F[-1]}


def best_constant(y, has_classes):
    mean = sum(y) / len(y)
    return math.log(mean / (1 - mean)) if has_classes else mean


def joined(asks, left, right):
    return lambda x: left(x) if asks(x) else right(x)


@seeds
@pytest.mark.parametrize(
    ("has_classes", "init", "eta", "depth"),
    [(False, "zero", 1.0, 1), (False, "best", 0.5, 2), (True, "best", 0.1, 1), (True, "zero", 0.8, 2)],
)
def test_gradient_boosting(seed, has_classes, init, eta, depth):
    X, y, case, text = exercise(seed, [0, 1] if has_classes else None)

    def grow(g, h, found, rows=range(7), depth=depth):
        found["residuals"] += [-g[i] for i in rows]
        if not depth or len({round(g[i], 12) for i in rows}) == 1:
            found["leaves"].append(value := -sum(g[i] for i in rows) / sum(h[i] for i in rows))
            return lambda x: value
        scored = []
        for asks in questions(X, rows):
            parts = [(side, -sum(g[i] for i in side) / len(side)) for side in sides(X, rows, asks)]
            error = sum((-g[i] - mean) ** 2 for side, mean in parts for i in side)
            found["candidates"] += [error, *(mean for _side, mean in parts)]
            scored.append((error, asks))
        asks = first_least(scored)[1]
        return joined(asks, *(grow(g, h, found, side, depth - 1) for side in sides(X, rows, asks)))

    found = boosted(X, y, case, best_constant(y, has_classes) if init == "best" else 0, eta, has_classes, grow)
    method = "gradient-boosting-classes" if has_classes else "gradient-boosting"
    run = run_of(method, f"{text}\nM = 2\nη = {eta}\ndepth = {depth}", init=init)
    check_appear(check_solution(run), found)


@seeds
@pytest.mark.parametrize(
    ("has_classes", "base", "lam", "gamma", "gain"),
    [
        (False, None, 1, 9, "paper"),
        (False, 0.5, 0, 20, "library"),
        (True, 0.5, 1, 0.2, "paper"),
        (True, None, 2, 0, "library"),
    ],
)
def test_xgboost(seed, has_classes, base, lam, gamma, gain):
    X, y, case, text = exercise(seed, [0, 1] if has_classes else None)

    def grow(g, h, found, rows=range(7), depth=2):
        """A leaf is marked as one, for pruning."""

        def quality(side):
            G, H = sum(g[i] for i in side), sum(h[i] for i in side)
            found["G and H"] += [G, H]
            return G * G / (H + lam) / (2 if gain == "paper" else 1)

        found["g and h"] += [*g, *h]
        scored = [
            (quality(rows) - sum(map(quality, sides(X, rows, asks))), asks) for asks in questions(X, rows) if depth
        ]
        found["gains"] += [-loss for loss, _asks in scored]
        loss, asks = first_least(scored) if scored else (0, None)
        if loss < -1e-6:
            children = [grow(g, h, found, side, depth - 1) for side in sides(X, rows, asks)]
            found["gain − γ"] += [-loss - gamma] if gamma else []
            if -loss >= gamma or not all(hasattr(child, "weight") for child in children):
                found["leaves"] += [child.weight for child in children if hasattr(child, "weight")]
                return joined(asks, *children)

        def leaf(x):
            return leaf.weight

        leaf.weight = -sum(g[i] for i in rows) / (sum(h[i] for i in rows) + lam)
        return leaf

    start = best_constant(y if base is None else [base], has_classes)
    text += f"\nη = 0.3\nλ = {lam}\nγ = {gamma}" + ("" if base is None else f"\nbase score = {base}")
    run = run_of("xgboost-classes" if has_classes else "xgboost", text, gain=gain)
    check_appear(check_solution(run), boosted(X, y, case, start, 0.3, has_classes, grow))


def check_printed(solution, printed, tolerance):
    shown = numbers_in(solution)
    for value in printed:
        assert abs(shown - value).min() <= tolerance, value


@pytest.mark.parametrize("criterion", ["two-sided", "error"])
def test_li_hang_example_8_1(criterion):
    run = run_of("adaboost", "x = 0 1 2 3 4 5 6 7 8 9\ny = 1 1 1 −1 −1 −1 1 1 1 −1\nM = 3", criterion=criterion)
    solution = check_solution(run)
    text = as_text(solution)
    for stump in ("1: 1 if x ≤ 2.5", "2: 1 if x ≤ 8.5", "3: -1 if x ≤ 5.5"):
        assert f"Stump {stump}" in text
    assert "Equally good: x ≤ 8.5." in text and "gets wrong: 0 of 10" in text
    weights = [0.07143, 0.16667, 0.0455, 0.1667, 0.106, 0.125, 0.102, 0.065]
    check_printed(solution, [0.3, 0.2143, 0.182, 0.4236, 0.6496, 0.7514, *weights], 0.0007)
    exact = {"e": [Fraction(3, 14), Fraction(2, 11)], "Z": [0.9165151390, 0.8206518066, 0.7713892158]}
    check_appear(solution, exact | {"scores": [0.3212517239, -0.5260461365, 0.9780312603, -0.3212517239]})


def test_li_hang_example_8_2():
    text = "x = 1 2 3 4 5 6 7 8 9 10\ny = 5.56 5.70 5.91 6.40 6.80 7.05 8.90 8.70 9.00 9.05\nM = 6\nstart = zero"
    solution = check_solution(run_of("gradient-boosting", text))
    taken = [part for chapter in solution.chapters for part in chapter.parts if str(part).startswith("The squared")]
    assert taken == [f"The squared error is least for x ≤ {s}." for s in (6.5, 3.5, 6.5, 4.5, 6.5, 2.5)]
    first = next(part for part in solution.chapters[3].parts if isinstance(part, Tabulated) and part.chosen)
    errors = [15.72, 12.07, 8.36, 5.78, 3.91, 1.93, 8.01, 11.73, 15.74]
    assert [row[-1].result for row in first.rows] == pytest.approx(errors, abs=0.015)
    leaves = [6.24, -0.52, 0.15, -0.16, 0.07, -0.15, 8.91, 0.22, -0.22, 0.11, -0.11, 0.04]
    check_printed(solution, [*leaves, 1.93, 0.79, 0.47, 0.3, 0.23, 0.17], 0.015)
    pieces = next(
        part for part in solution.chapters[-1].parts if getattr(part, "title", "") == "The model, piece by piece"
    )
    assert [row[1].result for row in pieces.rows] == pytest.approx([5.63, 5.82, 6.56, 6.83, 8.95], abs=0.015)


@pytest.mark.parametrize("method", METHODS)
def test_each_example_solves_in_both_languages(method):
    example = offers()[method].method.example
    run = run_of(method, example)
    check_scene(run, every_frame=True)
    assert "The prediction for the new case" in answer(check_solution(run)) and not faults_of(run)
    with speaking("zh"):
        assert "新样本的预测" in as_text(check_solution(run_of(method, example)))


@pytest.mark.parametrize("method", ["adaboost", "gradient-boosting", "xgboost-classes"])
def test_blanks_unseen_levels_and_names(method):
    columns = {"name": [*"PQRSUV"], "size": [1, 2, None, 4, 5, 6], "colour": [*"rrbbrb"], "y": [0, 0, 1, 1, 1, 0]}
    run = Exercise(offers()[method], Givens(Table(pd.DataFrame(columns)), "name"), {"case": ",green"}).run
    solution = check_solution(run)
    assert "blank or unseen in size, colour" in answer(solution) and "| R |" in as_text(solution)
    assert not faults_of(run)


def test_a_stump_with_one_class_for_all_is_a_convention():
    text = "x = 1 2 3 4\ny = 1 1 -1 1\nM = 1"
    assert "Stump 1: 1 if x ≤ 2.5, else -1." in as_text(check_solution(run_of("adaboost", text)))
    assert "Stump 1: always 1." in as_text(check_solution(run_of("adaboost", text, criterion="error")))


@pytest.mark.parametrize("say", ["half", "whole"])
@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x = 1 2 3 4\ny = 1 1 -1 -1", "makes no mistake"),
        ("a = 0 0 1 1\nb = 0 1 0 1\ny = 1 -1 -1 1", "no better than chance"),
        ("x = 1 1 1 1\ny = 1 1 1 -1", "always 1"),
    ],
)
def test_adaboost_says_why_it_stops(text, said, say):
    assert said in as_text(check_solution(run_of("adaboost", text, say=say)))


def test_a_large_table_works_only_the_chosen_rows_and_the_best_splits():
    run = build(xgboost.LAB, "penguins", mode="table", n_estimators=1)
    text = as_text(check_solution(run))
    assert "the best 6 are listed" in text and "Slope of row" not in text


def test_the_scripts_follow_the_conventions():
    run = run_of("adaboost", offers()["adaboost"].method.example, say="whole")
    assert script_result(run)[0] == pytest.approx(opening(run).worked[1].result) == pytest.approx(math.log(5))
    run = run_of("xgboost", "x = 1 2 3 4 5\ny = 2 3 8 9 4\nM = 1\nγ = 1\nbase score = 0.5")
    assert "gamma=2" in run.script()
    assert script_result(run) == pytest.approx([row[-1] for row in opening(run).panels[1].rows], rel=1e-6)


def test_a_base_score_for_two_classes_is_a_probability():
    with pytest.raises(InputError, match="is a probability"):
        assert run_of("xgboost-classes", "x = 1 2 3\ny = 0 1 1\nbase score = 0").scene

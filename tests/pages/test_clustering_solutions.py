"""Typed clustering exercises: a plain calculation's every value is in the solution, and the books' numbers come out."""

import math
import random
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest

from byhand.engine import InputError
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers
from byhand.lab import Worked
from byhand.lab.outline import Tabulated
from byhand.pages import find
from tests.graph import as_text, check_appear, check_solution, faults_of
from tests.support import build, check_scene, opening, script_result

NAMES = "ABCDEFGH"
DISTANCES = {
    "squared": lambda a, b: sum((x - y) ** 2 for x, y in zip(a, b, strict=True)),
    "euclidean": lambda a, b: math.sqrt(DISTANCES["squared"](a, b)),
    "manhattan": lambda a, b: sum(abs(x - y) for x, y in zip(a, b, strict=True)),
}
FIVE = "(0,2), (0,0), (1,0), (5,0), (5,2)\n"
BOXES = "A = [0.5 0.2 0.3; 0.3 0.5 0.2; 0.2 0.3 0.5]\nB = [0.5 0.5; 0.4 0.6; 0.7 0.3]\nπ = (0.2, 0.4, 0.4)\n"


def typed(method, text, **answers):
    offer = offers()[method]
    exercise = Exercise(offer, read_givens(text, offer.method), answers)
    assert not exercise.omissions
    return exercise.run


def solved(method, text, **answers):
    return check_solution(typed(method, text, **answers))


def answer(solution):
    return as_text(solution).partition("## Answer")[2]


def answered(solution):
    return [x for part in solution.chapters[-1].parts if isinstance(part, Worked) for x in np.ravel(part.result)]


def some_points(rng, n, d):
    return rng.sample(list(product(range(8), repeat=d)), n)


def written(points):
    return ", ".join(f"{name}({', '.join(map(str, point))})" for name, point in zip(NAMES, points, strict=False)) + "\n"


def mean_of(points):
    return [sum(column) / len(points) for column in zip(*points, strict=True)]


def first_least(values):
    return next(k for k, value in enumerate(values) if value <= min(values) + 1e-9)


@pytest.mark.parametrize(
    "method", ["kmeans", "mixture", "coins", "linkage", "linkage-matrix", "hmm-forward", "hmm-viterbi"]
)
def test_each_example_solves(method):
    run = typed(method, offers()[method].method.example)
    check_scene(run)
    assert not faults_of(run) and len(check_solution(run).chapters) > 4


@pytest.mark.parametrize("metric", DISTANCES)
@pytest.mark.parametrize(("d", "iterations"), [(1, 9), (2, 1), (3, 9), (5, 2)])
def test_k_means(metric, d, iterations):
    rng = random.Random(d)
    points, case, starts = some_points(rng, 7, d), some_points(rng, 1, d)[0], rng.sample(range(7), 2)
    centres, labels, met = [points[i] for i in starts], None, {}
    for t in range(iterations):
        met[f"distances {t}"] = table = [[DISTANCES[metric](x, centre) for centre in centres] for x in points]
        if labels == (labels := [*map(first_least, table)]):
            break
        centres = [mean_of([x for x, c in zip(points, labels, strict=True) if c == k]) for k in range(2)]
        met[f"centres {t}"] = centres
    met["inertia"] = sum(DISTANCES["squared"](x, centres[c]) for x, c in zip(points, labels, strict=True))
    met["case"] = [DISTANCES[metric](case, centre) for centre in centres]
    text = f"centres = {NAMES[starts[0]]}, {NAMES[starts[1]]}\niterations = {iterations}\ndistance = {metric}"
    run = typed("kmeans", written(points) + text, case=",".join(map(str, case)))
    solution = check_solution(run)
    check_appear(solution, met)
    for k in range(2):
        members = ", ".join(name for name, c in zip(NAMES, labels, strict=False) if c == k)
        assert f"Cluster {k + 1}: {{{members}}}" in answer(solution)
    assert f"joins cluster {first_least(met['case']) + 1}" in answer(solution)
    check_scene(run)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("centres = (0,2), (0,0)", "centres are given."),
        ("m1 = (0,2), m2 = (0,0)", "centres are given."),
        ("centres = x1, x2", "the given points: row 1, row 2."),
        ("k = 2\ncentres = 1, 2", "the given points: row 1, row 2."),
        ("rows = 1, 2", "the given points: row 1, row 2."),
        ("k = 2", "No starting centres were given, so the first points are used: row 1, row 2."),
    ],
)
def test_li_hang_14_2_however_the_start_is_given(given, said):
    solution = solved("kmeans", FIVE + given)
    assert said in as_text(solution) and "(rows 1, 5)" in answer(solution) and "(rows 2, 3, 4)" in answer(solution)
    assert answered(solution) == pytest.approx([2.5, 2, 2, 0, 12.5, 14, 26.5])


@pytest.mark.parametrize(
    ("init", "how"), [("random", "at random"), ("plus-plus", "k-means++"), ("placed", "k-means++")]
)
def test_drawn_centres_are_the_points_that_the_solution_names(init, how):
    points = some_points(random.Random(0), 6, 2)
    chapter = solved("kmeans", written(points), init=init, random_state=4).chapters[2]
    assert how in chapter.parts[0] and "seed 4" in chapter.parts[0]
    named = [points[NAMES.index(name)] for name in chapter.parts[0].rpartition(": ")[2].rstrip(".").split(", ")]
    assert [tuple(line.result) for line in chapter.lines if line.label.startswith("Centre")] == named


def test_a_tie_between_centres_is_said():
    assert "C is equally near to centres 1, 2, and joins centre 1" in as_text(solved("kmeans", "A(0,0) B(2,0) C(1,3)"))


def cluster_distance(a, b, linkage, metric):
    across = [DISTANCES[metric](x, y) for x in a for y in b]
    if linkage == "ward":
        rise = len(a) * len(b) / (len(a) + len(b)) * DISTANCES["squared"](mean_of(a), mean_of(b))
        return math.sqrt(2 * rise)
    return {"single": min(across), "complete": max(across), "average": sum(across) / len(across)}[linkage]


@pytest.mark.parametrize("d", [2, 3])
@pytest.mark.parametrize(
    ("method", "linkage", "metric"),
    [
        *product(["linkage"], ["single", "complete", "average"], ["euclidean", "manhattan"]),
        ("linkage", "ward", "euclidean"),
        ("linkage-matrix", "ward", "euclidean"),
        *product(["linkage-matrix"], ["single", "complete", "average"], ["manhattan"]),
    ],
)
def test_linkage(method, linkage, metric, d):
    points = some_points(random.Random(d), 7, d)
    text = written(points) + f"distance = {metric}"
    if method == "linkage-matrix":
        rows = ([NAMES[i], *(DISTANCES[metric](x, y) for y in points[: i + 1])] for i, x in enumerate(points))
        text = "\n".join(" ".join(map(str, row)) for row in rows)
    run = typed(method, text, linkage=linkage)
    solution = check_solution(run)
    tables = [part for chapter in solution.chapters for part in chapter.parts if isinstance(part, Tabulated)]
    *matrices, merges = tables[-7:]
    groups = [[i] for i in range(7)]
    for matrix, merge in zip(matrices, merges.rows, strict=True):
        pairs = list(combinations(range(len(groups)), 2))
        between = [cluster_distance(*([points[i] for i in groups[k]] for k in pair), linkage, metric) for pair in pairs]
        assert [matrix.rows[b][a + 1].value() for a, b in pairs] == pytest.approx(between)
        a, b = pairs[first_least(between)]
        assert [side.strip("{}") for side in merge[1:3]] == [",".join(NAMES[i] for i in groups[k]) for k in (a, b)]
        assert merge[3] == pytest.approx(min(between))
        groups[a] = sorted(groups[a] + groups.pop(b))
    if (linkage, d) == ("average", 2):  # a script takes a process of its own
        assert script_result(run)["heights"] == pytest.approx([merge[3] for merge in merges.rows])


@pytest.mark.parametrize("text", ["0 7 2 9 3\n7 0 5 4 6\n2 5 0 8 1\n9 4 8 0 5\n3 6 1 5 0", "7\n2 5\n9 4 8\n3 6 1 5"])
def test_li_hang_14_1(text):
    merges = solved("linkage-matrix", text).chapters[-1].parts[0].rows
    assert merges == [[1, "3", "5", 1], [2, "1", "{3,5}", 2], [3, "2", "4", 4], [4, "{1,3,5}", "{2,4}", 5]]


def normal_density(x, mean, S):
    gap = [a - b for a, b in zip(x, mean, strict=True)]
    if len(x) == 1:
        return math.exp(-(gap[0] ** 2) / (2 * S[0][0])) / math.sqrt(2 * math.pi * S[0][0])
    size = S[0][0] * S[1][1] - S[0][1] ** 2
    squared = (S[1][1] * gap[0] ** 2 - 2 * S[0][1] * gap[0] * gap[1] + S[0][0] * gap[1] ** 2) / size
    return math.exp(-squared / 2) / (2 * math.pi * math.sqrt(size))


def shaped(scatters, weights, kind):
    columns = range(len(scatters[0]))
    entry = {
        "full": lambda S, a, b: S[a][b],
        "diag": lambda S, a, b: S[a][b] * (a == b),
        "spherical": lambda S, a, b: (a == b) * sum(S[j][j] for j in columns) / len(S),
        "tied": lambda S, a, b: sum(w * one[a][b] for w, one in zip(weights, scatters, strict=True)),
    }[kind]
    return [[[entry(S, a, b) for b in columns] for a in columns] for S in scatters]


@pytest.mark.parametrize(
    ("d", "kind", "learn"),
    [
        *product([1], ["full"], ["all", "means", "means-weights", "means-variances"]),
        *product([2], ["full", "diag", "spherical", "tied"], ["all"]),
        (1, "tied", "means-variances"),
    ],
)
def test_a_mixture(d, kind, learn):
    points, case = some_points(random.Random(d + len(learn)), 6, d), [3.5] * d
    weights, means, met = [0.4, 0.6], [[2] * d, [6] * d], {}
    covariances = [[[4.0 * (a == b) for b in range(d)] for a in range(d)]] * 2

    def e_step(x, name):
        met[f"φ {name}"] = phi = [normal_density(x, means[k], covariances[k]) for k in range(2)]
        met[f"p {name}"] = p = weights[0] * phi[0] + weights[1] * phi[1]
        met[f"γ {name}"] = [weights[k] * phi[k] / p for k in range(2)]
        return met[f"γ {name}"]

    for t in range(2):
        gamma = list(zip(*(e_step(x, (t, x)) for x in points), strict=True))
        met[f"ln L {t}"] = sum(math.log(met[f"p {t, x}"]) for x in points)
        met[f"N {t}"] = N = [sum(row) for row in gamma]
        shared = [list(zip(row, points, strict=True)) for row in gamma]
        met[f"μ {t}"] = means = [[sum(g * x[j] for g, x in shared[k]) / N[k] for j in range(d)] for k in range(2)]
        scatters = [
            [[sum(g * (x[a] - m[a]) * (x[b] - m[b]) for g, x in rows) / size for b in range(d)] for a in range(d)]
            for m, rows, size in zip(means, shared, N, strict=True)
        ]
        if learn in ("all", "means-weights"):
            met[f"π {t}"] = weights = [size / 6 for size in N]
        if learn in ("all", "means-variances"):
            met[f"Σ {t}"] = covariances = shaped(scatters, [size / 6 for size in N], kind)
    e_step(case, "case")
    start = "μ = 2, 6\nσ = 2, 2" if d == 1 else "μ = (2,2), (6,6)\nvariances = 4"
    text = written(points) + start + "\nπ = 0.4, 0.6\niterations = 2"
    run = typed("mixture", text, covariance_type=kind, learn=learn, probe=tuple(case))
    check_appear(check_solution(run), met)
    check_scene(run, every_frame=True)
    if kind == "tied":
        assert script_result(run)["means"] == pytest.approx(np.array(means))


@pytest.mark.parametrize(
    "spread", ["σ1 = 2, σ2 = 3", "σ = 2, 3", "σ² = 4, 9", "σ₁² = 4, σ₂² = 9", "σ_1^2 = 4, σ_2^2 = 9", "方差 = 4, 9"]
)
def test_a_variance_is_told_from_a_standard_deviation(spread):
    assert typed("mixture", f"x = 1, 2, 4, 7, 8\nμ1 = 2, μ2 = 7\n{spread}").settings.variances_init == ((4,), (9,))


def test_a_mixture_starts_from_whole_covariance_matrices():
    text = FIVE + "μ1 = (0,1), μ2 = (5,1)\nΣ1 = [2 1; 1 2]\nΣ2 = [3 0; 0 1]"
    densities = [normal_density((1, 0), (0, 1), [[2, 1], [1, 2]]), normal_density((1, 0), (5, 1), [[3, 0], [0, 1]])]
    check_appear(solved("mixture", text), {"φ": densities})


@pytest.mark.parametrize("seed", range(3))
def test_the_three_coins(seed):
    rng = random.Random(seed)
    y, (pi, p, q), met = [1, 0, *rng.choices((0, 1), k=7)], (rng.randint(1, 9) / 10 for _ in range(3)), {}
    tosses = ("y = " + ", ".join(map(str, y)), " ".join(map(str, y)), "tosses = " + "".join("TH"[side] for side in y))
    solution = solved("coins", f"{tosses[seed]}\nπ = {pi}, p = {p}, q = {q}")
    for t in range(2):
        joint = [(pi * (p if side else 1 - p), (1 - pi) * (q if side else 1 - q)) for side in y]
        mu = [b / (b + c) for b, c in joint]
        heads = sum(m * side for m, side in zip(mu, y, strict=True))
        pi, p, q = sum(mu) / len(y), heads / sum(mu), (sum(y) - heads) / (len(y) - sum(mu))
        met[t] = [*mu, sum(mu), heads, pi, p, q, sum(math.log(b + c) for b, c in joint)]
    check_appear(solution, met)


@pytest.mark.parametrize(
    ("start", "end"), [("0.5, 0.5, 0.5", [0.5, 0.6, 0.6]), ("0.4, 0.6, 0.7", [0.4064, 0.5368, 0.6432])]
)
def test_li_hang_9_1(start, end):
    assert answered(solved("coins", f"1,1,0,1,0,0,1,0,1,1\nθ = ({start})")) == pytest.approx(end, abs=5e-5)


@pytest.mark.parametrize(("K", "M", "T"), [(2, 3, 4), (3, 2, 3), (2, 2, 11), (2, 2, 1)])
def test_the_passes_of_an_hmm(K, M, T):
    rng, states = random.Random(T), range(K)

    def chances(count):
        cuts = [0, *sorted(rng.sample(range(1, 10), count - 1)), 10]
        return [(cuts[k + 1] - cuts[k]) / 10 for k in range(count)]

    pi, A, B, o = chances(K), [chances(K) for _ in states], [chances(M) for _ in states], rng.choices(range(M), k=T)
    text = f"A = {A}\nB = {B}\npi = {pi}\nO = {[symbol + 1 for symbol in o]}"
    alpha, beta, ways = [[pi[i] * B[i][o[0]] for i in states]], [[1] * K], []
    delta = alpha[:]
    for t in range(1, T):
        alpha.append([sum(alpha[-1][i] * A[i][j] for i in states) * B[j][o[t]] for j in states])
        beta.insert(0, [sum(A[i][j] * B[j][o[T - t]] * beta[0][j] for j in states) for i in states])
        ways.append([[delta[-1][i] * A[i][j] for i in states] for j in states])
        delta.append([max(ways[-1][j]) * B[j][o[t]] for j in states])
    gamma = [[alpha[t][i] * beta[t][i] / sum(alpha[-1]) for i in states] for t in range(T)]
    path = [first_least([-math.log(value) for value in delta[-1]])]
    for into in reversed(ways):
        path.insert(0, first_least([-math.log(value) for value in into[path[0]]]))
    check_appear(solved("hmm-forward", text, backward=True), {"α": alpha, "β": beta, "γ": gamma, "P": sum(alpha[-1])})
    check_appear(best := solved("hmm-viterbi", text), {"δ": delta, "ways": ways})
    assert "is " + " → ".join(str(i + 1) for i in path) + "." in answer(best)
    for method in ("hmm-forward", "hmm-viterbi"):
        check_scene(typed(method, text))


@pytest.mark.parametrize(
    "seen", ["V = {红, 白}\nO = (红, 白, 红)", "V = red, white\nO = red white red", "O = 0, 1, 0", "V = R, W\nO = RWR"]
)
def test_li_hang_10_2_and_10_3(seen):
    forward, best = solved("hmm-forward", BOXES + seen), solved("hmm-viterbi", BOXES + seen + "\nQ = one, two, three")
    assert answered(forward) == pytest.approx([0.13022], abs=5e-6) and "β" not in as_text(forward)
    check_appear(forward, {"α": [0.1, 0.16, 0.28, 0.077, 0.1104, 0.0606, 0.04187]})
    check_appear(best, {"δ": [0.028, 0.0504, 0.042, 0.00756, 0.01008, 0.0147]})
    assert "three → three → three" in answer(best) and answered(best) == pytest.approx([0.0147])


@pytest.mark.parametrize(
    ("method", "text", "cause"),
    [
        ("kmeans", "A(1,1) B(2,1) C(4,3)\ncentres = A, Z", "called “Z”"),
        ("kmeans", "A(1,1) B(2,1) C(4,3)\nk = 3\ncentres = A, B", "name 3 starting points"),
        ("kmeans", FIVE + "rows = 1, 6", "called “6”"),
        ("mixture", "(1,2,3) (2,3,4) (5,5,1)", "one or two columns"),
        ("mixture", "x = 1, 2, 4\nσ = -1, 1", "must be positive"),
        ("mixture", FIVE + "Σ = [1 2; 2 1]", "positive definite"),
        ("coins", "y = 1, 2, 0", "“2” is not a toss"),
        ("coins", "p = 0.3", "Not given: .*y"),
        ("hmm-forward", BOXES, "Not given: .*O"),
        ("hmm-forward", BOXES + "O = red, red", "B has 2 columns"),
        ("hmm-viterbi", BOXES + "V = red, white\nO = red, blue", "“blue” is not one of"),
        ("hmm-viterbi", BOXES + "O = " + "RW" * 16, "at most 30"),
        ("hmm-viterbi", BOXES + "V = R, W\nO = RW\nQ = hot, cold", "3 states"),
    ],
)
def test_givens_that_do_not_fit_are_refused(method, text, cause):
    with pytest.raises(InputError, match=cause):
        solved(method, text)


def test_a_point_that_is_alone_in_its_cluster_is_at_distance_zero():
    table = pd.DataFrame({"height": [1, 2, 3, 6, 7, 8], "weight": [2, 1, 4, 5, 8, 6]})
    frame = opening(build(find("clustering/kmeans")[1], table))
    shown = [cell for row in frame.panels[1].rows for cell in row[1:]]
    shown += [leaf.args[0] for leaf in frame.worked[-1].numbers.leaves()]
    assert sorted(shown)[:2] == [0, 0] and sorted(shown)[2] > 0.01


@pytest.mark.parametrize("method", ["linkage", "linkage-matrix"])
@pytest.mark.parametrize(
    ("chinese", "linkage"), [("最长距离法", "complete"), ("均链接", "average"), ("离差平方和", "ward")]
)
def test_a_linkage_can_be_named_in_chinese(method, chinese, linkage):
    givens = "A(1,1), B(2,1), C(4,3), D(5,5)" if method == "linkage" else "0\n3 0\n4 5 0"
    assert as_text(solved(method, f"{givens}\n类间距离 = {chinese}")) == as_text(
        solved(method, f"{givens}\nlinkage = {linkage}")
    )

"""Typed `mixture` exercises: a plain calculation's values are in the solution, and the books' numbers come out."""

import math
import random
from itertools import product

import numpy as np
import pytest

from tests.graph import check_appear, check_solution
from tests.pages.clustering.solving import FIVE, solved, some_points, typed, written
from tests.support import check_scene, script_result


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

"""The dual of a hard margin that two points hold up, and one step of SMO."""

import math

import numpy as np

from .sheet import Exercise, points, table


def _inner_products(sheet, x):
    products = np.zeros((len(x), len(x)))
    for i in range(len(x)):
        for j in range(i, len(x)):
            label = f"Inner product of rows {i + 1} and {j + 1}"
            products[i, j] = products[j, i] = sheet.put(label, sheet.total(x[i] * x[j]))
    return products


def _typed(x, y):
    return table("x1 x2 y", [(*row, f"{one:+d}") for row, one in zip(x.tolist(), y, strict=True)])


def dual(rng):
    a, b = np.array(points(rng, 2, low=-3, high=4))
    across = np.array([b[1] - a[1], a[0] - b[0]])
    x, y = np.array([a, 2 * a - b + rng.choice([-1, 1]) * across, b]), [1, 1, -1]

    def work(sheet):
        _inner_products(sheet, x)
        alpha = 2 / ((a - b) @ (a - b))
        w = np.array([sheet.put(f"Weights, entry {j + 1}", alpha * (a[j] - b[j])) for j in range(2)])
        bias = sheet.put("Intercept, from row 1", 1 - sheet.total(w * a))
        for i in range(len(x)):
            sheet.put(f"Functional margin of row {i + 1}", y[i] * sheet.total([*(w * x[i]), bias]))
        square = sheet.put("Squared length of w", w @ w)
        sheet.put("The dual's optimal value", square / 2 - 2 * alpha)
        sheet.put("Primal", w @ w / 2)
        sheet.put(
            "Margin width",
            (1 if sheet.slips("half-margin") else 2) / (square if sheet.slips("root") else math.sqrt(square)),
        )

    return Exercise(_typed(x, y), {}, work)


def smo(rng):
    x, y, C = np.array(points(rng, 3, low=-2, high=3)), [1, 1, -1], rng.choice([0.1, 0.25, 1])

    def work(sheet):
        K = _inner_products(sheet, x)
        errors = [sheet.put(f"Error of row {i + 1}, before step 1", -y[i]) for i in range(3)]
        eta = sheet.put("Curvature along the pair's line", K[0, 0] + K[2, 2] - 2 * K[0, 2])
        best = sheet.put(
            "The best α of row 3, before clipping", sheet.ratio(y[2] * float(errors[0] - errors[2]), float(eta))
        )
        low, high = sheet.put("Lower bound", 0), sheet.put("Upper bound", C)
        second = sheet.put("α of row 3 after step 1", best if sheet.slips("unclipped") else min(max(best, low), high))
        first = sheet.put("α of row 1 after step 1", -y[0] * y[2] * second)
        for i in (0, 2):
            sheet.put(f"Intercept, from row {i + 1}", -errors[i] - y[0] * K[0, i] * first - y[2] * K[2, i] * second)

    return Exercise(f"{_typed(x, y)}\nC = {C}\npairs = (1,3)", {}, work)


EXERCISES = {"svm-dual": dual, "smo": smo}

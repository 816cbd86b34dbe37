"""Least squares by sums, by the normal equations, and with a ridge."""

from functools import partial

import numpy as np

from .sheet import Exercise, points, table


def _judge_fit(sheet, y, fitted, mean, deviations=None):
    squares = []
    for row, (actual, predicted) in enumerate(zip(y, fitted, strict=True), 1):
        predicted = sheet.put(f"Fitted value of row {row}", predicted)
        residual = predicted - actual if sheet.slips("residual") else actual - predicted
        residual = sheet.put(f"Residual of row {row}", residual)
        squares.append(sheet.put(f"Squared residual of row {row}", residual**2))
    left = sheet.put("Residual sum of squares", sum(squares))
    deviations = deviations or _deviations(sheet, "y", y, mean)
    whole = sheet.put("Squared deviations of y", sum(_products(sheet, "y", deviations, "y", deviations)))
    sheet.put("R²", 1 - sheet.ratio(left, whole))


def _deviations(sheet, name, values, mean):
    return [sheet.put(f"{name} of row {row}, less its mean", x - mean) for row, x in enumerate(values, 1)]


def _products(sheet, a, first, b, second):
    pairs = enumerate(zip(first, second, strict=True), 1)
    return [sheet.put(f"Row {row}: deviations of {a} and {b}, multiplied", p * q) for row, (p, q) in pairs]


def by_sums(rng):
    n = rng.randint(4, 7)
    x, slope = rng.sample(range(-2, 10), n), rng.choice([-2, -1, 1, 2])
    y = [slope * one + rng.randint(0, 6) for one in x]
    form = rng.choice(["raw", "deviations"])

    def work(sheet):
        sum_x, sum_y = sheet.put("Sum of x", sheet.total(x)), sheet.put("Sum of y", sheet.total(y))
        mean_x, mean_y = sheet.put("Mean of x", sheet.mean(sum_x, n)), sheet.put("Mean of y", sheet.mean(sum_y, n))
        dy = None
        if form == "raw":
            xx = [sheet.put(f"Row {i + 1}: x times x", x[i] ** 2) for i in range(n)]
            xy = [sheet.put(f"Row {i + 1}: x times y", x[i] * y[i]) for i in range(n)]
            xx, xy = sheet.put("Sum of x squared", sum(xx)), sheet.put("Sum of x times y", sheet.total(xy))
        else:
            dx, dy = _deviations(sheet, "x", x, mean_x), _deviations(sheet, "y", y, mean_y)
            xx = sheet.put("Squared deviations of x", sum(_products(sheet, "x", dx, "x", dx)))
            xy = sheet.put("Products of the deviations of x and y", sheet.total(_products(sheet, "x", dx, "y", dy)))
        if sheet.slips("sums-swapped"):
            xx, xy = xy, xx
        top, bottom = (n * xy - sum_x * sum_y, n * xx - sum_x**2) if form == "raw" else (xy, xx)
        b1 = sheet.put("Least-squares slope", sheet.ratio(top, bottom))
        b0 = sheet.put("Least-squares intercept", mean_y - b1 * mean_x)
        _judge_fit(sheet, y, [b0 + b1 * one for one in x], mean_y, dy)

    return Exercise(table("x y", zip(x, y, strict=True)), {"sums": form}, work)


def _inverse(sheet, a):
    cofactors = np.zeros((3, 3))
    for i in range(3):
        for j in range(i, 3):
            (p, q), (r, s) = np.delete(np.delete(a, i, 0), j, 1)
            cofactor = (-1) ** (i + j) * (p * s - q * r)
            cofactors[i, j] = cofactors[j, i] = sheet.put(f"Cofactor of row {i + 1}, column {j + 1}", cofactor)
    determinant = sheet.put("Determinant", sheet.total(a[0] * cofactors[0]))
    if not determinant:
        raise ZeroDivisionError
    return [
        [sheet.put(f"Inverse, row {i + 1}, column {j + 1}", cofactors[i, j] / determinant) for j in range(3)]
        for i in range(3)
    ]


def by_matrices(rng, is_ridge=False):
    rows = points(rng, rng.randint(5, 6), high=4)
    y = [a + 2 * b + rng.randint(0, 4) for a, b in rows]
    penalty, n = rng.choice([0.5, 1, 2]) * is_ridge, len(rows)
    x1, x2 = np.array(rows, dtype=float).T

    def work(sheet):
        s1, s2 = sheet.put("Sum of x1", x1.sum()), sheet.put("Sum of x2", x2.sum())
        s11, s22 = sheet.put("Sum of x1 squared", x1 @ x1), sheet.put("Sum of x2 squared", x2 @ x2)
        s12 = sheet.put("Sum of x1 times x2", x1 @ x2)
        a = np.array([[n, s1, s2], [s1, s11 + penalty, s12], [s2, s12, s22 + penalty]])
        for i, j in np.ndindex(3, 3) if is_ridge else ():
            a[i, j] = sheet.put(f"With the penalty, row {i + 1}, column {j + 1}", a[i, j])
        b = [sheet.put("Sum of y", sum(y)), sheet.put("Sum of x1 times y", x1 @ y)]
        b.append(sheet.put("Sum of x2 times y", x2 @ y))
        beta = [sheet.put(f"Coefficients, entry {k}", np.dot(row, b)) for k, row in enumerate(_inverse(sheet, a), 1)]
        _judge_fit(sheet, y, beta[0] + beta[1] * x1 + beta[2] * x2, sheet.put("Mean of y", sheet.mean(b[0], n)))

    text = table("x1 x2 y", [(*row, one) for row, one in zip(rows, y, strict=True)])
    return Exercise(text + f"\nlambda = {penalty}" * is_ridge, {}, work)


EXERCISES = {"least-squares": by_sums, "normal-equations": by_matrices, "ridge": partial(by_matrices, is_ridge=True)}

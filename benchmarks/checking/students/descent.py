"""Gradient descent, for a line and for a logistic curve."""

from functools import partial

from .sheet import Exercise, classes, points, sigmoid, table

_NAMES = ("intercept", "x1", "x2")


def descent(rng, is_logistic=False, rows=None, steps=2):
    x = [(1, *row) for row in points(rng, rows or rng.randint(4, 5), high=6 if rows else 4)]
    n = len(x)
    y = classes(rng, n, [0, 1]) if is_logistic else [a + b + rng.randint(0, 3) for _one, a, b in x]
    eta = rng.choice([0.1, 0.2, 0.5] if is_logistic else [0.01, 0.02, 0.05])
    start = [rng.choice([0, 0.5, -0.5, 1]) for _ in _NAMES]

    def error_with(theta, i):
        score = sum(w * one for w, one in zip(theta, x[i], strict=True))
        return (sigmoid(score) if is_logistic else score) - y[i]

    def errors_of(sheet, theta, when):
        errors, losses = [], []
        for i in range(n):
            row = f"row {i + 1} {when}"
            score = sheet.total(w * one for w, one in zip(theta, x[i], strict=True))
            p = sheet.put(f"Score of {row}" if is_logistic else f"Prediction for {row}", score)
            if is_logistic:
                p = sheet.put(f"Probability for {row}", sigmoid(p))
            errors.append(sheet.put(f"Error of {row}", y[i] - p if sheet.slips("residual") else p - y[i]))
            loss = -sheet.ln(p if y[i] else 1 - p) if is_logistic else errors[-1] ** 2
            losses.append(sheet.put(f"Loss of {row}" if is_logistic else f"Squared error of {row}", loss))
        sheet.put(f"Loss {when}", sheet.mean(sum(losses), n) / (1 if is_logistic else 2))
        return errors

    def work(sheet):
        theta, when = list(start), "at the start"
        for step in range(1, steps + 1):
            errors = errors_of(sheet, theta, when)
            for k, name in enumerate(_NAMES):
                terms = [error_with(theta, i) for i in range(n)] if k and sheet.slips("one-after-another") else errors
                if k:
                    terms = [
                        sheet.put(f"Error times {name} in row {i + 1} {when}", terms[i] * x[i][k]) for i in range(n)
                    ]
                gradient = sheet.put(f"Step {step}: gradient, {name}", sheet.mean(sheet.total(terms), n))
                move = gradient * (1 if sheet.slips("no-rate") else eta) * (1 if sheet.slips("uphill") else -1)
                theta[k] = sheet.put(f"Step {step}: new {'weight of ' * bool(k)}{name}", theta[k] + move)
            when = f"after step {step}"
        errors_of(sheet, theta, when)

    text = table("x1 x2 y", [(*row[1:], one) for row, one in zip(x, y, strict=True)])
    return Exercise(f"{text}\neta = {eta}\nsteps = {steps}\nb = {start[0]}\nw = {start[1]}, {start[2]}", {}, work)


EXERCISES = {"linear-descent": descent, "logistic-descent": partial(descent, is_logistic=True)}

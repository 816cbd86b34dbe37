"""Momentum, Adam and Newton's method on one column, and the perceptron in both forms."""

import math
from functools import partial

from .sheet import Exercise, points, sigmoid, table

_NAMES = ("intercept", "x")


def optimiser(rng, is_logistic=False):
    xs = sorted(rng.sample(range(-2, 5), 4))
    rows, n = [(1, x) for x in xs], len(xs)
    y = rng.choice([[0, 1, 0, 1], [1, 0, 1, 0], [1, 0, 1, 1]]) if is_logistic else [x + rng.randint(1, 5) for x in xs]
    rule, eta, beta = rng.choice(["momentum", "adam", "newton"]), rng.choice([0.05, 0.1, 0.2]), rng.choice([0.5, 0.9])
    start = [rng.choice([0, 0.5, -0.5]), rng.choice([0, 0.25])]
    steps = 1 if rule == "newton" and not is_logistic else 2

    def errors_of(sheet, theta, when):
        errors, losses, curvatures = [], [], []
        for i in range(n):
            row = f"row {i + 1} {when}"
            score = sheet.total(w * one for w, one in zip(theta, rows[i], strict=True))
            p = sheet.put(f"Score of {row}" if is_logistic else f"Prediction for {row}", score)
            if is_logistic:
                p = sheet.put(f"Probability for {row}", sigmoid(p))
            errors.append(sheet.put(f"Error of {row}", p - y[i]))
            loss = -math.log(p if y[i] else 1 - p) if is_logistic else errors[-1] ** 2
            losses.append(sheet.put(f"Loss of {row}" if is_logistic else f"Squared error of {row}", loss))
            curvatures.append(p * (1 - p) if is_logistic else 1)
        sheet.put(f"Loss {when}", sum(losses) / n / (1 if is_logistic else 2))
        return errors, curvatures

    def momentum(sheet, step, g, memory):
        for k, name in enumerate(_NAMES):
            kept = 0 if step > 1 and sheet.slips("no-velocity") else beta * memory.get(k, 0)
            memory[k] = sheet.put(
                f"Step {step}: velocity, {name}", kept - (1 if sheet.slips("no-rate") else eta) * g[k]
            )
        return [memory[0], memory[1]]

    def adam(sheet, step, g, memory):
        changes = []
        for k, name in enumerate(_NAMES):
            m, v = memory.get(k, (0, 0))
            m = sheet.put(f"Step {step}: m, {name}", 0.9 * m + 0.1 * g[k])
            v = sheet.put(f"Step {step}: v, {name}", 0.999 * v + 0.001 * g[k] ** (1 if sheet.slips("unsquared") else 2))
            memory[k], is_plain = (m, v), sheet.slips("uncorrected")
            m = sheet.put(f"Step {step}: corrected m, {name}", m if is_plain else m / (1 - 0.9**step))
            v = sheet.put(f"Step {step}: corrected v, {name}", v if is_plain else v / (1 - 0.999**step))
            changes.append(-eta * m / ((v if sheet.slips("root") else math.sqrt(v)) + 1e-8))
        return changes

    def newton(sheet, step, g, curvatures):
        def entry(j, k):
            whole = sum(c * row[j] * row[k] for c, row in zip(curvatures, rows, strict=True))
            return sheet.put(f"Step {step}: curvature, {_NAMES[j]} and {_NAMES[k]}", whole / n)

        a, b, c = entry(0, 0), entry(0, 1), entry(1, 1)
        d = [(c * g[0] - b * g[1]) / (a * c - b * b), (a * g[1] - b * g[0]) / (a * c - b * b)]
        return [-sheet.put(f"Step {step}: Newton's step, entry {k + 1}", d[k]) for k in (0, 1)]

    def work(sheet):
        theta, when, memory = list(start), "at the start", {}
        for step in range(1, steps + 1):
            errors, curvatures = errors_of(sheet, theta, when)
            terms = [sheet.put(f"Error times x in row {i + 1} {when}", errors[i] * xs[i]) for i in range(n)]
            g = [
                sheet.put(f"Step {step}: gradient, {name}", sheet.mean(sheet.total(own), n))
                for name, own in zip(_NAMES, (errors, terms), strict=True)
            ]
            if rule == "newton":
                changes = newton(sheet, step, g, curvatures)
            else:
                changes = (momentum if rule == "momentum" else adam)(sheet, step, g, memory)
            for k, name in enumerate(_NAMES):
                theta[k] = sheet.put(f"Step {step}: new {'weight of ' * k}{name}", theta[k] + changes[k])
            when = f"after step {step}"
        errors_of(sheet, theta, when)

    named = f"optimiser = {rule}\neta = {eta}\nbeta = {beta}\nsteps = {steps}\nb = {start[0]}\nw = {start[1]}"
    return Exercise(f"{table('x y', zip(xs, y, strict=True))}\n{named}", {}, work)


def perceptron(rng, is_dual=False):
    x, y = _separable(rng)
    n, eta, most = len(x), rng.choice([0.5, 0.2, 1]), 5

    def work(sheet):
        if is_dual:
            gram = {}
            for i in range(n):
                for j in range(i, n):
                    product = sheet.total(a * b for a, b in zip(x[i], x[j], strict=True))
                    gram[i, j] = gram[j, i] = sheet.put(f"Inner product of rows {i + 1} and {j + 1}", product)
        w, alpha, b, when = [0, 0], [0] * n, 0, "at the start"
        for k in range(1, most + 2):
            margins = []
            for i in range(n):
                terms = (
                    [alpha[j] * y[j] * gram[j, i] for j in range(n)] if is_dual else [w[0] * x[i][0], w[1] * x[i][1]]
                )
                score = sum(terms) + (0 if b and sheet.slips("no-intercept") else b)
                margins.append(sheet.put(f"Margin of row {i + 1} {when}", round(y[i] * score, 9)))
            wrong = [i for i in range(n) if margins[i] < 0 or (margins[i] == 0 and not sheet.slips("zero-margin"))]
            sheet.put(f"Mistakes {when}", len(wrong))
            if not wrong or k > most:
                break
            i = wrong[0]
            rate = 1 if eta != 1 and not is_dual and sheet.slips("no-rate") else eta
            push = rate * (1 if y[i] < 0 and sheet.slips("no-class") else y[i])
            if is_dual:
                gain = -eta if y[i] < 0 and sheet.slips("signed-alpha") else eta
                alpha[i] = sheet.put(f"Correction {k}: new α of row {i + 1}", alpha[i] + gain)
            else:
                w = [sheet.put(f"Correction {k}: new weight of x{j + 1}", w[j] + push * x[i][j]) for j in (0, 1)]
            b, when = sheet.put(f"Correction {k}: new intercept", b + push), f"after correction {k}"
        for j in (0, 1) if is_dual else ():
            sheet.put(f"Weight of x{j + 1} {when}", sum(alpha[i] * y[i] * x[i][j] for i in range(n)))

    text = table("x1 x2 y", [(*row, one) for row, one in zip(x, y, strict=True)])
    return Exercise(f"{text}\neta = {eta}\ncorrections = {most}", {}, work)


def _separable(rng):
    while True:
        x = points(rng, 4, low=-3, high=5)
        y = [1 if a + 2 * b > 3 else -1 for a, b in x]
        if sum(y) == 0:
            return x, y


EXERCISES = {
    "linear-optimiser": optimiser,
    "logistic-optimiser": partial(optimiser, is_logistic=True),
    "perceptron": perceptron,
    "perceptron-dual": partial(perceptron, is_dual=True),
}

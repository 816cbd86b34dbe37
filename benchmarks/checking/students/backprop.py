"""One row through a network with one hidden layer, back, and the update."""

import math

from .sheet import Exercise, listed, sigmoid

_TENTHS = [k / 10 for k in range(-9, 10) if k]


def backprop(rng):
    d, m, n = rng.randint(2, 3), 2, rng.randint(1, 2)
    x, y = [rng.choice([-1, 0.5, 1, 2]) for _ in range(d)], [rng.choice([0, 1]) for _ in range(n)]
    W = [[rng.sample(_TENTHS, d) for _ in range(m)], [rng.sample(_TENTHS, m) for _ in range(n)]]
    b = [rng.sample(_TENTHS, m), rng.sample(_TENTHS, n)]
    eta, hidden = rng.choice([0.5, 0.8, 2]), rng.choice(["logistic", "tanh"])

    def number(layer, j, i):
        return f"w{layer * d * m + j * len(W[layer][j]) + i + 1}"

    def forward(sheet, W, b, when=""):
        sums, values = [], [x]
        for layer, letter in enumerate("ho"):
            sums.append([])
            for j, row in enumerate(W[layer]):
                terms = [w * a for w, a in zip(row, values[-1], strict=True)]
                z = sheet.total(terms if sheet.slips("no-bias") else [*terms, b[layer][j]])
                sums[-1].append(sheet.put(f"Weighted sum of {letter}{j + 1}{when}", z))
            is_tanh = hidden == "tanh" and not layer
            outs = [math.tanh(z) if is_tanh else sigmoid(-z if sheet.slips("sigmoid") else z) for z in sums[-1]]
            values.append([sheet.put(f"Output of {letter}{j + 1}{when}", a) for j, a in enumerate(outs)])
        errors = [(t - o) ** 2 / (1 if sheet.slips("half") else 2) for t, o in zip(y, values[-1], strict=True)]
        if n > 1:
            errors = [sheet.put(f"Error of o{k + 1}{when}", error) for k, error in enumerate(errors)]
        sheet.put(f"Total error{when}", sum(errors))
        return sums, values

    def delta(sheet, name, blame, z, a):
        blame = sheet.put(f"Slope of E along {name}", blame)
        at = z if sheet.slips("slope-at-sum") else a
        slope = 1 - at**2 if hidden == "tanh" and name[0] == "h" else at * (1 - at)
        slope = sheet.put(f"Slope of {name}'s activation", slope)
        return sheet.put(f"Delta of {name}", blame if sheet.slips("no-slope") else blame * slope)

    def gradients(sheet, layer, deltas, values):
        def one(j, i):
            value = values[layer + 1][j] if sheet.slips("wrong-end") else values[layer][i]
            return sheet.put(f"Gradient of {number(layer, j, i)}", deltas[j] * value)

        return [[one(j, i) for i in range(len(row))] for j, row in enumerate(W[layer])]

    def moved(sheet, label, old, slope):
        step = slope * (1 if sheet.slips("no-rate") else eta)
        return sheet.put(f"New {label}", old + step if sheet.slips("uphill") else old - step)

    def work(sheet):
        z, a = forward(sheet, W, b)
        outer = []
        for k, o in enumerate(a[2]):
            outer.append(delta(sheet, f"o{k + 1}", y[k] - o if sheet.slips("residual") else o - y[k], z[1][k], o))
        slopes, inner = [None, gradients(sheet, 1, outer, a)], []
        for j, h in enumerate(a[1]):
            back = [W[1][k][j] - eta * slopes[1][k][j] * sheet.slips("new-weights") for k in range(n)]
            paths = outer if sheet.slips("no-weights") else [w * one for w, one in zip(back, outer, strict=True)]
            blame = paths[0] if n > 1 and sheet.slips("one-path") else sheet.total(paths)
            inner.append(delta(sheet, f"h{j + 1}", blame, z[0][j], h))
        slopes[0] = gradients(sheet, 0, inner, a)
        new_W, new_b = [[], []], [[], []]
        for layer, deltas in enumerate((inner, outer)):
            for j, row in enumerate(W[layer]):
                new_W[layer].append(
                    [moved(sheet, number(layer, j, i), w, slopes[layer][j][i]) for i, w in enumerate(row)]
                )
                new_b[layer].append(moved(sheet, f"b({'ho'[layer]}{j + 1})", b[layer][j], deltas[j]))
        forward(sheet, new_W, new_b, ", after the update")

    text = f"x = {listed(x)}\ny = {listed(y)}\nW1 = {W[0]}\nW2 = {W[1]}\nb1 = {b[0]}\nb2 = {b[1]}\neta = {eta}"
    return Exercise(text, {"f": hidden}, work)


EXERCISES = {"backprop": backprop}

"""AdaBoost, gradient boosting and XGBoost, with stumps on one column."""

import math
from functools import partial

from .sheet import Exercise, classes, sigmoid, table
from .trees import cuts

_ROUNDS = 2


def _error(sheet, weights, wrong, is_uniform):
    if not is_uniform and sheet.slips("counts"):
        return len(wrong) / len(weights)
    return sum(weights[i] for i in wrong)


def adaboost(rng, count=None, rounds=3):
    x = list(range(count or rng.randint(6, 9)))
    y, is_halved = classes(rng, len(x), [1, -1]), rng.random() < 0.6

    def work(sheet):
        weights, scores = [sheet.put("Every row's first weight", 1 / len(x))] * len(x), [0] * len(x)
        for t in range(1, rounds + 1):
            stumps = [
                (at, [side if i in left else -side for i in x]) for at, left, _right in cuts(x) for side in (1, -1)
            ]
            errors = [_error(sheet, weights, [i for i in x if says[i] != y[i]], t == 1) for _at, says in stumps]
            best = min(range(len(stumps)), key=lambda k: round(errors[k], 9))
            for k, (at, _says) in enumerate(stumps):
                errors[k] = sheet.put(
                    f"Weighted error, round {t}" if k == best else f"Weighted error of x ≤ {at}", errors[k]
                )
            e, says = errors[best], stumps[best][1]
            half = 0.5 if is_halved != sheet.slips("half") else 1
            alpha = sheet.put(f"Weight of classifier {t}", half * sheet.ln((1 - e) / e))
            up, down = math.exp(alpha), math.exp(-alpha) if is_halved and not sheet.slips("only-raised") else 1
            z = sheet.put(f"Normaliser, round {t}", e * up + (1 - e) * down)
            for i in x:
                raised = weights[i] * (down if says[i] == y[i] else up)
                weights[i] = sheet.put(
                    f"Weight of row {i + 1} after round {t}", raised / (1 if sheet.slips("unnormalised") else z)
                )
                scores[i] += alpha * says[i]
                sheet.put(f"Score at row {i + 1} after round {t}", scores[i])

    text = f"{table('x y', zip(x, y, strict=True))}\nrounds = {rounds}"
    return Exercise(text, {"say": "half" if is_halved else "whole"}, work)


def _sides(at, is_chosen):
    return (f"x ≤ {at}", f"x > {at}") if is_chosen else (f"left of x ≤ {at}", f"right of x ≤ {at}")


def _best(x, values, weights, penalty=0):
    def score(cut):
        return round(
            sum(sum(values[i] for i in side) ** 2 / (sum(weights[i] for i in side) + penalty) for side in cut[1:]), 9
        )

    return max(cuts(x), key=score)


def _residual_stump(sheet, t, x, y, p, is_binary):
    """The rows of each leaf, and its value."""
    label = "Negative gradient, row {}" if is_binary else "Residual of row {}"
    r = [sheet.put(label.format(i + 1), p[i] - y[i] if sheet.slips("residual") else y[i] - p[i]) for i in range(len(x))]
    chosen = _best(x, r, [1] * len(x))
    for at, *sides in cuts(x):
        error = 0
        for name, side in zip(_sides(at, at == chosen[0]), sides, strict=True):
            mean = sheet.put(f"Mean of r ({name})", sheet.mean(sheet.total(r[i] for i in side), len(side)))
            error += sum((r[i] - mean) ** 2 for i in side)
        sheet.put(f"Squared error of x ≤ {at}", error)
    for name, side in zip(_sides(chosen[0], True), chosen[1:], strict=True):
        whole = sheet.total(r[i] for i in side)
        value = sheet.ratio(whole, sum(p[i] * (1 - p[i]) for i in side)) if is_binary else sheet.mean(whole, len(side))
        yield side, sheet.put(f"Tree {t}, leaf {name}", value)


def _newton_stump(sheet, t, x, y, p, is_binary):
    rows = range(len(x))
    g = [sheet.put(f"Gradient of row {i + 1}", y[i] - p[i] if sheet.slips("residual") else p[i] - y[i]) for i in rows]
    h = [sheet.put(f"Hessian of row {i + 1}", p[i] * (1 - p[i])) if is_binary else 1 for i in rows]
    penalty = 0 if sheet.slips("no-lambda") else 1

    def sums(name, side):
        return sheet.put(f"G ({name})", sheet.total(g[i] for i in side)), sheet.put(
            f"H ({name})", sum(h[i] for i in side)
        )

    chosen, (all_g, all_h), leaves = _best(x, g, h, penalty), sums("all rows", rows), []
    for at, *sides in cuts(x):
        names = _sides(at, at == chosen[0])
        found = [*map(sums, names, sides)]
        gain = sum(G**2 / (H + penalty) for G, H in found) - all_g**2 / (all_h + penalty)
        sheet.put(f"Gain of x ≤ {at}", gain if sheet.slips("half") else gain / 2)
        if at == chosen[0]:
            leaves = zip(names, sides, found, strict=True)
    for name, side, (G, H) in leaves:
        yield side, sheet.put(f"Tree {t}, leaf {name}", -sheet.ratio(G, H + penalty))


def boosted(rng, stump, is_binary=False):
    x = list(range(1, rng.randint(6, 8)))
    y = classes(rng, len(x), [0, 1]) if is_binary else [one + rng.randint(0, 8) for one in x]
    eta, rows = rng.choice([0.3, 0.5, 0.8]), range(len(x))
    has_base = is_binary and stump is _newton_stump

    def start(sheet):
        if has_base:
            return sheet.put("Start from the base score", 0)
        if is_binary:
            return sheet.put("Start from the log odds", sheet.ln(sheet.ratio(sum(y), len(y) - sum(y))))
        return sheet.put("Start from the mean", sheet.mean(sum(y), len(y)))

    def work(sheet):
        scores = [start(sheet)] * len(x)
        for t in range(1, _ROUNDS + 1):
            p = list(scores)
            if is_binary:
                p = [sheet.put(f"Probability of 1 for row {i + 1} after round {t - 1}", sigmoid(p[i])) for i in rows]
            for side, value in [*stump(sheet, t, x, y, p, is_binary)]:
                for i in side:
                    step = value * (1 if sheet.slips("no-rate") else eta)
                    scores[i] = sheet.put(f"Score of row {i + 1} after round {t}", scores[i] + step)
            if is_binary:
                sheet.put(
                    "Sum of the log losses", sum(sheet.ln(1 + math.exp((1 - 2 * y[i]) * scores[i])) for i in rows)
                )
            else:
                sheet.put("Sum of squared residuals", sum((y[i] - scores[i]) ** 2 for i in rows))

    text = f"{table('x y', zip(x, y, strict=True))}\nrounds = {_ROUNDS}\nη = {eta}\ndepth = 1"
    return Exercise(text + "\nλ = 1\nγ = 0" * (stump is _newton_stump) + "\nbase score = 0.5" * has_base, {}, work)


EXERCISES = {
    "adaboost": adaboost,
    "gradient-boosting": partial(boosted, stump=_residual_stump),
    "gradient-boosting-classes": partial(boosted, stump=_residual_stump, is_binary=True),
    "xgboost": partial(boosted, stump=_newton_stump),
    "xgboost-classes": partial(boosted, stump=_newton_stump, is_binary=True),
}

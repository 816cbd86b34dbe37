"""Fisher's direction, and a new case classified by LDA and by QDA."""

import math
from functools import partial

from .sheet import Exercise, points, table

_PAIRS = ((0, 0), (0, 1), (1, 1))


def _groups(rng):
    """No class lies on one line, and the means differ."""
    while True:
        groups = {"A": points(rng, rng.randint(3, 5), high=6), "B": points(rng, rng.randint(3, 5), low=3)}
        areas = [(b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) for a, b, c, *_ in groups.values()]
        if all(areas) and len({sum(x for x, _ in rows) / len(rows) for rows in groups.values()}) == 2:
            return groups


def _typed(rng, groups):
    case = rng.randint(3, 6), rng.randint(3, 6)
    rows = [(*row, name) for name, rows in groups.items() for row in rows]
    return f"{table('x1 x2 y', rows)}\nnew = {case}", case


def _mean(sheet, name, rows):
    sums = [sum(row[j] for row in rows) for j in (0, 1)]
    return [sheet.put(f"Mean of x{j + 1} in class {name}", sheet.mean(sums[j], len(rows))) for j in (0, 1)]


def _products(sheet, rows, mean, a, b):
    centre = (0, 0) if sheet.slips("uncentred") else mean
    return sum((row[a] - centre[a]) * (row[b] - centre[b]) for row in rows)


def _of(a, b):
    return f"x{a + 1}" if a == b else f"x{a + 1} with x{b + 1}"


def _scatter(sheet, name, rows, mean):
    entries = []
    for a, b in _PAIRS:
        count = (
            len(rows) if sheet.slips("scatter-divided:n") else len(rows) - 1 if sheet.slips("scatter-divided:1") else 1
        )
        entries.append(sheet.put(f"Scatter of {_of(a, b)} in class {name}", _products(sheet, rows, mean, a, b) / count))
    return entries


def _matrix(sheet, label, rows):
    return [[sheet.put(f"{label}, row {i + 1}, column {j + 1}", rows[i][j]) for j in (0, 1)] for i in (0, 1)]


def _vector(sheet, label, entries):
    return [sheet.put(f"{label}, entry {j + 1}", entry) for j, entry in enumerate(entries)]


def _inverse(sheet, of, a, b, d):
    determinant = sheet.put(f"Determinant {of}", a * d + b * b if sheet.slips("determinant") else a * d - b * b)
    first, last = (a, d) if sheet.slips("adjugate:unswapped") else (d, a)
    other = b if sheet.slips("adjugate:sign") else -b
    divisor = 1 if sheet.slips("no-determinant") else determinant
    rows = [[first / divisor, other / divisor], [other / divisor, last / divisor]]
    return determinant, _matrix(sheet, f"Inverse {of}", rows)


def _dot(u, v):
    return u[0] * v[0] + u[1] * v[1]


def _solved(sheet, label, inverse, entries, vector):
    a, b, d = entries
    return _vector(
        sheet, label, [_dot(row, vector) for row in ([[a, b], [b, d]] if sheet.slips("no-inverse") else inverse)]
    )


def fisher(rng):
    groups = _groups(rng)
    text, case = _typed(rng, groups)

    def work(sheet):
        means = {name: _mean(sheet, name, rows) for name, rows in groups.items()}
        first, second = (_scatter(sheet, name, rows, means[name]) for name, rows in groups.items())
        a, b, c = (p + q for p, q in zip(first, second, strict=True))
        (a, b), (_, c) = _matrix(sheet, "Within-class scatter", [[a, b], [b, c]])
        d = _vector(sheet, "Difference of the means", [means["B"][j] - means["A"][j] for j in (0, 1)])
        _matrix(sheet, "Between-class scatter", [[p * q for q in d] for p in d])
        _, inverse = _inverse(sheet, "of the within-class scatter", a, b, c)
        w = _solved(sheet, "Fisher's direction", inverse, (a, b, c), d)
        length = sheet.put("Length of w", math.hypot(*w))
        _vector(sheet, "Unit direction", [entry / length for entry in w])
        sheet.put("Largest criterion", _dot(w, d))
        centres = [sheet.put(f"Projected mean of class {name}", _dot(w, mean)) for name, mean in means.items()]
        sheet.put("Threshold", sum(centres) / 2)
        for number, row in enumerate([*groups["A"], *groups["B"]], 1):
            sheet.put(f"Projection of row {number}", _dot(w, row))
        sheet.put("Projection of the new case", _dot(w, case))

    return Exercise(text, {}, work)


def _log_prior(sheet, prior):
    return 0 if sheet.slips("no-prior") else math.log(prior)


def _half(sheet):
    return 1 if sheet.slips("half") else 0.5


def _linear_scores(sheet, groups, priors, means, case, less):
    scatters = [_scatter(sheet, name, rows, means[name]) for name, rows in groups.items()]
    pooled = []
    for (a, b), *own in zip(_PAIRS, *scatters, strict=True):
        count = sum(map(len, groups.values())) - len(groups) * (1 - less if sheet.slips("pooled") else less)
        pooled.append(sheet.put(f"Pooled {'co' * (a != b)}variance of {_of(a, b)}", sum(own) / count))
    _, inverse = _inverse(sheet, "of the covariance", *pooled)
    for name, mean in means.items():
        a = _solved(sheet, f"Weights of class {name}", inverse, pooled, mean)
        b = sheet.put(f"Constant of class {name}", _log_prior(sheet, priors[name]) - _half(sheet) * _dot(a, mean))
        yield sheet.put(f"Score of class {name}", _dot(a, case) + b)


def _quadratic_scores(sheet, groups, priors, means, case, less):
    inverted = {}
    for name, rows in groups.items():
        entries = []
        for a, b in _PAIRS:
            label = f"{'Variance' if a == b else 'Covariance'} of {_of(a, b)} in class {name}"
            count = len(rows) - (1 - less if sheet.slips("n") else less)
            entries.append(sheet.put(label, _products(sheet, rows, means[name], a, b) / count))
        inverted[name] = _inverse(sheet, f"for class {name}", *entries)
    for name, (determinant, inverse) in inverted.items():
        gap = [case[j] - means[name][j] for j in (0, 1)]
        square = sheet.put(
            f"Squared Mahalanobis distance to class {name}", _dot(gap, [_dot(row, gap) for row in inverse])
        )
        volume = 0 if sheet.slips("no-volume") else math.log(determinant) / 2
        yield sheet.put(f"Score of class {name}", _log_prior(sheet, priors[name]) - volume - _half(sheet) * square)


def classify(scores_of, rng):
    groups, less = _groups(rng), rng.randint(0, 1)
    text, case = _typed(rng, groups)

    def work(sheet):
        priors, means = {}, {}
        for name, rows in groups.items():
            priors[name] = sheet.put(f"Prior of class {name}", sheet.ratio(len(rows), sum(map(len, groups.values()))))
            means[name] = _mean(sheet, name, rows)
        powers = [math.exp(score) for score in [*scores_of(sheet, groups, priors, means, case, less)]]
        for name, power in zip(groups, powers, strict=True):
            sheet.put(f"Posterior of class {name}", power if sheet.slips("joint") else power / sum(powers))

    return Exercise(text, {"variance": ("n", "n-1")[less]}, work)


EXERCISES = {"fisher": fisher, "lda": partial(classify, _linear_scores), "qda": partial(classify, _quadratic_scores)}

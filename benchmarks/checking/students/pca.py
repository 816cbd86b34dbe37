"""Principal components of two columns, from their points or from their covariance matrix."""

import math

from .sheet import Exercise, points

_COLUMNS = ("x1", "x2")


def _components(sheet, a, b, c):
    """The eigenvalues and unit eigenvectors of [[a, b], [b, c]]."""
    total = sheet.put("Total variance", a + c)
    determinant = sheet.put("Determinant", a * c - (b if sheet.slips("determinant") else b * b))
    root = math.sqrt(sheet.put("Discriminant", total**2 - 4 * determinant))
    ways = (-1, 1) if sheet.slips("other-root") else (1, -1)
    values = [sheet.put(f"Eigenvalue {k}", (total + way * root) / 2) for k, way in enumerate(ways, 1)]
    vectors = []
    for k, value in enumerate(values, 1):
        v = b, value - a
        size = math.copysign(1 if sheet.slips("not-unit") else math.hypot(*v), max(v, key=abs))
        vectors.append([sheet.put(f"Direction {k}, entry {j}", entry / size) for j, entry in enumerate(v, 1)])
    for k, value in enumerate(values, 1):
        sheet.put(f"Share of PC{k}", sheet.ratio(value, total))
    return values, vectors


def _is_plain(a, b, c):
    """Tilted, but neither flat nor at 45°."""
    return a != c and 0.3 < abs(b) / math.sqrt(a * c or 1) < 0.95


def from_table(rng):
    less = rng.choice([0, 1])
    while True:
        x = points(rng, rng.randint(4, 6))
        n, sums = len(x), [sum(column) for column in zip(*x, strict=True)]
        spreads = [n * sum(p[i] * p[j] for p in x) - sums[i] * sums[j] for i, j in ((0, 0), (0, 1), (1, 1))]
        if _is_plain(*spreads):
            break
    rows = dict(zip("ABCDEF", x, strict=False))

    def work(sheet):
        means = [sheet.put(f"Mean of {column}", sheet.mean(sums[j], n)) for j, column in enumerate(_COLUMNS)]
        centred = {
            name: [sheet.put(f"{column} of {name}, centred", row[j] - means[j]) for j, column in enumerate(_COLUMNS)]
            for name, row in rows.items()
        }
        used = rows if sheet.slips("uncentred") else centred
        count = n - (1 - less if sheet.slips("n") else less)
        labels = {"Variance of x1": (0, 0), "Covariance of x1 and x2": (0, 1), "Variance of x2": (1, 1)}
        S = [sheet.put(label, sum(p[i] * p[j] for p in used.values()) / count) for label, (i, j) in labels.items()]
        _values, (v, _second) = _components(sheet, *S)
        scores = {
            name: sheet.put(f"Score of {name} on PC1", sheet.total(w * z for w, z in zip(v, row, strict=True)))
            for name, row in used.items()
        }
        for name, score in scores.items():
            for j, column in enumerate(_COLUMNS):
                sheet.put(f"{column} of {name}, rebuilt", (0 if sheet.slips("no-mean") else means[j]) + score * v[j])

    text = "\n".join(f"{name}({a},{b})" for name, (a, b) in rows.items())
    return Exercise(text, {"spread": "n-1" if less else "n"}, work)


def from_matrix(rng):
    a = b = c = 0
    while not _is_plain(a, b, c):
        a, b, c = rng.randint(2, 12), rng.randint(-8, 8), rng.randint(2, 12)

    def work(sheet):
        values, vectors = _components(sheet, a, b, c)
        for j, (column, variance) in enumerate(zip(_COLUMNS, (a, c), strict=True)):
            loading = vectors[0][j] * (values[0] if sheet.slips("loading:no-root") else math.sqrt(values[0]))
            loading = vectors[0][j] if sheet.slips("loading:weight") else loading / math.sqrt(variance)
            sheet.put(f"Communality of {column}", sheet.put(f"Loading of {column} on PC1", loading) ** 2)

    return Exercise(f"S = [[{a}, {b}], [{b}, {c}]]\nk = 1", {}, work)


EXERCISES = {"pca": from_table, "pca-matrix": from_matrix}

"""Cross-validation of the nearest neighbour and of a line, and the rows that a bootstrap sample leaves out."""

import math

from .sheet import Exercise, classes, points, table


def _runs(count, folds):
    """The first are longer."""
    ends = [t * (count // folds) + min(t, count % folds) for t in range(folds + 1)]
    return [range(ends[t], ends[t + 1]) for t in range(folds)]


def _error(sheet, t, whole, tested, count):
    return sheet.put(f"Error of round {t}", whole / (count if sheet.slips("whole-table") else tested))


def _summarise(sheet, errors, runs):
    if len(runs[0]) != len(runs[-1]) and sheet.slips("pooled"):
        mean = sum(error * len(run) for error, run in zip(errors, runs, strict=True)) / runs[-1].stop
    else:
        mean = sheet.mean(sum(errors), len(errors))
    mean = sheet.put("Estimated error", mean)
    sheet.put("Standard deviation of the rounds' errors", math.sqrt(sheet.variance(errors, mean, 1)))


def nearest(rng):
    x = points(rng, rng.randint(9, 11))
    y, runs = classes(rng, len(x), ["A", "B"]), _runs(len(x), 3)

    def work(sheet):
        errors = []
        for t, run in enumerate(runs, 1):
            wrong = 0
            for i in run:
                others = (j for j in range(len(x)) if j not in run)
                j = min(others, key=lambda j: sum((a - b) ** 2 for a, b in zip(x[i], x[j], strict=True)))
                sheet.put(
                    f"Round {t}: distance from row {i + 1} to row {j + 1}", sheet.distance(x[i], x[j], "euclidean")
                )
                wrong += y[i] != y[j]
            errors.append(_error(sheet, t, len(run) - wrong if sheet.slips("accuracy") else wrong, len(run), len(x)))
        _summarise(sheet, errors, runs)

    rows = [(*row, one) for row, one in zip(x, y, strict=True)]
    return Exercise(f"{table('x1 x2 y', rows)}\nfolds = 3", {}, work)


def line(rng):
    x = rng.sample(range(1, 13), rng.randint(7, 8))
    y, runs = [2 * one + rng.randint(0, 9) for one in x], _runs(len(x), 3)

    def work(sheet):
        errors = []
        for t, run in enumerate(runs, 1):
            rows = range(len(x)) if sheet.slips("leak") else [i for i in range(len(x)) if i not in run]
            mx = sheet.put(f"Round {t}: training mean of x", sheet.mean(sum(x[i] for i in rows), len(rows)))
            my = sheet.put(f"Round {t}: training mean of y", sheet.mean(sum(y[i] for i in rows), len(rows)))
            w = sum((x[i] - mx) * (y[i] - my) for i in rows) / sum((x[i] - mx) ** 2 for i in rows)
            w = sheet.put(f"Round {t}: slope", w)
            b = sheet.put(f"Round {t}: intercept", my - w * mx)
            misses = [y[i] - sheet.put(f"Round {t}: prediction for row {i + 1}", b + w * x[i]) for i in run]
            power = 1 if sheet.slips("unsquared") else 2
            errors.append(_error(sheet, t, sum(abs(miss) ** power for miss in misses), len(run), len(x)))
        _summarise(sheet, errors, runs)

    return Exercise(f"{table('x y', zip(x, y, strict=True))}\nfolds = 3", {}, work)


def bootstrap(rng):
    n = rng.randint(3, 12)

    def work(sheet):
        q = sheet.put("Chance that one draw misses a given row", 1 - 1 / n)
        p = sheet.put("Chance that a row is never drawn", 1 - q**n if sheet.slips("drawn") else q**n)
        sheet.put("Expected number of rows left out", n * p)
        drawn = sheet.put("Chance that a row is drawn", 1 - p)
        sheet.put("Expected number of different rows", n * drawn)

    return Exercise(f"n = {n}", {}, work)


EXERCISES = {"cross-validation": nearest, "cross-validation-line": line, "bootstrap": bootstrap}

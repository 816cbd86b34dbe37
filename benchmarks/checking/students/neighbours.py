"""The k nearest neighbours, for a class and for a number."""

from functools import partial

from .sheet import Exercise, classes, listed, points, table

_K = 3


def knn(rng, is_number=False):
    case, *x = points(rng, rng.randint(7, 9), width=3)
    y = [rng.randint(10, 99) for _ in x] if is_number else classes(rng, len(x), ["A", "B"])
    metric = rng.choice(["euclidean", "euclidean", "manhattan"])

    def work(sheet):
        far = [sheet.put(f"Distance to row {i}", sheet.distance(row, case, metric)) for i, row in enumerate(x, 1)]
        nearest = [y[i] for i in sorted(range(len(x)), key=far.__getitem__)[:_K]]
        if is_number:
            sheet.put(f"Prediction with k = {_K}", sheet.mean(sum(nearest), _K))
        for name in () if is_number else "AB":
            sheet.put(f"Vote for {name}", sheet.ratio(nearest.count(name), _K))

    text = table("x1 x2 x3 y", [(*row, one) for row, one in zip(x, y, strict=True)])
    return Exercise(f"{text}\nk = {_K}\nnew = ({listed(case)})", {"metric": metric}, work)


EXERCISES = {"knn": knn, "knn-regression": partial(knn, is_number=True)}

"""k-means, and linkage from points or from a matrix."""

from functools import partial
from itertools import combinations
from statistics import fmean

from .sheet import Exercise, points

_NAMES = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "AA", "BB", "CC", "DD"]
_MOST_ITERATIONS = 10
_LINKAGES = {"single": min, "complete": max, "average": fmean}


def _typed(x):
    return "\n".join(f"{name}({a},{b})" for name, (a, b) in zip(_NAMES, x, strict=False))


def _assign(sheet, x, centres, metric, may_move):
    """For each cluster, its points and their distances."""
    clusters = [[] for _ in centres]
    for name, point in zip(_NAMES, x, strict=False):
        far = [
            sheet.put(f"{name} to centre {k}", sheet.distance(point, one, metric)) for k, one in enumerate(centres, 1)
        ]
        k = far.index(min(far))
        clusters[k].append((point, far[k]))
        if may_move and sheet.slips("moved-early"):
            centres[k] = [fmean(column) for column in zip(*(one for one, _far in clusters[k]), strict=True)]
    return clusters


def kmeans(rng, count=None):
    x, metric = points(rng, count or rng.randint(5, 7), low=-2), rng.choice(["squared", "euclidean"])

    def work(sheet):
        centres, before = list(x[:2]), None
        for t in range(1, _MOST_ITERATIONS):
            clusters = _assign(sheet, x, centres, metric, may_move=t == 1)
            costs = [sum(far ** (1 if metric == "squared" else 2) for _point, far in cluster) for cluster in clusters]
            costs = [sheet.put(f"Inertia of cluster {k}", cost) for k, cost in enumerate(costs, 1)]
            sheet.put(f"Inertia after assignment {t}", sum(costs))
            if (members := [[point for point, _far in cluster] for cluster in clusters]) == before:
                return
            before = members
            for k, cluster in enumerate(members):
                means = [sheet.mean(sum(point[j] for point in cluster), len(cluster)) for j in range(2)]
                centres[k] = [sheet.put(f"Centre {k + 1}, entry {j + 1}", means[j]) for j in range(2)]

    return Exercise(f"{_typed(x)}\nk = 2\ncentres = A, B", {"metric": metric}, work)


def _merge_all(sheet, names, far, linkage):
    """By the update of the matrix after each merge. A cluster is a string of its points' names."""
    used = next((other for other in _LINKAGES if other != linkage and sheet.slips(f"linkage:{other}")), linkage)
    clusters = list(names)
    while len(clusters) > 2:
        a, b = min(combinations(clusters, 2), key=lambda pair: round(far[pair], 9))
        clusters = [one for one in clusters if one not in (a, b)]
        merged = "".join(sorted(a + b))
        for other in clusters:
            first, second = (far[min(one, other), max(one, other)] for one in (a, b))
            distance = _LINKAGES[used]([first, second])
            if used == "average" and not (linkage == used and sheet.slips("no-sizes")):
                distance = (len(a) * first + len(b) * second) / len(merged)
            pair = min(merged, other), max(merged, other)
            called = [one if len(one) == 1 else f"{{{','.join(one)}}}" for one in pair]
            far[pair] = sheet.put(" to ".join(called), distance)
        clusters = sorted([*clusters, merged])


def linkage(rng, from_points=True):
    names, kind = _NAMES[: rng.randint(5, 6)], rng.choice([*_LINKAGES, "average"])
    x, pairs = dict(zip(names, points(rng, len(names)), strict=True)), [*combinations(names, 2)]
    given = dict(zip(pairs, rng.sample(range(1, 30), len(pairs)), strict=True))

    def work(sheet):
        far = dict(given)
        for a, b in pairs if from_points else ():
            far[a, b] = sheet.put(f"{a} to {b}", sheet.distance(x[a], x[b], "euclidean"))
        _merge_all(sheet, names, far, kind)

    text = _typed(x.values()) if from_points else ", ".join(f"d({a},{b}) = {far}" for (a, b), far in given.items())
    return Exercise(f"{text}\nlinkage = {kind}", {}, work)


EXERCISES = {"kmeans": kmeans, "linkage": linkage, "linkage-matrix": partial(linkage, from_points=False)}

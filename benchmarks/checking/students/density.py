"""DBSCAN, and a kd-tree with its search."""

from itertools import combinations
from math import dist, inf

from .sheet import Exercise, listed, points

_NAMES = "ABCDEFGHI"


def _typed(named):
    return "\n".join(f"{name}({a},{b})" for name, (a, b) in named.items())


def dbscan(rng):
    x = dict(zip(_NAMES, points(rng, rng.randint(6, 8), high=6), strict=False))
    metric, eps, least = rng.choice(["euclidean", "euclidean", "manhattan"]), rng.choice([2.1, 2.5]), 3

    def work(sheet):
        near = {name: [] for name in x}
        for a, b in combinations(x, 2):
            if sheet.put(f"{a} to {b}", sheet.distance(x[a], x[b], metric)) <= eps:
                near[a].append(b)
                near[b].append(a)
        sizes = {a: sheet.put(f"Within ε of {a}", len(near[a]) + (not sheet.slips("own-neighbour"))) for a in x}
        cores = {a for a in x if sizes[a] >= least}
        sheet.put("Noise points", sum(cores.isdisjoint([a, *near[a]]) for a in x))

    return Exercise(f"{_typed(x)}\neps = {eps}\nMinPts = {least}", {"metric": metric}, work)


def kd_tree(rng):
    count = rng.randint(6, 9)
    x = dict(zip(_NAMES, zip(rng.sample(range(12), count), rng.sample(range(12), count), strict=True), strict=False))
    q = rng.randint(1, 9) + 0.5, rng.randint(1, 9) + 0.2

    def build(sheet, names, axis, where):
        if not names:
            return None
        names, m = sorted(names, key=lambda name: x[name][axis]), len(names) // 2
        if len(names) > 1:
            m -= len(names) % 2 == 0 and sheet.slips("other-median")
            sheet.put(f"Place of the median at {where}", m + 1)
        halves = {"left": names[:m], "right": names[m + 1 :]}
        below = [build(sheet, half, 1 - axis, f"the {side} of {names[m]}") for side, half in halves.items()]
        return names[m], axis, below

    def search(sheet, node, best):
        if node is None:
            return best
        name, axis, below = node
        near, far = below if q[axis] < x[name][axis] else below[::-1]
        best = search(sheet, near, best)
        best = min(best, sheet.put(f"Distance to {name}", sheet.distance(x[name], q, "euclidean")))
        if far is None:
            return best
        gap = dist(q, x[name]) if sheet.slips("point-for-cut") else abs(q[axis] - x[name][axis])
        return search(sheet, far, best) if sheet.put(f"Distance to the cut of {name}", gap) < best else best

    def work(sheet):
        search(sheet, build(sheet, list(x), 0, "the root"), inf)

    return Exercise(f"{_typed(x)}\nnew = ({listed(q)})", {}, work)


EXERCISES = {"dbscan": dbscan, "kd-tree": kd_tree}

"""The engine against scikit-learn, XGBoost, SciPy and hmmlearn: `python -m benchmarks.engine [name ...]`."""

import argparse
import pkgutil
import time
import tracemalloc
import warnings
from functools import partial
from importlib import import_module
from statistics import geometric_mean, mean

import numpy as np

from byhand.data.datasets import datasets
from byhand.engine import surface

from . import jobs

SHAPES = {"moons": 11, "circles": 12, "spirals": 13}  # each generator with a seed of its own
SLOW_PEER = 0.015
FRAME = 0.016


def every_job(names=()):
    modules = [module.name for module in pkgutil.iter_modules(jobs.__path__)]
    if names and set(names) <= set(modules):
        modules, names = names, ()
    found = [job for module in modules for job in import_module(f"{jobs.__name__}.{module}").JOBS]
    return [job for job in found if not names or any(name.lower() in job.name.lower() for name in names)]


def flat_data(kind, shape, n, seed):
    frame = datasets()[shape].table(n, 0.25, seed).frame
    X = np.ascontiguousarray(frame[["x1", "x2"]].to_numpy())
    signal = np.sin(2 * X[:, 0]) + X[:, 1] ** 2 / 2
    return _as(kind, X, (frame["class"] == "B").to_numpy(dtype=int), signal, np.random.default_rng(seed))


def wide_data(kind, n, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 20)) + 1.5 * rng.normal(size=(4, 20))[rng.integers(4, size=n)]
    X /= X.std(axis=0)
    signal = X[:, :8] @ rng.normal(size=8) + X[:, 0] * X[:, 1] + 2 * np.sin(2 * X[:, 2])
    return _as(kind, X, (rng.normal(signal, 0.5) > np.median(signal)).astype(int), signal, rng)


def _as(kind, X, classes, signal, rng):
    counts = np.clip(2 * X + 3, 0, 7).round()
    return {
        "classes": (X, classes),
        "number": (X, rng.normal(signal, 0.3)),
        "clusters": (X, None),
        "counts": (counts, classes),
        "sequence": (counts[:, :1].astype(int) % 4, None),
    }[kind]


def timed(work):
    """The best of up to five runs, within about a second, and the model."""
    times = []
    while len(times) < 5 and sum(times) < 1:
        start = time.perf_counter()
        model = work()
        times.append(time.perf_counter() - start)
    return min(times), model


def fitted(make, X, y, then):
    model = make()
    model.fit(X, y)
    then(model)
    return model


def race(job, X, y, test, ours_then, peer_then):
    ours, our_model = timed(lambda: fitted(job.ours, X, y, ours_then))
    peer, peer_model = timed(lambda: fitted(job.peer, X, y, peer_then))
    return ours, peer, job.quality(our_model, *test), job.quality(peer_model, *test)


def split(job, X, y, n):
    """Quality is measured on fresh rows wherever the model can predict."""
    train = (X[:n], None if y is None else y[:n])
    return (*train, (X[n:], None if y is None else y[n:]) if job.output else train)


def predicting(job, X):
    return lambda model: job.output and getattr(model, job.output)(X)


def flat_race(job, shape, n, seed):
    X, y, test = split(job, *flat_data(job.kind, shape, n + 1000, seed), n)
    if not job.output or job.kind == "sequence":
        return race(job, X, y, test, predicting(job, X), predicting(job, X))
    xs, ys = (np.linspace(column.min(), column.max(), 200) for column in X.T)
    if job.kind == "counts":
        xs, ys = xs.round(), ys.round()
    grid = np.column_stack([np.tile(xs, 200), np.repeat(ys, 200)])
    return race(job, X, y, test, lambda model: surface(model, xs, ys), predicting(job, grid))


def row(name, size, ours, peer, our_quality, peer_quality):
    times = f"{ours * 1000:.1f} | {peer * 1000:.1f} | {peer / ours:.2f}"
    print(f"| {name} | {size} | {times} | {our_quality:.3f} / {peer_quality:.3f} |", flush=True)


def header(title):
    print(f"\n{title}\n\n| Model | Rows | Ours (ms) | Peer (ms) | Times faster | Quality, ours / peer |")
    print("|---|--:|--:|--:|--:|--:|")


def flat_table(chosen):
    header("Fit and a 200 x 200 surface, averaged over three generators")
    every = []
    for job in chosen:
        for n in (500, 5000):
            races = [flat_race(job, shape, n, seed) for shape, seed in SHAPES.items()]
            every += [(job.name, n, ours, peer) for ours, peer, *_ in races]
            row(job.name, n, *map(mean, zip(*races, strict=True)))
    ratios = [peer / ours for *_, ours, peer in every]
    print(f"\nGeometric mean over all {len(ratios)} jobs: {geometric_mean(ratios):.2f}x.")
    if heavy := [peer / ours for *_, ours, peer in every if peer > SLOW_PEER]:
        print(f"Over the {len(heavy)} whose peer needs more than 15 ms: {geometric_mean(heavy):.2f}x.")
    behind = [f"{name} at {n} ({(ours - peer) * 1000:.0f} ms)" for name, n, ours, peer in every if ours - peer > FRAME]
    print(f"More than 16 ms behind the peer: {', '.join(behind) or 'none'}.")


def wide_table(chosen, rows=None, seed=21):
    header("Fit and predict on 20 columns" + (f" of {rows} rows" if rows else ""))
    ratios = {}
    for job in (job for job in chosen if job.kind != "sequence"):
        n = rows or job.wide_rows
        X, y, test = split(job, *wide_data(job.kind, n + 2000, seed), n)
        result = race(job, X, y, test, predicting(job, X), predicting(job, X))
        row(job.name, n, *result)
        if job.in_wide_target:
            ratios[job.name] = result[1] / result[0]
    if ratios:
        slowest = min(ratios, key=ratios.get)
        print(f"\nGeometric mean: {geometric_mean(ratios.values()):.2f}x. Lowest: {slowest}, {ratios[slowest]:.2f}x.")


def growth_table(chosen):
    print("\nOur fit, from 1,000 to 10,000 rows\n\n| Model | Time grows | Peak memory grows |\n|---|--:|--:|")
    for job in chosen:
        costs = []
        for n in (1000, 10_000):
            X, y = flat_data(job.kind, "moons", n, 31)
            seconds, _ = timed(lambda job=job, X=X, y=y: job.ours().fit(X, y))
            tracemalloc.start()
            job.ours().fit(X, y)
            costs.append((seconds, tracemalloc.get_traced_memory()[1]))
            tracemalloc.stop()
        time_growth, memory_growth = np.divide(costs[1], costs[0])
        print(f"| {job.name} | {time_growth:.1f}x | {memory_growth:.1f}x |", flush=True)


def main(arguments=None):
    small_table = partial(wide_table, rows=300, seed=41)
    tables = {"flat": flat_table, "wide": wide_table, "small": small_table, "growth": growth_table}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="families, or parts of model names")
    parser.add_argument("--only", choices=tables)
    given = parser.parse_args(arguments)
    warnings.simplefilter("ignore")  # the peers' notices would break up the tables
    for name in [given.only] if given.only else tables:
        tables[name](every_job(given.names))


if __name__ == "__main__":
    main()

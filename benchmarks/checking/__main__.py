"""Planted slips, right answers and random wrong numbers, on every method: `python -m benchmarks.checking`."""

import argparse
import gc
from collections import Counter

import numpy as np

from . import speed
from .trial import GUESSES, pooled, trials

_MEASURES = {
    "located": "Slip located",
    "located all": "… with every cell filled in",
    "located part": "… with a part filled in",
    "named": "Slip located and named",
    "named all": "… with every cell filled in",
    "named part": "… with a part filled in",
    "misnamed": "Given only another slip's name",
    "carried": "Later cells that follow, marked as carried over",
    "accepted": "Right answers to three digits, accepted",
    "careful": "Cells of a student who rounds on the way, accepted",
    "guess": "Random wrong numbers given a slip's name",
    **{f"guess {kind}": "… {}, {} digits".format(*kind.split()) for kind in GUESSES},
    "guess whole": "Wrong whole numbers from 0 to 9 given a slip's name",
}
_CHECKS = {"one": "One wrong cell, the slowest of 35", "all": "Every cell, with a slip", "part": "A part, with a slip"}


def show(header, rows):
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")


def share(counts, name):
    whole = counts[f"{name} of"]
    return f"{counts[name]:,} of {whole:,}", f"{counts[name] / whole:.1%}" if whole else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1000, help="seed. The checker was tuned on those below 100")
    parser.add_argument("--each", type=int, default=30, help="exercises for each method")
    parser.add_argument("--misses", action="store_true", help="list the slips that were not named")
    given = parser.parse_args()
    trials([0])  # so that no check's time holds an import
    gc.freeze()  # as the server does
    done = trials(range(given.first, given.first + given.each))
    counts = pooled(done)
    print(f"{counts['exercises']} exercises. In {counts['unchanged']}, the slip left every filled cell right.")
    print(f"The students know {counts['known']:,} of the papers' {counts['cells']:,} cells.")
    show(("Measure", "Count", "Share"), [(words, *share(counts, name)) for name, words in _MEASURES.items()])
    by_slip = {slip: pooled(one for one in done if one.slip == slip) for slip in Counter(one.slip for one in done)}
    show(("Slip", "Named", "Share"), [(slip, *share(by_slip[slip], "named")) for slip in sorted(by_slip)])
    times = {words: [1000 * one.times[kind] for one in done if kind in one.times] for kind, words in _CHECKS.items()}
    rows = [(words, *(f"{ms:.0f}" for ms in np.percentile(found, [50, 99, 100]))) for words, found in times.items()]
    show(("Milliseconds", "Median", "99%", "Most"), rows)
    show(speed.HEADER, speed.rows())
    for one in done if given.misses else ():
        for miss in one.misses:
            print(one.method, one.seed, *miss)


main()

"""The paper that a student works on, and the slips that can happen in any calculation."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple


class Exercise(NamedTuple):
    """What is typed in the box, the conventions that are set below it, and the student's way of working it."""

    text: str
    settings: dict
    work: Callable


@dataclass
class Sheet:
    """A cell is known by its label, and by how often that label has come before.

    slip: an id, or "id:way". It is made at every chance, or only at chance number `once`.
    kept: what the student goes on from, given a result.
    taken: cells whose numbers are gone on from, whatever they are worked out to be.
    """

    slip: str = ""
    once: int | None = None
    kept: Callable = float
    taken: dict = field(default_factory=dict)
    cells: dict = field(default_factory=dict)
    chances: Counter = field(default_factory=Counter)
    _labels: Counter = field(default_factory=Counter)

    def slips(self, slip):
        self.chances[slip] += 1
        return slip == self.slip and self.once in (None, self.chances[slip])

    def put(self, label, value):
        if value < -1e-9 and self.slips("sign:result"):
            value = -value
        self._labels[label] += 1
        cell = label, self._labels[label]
        self.cells[cell] = 0.0 if abs(value) < 1e-12 else float(value)
        return self.taken.get(cell, self.kept(self.cells[cell]))

    def total(self, terms):
        return sum(-term if term < -1e-9 and self.slips("sign:term") else term for term in terms)

    def mean(self, whole, count):
        return whole if count > 1 and self.slips("sum-for-mean") else whole / count

    def ratio(self, top, bottom):
        return bottom / top if top and self.slips("upside-down") else top / bottom

    def log2(self, x):
        return math.log(x) if self.slips("base:ln") else math.log10(x) if self.slips("base:10") else math.log2(x)

    def ln(self, x):
        return math.log10(x) if self.slips("base:10") else math.log(x)

    def distance(self, a, b, metric):
        gaps = [abs(p - q) for p, q in zip(a, b, strict=True)]
        square = sum(gap**2 for gap in gaps)
        if metric == "manhattan":
            return math.sqrt(square) if self.slips("metric") else sum(gaps)
        if self.slips("metric"):
            return sum(gaps)
        return square if (metric == "squared") != self.slips("root") else math.sqrt(square)

    def variance(self, values, mean, less):
        """`less` is 1 where the exercise divides by n − 1."""
        count = len(values) - (1 - less if self.slips("n") else less)
        return sum((x - mean) ** 2 for x in values) / count


def table(header, rows):
    return "\n".join(", ".join(map(str, row)) for row in (header.split(), *rows))


def listed(values):
    return ", ".join(map(str, values))


def shares(rng, count, parts=20):
    """Positive probabilities that add up to 1."""
    cuts = [0, *sorted(rng.sample(range(1, parts), count - 1)), parts]
    return [(cuts[i + 1] - cuts[i]) / parts for i in range(count)]


def points(rng, count, width=2, low=0, high=9):
    found = set()
    while len(found) < count:
        found.add(tuple(rng.randint(low, high) for _ in range(width)))
    return rng.sample(sorted(found), count)


def classes(rng, count, names):
    """Each occurs at least twice."""
    return rng.sample([*names, *names, *rng.choices(names, k=count - 2 * len(names))], count)


def sigmoid(score):
    return 1 / (1 + math.exp(-score))

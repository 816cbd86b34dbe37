"""AdaBoost's loop (Li Hang, algorithm 8.1). For K classes this is SAMME (Zhu et al., 2009)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..records import Record
from ..trees.cart import DecisionTreeClassifier
from ..trees.tree import Tree
from .learner import Learner
from .stages import Stage, Weak
from .two_sided import TwoSidedError, two_sided_votes

Stopped = Literal["n_estimators", "perfect", "chance"]
_MOST_DRAWS = 10  # a resample that gives a useless tree is drawn again, up to this many times
LEAST_WEIGHT = 1e-150  # so that no row's weight ever underflows to 0


class RoundStep(Record):
    m: int
    stage: Stage
    weights: Floats  # (n,), before the round; they sum to 1
    counts: Ints | None  # how often resampling drew each row
    wrong: Bools
    error: float  # e = Σ w over the wrong rows
    alpha: float  # ½ ln((1 − e)/e) + ½ ln(K − 1), times the learning rate; 0 for a tree no better than chance
    normaliser: float  # Z = Σ w exp(±α), with + for the wrong rows
    updated: Floats  # w exp(±α) / Z
    stopped: Stopped | None

    symbols: ClassVar = {"m": "m", "e": "error", "α": "alpha", "Z": "normaliser", "stopped": "stopped"}

    @property
    def tree(self) -> Tree:
        return self.stage.tree


def adaboost_steps(
    learner: "WeightedLearner", y: Ints, K: int, M: int, rate: float, done: Sequence[RoundStep] = ()
) -> Iterator[RoundStep]:
    """M rounds on the classes y, of which there are K. With two classes and rate 1, α is the book's ½ ln((1 − e)/e)."""
    N = len(y)
    w = done[-1].updated if done else np.full(N, 1 / N)
    alpha_sum = total_alpha(done)
    for m in range(len(done) + 1, M + 1):
        G, counts = learner.fit(y, w)  # counts is None unless rows are drawn by weight
        wrong = G.votes() != y
        e = float(w @ wrong)
        stopped: Stopped | None = "n_estimators" if m == M else None
        if not better_than_chance(e, K):
            alpha, stopped = 0.0, "chance"
        elif e == 0:
            alpha, stopped = alpha_sum + 0.5, "perfect"  # the formula gives ∞; this outvotes the rest just as well
        else:
            alpha = rate * float(np.log((1 - e) / e) + np.log(K - 1)) / 2  # ln(K − 1) is 0 for two classes
        moved = w * np.where(wrong, np.exp(alpha), np.exp(-alpha)) if e > 0 else w
        Z = float(moved.sum())
        w_next = np.maximum(moved / Z, LEAST_WEIGHT)  # so that no weight underflows to 0
        yield RoundStep(m, G.stage, w, counts, wrong, e, alpha, Z, w_next, stopped)
        if stopped:
            break
        w = w_next
        alpha_sum += alpha


def total_alpha(rounds: Sequence[RoundStep]) -> float:
    """Added one by one as the loop does, which `sum` does not from Python 3.12."""
    return float(np.cumsum([0.0, *(step.alpha for step in rounds)])[-1])


def as_round_of(M: int, step: RoundStep) -> RoundStep:
    """The record of the same round in a fit of M rounds."""
    stopped: Stopped | None = "n_estimators" if step.m == M else None
    return step if step.stopped in (stopped, "perfect", "chance") else replace(step, stopped=stopped)


def better_than_chance(e: float, K: int) -> bool:
    """e < 1 − 1/K, by more than rounding."""
    return e < (1 - 1 / K) * (1 - 1e-12)


@dataclass(frozen=True, eq=False)
class WeightedLearner:
    """Fits `model` to weighted rows."""

    trees: Learner
    model: DecisionTreeClassifier
    n_classes: int
    resample: bool

    def fit(self, y: Ints, w: Floats) -> tuple[Weak, Ints | None]:
        """Equals `model.fit(X, y, w)`. With `resample` it sees n rows drawn by w, and their counts are returned too."""
        if not self.resample:
            return self._fit(np.arange(len(y)), y, w), None
        for _ in range(_MOST_DRAWS):
            counts = self.trees.rng.multinomial(len(y), w)
            G = self._fit(counts.nonzero()[0], y, counts / len(y))
            if better_than_chance(float(w @ (G.votes() != y)), self.n_classes):
                break
        return G, counts

    def _fit(self, rows: Ints, y: Ints, w: Floats) -> Weak:
        tree = self.trees.fit(rows, y[None], w[None])
        if isinstance(self.trees.criterion, TwoSidedError):
            return self.trees.with_values(tree, two_sided_votes(tree.sapling))
        G = self.trees.with_values(tree, tree.sapling.value)
        if self.model.max_leaf_nodes or self.model.ccp_alpha:
            return G.pruned(self.model.cut_back)
        return G

"""XGBoost's loop (Chen and Guestrin, 2016, section 2). Its formulas for one tree are in `newton`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from ..arrays import Floats, Ints
from ..trees.frontier import Grown
from ..trees.tree import Tree
from .boosting import BoostStep
from .learner import Learner
from .losses import Loss
from .newton import SecondOrder, unpaid
from .stages import Weak


class XGBStep(BoostStep):
    columns: Ints  # those that the tree could use

    symbols: ClassVar = {"t": "m", "T": "tree.n_leaves", "ŷ": "after"}

    @property
    def grown(self) -> Tree:
        """The tree before γ pruned it."""
        return self.stage.grown


def xgboost_steps(
    learner: Learner,
    objective: SecondOrder,
    derivatives: Callable[[Floats, Floats], tuple[Floats, Floats]],
    y: Floats,
    y_hat: Floats,
    rounds: int,
    eta: float,
    gamma: float,
    subsample: float,
    colsample: float,
    held_out: "HeldOut | None",
    done: int = 0,
) -> Iterator[XGBStep]:
    """From the scores ŷ = ŷ⁽⁰⁾. With K > 2 classes, each line acts on K scores and K trees. `objective` holds λ.

    As in the library, a gain lacks the paper's ½, so this γ is twice the paper's.
    """
    for t in range(done + 1, rounds + 1):
        g, h = derivatives(y, y_hat)
        rows = learner.draw_rows(subsample)
        columns = learner.draw_columns(colsample)
        q = learner.fit(rows, g, h, columns)  # splits of greatest G_L²/(H_L + λ) + G_R²/(H_R + λ) − G²/(H + λ)
        G, H = leaf_sums(q)
        w = objective.leaf_weight(G, H)  # −G / (H + λ)
        f = learner.with_values(q, w)
        if gamma > 0:
            f = without_splits_below(gamma, f)
        y_next = y_hat + eta * f.predictions()
        yield XGBStep(t, f.stage, rows, f.leaf, g, h, y_hat, y_next, columns)
        y_hat = y_next
        if held_out:  # stop early, once its loss has not fallen for `patience` rounds
            held_out.add(eta, f)
            if t - held_out.best_round == held_out.patience:
                break


def leaf_sums(tree: Grown) -> tuple[Floats, Floats]:
    """Σ g and Σ h over the rows of each leaf, as (nodes, 1)."""
    _, H, G = tree.sapling.sums[..., None]
    return G, H


def without_splits_below(gamma: float, f: Weak) -> Weak:
    """From the leaves up, undo each split that gains less than γ. A new leaf has the weight of its own G and H."""
    return f.pruned(lambda tree: tree.pruned(unpaid(tree, gamma)))


@dataclass(eq=False)
class HeldOut:
    """The rows that early stopping watches, with their scores so far."""

    X: Floats
    y: Floats
    y_hat: Floats
    loss: Loss
    patience: int
    losses: list[float] = field(default_factory=list)

    def add(self, eta: float, f: Weak) -> None:
        tree = f.stage.tree
        self.y_hat = self.y_hat + eta * tree.value.take(tree.apply(self.X, tree.roots))
        self.losses.append(float(self.loss(self.y, self.y_hat).mean()))

    def up_to(self, rounds: int) -> "HeldOut":
        """A copy with no later losses than this round's. It can go on only if there were none."""
        return replace(self, losses=self.losses[:rounds])

    @property
    def has_stopped(self) -> bool:
        return bool(self.losses) and len(self.losses) - self.best_round == self.patience

    @property
    def best_round(self) -> int:
        """The first with the least loss, counting from 1."""
        return int(np.argmin(self.losses)) + 1

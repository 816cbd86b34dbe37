"""What boosting descends. Targets y and scores F are (outputs, n): 0/1 for two classes, and one-hot for more."""

from typing import Any

import numpy as np
from scipy.special import logit, logsumexp

from ..arrays import Floats, Ints, Labels, as_classes
from ..errors import N_, InputError
from ..probability import sigmoid, softmax
from ..trees.frontier import Grown

FLAT = 1e-150  # a leaf with less curvature takes no step


class Loss:
    def start(self, y: Floats) -> Floats:
        """The best constant score (outputs,)."""
        raise NotImplementedError

    def __call__(self, y: Floats, F: Floats) -> Floats:
        """Each row's loss (n,)."""
        raise NotImplementedError

    def derivatives(self, y: Floats, F: Floats) -> tuple[Floats, Floats]:
        """g = ∂L/∂F and h = ∂²L/∂F²."""
        raise NotImplementedError

    def leaf_steps(self, tree: Grown, rows: Ints, y: Floats, F: Floats, h: Floats) -> Floats:
        """(nodes, 1): for each leaf of a tree that was fitted to −g on `rows`, argmin over c of Σ L(y, F + c) in it."""
        raise NotImplementedError

    def link(self, total: Floats) -> Floats:
        """Predictions (…) or probabilities (…, K) from scores (…, outputs)."""
        return total[..., 0]


class Squared(Loss):
    """½(y − F)²"""

    def start(self, y: Floats) -> Floats:
        return np.asarray(y.mean(axis=1))

    def __call__(self, y: Floats, F: Floats) -> Floats:
        return np.asarray((y[0] - F[0]) ** 2 / 2)

    def derivatives(self, y: Floats, F: Floats) -> tuple[Floats, Floats]:
        return F - y, np.ones(F.shape)

    def leaf_steps(self, tree: Grown, rows: Ints, y: Floats, F: Floats, h: Floats) -> Floats:
        """The mean of y − F, which the tree has already."""
        return tree.sapling.value


class Absolute(Loss):
    """|y − F|. At y = F any slope in [−1, 1] will do, and we take −1 as scikit-learn does."""

    def start(self, y: Floats) -> Floats:
        return np.asarray(np.median(y, axis=1))

    def __call__(self, y: Floats, F: Floats) -> Floats:
        return np.asarray(np.abs(y[0] - F[0]))

    def derivatives(self, y: Floats, F: Floats) -> tuple[Floats, Floats]:
        return np.where(y < F, 1.0, -1.0), np.zeros(F.shape)

    def leaf_steps(self, tree: Grown, rows: Ints, y: Floats, F: Floats, h: Floats) -> Floats:
        """The (lower) median of y − F."""
        residuals, counts = (y - F)[0, rows], tree.sapling.n_rows.astype(np.intp)
        middle = counts.cumsum() - counts + (counts - 1) // 2
        medians: Floats = residuals[np.lexsort((residuals, tree.leaf))[middle, None]]
        return medians


class Logistic(Loss):
    """ln(1 + exp F) − yF, where F is the log odds of the second class."""

    def start(self, y: Floats) -> Floats:
        return np.asarray(logit(y.mean(axis=1)))

    def __call__(self, y: Floats, F: Floats) -> Floats:
        return np.asarray(np.logaddexp(0, F[0] * (1 - 2 * y[0])))

    def derivatives(self, y: Floats, F: Floats) -> tuple[Floats, Floats]:
        p = sigmoid(F)
        return p - y, p * (1 - p)

    def leaf_steps(self, tree: Grown, rows: Ints, y: Floats, F: Floats, h: Floats) -> Floats:
        return _newton_steps(tree, rows, h)

    def link(self, total: Floats) -> Floats:
        p = sigmoid(total[..., :1])
        return np.concatenate([1 - p, p], axis=-1)


class Softmax(Loss):
    """ln Σₖ exp Fₖ − F of the row's class. h is the diagonal of the Hessian."""

    def start(self, y: Floats) -> Floats:
        log_share = np.log(y.mean(axis=1))
        return np.asarray(log_share - log_share.mean())

    def __call__(self, y: Floats, F: Floats) -> Floats:
        return np.asarray(logsumexp(F - (y * F).sum(axis=0), axis=0))

    def derivatives(self, y: Floats, F: Floats) -> tuple[Floats, Floats]:
        p = self.link(F.T).T
        return p - y, p * (1 - p)

    def leaf_steps(self, tree: Grown, rows: Ints, y: Floats, F: Floats, h: Floats) -> Floats:
        """Friedman's factor (K − 1)/K allows for all K scores moving at once."""
        return _newton_steps(tree, rows, h) * (1 - 1 / len(F))

    def link(self, total: Floats) -> Floats:
        return softmax(total)


def _newton_steps(tree: Grown, rows: Ints, h: Floats) -> Floats:
    """Σ(y − p) / Σ p(1 − p) in each leaf: one Newton step, since the minimum has no formula."""
    counts, means = tree.sapling.n_rows, tree.sapling.value[:, 0]
    curvature = np.bincount(tree.leaf, h.take(rows, axis=1).ravel(), len(counts))
    steps: Floats = counts * means / np.where(curvature > FLAT, curvature, np.inf)
    return steps[:, None]


def class_loss(y: Any, rows: int) -> tuple[Labels, Loss]:
    classes, _ = as_classes(y, rows, at_least=2)
    return classes, Logistic() if len(classes) == 2 else Softmax()


def indicators(y: Labels, classes: Labels) -> Floats:
    """Labels as the targets of `class_loss`."""
    if not np.isin(y, classes).all():
        raise InputError(N_("The held-out rows have a class that the training rows lack."))
    return np.asarray(y == classes[1 if len(classes) == 2 else 0 :, None], dtype=float)

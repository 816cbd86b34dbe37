"""What boosting descends. Targets y and scores F are (outputs, n): 0/1 for two classes, and one-hot for more."""

from typing import Any

import numpy as np
from scipy.special import expit, logit, logsumexp

from ..arrays import Floats, Labels, as_classes
from ..errors import N_, InputError
from ..probability import softmax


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


class Absolute(Loss):
    """|y − F|. At y = F any slope in [−1, 1] will do, and we take −1 as scikit-learn does."""

    def start(self, y: Floats) -> Floats:
        return np.asarray(np.median(y, axis=1))

    def __call__(self, y: Floats, F: Floats) -> Floats:
        return np.asarray(np.abs(y[0] - F[0]))

    def derivatives(self, y: Floats, F: Floats) -> tuple[Floats, Floats]:
        return np.where(y < F, 1.0, -1.0), np.zeros(F.shape)


class Logistic(Loss):
    """ln(1 + exp F) − yF, where F is the log odds of the second class."""

    def start(self, y: Floats) -> Floats:
        return np.asarray(logit(y.mean(axis=1)))

    def __call__(self, y: Floats, F: Floats) -> Floats:
        return np.asarray(np.logaddexp(0, F[0] * (1 - 2 * y[0])))

    def derivatives(self, y: Floats, F: Floats) -> tuple[Floats, Floats]:
        p = expit(F)
        return p - y, p * (1 - p)

    def link(self, total: Floats) -> Floats:
        p = expit(total[..., 0])
        return np.stack([1 - p, p], axis=-1)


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

    def link(self, total: Floats) -> Floats:
        return softmax(total)


def class_loss(y: Any, rows: int) -> tuple[Labels, Loss]:
    classes, _ = as_classes(y, rows, at_least=2)
    return classes, Logistic() if len(classes) == 2 else Softmax()


def indicators(y: Labels, classes: Labels) -> Floats:
    """Labels as the targets of `class_loss`."""
    if not np.isin(y, classes).all():
        raise InputError(N_("The held-out rows have a class that the training rows lack."))
    return np.asarray(y == classes[1 if len(classes) == 2 else 0 :, None], dtype=float)

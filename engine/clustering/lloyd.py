"""Lloyd's algorithm lowers the inertia J = Σᵢ ‖xᵢ − μ_c(i)‖², over the labels c and the centres μ in turn."""

from collections.abc import Generator
from dataclasses import replace
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from ...lazy import lazy
from ..arrays import Floats, Ints
from ..records import Record, read_only
from .nearest import Cloud

_ROUNDING = 1e-24  # of a row's squared distance from the first row: a smaller cost is no distance at all


class Limits(NamedTuple):
    """When a run stops, though labels still change."""

    max_iter: int
    shift: float  # the centres have moved by no more than this
    fall: float  # J has fallen by less than this share; 0 for no such rule


class LloydStep(Record):
    """The state after a step. "reseed" moves each emptied centre onto a far row.

    A run ends on an assignment, whose `stop` names the rule that fired.
    """

    kind: Literal["assign", "reseed", "update"]
    iteration: int
    X: Floats
    centers: Floats
    labels: Ints
    shift: float = 0.0  # Σₖ ‖μₖ − μₖ before‖² in the latest update
    stop: Literal["", "labels", "centers", "inertia", "max_iter"] = ""

    symbols: ClassVar = {
        "kind": "kind",
        "t": "iteration",
        "μ": "centers",
        "c": "labels",
        "J": "inertia",
        "stop": "stop",
    }

    @lazy
    def costs(self) -> Floats:
        """Each row's squared distance to its own centre."""
        gaps = self.X - self.centers.take(self.labels, axis=0)
        costs: Floats = read_only(np.einsum("ij,ij->i", gaps, gaps))
        return costs

    @property
    def inertia(self) -> float:
        return float(self.costs.sum())

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.labels, minlength=len(self.centers))


def lloyd_steps(points: Cloud, mu: Floats, limits: Limits) -> Generator[LloydStep, None, LloydStep]:
    """Assign each row to its nearest centre, move each centre to the mean of its rows, and repeat. Returns the end."""
    X = points.X
    c = points.nearest(mu)
    step = LloydStep("assign", 1, X, mu, c)
    yield step
    while not step.stop:
        t, before = step.iteration, step
        clusters = points.clusters(c, len(mu))
        if clusters.any_empty and can_reseed(before):  # unless every row is on a centre
            mu, c = reseed(before)  # an empty cluster takes the row that is farthest from its own centre
            clusters = points.clusters(c, len(mu))
            yield LloydStep("reseed", t, X, mu, c, before.shift)

        mu = clusters.means(if_empty=mu)
        shift = float(np.square(mu - before.centers).sum())
        yield LloydStep("update", t, X, mu, c, shift)

        c_before, c = c, points.nearest(mu)
        step = LloydStep("assign", t + 1, X, mu, c, shift)
        if (c == c_before).all():
            step = replace(step, stop="labels")
        elif shift <= limits.shift:  # the centres have all but stopped
            step = replace(step, stop="centers")
        elif limits.fall and before.inertia - step.inertia < limits.fall * before.inertia:
            step = replace(step, stop="inertia")  # J = Σᵢ ‖xᵢ − μ_c(i)‖² has fallen by too small a share
        elif t == limits.max_iter:
            step = replace(step, stop="max_iter")
        yield step
    return step


def can_reseed(step: LloydStep) -> bool:
    """Whether some row is off its centre, and is not alone in its cluster."""
    return bool(_spare_costs(step, step.labels).any())


def reseed(step: LloydStep) -> tuple[Floats, Ints]:
    """The centres and labels once each empty cluster has taken the row that is farthest from its own centre."""
    centers, labels = step.centers.copy(), step.labels.copy()
    for k in np.flatnonzero(step.sizes == 0):
        costs = _spare_costs(step, labels)
        if costs.any():
            farthest = costs.argmax()
            centers[k] = step.X[farthest]
            labels[farthest] = k
    return centers, labels


def _spare_costs(step: LloydStep, labels: Ints) -> Floats:
    """The step's costs, with 0 for a row that is on its centre or is the last of its cluster under `labels`."""
    off_centre = step.costs > _ROUNDING * np.square(step.X - step.X[0]).sum(axis=1)
    has_company = np.bincount(labels)[labels] > 1
    return np.where(off_centre & has_company, step.costs, 0)

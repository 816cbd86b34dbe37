"""The fitted model, and where a descent starts and goes."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.svm import LogisticRegression, LogisticStep
from byhand.i18n import N_
from byhand.lab import Problem

_BOLDEST_START = 100  # in scores


def fitted(problem: Problem, C: float) -> LogisticRegression:
    return problem.cached(("logistic", C), lambda: LogisticRegression(C=C).fit(problem.Z, problem.y))


def start_at(
    problem: Problem, at: tuple[float, ...] | None, otherwise: tuple[float, float], boldest: float = _BOLDEST_START
) -> Floats:
    """The handle's (w, b), drawn in towards 0 if its scores are so large that nothing could be seen."""
    if not np.ptp(problem.Z):
        raise InputError(
            N_("“{column}” is constant, so it has no slope to learn. Choose another column."),
            column=problem.features[0],
        )
    start = problem.probe(at, np.array(otherwise))
    return start / max(1.0, float(np.abs(start[0] * problem.Z + start[1]).max()) / boldest)


def path_of(steps: list[LogisticStep]) -> Floats:
    return np.array([step.theta[0] for step in steps])

"""What the labs of this topic share: controls and fits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import SVC, LogisticRegression
from byhand.i18n import N_, _
from byhand.lab import Problem

PRICE = N_("C, the price of a violation")
TOLERANCE = 1e-6  # far below what four digits show
SYMBOLS = {
    "y": N_("the class, as −1 for the first and +1 for the second"),
    "w, b": N_("the weights and the intercept"),
    "C": N_("the price of a violation: the larger it is, the weaker the penalty on w"),
}


def linear_svm(Z: Floats, y: Any, C: float) -> SVC:
    return SVC(C=C, kernel="linear", tol=TOLERANCE).fit(Z, y)


def line_of(model: SVC | LogisticRegression) -> tuple[Floats, float]:
    """w and b of a two-class linear model."""
    return model.coef_[0], float(model.intercept_[0])


def signs(problem: Problem) -> Floats:
    return 2.0 * problem.y - 1


def probe_place(problem: Problem, at: tuple[float, ...] | None, otherwise: Floats) -> Floats:
    """Where a free handle stands, kept within reach of the data."""
    low, high = problem.bounds[:-1].T
    reach = np.max((high - low) / problem.scaler.sd) * problem.scaler.sd
    return np.clip(problem.probe(at, otherwise), low - reach, high + reach)


def with_view(problem: Problem, X: Floats) -> Problem:
    """The problem with a view that holds these points too."""
    ends = np.vstack([problem.bounds[:2].T, X])
    return replace(
        problem, bounds=np.vstack([np.column_stack([ends.min(axis=0), ends.max(axis=0)]), problem.bounds[2:]])
    )


def scale_notes(problem: Problem) -> list[str]:
    """The axes are in the user's units, so the x of a worked line is not the one read off the picture."""
    return [_("The worked numbers use the standardised columns.")] * problem.scaled


def named_steps(names: Sequence[str]) -> Callable[[int], str]:
    """A counter for steps from 1, each with a name of its own."""
    return lambda step: _("{step} of {last}: {name}", step=step, last=len(names), name=names[step - 1])


def with_stop(caption: str, *models: SVC | LogisticRegression) -> str:
    """The caption, and why a fit stopped if one fell short of its optimum."""
    reasons = {
        "cap": _("A fit hit its cap on steps, so it is not the optimum: lower C, or standardise the columns."),
        "rounding": _("Rounding stopped a fit short of its optimum: lower C, or standardise the columns."),
        "separated": _("The classes are separated, so with no penalty w grows without end: use a finite C."),
        "diverged": _("The steps grew without end: lower the learning rate."),
    }
    return " ".join([caption, *dict.fromkeys(reasons[model.stop_] for model in models if not model.converged_)])

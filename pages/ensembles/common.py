"""What the ensemble labs share: the probe, the held-out rows, and a boosted sum that fits on a line."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Labels
from byhand.engine.trees.columns import Coded
from byhand.i18n import _, fmt
from byhand.lab import Needs, Problem, Settings
from byhand.lab.arithmetic import Expr, num, total

FEW_ROWS = 16  # few enough to work on paper


def drawn_needs(max_rows: int) -> Needs:
    """One or two columns under a picture."""
    return Needs(task="either", features=(1, 2), holdout=True, max_rows=max_rows)


def table_needs(max_rows: int, holdout: bool) -> Needs:
    """Every chosen column, as it is."""
    return Needs(task="either", features=None, text="codes", keep_missing=True, holdout=holdout, max_rows=max_rows)


def coded(problem: Problem) -> Coded:
    return Coded(problem.X, problem.levels)


def held_out(problem: Problem) -> tuple[Floats, Labels]:
    """The held-out rows, but for those of a class that edits have removed from training."""
    known = np.isin(problem.y_test, problem.y) | (problem.task == "regression")
    return problem.X_test[known], problem.y_test[known]


def probe_of(problem: Problem, settings: Settings) -> Floats:
    """Until it is moved, the probe stands on a training row left of the middle."""
    start = problem.X[np.abs(_unit(problem, problem.X) - 0.4).sum(axis=1).argmin()]
    return problem.probe(settings.probe, start)


def place(problem: Problem, probe: Floats) -> str:
    return _("{items}", items=[f"{name} = {fmt(value)}" for name, value in zip(problem.features, probe, strict=True)])


def picked(settings: Settings, *names: str) -> dict[str, Any]:
    return {name: settings[name] for name in names}


def boosted_sum(start: float, rate: float, leaves: Sequence[float] | Floats) -> Expr:
    """F₀ + η·tree₁ + …, with the middle trees of a long sum as one number."""
    terms = [num(rate) * num(value, _("tree {m}", m=m)) for m, value in enumerate(leaves, 1)]
    if len(terms) > 3:
        terms[1:-1] = [num(rate) * num(np.sum(leaves[1:-1]), _("trees 2 to {m}", m=len(terms) - 1))]
    return total([num(start, "F₀"), *terms])


def _unit(problem: Problem, X: Floats) -> Floats:
    low, high = problem.bounds[:-1].T
    return np.asarray((X - low) / np.where(high > low, high - low, 1))

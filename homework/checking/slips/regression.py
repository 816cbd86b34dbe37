"""Slips in least squares and in gradient descent."""

import re

import numpy as np
from scipy.special import expit

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr

from ..calculation import Applied
from .slip import Place, Slip, everywhere, negated, substituted, terms, without_factor

_SUMS = ((r"\sum x y", r"\sum x^2"), ("S_{xy}", "S_{xx}"))
_TERM_OF_GRADIENT = r"e\\, [xz]_\{(\d+)\}"
_MOST_ROWS = 100  # that anyone would update by hand


def _sums_swapped(numbers: Expr, place: Place) -> Expr | None:
    """In the slope's formula."""
    for formulas in _SUMS:
        found = [
            leaf for formula in formulas for leaf in numbers.operands() if place.formula_of(leaf).startswith(formula)
        ]
        if len(found) == 2:
            return substituted(numbers, dict(zip(found, found[::-1], strict=True)))
    return None


def _other_sum(numbers: Expr, place: Place) -> Expr | None:
    """At the foot of the table."""
    for formulas in _SUMS:
        for own, other in (formulas, formulas[::-1]):
            if place.line.formula.startswith(own) and len(lines := [*place.shown(other)]) == 1:
                return lines[0].line.numbers
    return None


def _uphill(numbers: Expr, place: Place) -> Expr | None:
    is_step = numbers.op == "-" and numbers.args[1].op == "*" and place.control_of(numbers.args[1].args[0]) == "eta"
    return numbers.args[0] + numbers.args[1] if is_step else None


def _parameters(error: Expr, place: Place) -> list[Expr]:
    """Those that gave this error, with the intercept first."""
    part = error
    while (line := place.line_of(part)) and line.numbers:
        if r"w^\top" in line.formula:
            return [term if term.is_leaf else term.args[0] for term in terms(line.numbers)]
        part = next((leaf for leaf in line.numbers.operands() if place.line_of(leaf)), line.numbers)
    return []


def _one_after_another(part: Expr, place: Place) -> Expr | None:
    """A row's error times its feature, with the error worked again after each earlier parameter has moved."""
    problem, settings = place.run.problem, place.run.settings
    column = re.search(_TERM_OF_GRADIENT, place.line.formula)
    error, feature = part.args
    if not (column and place.formula_of(error).startswith("e = ") and len(problem.y) <= _MOST_ROWS):
        return None
    design = np.column_stack([np.ones(len(problem.y))] * settings.fit_intercept + [problem.Z])
    parameters, moved = _parameters(error, place), int(column[1]) - 1 + settings.fit_intercept
    if not moved or len(parameters) != design.shape[1]:
        return None
    row = problem.rows.tolist().index(place.marks_of(error)[0])
    batch = [row] if settings.batch == "row" else slice(None)
    is_logistic = problem.task == "classification"
    rate = settings.eta * (1 if is_logistic or settings.halved else 2)
    rate /= len(design[batch]) if settings.average == "mean" else 1

    def errors(theta: np.ndarray) -> np.ndarray:
        return np.asarray((expit(design @ theta) if is_logistic else design @ theta) - problem.y)

    def new_error(*start: float) -> float:
        theta = np.array(start)
        with np.errstate(all="ignore"):
            for k in range(moved):
                theta[k] -= rate * errors(theta)[batch] @ design[batch, k]
            return float(errors(theta)[row])

    return Expr("*", (Applied("applied", tuple(parameters), function=new_error), feature))


_SWAPPED = N_("You swapped Σxy and Σx².")

SLIPS = (
    Slip(
        "residual",
        N_("You took predicted less actual. A residual is actual less predicted."),
        negated,
        formula=r"^r = y - ",
    ),
    Slip(
        "residual",
        N_("You took actual less predicted. Here it is predicted less actual."),
        negated,
        formula=r"^[eg] = (\\hat y|p|F) - y$",
    ),
    Slip("sums-swapped", _SWAPPED, _sums_swapped, formula=r"^\\beta", labs=("fit",)),
    Slip("sums-swapped", _SWAPPED, _other_sum, formula=r"^(\\sum x|S_)", labs=("fit",)),
    Slip("uphill", N_("You added the step. Gradient descent subtracts η times the gradient."), _uphill),
    Slip(
        "no-rate",
        N_("You left out the learning rate η."),
        without_factor("eta", "learning_rate"),
        formula=r"\\eta|^F|^\(",
    ),
    Slip(
        "one-after-another",
        N_("You updated the parameters one after another. Work out every gradient first, from the old values."),
        everywhere("*", _one_after_another),
        formula=_TERM_OF_GRADIENT,
        labs=("gradient", "logistic"),
    ),
)

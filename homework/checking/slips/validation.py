"""Slips in cross-validation, and in the bootstrap's chances."""

import numpy as np

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, frac, total
from byhand.pages.evaluation.validation.predictions import slope_over

from .slip import Place, Slip, everywhere, is_square, terms

_LABS = ("validation",)
_ROUND = r"^E_\{"


def _accuracy(numbers: Expr, place: Place) -> Expr | None:
    return 1 - numbers if numbers.op == "/" else None


def _over_all_rows(numbers: Expr, place: Place) -> Expr | None:
    return frac(numbers.args[0], place.run.problem.cells.n) if numbers.op == "/" else None


def _unsquared(part: Expr, place: Place) -> Expr | None:
    return abs(part.args[0]) if is_square(part) else None


def _pooled(numbers: Expr, place: Place) -> Expr | None:
    errors = terms(numbers.args[0])
    rounds = [line.numbers for error in errors if (line := place.line_of(error)) and line.numbers]
    if len(rounds) < len(errors) or any(one.op != "/" for one in rounds):
        return None
    sizes = [one.args[1] for one in rounds]
    return frac(total(error * size for error, size in zip(errors, sizes, strict=True)), total(sizes))


def _fitted_on_all_rows(numbers: Expr, place: Place) -> Expr | None:
    cells, formula = place.run.problem.cells, place.line.formula
    if cells.X.shape[1] != 1 or np.isnan(cells.X).any():
        return None
    if formula.startswith("w ="):
        return slope_over(cells, np.arange(len(cells.rows)), cells.mean(0), cells.mean(None))
    return cells.mean_line(0 if formula == r"\bar x" else None).numbers


SLIPS = (
    Slip(
        "accuracy",
        N_("That is the accuracy. The error counts the rows that are wrong."),
        _accuracy,
        formula=_ROUND + r".*m_t",
        labs=_LABS,
    ),
    Slip(
        "whole-table",
        N_("You divided by all the rows. A round's error divides by the rows that it tests."),
        _over_all_rows,
        formula=_ROUND,
        labs=_LABS,
    ),
    Slip(
        "unsquared",
        N_("You took the sizes of the misses. Square each one."),
        everywhere("**", _unsquared),
        formula=_ROUND,
        labs=_LABS,
    ),
    Slip(
        "pooled",
        N_("You pooled all the tested rows. This exercise takes the plain mean of the rounds' errors."),
        _pooled,
        formula=r"^\\bar E =",
        labs=_LABS,
    ),
    Slip(
        "leak",
        N_("You fitted on all the rows. Leave out those that this round tests."),
        _fitted_on_all_rows,
        formula=r"^(\\bar [xy]$|w =)",
        labs=_LABS,
    ),
    Slip(
        "drawn",
        N_("That is the chance of being drawn. Take it from 1."),
        lambda numbers, place: 1 - numbers,
        formula=r"^(q|p_n) =",
        labs=_LABS,
    ),
)

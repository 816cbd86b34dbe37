"""Slips in momentum, in Adam and in the perceptron."""

import re

import numpy as np

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, matrix

from .slip import Place, Slip, everywhere, factors, is_square, numerator, substituted

_CORRECTION = r"^(w|w_\{(\d+)\}|b|\\alpha_\{\d+\})\^\{\((\d+)\)\} = "
_ZERO_MARGIN = N_("You counted a margin of 0 as correct. A row is a mistake if its margin is 0 or less.")
_PERCEPTRON = ("perceptron",)
_DESCENT = ("descent",)


def _first_term(numbers: Expr, place: Place) -> Expr:
    first: Expr = numbers.args[0]
    return first


def _passed_over(numbers: Expr, place: Place) -> Expr | None:
    """A row with a margin of 0 is not corrected. The next row whose margin is below 0 is, if there is one."""
    # At the top, these would load SciPy's solvers before any lab's first picture.
    from byhand.pages.networks.perceptron.walk import Plan, walk_of
    from byhand.pages.networks.perceptron.working import Working

    problem, settings, found = place.run.problem, place.run.settings, re.search(_CORRECTION, place.line.formula)
    if not found or place.run.view.id not in ("primal", "dual", "exercise"):
        return None
    walk = walk_of(problem, Plan.of(problem, settings, dual=_is_dual(place)))
    k, before = int(found[3]), _first_term(numbers, place)
    own, margins = walk.corrected[k - 1], walk.margins[k - 1]
    if margins[own]:
        return None
    order = walk.plan.order
    tried = [*order[order.index(own) :], *order] if own in order else []
    other = next((i for i in [*tried, *range(len(margins))] if margins[i] < 0), None)
    if other is None or "alpha" in found[1]:
        return before
    working = Working(problem, walk)
    if found[1] == "b":
        return before + working.push(other)
    x = working.x(other)
    return before + working.push(other) * (x[int(found[2]) - 1] if found[2] else matrix([x]))


def _is_dual(place: Place) -> bool:
    return place.run.view.id == "dual" or (place.run.view.id == "exercise" and place.run.settings.form == "dual")


def _class_in(part: Expr, place: Place) -> Expr | None:
    """The y among a product's factors."""
    origins = ((one, place.origin_of(one)) for one in factors(part))
    return next((one for one, origin in origins if origin and origin.column == place.run.problem.target), None)


def _without_class(numbers: Expr, place: Place) -> Expr | None:
    y = _class_in(numbers.args[1], place)
    return y and substituted(numbers, {y: abs(y)})


def _without_intercept(numbers: Expr, place: Place) -> Expr:
    y, score = numbers.args
    return Expr("*", (y, score.args[0]))


def _signed_alpha(numbers: Expr, place: Place) -> Expr | None:
    problem = place.run.problem
    i = int(np.flatnonzero(problem.rows == next(iter(place.line.marks)))[0])
    is_plus = problem.classes[int(problem.y[i])] == place.run.settings.positive
    return None if is_plus else Expr("-", numbers.args)


SLIPS = (
    Slip(
        "no-velocity",
        N_("You left out βv, the part of the last step that momentum keeps."),
        lambda numbers, place: -numbers.args[1],
        formula=r"^v \\leftarrow \\beta v",
        labs=_DESCENT,
    ),
    Slip(
        "uncorrected",
        N_("You did not divide by 1 − βᵗ. Adam corrects m and v for having started at 0."),
        numerator,
        formula=r"^\\hat [mv] = ",
        labs=_DESCENT,
    ),
    Slip(
        "unsquared",
        N_("You did not square the gradient. Adam's v is a running mean of g²."),
        everywhere("**", lambda part, place: part.args[0] if is_square(part) else None),
        formula=r"^v \\leftarrow \\beta_2",
        labs=_DESCENT,
    ),
    Slip(
        "root",
        N_("You left out the square root."),
        everywhere("sqrt", lambda part, place: part.args[0]),
        formula=r"\\sqrt\{\\hat v\}",
        labs=_DESCENT,
    ),
    Slip("zero-margin", _ZERO_MARGIN, _first_term, formula="^M = ", labs=_PERCEPTRON),
    Slip("zero-margin", _ZERO_MARGIN, _passed_over, formula=_CORRECTION, labs=_PERCEPTRON),
    Slip(
        "no-class",
        N_("You left y out of the update. For a row of class −1, subtract."),
        _without_class,
        formula=r"^(w|w_\{\d+\}|b)\^",
        labs=_PERCEPTRON,
    ),
    Slip(
        "no-intercept",
        N_("You left b out of the margin."),
        _without_intercept,
        formula=r"^m = .* \+ b\)$",
        labs=_PERCEPTRON,
    ),
    Slip(
        "signed-alpha",
        N_("You added ηy to α. It counts mistakes, so it grows by η whatever the class."),
        _signed_alpha,
        formula=r"^\\alpha_",
        labs=_PERCEPTRON,
    ),
)

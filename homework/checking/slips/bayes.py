"""Slips in naive Bayes."""

from functools import partial

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, const, product

from .slip import Place, Rule, Slip, factors, numerator


def _without_prior(numbers: Expr, place: Place) -> Expr | None:
    _prior, *others = factors(numbers)
    return product(others) if others else None


def _smoothed(numbers: Expr, place: Place) -> tuple[Expr, Expr, Expr] | None:
    """The count, the total and α, of (count + α)/(total + Sα)."""
    if numbers.op != "/" or any(side.op != "+" for side in numbers.args):
        return None
    (count, alpha), (whole, _added) = (side.args for side in numbers.args)
    return (count, whole, alpha) if place.control_of(alpha) == "alpha" else None


def _denominator(times: int | None) -> Rule:
    """With α added so many times, or once for each class."""

    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        if not (found := _smoothed(numbers, place)):
            return None
        count, whole, alpha = found
        return (count + alpha) / (whole + const(len(place.run.problem.classes) if times is None else times) * alpha)

    return rewrite


def _unsmoothed(numbers: Expr, place: Place) -> Expr | None:
    return found[0] / found[1] if (found := _smoothed(numbers, place)) else None


def _smoothed_prior(numbers: Expr, place: Place) -> Expr | None:
    alpha = place.run.settings.get("alpha")
    if not (alpha and numbers.op == "/" and all(map(place.is_count, numbers.args))):
        return None
    count, whole = numbers.args
    smoothed: Expr = (count + const(alpha)) / (whole + const(alpha * len(place.run.problem.classes)))
    return smoothed


_Slip = partial(Slip, labs=("bayes", "text"))
_PRIOR = r"^P\(c\) = "
_FACTOR = r"^(?!P\(c\) = ).*\\alpha"

SLIPS = (
    _Slip(
        "joint",
        N_("You gave the joint probability. Divide it by the sum over the classes to get the posterior."),
        numerator,
        formula=r"^P\(c \\mid x\)",
    ),
    _Slip("no-prior", N_("You left out the prior P(c)."), _without_prior, formula=r"^P\(c\) \\prod"),
    *(
        _Slip(
            "smoothing",
            N_("You smoothed with the wrong denominator. It gets α once for each value or word that can occur."),
            _denominator(times),
            formula=_FACTOR,
        )
        for times in (0, 1, None)
    ),
    *(
        _Slip(
            "smoothing",
            N_("You smoothed the prior with the wrong denominator. It gets α once for each class."),
            _denominator(times),
            formula=_PRIOR,
        )
        for times in (0, 1)
    ),
    _Slip("unsmoothed", N_("You did not smooth. This exercise adds α to every count."), _unsmoothed, formula=_FACTOR),
    _Slip("prior-smoothing", N_("You did not smooth the prior. This exercise does."), _unsmoothed, formula=_PRIOR),
    _Slip("prior-smoothing", N_("You smoothed the prior. This exercise does not."), _smoothed_prior, formula=_PRIOR),
)

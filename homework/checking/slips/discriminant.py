"""Slips in Fisher's direction, and in the scores of LDA and QDA."""

from functools import partial

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, const, inv, matrix

from .slip import Place, Rule, Slip, everywhere, is_constant, numerator, parts_of, signed_terms, without_half


def _uncentred(part: Expr, place: Place) -> Expr | None:
    return part.args[0] if place.formula_of(part.args[1]).startswith(r"\mu_") else None


def _divided(less: int) -> Rule:
    """A scatter's marks are its class's rows."""
    return lambda numbers, place: numbers / const(len(place.line.marks) - less)


def _pooled_over(less: int | None) -> Rule:
    """n less this, or less the number of classes."""

    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        problem = place.run.problem
        scatter: Expr = numbers.args[0]
        return scatter / const(len(problem.y) - (len(set(problem.y.tolist())) if less is None else less))

    return rewrite


def _other_count(numbers: Expr, place: Place) -> Expr:
    products: Expr = numbers.args[0]
    count: Expr = numbers.args[1]
    return products / (count - 1 if count.is_leaf else count + 1)


def _product_added(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[0] + numbers.args[1] if numbers.op == "-" else None


def _adjugate(*, is_swapped: bool) -> Rule:
    """With only one of its two changes."""

    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        if numbers.op != "*":
            return None
        d, minus_b, _same, a = numbers.args[1].args
        rows = [[d, -minus_b], [-minus_b, a]] if is_swapped else [[a, minus_b], [minus_b, d]]
        share: Expr = numbers.args[0]
        return share * matrix(rows)

    return rewrite


def _undivided(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[1] if numbers.op == "*" else None


def _uninverted(numbers: Expr, place: Place) -> Expr | None:
    inverse: Expr = numbers.args[0]
    vector: Expr = numbers.args[1]
    return inv(inverse) @ vector if numbers.op == "@" else vector / inverse


def _without_term(place_of_term: int) -> Rule:
    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        terms = list(signed_terms(numbers))
        return place.replacing(terms[place_of_term][1], const(0))

    return rewrite


def _without_last_half(numbers: Expr, place: Place) -> Expr | None:
    halves = [part for part in parts_of(numbers) if part.op == "*" and is_constant(part.args[0], 0.5)]
    whole = without_half(halves[-1], place) if halves else None
    return place.replacing(halves[-1], whole) if whole else None


_Slip = partial(Slip, labs=("lda",))
_SCATTER = r"^s_\{\d+\} = "
_INVERSE = r"^(S_w|\\Sigma(_k)?)\^\{-1\}$"
_WITH_PRIOR = r"^(b_k|\\delta_k) = \\ln \\pi_k"

SLIPS = (
    _Slip(
        "uncentred",
        N_("You did not take off the class's mean before multiplying."),
        everywhere("-", _uncentred),
        formula=_SCATTER,
    ),
    *(
        _Slip(
            "scatter-divided",
            N_("You divided by a count, as for a covariance. This scatter is the sum itself."),
            _divided(less),
            formula=_SCATTER + r"\\sum",
        )
        for less in (0, 1)
    ),
    *(
        _Slip(
            "pooled",
            N_("You divided the pooled scatter by the wrong count. The conventions say whether it is n or n − K."),
            _pooled_over(less),
            formula=r"^\\Sigma_\{\d+\} = ",
        )
        for less in (0, 1, None)
    ),
    *(
        _Slip("n", says, _other_count, formula=r"^s_\{12\} = \\frac.*" + divisor)
        for divisor, says in (
            (r" - 1\}$", N_("You divided by n. This exercise divides by n − 1.")),
            (r"\}\}$", N_("You divided by n − 1. This exercise divides by n.")),
        )
    ),
    _Slip("determinant", N_("You added the two products. A determinant is ad − bc."), _product_added, formula=r"^\|"),
    *(
        _Slip(
            "adjugate",
            N_("To invert a 2 × 2 matrix, swap its diagonal entries and also change the signs of the other two."),
            _adjugate(is_swapped=is_swapped),
            formula=_INVERSE,
        )
        for is_swapped in (True, False)
    ),
    _Slip("no-determinant", N_("You did not divide by the determinant."), _undivided, formula=_INVERSE),
    _Slip(
        "no-inverse",
        N_("You multiplied by the matrix itself. Multiply by its inverse."),
        _uninverted,
        formula=r"^w = S_w|^a_k = ",
    ),
    _Slip("no-prior", N_("You left out ln π, the logarithm of the prior."), _without_term(0), formula=_WITH_PRIOR),
    _Slip(
        "no-volume",
        N_("You left out −½ ln |Σ|. It differs between the classes, so it does not cancel."),
        _without_term(1),
        formula=r"^\\delta_k = \\ln",
    ),
    _Slip("half", N_("You left out the ½ before the quadratic term."), _without_last_half, formula=_WITH_PRIOR),
    _Slip(
        "joint",
        N_("You gave exp δ. Divide it by the sum over the classes to get the posterior."),
        numerator,
        formula=r"^P\(k \\mid x\)",
    ),
)

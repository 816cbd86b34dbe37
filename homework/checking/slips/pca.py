"""Slips in principal components."""

from functools import partial

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, frac

from .slip import Place, Slip, everywhere, factors, negated, numerator, substituted

_CENTRED = r"\tilde x_"
_COVARIANCE = r"^[sr]_\{[\d,]+\} = \\frac\{\\sum \\tilde x_\{\d+\} \\tilde"
_DIRECTION = r"^v_\{\d+\} = "


def _uncentred(numbers: Expr, place: Place) -> Expr | None:
    centred = (one for one in numbers.operands() if place.formula_of(one).startswith(_CENTRED))
    raw = {one: line.numbers.args[0] for one in centred if (line := place.line_of(one)) and line.numbers}
    return substituted(numbers, raw) if raw else None


def _by_n(numbers: Expr, place: Place) -> Expr | None:
    products, count = numbers.args
    return products / count.args[0] if count.op == "-" else None


def _by_one_less(numbers: Expr, place: Place) -> Expr | None:
    products, count = numbers.args
    return products / (count - 1) if count.is_leaf else None


def _unsquared(numbers: Expr, place: Place) -> Expr:
    diagonal, square = numbers.args
    unsquared: Expr = diagonal - square.args[0]
    return unsquared


def _other_root(numbers: Expr, place: Place) -> Expr:
    top, bottom = numbers.args
    return frac(Expr("-" if top.op == "+" else "+", top.args), bottom)


def _without_mean(numbers: Expr, place: Place) -> Expr:
    from_mean: Expr = numbers.args[1]
    return from_mean


def _rootless(part: Expr, place: Place) -> Expr | None:
    inside: Expr = part.args[0]
    return inside if place.formula_of(inside).startswith(r"\lambda") else None


def _weight_alone(numbers: Expr, place: Place) -> Expr:
    return factors(numerator(numbers, place) or numbers)[-1]


_Pca = partial(Slip, labs=("pca",))

SLIPS = (
    _Pca(
        "uncentred",
        N_("You used the values as they stand. Take each column's mean off first."),
        _uncentred,
        formula=r"^s_\{|^y_\{",
    ),
    _Pca("n", N_("You divided by n. This exercise divides by n − 1."), _by_n, formula=_COVARIANCE),
    _Pca("n", N_("You divided by n − 1. This exercise divides by n."), _by_one_less, formula=_COVARIANCE),
    _Pca("determinant", N_("You took the covariance off once. Take off its square."), _unsquared, formula="^D = "),
    _Pca(
        "other-root",
        N_("That is the other root. The eigenvalues go from the largest down."),
        _other_root,
        formula=r"\\sqrt\{\\Delta\}",
    ),
    _Pca(
        "not-unit",
        N_("That is an eigenvector, but not of length 1. Divide it by its length."),
        numerator,
        formula=_DIRECTION,
    ),
    _Pca(
        "sign",
        N_("−v is an eigenvector too. The conventions say which of the two this exercise takes."),
        negated,
        formula=_DIRECTION,
    ),
    _Pca("no-mean", N_("That is the centred row. Add the mean back."), _without_mean, formula=r"^\\hat x_"),
    _Pca("loading", N_("You multiplied by λ. A loading takes √λ."), everywhere("sqrt", _rootless), formula=r"^\\rho_"),
    _Pca(
        "loading",
        N_("That is the eigenvector's entry. A loading is that times √λ, over the column's standard deviation."),
        _weight_alone,
        formula=r"^\\rho_",
    ),
)

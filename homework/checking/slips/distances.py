"""Slips in the distance between two points."""

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, sqrt, total

from .slip import Place, Slip, is_square, terms


def gaps(numbers: Expr) -> list[Expr]:
    """The differences of a distance, whether Euclidean, squared or Manhattan. Anything else has none."""
    summed = terms(numbers.args[0] if numbers.op == "sqrt" else numbers)
    is_distance = all((is_square(term) or term.op == "abs") and term.args[0].op == "-" for term in summed)
    return [term.args[0] for term in summed] if is_distance else []


def _rooted(numbers: Expr, place: Place) -> Expr | None:
    return sqrt(numbers) if gaps(numbers) and not place.ops & {"sqrt", "abs"} else None


def _unrooted(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[0] if numbers.op == "sqrt" else None


def _manhattan(numbers: Expr, place: Place) -> Expr | None:
    return total(map(abs, found)) if (found := gaps(numbers)) and "abs" not in place.ops else None


def _euclidean(numbers: Expr, place: Place) -> Expr | None:
    return sqrt(total(gap**2 for gap in found)) if (found := gaps(numbers)) and "abs" in place.ops else None


_DISTANCE = r"^d\b|^d_|^\\\|[^w]"

SLIPS = (
    Slip("root", N_("You took the square root. This is the squared distance."), _rooted, formula=_DISTANCE),
    Slip("root", N_("You left out the square root."), _unrooted),
    Slip(
        "metric",
        N_("You took the Manhattan distance. This exercise uses the Euclidean."),
        _manhattan,
        formula=_DISTANCE,
    ),
    Slip(
        "metric",
        N_("You took the Euclidean distance. This exercise uses the Manhattan."),
        _euclidean,
        formula=_DISTANCE,
    ),
)

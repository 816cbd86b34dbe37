"""Slips that can happen in any calculation."""

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, total

from .slip import Place, Rule, Slip, everywhere, is_constant, is_square, signed_terms, terms

_MOST_SIGNS = 4  # terms of a line that are tried one by one


def _other_sign(numbers: Expr, place: Place) -> Expr:
    return -numbers


def _other_sign_of_term(index: int) -> Rule:
    """Only where a minus stands, or a negative number: no one loses a plus."""

    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        signed = list(signed_terms(numbers))
        if not index < len(signed) <= _MOST_SIGNS or len(signed) < 2:
            return None
        sign, term = signed[index]
        has_minus = sign < 0 or any(leaf.args[0] < 0 for leaf in term.leaves())
        return numbers - 2 * sign * term if has_minus and not (sign > 0 and is_square(term)) else None

    return rewrite


def _averaged(part: Expr, place: Place) -> tuple[Expr, Expr] | None:
    """The sum and the count, of Σ/n or (1/n)Σ."""
    if part.op == "/" and place.kind_of(part.args[0]) != "count":
        whole, count = part.args
    elif part.op == "*" and part.args[0].op == "/" and is_constant(part.args[0].args[0], 1):
        whole, count = part.args[1], part.args[0].args[1]
    else:
        return None
    counts = count.operands()
    is_count = len(counts) == 1 and (
        place.kind_of(counts[0]) == "count" or place.control_of(counts[0]) == "n_neighbors"
    )
    return (whole, count) if is_count else None


def _sum_for_mean(part: Expr, place: Place) -> Expr | None:
    if not (found := _averaged(part, place)):
        return None
    whole, count = found
    return whole / 2 if count.op == "*" and is_constant(count.args[0], 2) else whole


def _upside_down(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[1] / numbers.args[0] if numbers.op == "/" and not is_constant(numbers.args[0], 1) else None


def _spread(part: Expr, place: Place) -> tuple[Expr, Expr] | None:
    found = _averaged(part, place)
    is_spread = found and all(is_square(place.numbers_of(term)) for term in terms(place.numbers_of(found[0]))[:2])
    return found if is_spread else None


def _n_for_less_one(part: Expr, place: Place) -> Expr | None:
    found = _spread(part, place)
    return found[0] / found[1].args[0] if found and found[1].op == "-" else None


def _less_one_for_n(part: Expr, place: Place) -> Expr | None:
    found = _spread(part, place)
    return found[0] / (found[1] - 1) if found and found[1].is_leaf else None


def _unsquared(numbers: Expr, place: Place) -> Expr | None:
    """A squared distance or a sum of squares, where the root was taken."""
    is_distance = all(is_square(term) and term.args[0].op == "-" for term in terms(numbers))
    return Expr("sqrt", (numbers,)) if is_distance and "\\|" in place.line.formula else None


def _unrooted(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[0] if numbers.op == "sqrt" else None


def _manhattan(numbers: Expr, place: Place) -> Expr | None:
    is_distance = numbers.op == "sqrt" or "\\|" in place.line.formula
    squares = terms(numbers.args[0] if numbers.op == "sqrt" else numbers)
    if not (is_distance and all(is_square(term) and term.args[0].op == "-" for term in squares)):
        return None
    return total(abs(square.args[0]) for square in squares)


def _euclidean(numbers: Expr, place: Place) -> Expr | None:
    gaps = terms(numbers)
    if len(gaps) < 2 or not all(gap.op == "abs" and gap.args[0].op == "-" for gap in gaps):
        return None
    return Expr("sqrt", (total(gap.args[0] ** 2 for gap in gaps),))


SLIPS = (
    Slip("sign", N_("The size is right, but the sign is not."), _other_sign, is_general=True),
    *(
        Slip("sign", N_("You lost the sign of one term."), _other_sign_of_term(index), is_general=True)
        for index in range(_MOST_SIGNS)
    ),
    Slip("upside-down", N_("You swapped the numerator and the denominator."), _upside_down, is_general=True),
    Slip("sum-for-mean", N_("That is the sum. Divide it by the count."), everywhere(_sum_for_mean)),
    Slip("n", N_("You divided by n. This exercise divides by n − 1."), everywhere(_n_for_less_one)),
    Slip("n", N_("You divided by n − 1. This exercise divides by n."), everywhere(_less_one_for_n)),
    Slip("root", N_("You took the square root. This is the squared distance."), _unsquared),
    Slip("root", N_("That is its square. Take the square root."), _unrooted),
    Slip("metric", N_("That is the Manhattan distance. This exercise uses the Euclidean."), _manhattan),
    Slip("metric", N_("That is the Euclidean distance. This exercise uses the Manhattan."), _euclidean),
)

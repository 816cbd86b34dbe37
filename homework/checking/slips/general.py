"""Slips that can happen in any calculation."""

from collections.abc import Iterator

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr

from .slip import Place, Slip, factors, is_constant, is_square, parts_of, signed_terms, substituted, terms

_NEVER_NEGATIVE = ("sqrt", "abs", "exp")


def _other_sign(numbers: Expr, place: Place) -> Expr | None:
    """Only where a minus stands, or a negative number: no one loses a plus."""
    squares = terms(numbers)
    if numbers.op in _NEVER_NEGATIVE or (len(squares) > 1 and all(map(is_square, squares))):
        return None
    has_minus = place.ops & {"-", "neg", "ln", "log2", "log10"} or any(leaf.args[0] < 0 for leaf in numbers.leaves())
    return -numbers if has_minus else None


def _sums(part: Expr) -> Iterator[Expr]:
    """Each whole sum, with none of its partial sums."""
    is_sum = part.op in ("+", "-")
    if is_sum:
        yield part
    inner = [term for _sign, term in signed_terms(part)] if is_sum else () if part.is_leaf else part.args
    for one in inner:
        yield from _sums(one)


def _other_sign_of_term(numbers: Expr, place: Place) -> list[Expr]:
    """A term with a negative number in it, or one that the line itself subtracts."""
    ways = []
    for whole in _sums(numbers):
        for sign, term in signed_terms(whole):
            is_negative = any((one.is_leaf or one.op == "ln") and one.value() < 0 for one in factors(term))
            if is_negative or (sign < 0 and whole is numbers):
                ways.append(place.replacing(whole, whole - 2 * sign * term))
    return ways


def _averaged(part: Expr, place: Place) -> tuple[Expr, Expr] | None:
    """The sum and the count, of Σ/n or (1/n)Σ."""
    if part.op == "/":
        whole, count = part.args
    elif part.op == "*" and part.args[0].op == "/" and part.args[0].args[0].op == "number":
        whole, count = part.args[1], part.args[0].args[1]
    else:
        return None
    counts = count.operands()
    are_counts = counts and all(place.is_count(one) or place.control_of(one) == "n_neighbors" for one in counts)
    is_share = part.op == "*" and part.args[0].args[0].opens
    return (whole, count) if are_counts and not is_share and place.numbers_of(whole).op == "+" else None


def _mean_in(numbers: Expr, place: Place) -> tuple[Expr, Expr, Expr] | None:
    """The line's first mean, with its sum and its count."""
    if "/" not in place.ops:
        return None
    if (key := ("mean", numbers)) not in place.memory:  # several slips ask
        means = ((part, *found) for part in parts_of(numbers) if (found := _averaged(part, place)))
        place.memory[key] = next(means, None)
    mean: tuple[Expr, Expr, Expr] | None = place.memory[key]
    return mean


def _sum_for_mean(numbers: Expr, place: Place) -> Expr | None:
    if not (found := _mean_in(numbers, place)):
        return None
    mean, _whole, count = found
    is_halved = count.op == "*" and is_constant(count.args[0], 2)
    return substituted(numbers, {mean: mean * (count.args[1] if is_halved else count)})


def _upside_down(numbers: Expr, place: Place) -> Expr | None:
    """The line's outermost fraction, where it has only one. No one divides a count by a sum to get a mean."""
    fractions = [numbers] if numbers.op == "/" else [part for part in parts_of(numbers) if part.op == "/"]
    fractions = [one for one in fractions if one.args[1].operands() and not is_constant(one.args[0], 1)]
    if len(fractions) != 1 or _mean_in(numbers, place):
        return None
    top, bottom = fractions[0].args
    return substituted(numbers, {fractions[0]: bottom / top})


def _count_of_spread(numbers: Expr, place: Place) -> Expr | None:
    """What a variance divides by."""
    found = _mean_in(numbers, place)
    if not (found and found[0].op == "/"):
        return None
    first = terms(place.numbers_of(found[1]))[0]
    return found[2] if is_square(place.numbers_of(first)) else None


def _n_for_less_one(numbers: Expr, place: Place) -> Expr | None:
    count = _count_of_spread(numbers, place)
    return substituted(numbers, {count: count.args[0]}) if count and count.op == "-" else None


def _less_one_for_n(numbers: Expr, place: Place) -> Expr | None:
    count = _count_of_spread(numbers, place)
    return substituted(numbers, {count: count - 1}) if count and count.is_leaf else None


SLIPS = (
    Slip("sum-for-mean", N_("You took the sum for the mean. Divide it by the count."), _sum_for_mean),
    Slip("n", N_("You divided by n. This exercise divides by n − 1."), _n_for_less_one),
    Slip("n", N_("You divided by n − 1. This exercise divides by n."), _less_one_for_n),
    Slip("sign", N_("The size is right, but the sign is not."), _other_sign, is_general=True),
    Slip("sign", N_("You lost the sign of one term."), _other_sign_of_term, is_general=True),
    Slip("upside-down", N_("You swapped the numerator and the denominator."), _upside_down, is_general=True),
)

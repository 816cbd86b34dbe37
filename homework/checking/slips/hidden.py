"""Slips in EM, and in the passes of a hidden Markov model."""

import re
from functools import partial

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, const, maximum, total

from .slip import Place, Slip, everywhere, numerator, substituted, terms, without_factor

_FORWARD = r"^\\alpha_\{\d+\}\((\d+)\)"


def _unweighted(part: Expr, place: Place) -> Expr | None:
    """π φ becomes φ."""
    return part.args[1] if place.formula_of(part.args[1]).startswith(r"\phi") else None


def _over_all_rows(numbers: Expr, place: Place) -> Expr | None:
    is_over_size = numbers.op == "/" and place.formula_of(numbers.args[1]).startswith("N_")
    return numbers.args[0] / const(len(place.run.problem.y)) if is_over_size else None


def _largest(part: Expr, place: Place) -> Expr:
    return maximum(*terms(part))


def _transposed(numbers: Expr, place: Place) -> Expr | None:
    state, rows = re.search(_FORWARD, place.line.formula), place.run.settings.transmat
    moves = [leaf for leaf in numbers.leaves() if place.control_of(leaf) == "transmat"]
    if not (state and rows and len(moves) == len(rows)):
        return None
    return substituted(numbers, dict(zip(moves, map(const, rows[int(state[1]) - 1]), strict=True)))


_Slip = partial(Slip, labs=("em", "mixture"))

SLIPS = (
    _Slip(
        "joint",
        N_("You did not normalise. Divide by the sum over all the components."),
        numerator,
        formula=r"^(\\gamma_\S+|\\mu) = \\frac\{\\pi",
    ),
    _Slip(
        "no-prior", N_("You left out the weights π of the components."), everywhere("*", _unweighted), formula=r"\\pi_"
    ),
    _Slip(
        "all-rows",
        N_("You divided by the number of rows. Divide by the component's size, which is the sum of its shares."),
        _over_all_rows,
        formula=r"^\\(mu|sigma)",
    ),
    _Slip("no-emission", N_("You left out the probability of the observation, b(o)."), without_factor("emissionprob")),
    _Slip(
        "sum-or-largest",
        N_("You took the largest path. The forward pass adds them all."),
        everywhere("+", _largest),
        formula=rf"{_FORWARD}|^P\(O\)",
    ),
    _Slip(
        "sum-or-largest",
        N_("You added the paths up. Viterbi keeps only the largest."),
        everywhere("max", lambda part, place: total(part.args)),
    ),
    _Slip(
        "transposed",
        N_("You used the state's row of A. The moves into a state are in its column."),
        _transposed,
        formula=_FORWARD,
    ),
)

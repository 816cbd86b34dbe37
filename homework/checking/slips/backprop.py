"""Slips in backpropagation. The step's sign and a missing η are those of any descent."""

import re

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, exp, frac

from .slip import Place, Slip, negated, substituted, terms, without_half

_LAB = ("backprop",)
_BY = r"^\\frac\{\\partial E\}\{\\partial "
_PATHS = r"(?:" + _BY + r"|^\\delta_\{)(h_\{\d+\})\} = (w|\\sum w)"  # a hidden unit's sum over the δs after it
_DELTA = r"^\\delta_\{[ho]_\{\d+\}\} = \\frac"


def _behind(start: Expr, place: Place, formula: str) -> Expr | None:
    """The nearest operand that rests on a line whose formula starts so."""
    waiting, seen = [start], set[tuple[str, str]]()
    for part in waiting:
        line = place.line_of(part)
        if line and line.formula.startswith(formula):
            return part
        if line and line.numbers and (line.label, line.formula) not in seen:
            seen.add((line.label, line.formula))
            waiting += line.numbers.operands()
    return None


def _updated_weights(numbers: Expr, place: Place) -> Expr | None:
    """Each w δ becomes (w − η δ h) δ."""
    found, paths = re.search(_PATHS, place.line.formula), terms(numbers)
    if not found or any(path.op != "*" for path in paths):
        return None
    h = _behind(paths[0].args[1], place, f"{found[1]} = ")
    if h is None:
        return None
    eta = place.run.settings.eta
    return substituted(numbers, {w: w - eta * delta * h for w, delta in (path.args for path in paths)})


def _one_path(numbers: Expr, place: Place) -> list[Expr]:
    return terms(numbers) if numbers.op == "+" else []


def _no_weights(numbers: Expr, place: Place) -> Expr:
    return substituted(numbers, {path: path.args[1] for path in terms(numbers) if path.op == "*"})


def _slope_at_sum(numbers: Expr, place: Place) -> Expr | None:
    a = numbers.operands()[0]
    z = _behind(a, place, "z_")
    return substituted(numbers, {a: z}) if z else None


def _output_at_end(numbers: Expr, place: Place) -> Expr | None:
    found, delta = re.search(r"= \\delta_\{([ho]_\{\d+\})\}", place.line.formula), numbers.args[0]
    end = found and _behind(delta, place, f"{found[1]} = ")
    return delta * end if end else None


def _first(numbers: Expr, place: Place) -> Expr:
    first: Expr = numbers.args[0]
    return first


SLIPS = (
    Slip(
        "new-weights",
        N_("You used the updated weights for a hidden δ. Find every δ with the old weights, and update last."),
        _updated_weights,
        formula=_PATHS,
        labs=_LAB,
    ),
    Slip(
        "one-path",
        N_("You followed one path back. A hidden unit collects the δ of every unit that it feeds."),
        _one_path,
        formula=_PATHS,
        labs=_LAB,
    ),
    Slip(
        "no-weights",
        N_("You passed the δs back as they are. Multiply each by the weight that it goes back along."),
        _no_weights,
        formula=_PATHS,
        labs=_LAB,
    ),
    Slip("no-slope", N_("You left out the slope of the activation, f′(z)."), _first, formula=_DELTA, labs=_LAB),
    Slip(
        "slope-at-sum",
        N_("You put the weighted sum z into the slope's formula. It takes the unit's output."),
        _slope_at_sum,
        formula=r"^f'.* (\(1 -|1 -)",
        labs=_LAB,
    ),
    Slip(
        "residual",
        N_("You took target less output. Here it is output less target, and the step is subtracted."),
        negated,
        formula=r"= (2 \()?o - y\)?$",
        labs=_LAB,
    ),
    Slip(
        "wrong-end",
        N_("You multiplied δ by the output at the weight's end. It takes the value at the weight's start."),
        _output_at_end,
        formula=_BY + "w",
        labs=_LAB,
    ),
    Slip("no-bias", N_("You left out the bias."), _first, formula=r"^z_.* \+ b$", labs=_LAB),
    Slip(
        "sigmoid",
        N_("You took exp(z) in the sigmoid. It is 1 / (1 + exp(−z))."),
        lambda numbers, place: frac(1, 1 + exp(numbers.operands()[0])),
        formula=r"= \\sigma\(z\)$",
        labs=_LAB,
    ),
    Slip("half", N_("You left out the ½ before the squared error."), without_half, formula=r"\\tfrac12", labs=_LAB),
)

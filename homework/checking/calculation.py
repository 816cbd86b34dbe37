"""An expression made ready to be worked many times, from other operands."""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.lab.arithmetic import Expr, calculated

Shorten = Callable[[float], float]
_Part = Callable[[Sequence[float], Shorten], Any]

# NumPy is some twenty times slower on single numbers. It is left the matrices, and whatever is not finite.
_ON_FLOATS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": math.pow,
    "neg": operator.neg,
    "abs": abs,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "exp": math.exp,
    "tanh": math.tanh,
    "sqrt": math.sqrt,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
}
NOT_ON_FLOATS = (KeyError, ArithmeticError, ValueError)


@dataclass(frozen=True, eq=False)
class Applied(Expr):
    """A function of its arguments, for a slip whose arithmetic is too long to write as a tree."""

    function: Callable[..., float] = float


def remembered_value(part: Expr, operand: Callable[[Expr], float], values: dict[Expr, float]) -> float:
    """For many expressions that share most of their parts. Raises one of NOT_ON_FLOATS where NumPy is needed."""
    if part not in values:
        if part.is_leaf:
            values[part] = operand(part) if part.opens else float(part.args[0])
        else:
            apply = _function_of(part)
            values[part] = float(apply(*[remembered_value(arg, operand, values) for arg in part.args]))
    return values[part]


def _function_of(part: Expr) -> Callable[..., float]:
    return part.function if isinstance(part, Applied) else _ON_FLOATS[part.op]


class Calculation:
    def __init__(self, numbers: Expr) -> None:
        self._numbers = numbers
        self.operands = numbers.operands()
        self._places = {leaf: place for place, leaf in enumerate(self.operands)}
        try:
            self._quickly: _Part | None = self._on_floats(numbers)
        except KeyError:
            self._quickly = None

    def __call__(self, operands: Sequence[float], shorten: Shorten = float) -> list[float]:
        """The result's entries, or none where it has no value. `shorten` is done to each result within the line."""
        if self._quickly:
            try:
                return [self._quickly(operands, shorten)]
            except (ArithmeticError, ValueError):
                pass
        with np.errstate(all="ignore"):
            try:
                return [*map(float, self._on_arrays(self._numbers, operands, shorten).flat)]
            except np.linalg.LinAlgError:  # other numbers made the matrix singular
                return []

    def _on_floats(self, part: Expr) -> _Part:
        if part.is_leaf:
            place, value = self._places.get(part), float(part.args[0])
            return (lambda given, short: value) if place is None else (lambda given, short: given[place])
        apply = _function_of(part)
        args = [self._on_floats(arg) for arg in part.args]
        is_whole = part is self._numbers
        if len(args) == 1 and not is_whole:
            (only,) = args
            return lambda given, short: short(apply(only(given, short)))
        if len(args) != 2:

            def value_of(given: Sequence[float], short: Shorten) -> float:
                found = apply(*[arg(given, short) for arg in args])
                return found if is_whole else short(found)

            return value_of
        left, right = args
        if is_whole:
            return lambda given, short: apply(left(given, short), right(given, short))
        return lambda given, short: short(apply(left(given, short), right(given, short)))

    def _on_arrays(self, part: Expr, operands: Sequence[float], shorten: Shorten) -> Any:
        if part.is_leaf:
            return np.float64(operands[self._places[part]] if part.opens else part.args[0])
        args = [self._on_arrays(arg, operands, shorten) for arg in part.args]
        found = np.float64(part.function(*args)) if isinstance(part, Applied) else calculated(part, args)
        return found if part is self._numbers or found.ndim else np.float64(shorten(float(found)))

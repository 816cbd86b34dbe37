"""Arithmetic that remembers how it was written, and where each of its numbers came from.

`1 - frac(yes, n) ** 2 - frac(no, n) ** 2` builds one tree, which is both drawn and evaluated. So the sum that the
student reads is the sum that the tests check. An operand is a number that opens: to a cell, a setting, counted rows, a
solver's step or another line. A bare number opens to nothing, and is for the constants of a formula.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from .origins import Origin
    from .worked import Worked

Opener = Callable[[], "Worked | Origin"]

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ln": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "exp": np.exp,
    "tanh": np.tanh,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
    "sign": np.sign,
    "inv": np.linalg.inv,
    "det": np.linalg.det,
    "transpose": np.transpose,
}
_OPERATIONS: dict[str, Callable[..., Any]] = FUNCTIONS | {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": operator.pow,
    "@": operator.matmul,
    "neg": operator.neg,
}
_LEAVES = frozenset(("number", "constant", "folded", "pi"))
_SINGLE = (float, int, np.number)  # quicker to tell than NumPy's count of dimensions
_LAST_BIT = 1e-15
_WHOLE = (int, np.integer, Integral)
_PLAIN_CONSTANTS = (0, 1, -1, 2, -2)


def _binary(op: str, swap: bool = False) -> Callable[["Expr", "Expr | float"], "Expr"]:
    return lambda self, other: Expr(op, (num(other), self) if swap else (self, num(other)))


@dataclass(frozen=True, eq=False)
class Expr:
    op: str  # an operator, a function, "neg", "matrix", or one of the leaves, whose only argument is its value
    args: tuple[Any, ...]
    note: str = ""  # plain text shown underneath
    opens: Opener | None = None  # called only when the number is opened, so it may be costly
    size: int = 0  # the terms of a fold, or the columns of a matrix, whose arguments are its entries row by row
    entry: int = 0  # of an operand that opens to a matrix: which of its numbers, row by row

    __array_ufunc__ = None  # so that a NumPy number on the left defers to us
    __add__, __radd__ = _binary("+"), _binary("+", swap=True)
    __sub__, __rsub__ = _binary("-"), _binary("-", swap=True)
    __mul__, __rmul__ = _binary("*"), _binary("*", swap=True)
    __truediv__, __rtruediv__ = _binary("/"), _binary("/", swap=True)
    __pow__, __rpow__ = _binary("**"), _binary("**", swap=True)
    __matmul__ = _binary("@")

    def __neg__(self) -> "Expr":
        return Expr("neg", (self,))

    def __abs__(self) -> "Expr":
        return Expr("abs", (self,))

    @property
    def is_leaf(self) -> bool:
        return self.op in _LEAVES

    @property
    def is_orphan(self) -> bool:
        """A number that says nothing of where it came from. 0, ±1 and ±2 pass as the formula's own."""
        if self.op != "number" or self.opens:
            return False
        return not (isinstance(self.args[0], int) and self.args[0] in _PLAIN_CONSTANTS)

    def leaves(self) -> Iterator["Expr"]:
        """In reading order."""
        waiting = [self]
        while waiting:
            part = waiting.pop()
            if part.op in _LEAVES:
                yield part
            else:
                waiting += part.args[::-1]

    def operands(self) -> list["Expr"]:
        """The numbers that open, once each."""
        return list({leaf: None for leaf in self.leaves() if leaf.opens})

    def value(self, read: Callable[[Any], float] = float) -> Any:
        """What a calculator gives, when each number is typed in as `read` has it."""
        if self.op in _LEAVES:
            return np.float64(math.pi if self.op == "pi" else read(self.args[0]))
        return calculated(self, [arg.value(read) for arg in self.args])

    def uncancelled(self) -> Any:
        """What this would come to if nothing cancelled, which says how much rounding noise it may carry."""
        if self.op in _LEAVES:
            return abs(self.value())
        if self.op == "*":  # each factor's noise counts as often as the other factor is large
            (a, noise_a), (b, noise_b) = ((abs(arg.value()), arg.uncancelled()) for arg in self.args)
            return np.maximum(noise_a * (b + noise_b * _LAST_BIT), noise_b * a)
        if self.op in ("+", "-", "@", "neg", "abs", "transpose", "max"):
            apply = _OPERATIONS[{"-": "+", "neg": "abs"}.get(self.op, self.op)]
            return apply(*(arg.uncancelled() for arg in self.args))
        if self.op == "/":
            return self.args[0].uncancelled() / abs(self.args[1].value())
        if self.op == "sqrt" or (self.op == "**" and self.args[1].is_leaf and self.args[1].args[0] > 0):
            power, base = 0.5 if self.op == "sqrt" else self.args[1].args[0], self.args[0].uncancelled()
            return base * (abs(self.args[0].value()) + base * _LAST_BIT) ** (power - 1)  # by the slope
        if self.op == "matrix":
            return np.reshape([entry.uncancelled() for entry in self.args], (-1, self.size))
        return abs(self.value()) + (self.op in ("ln", "log2", "log10"))  # ln(1 + ε) is noise beside 1


PI = Expr("pi", (math.pi,))


def calculated(part: Expr, values: Sequence[Any]) -> Any:
    """Its operation, on these values of its arguments."""
    return np.array(values).reshape(-1, part.size) if part.op == "matrix" else _OPERATIONS[part.op](*values)


def num(value: Expr | float, note: str = "") -> Expr:
    """A bare number, or with `note`, any expression with a few plain words under it. Integers are shown exactly."""
    if isinstance(value, Expr):
        return replace(value, note=note) if note else value
    return Expr("number", (_plain(value),), note)


def const(value: float) -> Expr:
    """A constant of the formula, such as the 100 of a percentage. Never a number that data or a setting decides."""
    return Expr("constant", (_plain(value),))


def operand(value: Any, opens: Opener, note: str = "", *, entry: int = 0) -> Expr:
    """A number that opens to a line or an origin. Every entry of an array opens to the same one."""
    if not isinstance(value, _SINGLE) and np.ndim(value):
        places = count()
        return matrix([[operand(one, opens, entry=next(places)) for one in np.ravel(row)] for row in value], note)
    return Expr("number", (_plain(value),), note, opens, entry=entry)


def matrix(entries: Sequence[Any] | np.ndarray, note: str = "") -> Expr:
    """A small matrix of expressions, as a list of rows. A plain list is a column."""
    rows = [row if isinstance(row, Sequence | np.ndarray) else [row] for row in entries]
    return Expr("matrix", tuple(num(entry) for row in rows for entry in row), note, size=len(rows[0]))


def frac(top: Expr | float, bottom: Expr | float) -> Expr:
    return num(top) / bottom


def total(terms: Iterable[Expr | float]) -> Expr:
    """The terms added up. Where they may be many, use `brevity.long_sum`."""
    return reduce(operator.add, [num(term) for term in terms] or [num(0)])


def product(factors: Iterable[Expr | float]) -> Expr:
    return reduce(operator.mul, [num(factor) for factor in factors] or [num(1)])


def _function(name: str) -> Callable[..., Expr]:
    return lambda *args: Expr(name, tuple(map(num, args)))


ln, log2, log10, exp, sqrt, sign = map(_function, ("ln", "log2", "log10", "exp", "sqrt", "sign"))
maximum, minimum, inv, det, transpose = map(_function, ("max", "min", "inv", "det", "transpose"))
tanh = _function("tanh")


def _plain(value: Any) -> int | float:
    if isinstance(value, float):
        return float(value)
    return int(value) if isinstance(value, _WHOLE) else float(value)

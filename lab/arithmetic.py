"""Arithmetic that remembers how it was written.

`1 - frac(9, 15) ** 2 - frac(6, 15) ** 2` builds one tree, which is both drawn and evaluated. So the sum that the
student reads is the sum that the tests check.
"""

import html
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from byhand.i18n.numbers import rounded

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ln": np.log,
    "log2": np.log2,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
    "sign": np.sign,
    "inv": np.linalg.inv,
    "det": np.linalg.det,
    "transpose": np.transpose,
}
_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": operator.pow,
    "@": operator.matmul,
}
_SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(5)
_SIGNS = {"+": "+", "-": "−", "*": "×", "@": "&#x2062;"}


def _binary(op: str, swap: bool = False) -> Callable[["Expr", "Expr | float"], "Expr"]:
    return lambda self, other: Expr(op, (num(other), self) if swap else (self, num(other)))


@dataclass(frozen=True, eq=False)
class Expr:
    op: str  # an operator, a function, "neg", or a leaf: "number", "matrix", "pi"
    args: tuple[Any, ...]
    note: str = ""  # plain text shown underneath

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

    def value(self, digits: int) -> Any:
        """What a calculator gives for the numbers as they are shown."""
        if self.op in ("number", "matrix"):
            shown = [float(literal(v, digits)) for v in np.ravel(self.args[0]).tolist()]
            return np.reshape(shown, np.shape(self.args[0]))[()]
        if self.op == "pi":
            return np.pi
        apply = {"neg": operator.neg, **_OPERATORS, **FUNCTIONS}[self.op]
        return apply(*(arg.value(digits) for arg in self.args))

    def uncancelled(self) -> Any:
        """What this would come to if nothing cancelled, which says how much rounding noise it may carry."""
        if self.op in ("+", "-", "*", "@", "neg", "abs", "transpose", "max"):
            apply = (_OPERATORS | FUNCTIONS)[{"-": "+", "neg": "abs"}.get(self.op, self.op)]
            return apply(*(arg.uncancelled() for arg in self.args))
        if self.op == "/":
            return self.args[0].uncancelled() / np.abs(self.args[1].value(17))
        return np.abs(self.value(17)) + (self.op in ("ln", "log2"))  # ln(1 + ε) is noise beside 1

    def python(self, digits: int) -> str:
        if self.op == "number":
            return f"({literal(self.args[0], digits)})"
        if self.op == "matrix":
            return "array(" + str([[float(literal(v, digits)) for v in row] for row in self.args[0].tolist()]) + ")"
        parts = [arg.python(digits) for arg in self.args]
        if self.op in _OPERATORS:
            return "(" + f" {self.op} ".join(parts) + ")"
        return {"pi": "pi", "neg": f"(-{''.join(parts)})"}.get(self.op) or f"{self.op}({', '.join(parts)})"

    def terms(self, digits: int) -> list[str]:
        """MathML in pieces that may go on separate lines: a long sum or product breaks before a sign."""
        if self.op not in _SIGNS or self.note:
            return [self.mathml(digits)]
        left, right = self.args
        rank = self._rank(digits)
        whole = left._rank(digits) > rank or left.note or (left._rank(digits) < rank and not left._is_negative())
        head = [left._inside(rank - 1, digits, leading=True)] if whole else left.terms(digits)
        return [*head, f'<mo form="infix">{_SIGNS[self.op]}</mo>{right._inside(rank, digits)}']

    def mathml(self, digits: int) -> str:
        if self.note:
            bare = Expr(self.op, self.args)._inside(_SUM, digits)
            return f'<munder>{bare}<mtext class="note">{html.escape(self.note)}</mtext></munder>'
        first = self.args[0] if self.args else None
        match self.op:
            case "pi":
                return "<mi>π</mi>"
            case "number":
                return _number(first, digits)
            case "matrix":
                rows = ("".join(f"<mtd>{_number(v, digits)}</mtd>" for v in row) for row in self.args[0].tolist())
                return _fenced("<mtable>" + "".join(f"<mtr>{row}</mtr>" for row in rows) + "</mtable>", "[]")
            case "+" | "-" | "*" | "@":
                return f"<mrow>{''.join(self.terms(digits))}</mrow>"
        assert isinstance(first, Expr)
        match self.op:
            case "neg":
                return f'<mrow><mo form="prefix">−</mo>{first._inside(_SUM, digits)}</mrow>'
            case "/":
                return f"<mfrac>{first.mathml(digits)}{self.args[1].mathml(digits)}</mfrac>"
            case "**":
                return f"<msup>{first._inside(_POWER, digits)}{self.args[1].mathml(digits)}</msup>"
            case "inv" | "transpose":
                mark = "<mn>−1</mn>" if self.op == "inv" else '<mi mathvariant="normal">T</mi>'
                return f"<msup>{first._inside(_POWER, digits)}{mark}</msup>"
            case "sqrt":
                return f"<msqrt>{first.mathml(digits)}</msqrt>"
            case "abs":
                return _fenced(first.mathml(digits), "||")
        name = "<msub><mi>log</mi><mn>2</mn></msub>" if self.op == "log2" else f"<mi>{self.op}</mi>"
        return f"<mrow>{name}{_fenced('<mo>,</mo>'.join(arg.mathml(digits) for arg in self.args))}</mrow>"

    def _is_negative(self) -> bool:
        return self.op == "neg" or (self.op == "number" and self.args[0] < 0)

    def _starts_negative(self) -> bool:
        return not self.note and (self._is_negative() or (self.op in _SIGNS and self.args[0]._starts_negative()))

    def _rank(self, digits: int) -> int:
        """How tightly this binds, which decides where brackets go."""
        if self.note:
            return _FRACTION
        if self._is_negative() or self.op in "+-":
            return _SUM
        if self.op in ("*", "@") or (self.op == "number" and "e" in literal(self.args[0], digits)):
            return _PRODUCT
        return {"/": _FRACTION, "**": _POWER, "inv": _POWER, "transpose": _POWER}.get(self.op, _ATOM)

    def _inside(self, rank: int, digits: int, leading: bool = False) -> str:
        needs_brackets = self._rank(digits) <= rank or (self._starts_negative() and not leading)
        return _fenced(self.mathml(digits)) if needs_brackets else self.mathml(digits)


PI = Expr("pi", ())


def num(value: Expr | float, note: str = "") -> Expr:
    """A number, or with `note`, any expression with a few plain words under it. Integers are shown exactly."""
    if isinstance(value, Expr):
        return Expr(value.op, value.args, note) if note else value
    return Expr("number", (int(value) if isinstance(value, Integral) else float(value),), note)


def matrix(values: ArrayLike) -> Expr:
    """A small matrix. A list of numbers is a column."""
    array = np.asarray(values, dtype=float)
    return Expr("matrix", (array.reshape(len(array), -1),))


def frac(top: Expr | float, bottom: Expr | float) -> Expr:
    return num(top) / bottom


def total(terms: Iterable[Expr | float]) -> Expr:
    """The terms added up. For a long sum, pass the first few and `num(rest, note)` for the others."""
    return reduce(operator.add, [num(term) for term in terms] or [num(0)])


def product(factors: Iterable[Expr | float]) -> Expr:
    return reduce(operator.mul, [num(factor) for factor in factors] or [num(1)])


def _function(name: str) -> Callable[..., Expr]:
    return lambda *args: Expr(name, tuple(map(num, args)))


ln, log2, exp, sqrt, sign = map(_function, ("ln", "log2", "exp", "sqrt", "sign"))
maximum, minimum, inv, det, transpose = map(_function, ("max", "min", "inv", "det", "transpose"))


def literal(value: float, digits: int) -> str:
    return str(value) if isinstance(value, int) else rounded(value, digits)[0]


def _number(value: Any, digits: int) -> str:
    text = literal(value, digits).replace("-", "−").replace("inf", "∞")
    if scientific := re.fullmatch(r"(.+)e(.+)", text):
        return f"<mrow><mn>{scientific[1]}</mn><mo>×</mo><msup><mn>10</mn><mn>{scientific[2]}</mn></msup></mrow>"
    return f"<mn>{text}</mn>"


def _fenced(inner: str, fences: str = "()") -> str:
    tall = "true" if re.search("<m(frac|table|under)", inner) else "false"
    left, right = (f'<mo lspace="0" rspace="0" stretchy="{tall}">{fence}</mo>' for fence in fences)
    return f"<mrow>{left}{inner}{right}</mrow>"

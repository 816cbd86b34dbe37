"""On one line, as it would be typed."""

import html
import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..arithmetic import Expr
from .base import Notation
from .mathml import MathML


class Plain(Notation):
    SIGNS: ClassVar = {
        "+": " + ",
        "-": " − ",
        "*": " × ",
        "@": " ",
        "(": "(",
        ")": ")",
        "/": "/",
        ",": ", ",
        "sqrt": "√",
        "neg": "−",
        "inv": "−1",
        "transpose": "T",
        "pi": "π",
    }

    def formula(self, latex: str, names: Mapping[str, str]) -> str:
        """The symbols alone, which suits a quantity's name."""
        return html.unescape(re.sub("<[^>]*>", "", MathML().formula(latex, names)))

    def quotient(self, top: Expr, bottom: Expr) -> str:
        return self.fraction(self.exponent(top), self.exponent(bottom))

    def exponent(self, expr: Expr) -> str:
        """With no line to stand on or over, all but a plain number or a function needs brackets."""
        written = self.whole(expr)
        is_function = not expr.is_leaf and expr.op.isalnum() and expr.op != "neg"
        return written if is_function or re.fullmatch(r"[0-9.π]+", written) else self.fenced(written)

    def number(self, decimal: str) -> str:
        return decimal.replace("-", "−").replace("inf", "∞")

    def fraction(self, top: str, bottom: str) -> str:
        return f"{top}/{bottom}"

    def power(self, base: str, exponent: str) -> str:
        return base + "²" if exponent == "2" else f"{base}^{exponent}"

    def root(self, inner: str) -> str:
        return "√" + (inner if inner.isdigit() else self.fenced(inner))

    def fenced(self, inner: str, fences: str = "()") -> str:
        return fences[0] + inner + fences[1]

    def name(self, function: str) -> str:
        return function.replace("10", "₁₀").replace("2", "₂")

    def matrix(self, rows: Sequence[Sequence[str]]) -> str:
        return self.fenced("; ".join(", ".join(row) for row in rows), "[]")

    def under(self, written: str, note: str) -> str:
        return f"{written} {{{note}}}"

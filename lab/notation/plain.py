"""On one line, as it would be typed."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar
from xml.etree.ElementTree import Element, fromstring

from ..arithmetic import Expr
from .base import Notation
from .mathml import converted

_ACCENTS = {"¯": "\u0304", "―": "\u0304", "^": "\u0302", "~": "\u0303", "˙": "\u0307", "→": "\u20d7"}
_SPACED = tuple("+−=×<>≤≥≈≠←→∈∝∣")
_SMALL = {"_": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), "^": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")}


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
        return re.sub(r"@(\w+)\0", lambda slot: str(names[slot[1]]), _with_slots(latex))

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


@lru_cache(maxsize=4096)
def tree_of(latex: str) -> Element:
    """A formula's MathML. The converter leaves a bare & or < as it finds it."""
    mathml = re.sub(r"&(?!#?\w+;)", "&amp;", converted(latex) if latex.strip() else "")
    return fromstring("<mrow>" + re.sub(r"<(?!/?m)", "&lt;", mathml) + "</mrow>")


@lru_cache(maxsize=4096)
def _with_slots(latex: str) -> str:
    typed = " ".join(_typed(tree_of(latex)).split())
    typed = re.sub(r"(^|[(\[]|= ) ?− ", r"\1−", typed)  # the sign of a number
    return re.sub(r" (?=[)\],])|(?<=[(\[]) ", "", typed)


def _typed(part: Element) -> str:
    """A slot ends in a null, so that the letters after it are not taken for its name."""
    inner = [_typed(child) for child in part]
    match part.tag, inner:
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)} "
        case "msqrt", _:
            return "√" + _grouped("".join(inner))
        case "mover", [base, accent] if accent.strip() in _ACCENTS:
            return base + _ACCENTS[accent.strip()]
        case "msub" | "munder", [base, below]:
            return base.rstrip() + _script("_", below)
        case "msup" | "mover", [base, above]:
            return base.rstrip() + _script("^", above)
        case "msubsup" | "munderover", [base, below, above]:
            return base.rstrip() + _script("_", below).rstrip() + _script("^", above)
        case "mtable" | "mtr", _:
            return ("; " if part.tag == "mtable" else ", ").join(inner)
        case "mspace", _:
            return " "
    text = part.text or ""
    if part.tag == "mtext" and text.startswith("@"):
        return text + "\0"
    is_word = part.tag == "mo" and text.isalpha()
    return "".join(inner) or (f" {text} " if text in _SPACED or is_word else text)


def _script(sign: str, text: str) -> str:
    text = text.replace(" ", "")
    if text.isdecimal() or text in ("′", "″"):
        return text.translate(_SMALL[sign])
    return f"{sign}{_grouped(text)} "


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|.[₀-₉⁰-⁹¹²³]*|@\w+\0", text) else f"({text})"

"""For documents."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from .base import Notation

_ESCAPES = {sign: "\\" + sign for sign in "#$%&_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"'": r"\textquotesingle{}", "`": r"\textasciigrave{}"}
_FUNCTIONS = {"log2": r"\log_2", "log10": r"\log_{10}", "sign": r"\operatorname{sign}"}


class Latex(Notation):
    SIGNS: ClassVar = {
        "+": " + ",
        "-": " - ",
        "*": r" \times ",
        "@": r"\,",
        "(": "(",
        ")": ")",
        "/": " / ",
        ",": ", ",
        "sqrt": r"\surd ",
        "neg": "-",
        "inv": "-1",
        "transpose": r"\mathrm{T}",
        "pi": r"\pi ",
    }

    def formula(self, latex: str, names: Mapping[str, str]) -> str:
        return re.sub(r"\\text\{@(\w+)\}", lambda slot: self.text(str(names[slot[1]])), latex).strip()

    def number(self, decimal: str) -> str:
        return decimal.replace("inf", r"\infty ")

    def fraction(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def power(self, base: str, exponent: str) -> str:
        return f"{base}^{{{exponent}}}"

    def root(self, inner: str) -> str:
        return rf"\sqrt{{{inner}}}"

    def fenced(self, inner: str, fences: str = "()") -> str:
        left, right = (r"\lvert ", r"\rvert ") if fences == "||" else tuple(fences)
        is_tall = re.search(r"\\(frac|begin|underset)", inner)
        return rf"\left{left}{inner}\right{right}" if is_tall else left + inner + right

    def name(self, function: str) -> str:
        return _FUNCTIONS.get(function, "\\" + function)

    def matrix(self, rows: Sequence[Sequence[str]]) -> str:
        return r"\begin{bmatrix}" + r" \\ ".join(" & ".join(row) for row in rows) + r"\end{bmatrix}"

    def under(self, written: str, note: str) -> str:
        return rf"\underset{{{self.text(note)}}}{{{written}}}"

    def text(self, plain: str) -> str:
        return text(plain)


def text(plain: str) -> str:
    """Any text within a formula."""
    escaped = printable(plain).translate(str.maketrans(_ESCAPES))
    return r"\text{" + re.sub("-(?=-)", "-{}", escaped) + "}"  # TeX would join two hyphens into a dash


def printable(plain: str) -> str:
    """On one line, and with no character that LaTeX or Word refuses."""
    if plain.isprintable():
        return plain
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]", " ", plain)

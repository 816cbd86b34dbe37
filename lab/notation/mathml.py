"""For the page. Users' text is escaped here, after the converter has run, since that passes HTML through."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from latex2mathml.converter import convert

from ..arithmetic import Expr
from ..digits import Digits
from .base import Notation


class MathML(Notation):
    """Each of `operands` bears its place in that list, by which the page asks for it to be opened."""

    SIGNS: ClassVar = {
        **{op: f'<mo form="infix">{sign}</mo>' for op, sign in zip("+-*@", ["+", "−", "×", "&#x2062;"], strict=True)},
        **{sign: f'<mo lspace="0" rspace="0" stretchy="false">{sign}</mo>' for sign in "()"},
        "/": '<mo form="infix" stretchy="false">/</mo>',
        ",": "<mo>,</mo>",
        "sqrt": "<mi>√</mi>",
        "neg": '<mo form="prefix">−</mo>',
        "inv": "<mn>−1</mn>",
        "transpose": '<mi mathvariant="normal">T</mi>',
        "pi": "<mi>π</mi>",
    }

    def __init__(self, digits: Digits | None = None, operands: Sequence[Expr] = ()) -> None:
        super().__init__(digits)
        self._places = {leaf: place for place, leaf in enumerate(operands)}

    def operand(self, written: str, leaf: Expr) -> str:
        return f'<mrow data-at="{self._places[leaf]}">{written}</mrow>' if leaf in self._places else written

    def row(self, parts: str) -> str:
        return f"<mrow>{parts}</mrow>"

    def formula(self, latex: str, names: Mapping[str, str]) -> str:
        return re.sub(r"(?<=>)@(\w+)(?=</mtext>)", lambda slot: html.escape(str(names[slot[1]])), converted(latex))

    def number(self, decimal: str) -> str:
        return f"<mn>{decimal.replace('-', '−').replace('inf', '∞')}</mn>"

    def fraction(self, top: str, bottom: str) -> str:
        return f"<mfrac>{top}{bottom}</mfrac>"

    def power(self, base: str, exponent: str) -> str:
        return f"<msup>{base}{exponent}</msup>"

    def root(self, inner: str) -> str:
        return f"<msqrt>{inner}</msqrt>"

    def fenced(self, inner: str, fences: str = "()") -> str:
        tall = "true" if re.search("<m(frac|table|under)", inner) else "false"
        left, right = (f'<mo lspace="0" rspace="0" stretchy="{tall}">{fence}</mo>' for fence in fences)
        return self.row(left + inner + right)

    def name(self, function: str) -> str:
        base = function.removeprefix("log")
        return f"<msub><mi>log</mi><mn>{base}</mn></msub>" if base.isdigit() else f"<mi>{function}</mi>"

    def matrix(self, rows: Sequence[Sequence[str]]) -> str:
        body = "".join("<mtr>" + "".join(f"<mtd>{cell}</mtd>" for cell in row) + "</mtr>" for row in rows)
        return self.fenced(f"<mtable>{body}</mtable>", "[]")

    def under(self, written: str, note: str) -> str:
        return f'<munder>{written}<mtext class="note">{html.escape(note)}</mtext></munder>'


@lru_cache(maxsize=4096)
def converted(latex: str) -> str:
    bare = re.sub(r"^<math[^>]*>|</math>$", "", convert(latex))
    # The converter leaves no room around a function's name, so that p ln n reads "plnn".
    spaced = r'<mo lspace="0.12em" rspace="0.12em" movablelimits="true">\1</mo>'
    return re.sub(r"<m[io]>\\?(arg|ln|log|exp|tanh|max|min|det|sign)</m[io]>", spaced, bare)

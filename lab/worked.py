"""A worked line: the formula, the formula with this step's numbers in it, and the result."""

import html
import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from latex2mathml.converter import convert

from byhand.i18n.numbers import DIGITS, rounded
from byhand.lazy import lazy

from .arithmetic import Expr, matrix, num

_MOST_DIGITS = 17
_NOISE = 1e-10  # a result this small beside its parts may be 0, but for rounding
_LAST_BITS = 1e-15


@dataclass(frozen=True, eq=False)
class Worked:
    r"""`label: formula = numbers = result unit`.

    `formula` is LaTeX and never holds users' text: `\text{@name}` is a slot, filled from `names` as plain text.
    `result` comes from the step record, as a number or a small matrix. `numbers` is shown with as many digits as
    it takes to give the shown result to one unit in its last place. A quiz asks for the line marked `ask`.
    """

    label: str
    formula: str
    numbers: Expr | None = None
    result: Any = None
    _: KW_ONLY
    names: Mapping[str, str] = field(default_factory=dict)
    unit: str = ""
    ask: bool = False

    @lazy
    def answer(self) -> Expr:
        """The result as shown."""
        return matrix(self._settled[0]) if np.ndim(self.result) else num(self._settled[0])

    @property
    def last_place(self) -> Any:
        """One unit in the result's last place."""
        return self._settled[1]

    @lazy
    def digits(self) -> int:
        return next((d for d in range(DIGITS, _MOST_DIGITS + 1) if self._gives_result(d)), DIGITS)

    @property
    def expression(self) -> str:
        """The numbers as shown, as Python over `arithmetic.FUNCTIONS`."""
        return self.numbers.python(self.digits) if self.numbers else ""

    def formula_mathml(self) -> list[str]:
        """The formula in pieces that may go on separate lines."""
        return [
            re.sub(r"(?<=>)@(\w+)(?=</mtext>)", lambda slot: html.escape(str(self.names[slot[1]])), piece)
            for piece in mathml_pieces(self.formula)
        ]

    @lazy
    def _settled(self) -> tuple[Any, Any]:
        if isinstance(self.result, int | np.integer):
            return self.result, 0.5
        result = np.asarray(self.result, dtype=float)
        result = result.reshape(len(result), -1) if result.ndim else result
        with np.errstate(all="ignore"):
            scale = np.nan_to_num(self.numbers.uncancelled(), posinf=0) if self.numbers else 0.0
            reproduced = np.isclose(self.numbers.value(_MOST_DIGITS) if self.numbers else result, result, 1e-5, 0)
        # A tiny result stands if the numbers really give it, and it is above the noise of their last bits.
        is_zero = np.abs(result) <= scale * np.where(reproduced, _LAST_BITS, _NOISE)
        places = np.reshape([rounded(v)[1] for v in result.ravel().tolist()], result.shape)
        zero_place = np.maximum(np.minimum(1.0, scale * 1e-3), 2 * scale * _NOISE)
        return np.where(is_zero, 0.0, result)[()], np.where(is_zero, zero_place, places)[()]

    def _gives_result(self, digits: int) -> bool:
        if self.numbers is None or self.result is None:
            return True
        with np.errstate(all="ignore"):
            try:
                got = self.numbers.value(digits)
            except np.linalg.LinAlgError:  # rounding made the matrix singular
                return False
            return bool(np.all(np.isclose(got, self.answer.value(DIGITS), 0, self.last_place * (1 - 1e-6))))


@lru_cache(maxsize=2048)
def mathml_pieces(latex: str) -> tuple[str, ...]:
    pieces = (convert(piece) for piece in latex.split(r"\allowbreak") if piece.strip())
    bare = (re.sub(r"^<math[^>]*>|</math>$", "", piece) for piece in pieces)
    # The converter leaves no room around a function's name, so that p ln n reads "plnn".
    spaced = r'<mo lspace="0.12em" rspace="0.12em" movablelimits="true">\1</mo>'
    return tuple(re.sub(r"<m[io]>\\?(arg|ln|log|exp|max|min|det|sign)</m[io]>", spaced, piece) for piece in bare)

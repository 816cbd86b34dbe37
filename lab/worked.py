"""A worked line: the formula, the formula with this step's numbers in it, and the result."""

import math
from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from byhand.lazy import lazy

from .arithmetic import Expr, operand

# A row of the table, by its place from 0, or a name that a panel gives to part of itself, such as "node 3".
Mark = int | str

_NOISE = 1e-10  # a result this small beside its parts may be 0, but for rounding
_LAST_BITS = 1e-14


@dataclass(frozen=True, eq=False)
class Worked:
    r"""`label: formula = numbers = result unit`.

    `formula` is LaTeX and never holds users' text: `\text{@name}` is a slot, filled from `names` as plain text.
    `result` comes from the step record, as a number or a small matrix. Where there is nothing to work out, `numbers`
    is the one operand that it equals. `marks` are the parts of the picture that show it. A quiz asks for the line
    marked `ask`.
    """

    label: str
    formula: str
    numbers: Expr | None = None
    result: Any = None
    _: KW_ONLY
    names: Mapping[str, str] = field(default_factory=dict)
    unit: str = ""
    ask: bool = False
    marks: Collection[Mark] | np.ndarray = ()

    @property
    def ref(self) -> Expr:
        """The result, as an operand of a later line. For a line that is not needed yet, see `arithmetic.operand`."""
        return operand(self.settled, lambda: self)

    def at(self, row: int, column: int = 0) -> Expr:
        """One entry of a matrix result, as an operand."""
        return operand(self.settled[row, column], lambda: self, entry=row * self.settled.shape[1] + column)

    @property
    def is_bare(self) -> bool:
        """Whether `numbers` is the result as it stands, so that it is shown once."""
        if self.numbers is None or self.result is None:
            return False
        parts = self.numbers.args if self.numbers.op == "matrix" else [self.numbers]
        return not self.numbers.note and all(part.is_leaf and part.op != "pi" and not part.note for part in parts)

    @lazy
    def settled(self) -> Any:
        """The result, with 0 for what is only rounding noise. A list of numbers is a column."""
        if isinstance(self.result, int | np.integer):
            return int(self.result)
        if isinstance(self.result, float) and self._is_above_noise():
            return float(self.result)
        result = np.asarray(self.result, dtype=float)
        result = result.reshape(len(result), -1) if result.ndim else result
        with np.errstate(all="ignore"):
            is_zero = np.abs(result) <= self._scale * _NOISE
            if self.numbers and is_zero.any():
                # A tiny result stands if the numbers really give it, and it is above the noise of their last bits.
                is_given = np.isclose(self.numbers.value(), result, 1e-5, 0)
                is_zero &= ~is_given | (np.abs(result) <= self._scale * _LAST_BITS)
        settled = np.where(is_zero, 0.0, result)
        return settled if settled.ndim else float(settled)

    @property
    def entries(self) -> list[Any]:
        """Of the settled result, row by row."""
        return self.settled.ravel().tolist() if isinstance(self.settled, np.ndarray) else [self.settled]

    @property
    def zero_place(self) -> Any:
        """What counts as the last place of a result that is 0."""
        if isinstance(self.result, int | np.integer):
            return 0.5
        return np.maximum(np.minimum(1.0, self._scale * 1e-3), 2 * self._scale * _NOISE)

    def _is_above_noise(self) -> bool:
        """The usual case, a single number, needs no arrays."""
        return isinstance(self._scale, float) and abs(self.result) > self._scale * _NOISE

    @lazy
    def _scale(self) -> Any:
        with np.errstate(all="ignore"):
            scale = self.numbers.uncancelled() if self.numbers else 0.0
        if isinstance(scale, float):
            return scale if math.isfinite(scale) else 0.0
        return np.where(np.isfinite(scale), scale, 0)

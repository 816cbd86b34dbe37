"""Hints come in order: the formula, the numbers, the result."""

from typing import Any

from byhand.lab.arithmetic import Expr
from byhand.lab.digits import Digits
from byhand.lab.notation import MathML

from ..fitting import Breaking, shortened
from .paper import Question

FORMULA, NUMBERS, RESULT = 1, 2, 3


class _Whole(Breaking, MathML):
    pass


class _Shape(_Whole):
    """A box for each operand, where a line has no formula of its own."""

    def operand(self, written: str, leaf: Expr) -> str:
        return "<mi>□</mi>" if leaf.opens else written


def hinted(question: Question, level: int) -> dict[str, Any]:
    """The question's line as far as that hint. A count has no formula or numbers, so its first hint is its result."""
    line, digits = question.line, Digits([question.line])
    written = _Whole(digits).line(line)
    level = level if line.numbers else RESULT
    if level < RESULT:
        assert line.numbers
        numbers = (_Whole if level == NUMBERS else _Shape)(digits).terms(line.numbers)
        has_formula = level == FORMULA and written.formula
        written = written._replace(numbers=[] if has_formula else numbers, exact="", result="")
    return {"level": level, "label": "", "unit": shortened(line.unit) * (level == RESULT), **written._asdict()}

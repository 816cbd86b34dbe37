"""Where the brackets and the breaks go. Each notation spells the rest."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import ClassVar, NamedTuple

from ..arithmetic import Expr, matrix, num
from ..digits import Digits, Surd
from ..worked import Worked

_SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(5)
_RANKS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "@": _PRODUCT, "/": _FRACTION}
_RANKS |= dict.fromkeys(("**", "inv", "transpose"), _POWER)
_INFIX = ("+", "-", "*", "@")
_MOST_UNBROKEN = 12  # numbers in one term


class Written(NamedTuple):
    """`name = formula = numbers = exact ≈ result`. Any part may be empty, and a list may break between its pieces."""

    name: str
    formula: list[str]
    numbers: list[str]
    exact: str
    result: str


class Notation:
    SIGNS: ClassVar[Mapping[str, str]]

    def __init__(self, digits: Digits | None = None) -> None:
        self.digits = digits or Digits()

    def line(self, line: Worked) -> Written:
        name, rest = _sides(line.formula)
        formula = [self.formula(piece, line.names) for piece in rest.split(r"\allowbreak") if piece.strip()]
        name = self.formula(name, line.names) if name else ""
        if line.result is None:
            return Written(name, formula, self.terms(line.numbers) if line.numbers else [], "", "")
        answer = matrix(line.settled) if hasattr(line.settled, "shape") else num(line.settled)
        shown = line.numbers if line.numbers and line.is_bare else answer
        numbers = self.terms(line.numbers) if line.numbers and not line.is_bare else []
        ending = copy(self)
        ending.digits = self.digits.of_result(line)
        rounded = [one for leaf in answer.leaves() if (one := ending.digits.of(leaf.args[0])).is_rounded]
        if not (rounded and all(one.exact for one in rounded)):
            return Written(name, formula, numbers, "", ending.whole(shown, decimals=True))
        if line.numbers and self._is_lowest_terms(line.numbers, answer):
            shown, numbers = line.numbers, []
        return Written(name, formula, numbers, ending.whole(shown), ending.whole(answer, decimals=True))

    def terms(self, expr: Expr) -> list[str]:
        """In pieces that may go on separate lines: a sum or product breaks before a sign, never within a short term."""
        if expr.note or expr.is_leaf:
            return [self.whole(expr)]
        if expr.op not in _INFIX:
            return self._laid_flat(expr) if _is_long(expr) else [self.whole(expr)]
        left, right = expr.args
        rank, left_rank = self._rank(expr), self._rank(left)
        is_one_term = left_rank > rank or left.note or (left_rank < rank and not self._is_negative(left))
        head = self._term(left, rank - 1, leading=True) if is_one_term else self.terms(left)
        return [*head, *_after(self.SIGNS[expr.op], self._term(right, rank))]

    def _term(self, expr: Expr, rank: int, leading: bool = False) -> list[str]:
        if not _is_long(expr):
            return [self._inside(expr, rank, leading)]
        is_bare = self._rank(expr) > rank and expr.op != "/" and (leading or not self._starts_negative(expr))
        return self.terms(expr) if is_bare else self._bracketed(self.terms(expr))

    def _laid_flat(self, expr: Expr) -> list[str]:
        """Nothing can break under a root or over a line, so a long one is written with brackets."""
        first = expr.args[0]
        if expr.op == "/":
            return [*self._term(first, _FRACTION), *_after(self.SIGNS["/"], self._term(expr.args[1], _FRACTION))]
        if expr.op == "neg":
            return _after(self.SIGNS["neg"], self._term(first, _SUM))
        if expr.op not in ("sqrt", "min", "max", "ln", "log2", "log10", "exp", "tanh", "sign"):
            return [self.whole(expr)]
        pieces = self.terms(first)
        for argument in expr.args[1:]:
            pieces = [*pieces[:-1], pieces[-1] + self.SIGNS[","], *self.terms(argument)]
        return _after(self.SIGNS["sqrt"] if expr.op == "sqrt" else self.name(expr.op), self._bracketed(pieces))

    def _bracketed(self, pieces: list[str]) -> list[str]:
        *others, last = _after(self.SIGNS["("], pieces)
        return [*others, last + self.SIGNS[")"]]

    def whole(self, expr: Expr, *, decimals: bool = False) -> str:
        """With `decimals`, a number or a matrix of numbers has no fractions or roots."""
        if expr.note:
            bare = Expr(expr.op, expr.args, size=expr.size)
            is_sum = self._rank(bare) == _SUM
            written = self._leaf(expr) if expr.is_leaf else self.whole(bare)
            return self.under(self.fenced(written) if is_sum else written, expr.note)
        if expr.is_leaf:
            return self._leaf(expr, decimals)
        if expr.op in _INFIX:
            return self.row("".join(self.terms(expr)))
        first = expr.args[0]
        match expr.op:
            case "matrix":
                cells = [self.whole(entry, decimals=decimals) for entry in expr.args]
                return self.matrix([cells[i : i + expr.size] for i in range(0, len(cells), expr.size)])
            case "neg":
                return self.negative(self._inside(first, _SUM))
            case "/":
                return self.quotient(*expr.args)
            case "**":
                return self.power(self._inside(first, _POWER), self.exponent(expr.args[1]))
            case "inv" | "transpose":
                return self.power(self._inside(first, _POWER), self.SIGNS[expr.op])
            case "sqrt":
                return self.root(self.whole(first))
            case "abs":
                return self.fenced(self.whole(first), "||")
        return self.row(self.name(expr.op) + self.fenced(self.SIGNS[","].join(map(self.whole, expr.args))))

    def quotient(self, top: Expr, bottom: Expr) -> str:
        return self.fraction(self.whole(top), self.whole(bottom))

    def exponent(self, expr: Expr) -> str:
        return self.whole(expr)

    def _is_lowest_terms(self, numbers: Expr, answer: Expr) -> bool:
        """Whether the numbers are the exact result already, as 2/3 is and 4/6 is not."""
        if numbers.op != "/" or not (answer.is_leaf and all(part.is_leaf and not part.note for part in numbers.args)):
            return False
        top, bottom = (part.args[0] for part in numbers.args)
        return self.digits.of(answer.args[0]).exact == (abs(top), 1, bottom)

    def _leaf(self, leaf: Expr, decimals: bool = False) -> str:
        if leaf.op == "pi":
            return self.SIGNS["pi"]
        shown = self.digits.of(leaf.args[0])
        if shown.exact and not decimals:
            size = self._surd(shown.exact)
            return self.operand(self.negative(size) if leaf.args[0] < 0 else size, leaf)
        mantissa, _e, power = shown.decimal.partition("e")
        written = self.number(mantissa)
        if power:
            written = self.row(written + self.SIGNS["*"] + self.power(self.number("10"), self.number(power)))
        return self.operand(written, leaf)

    def _surd(self, surd: Surd) -> str:
        top = self.number(str(surd.top))
        if surd.root > 1:
            root = self.root(self.number(str(surd.root)))
            top = self.row(top + root) if surd.top > 1 else root
        return self.fraction(top, self.number(str(surd.bottom))) if surd.bottom > 1 else top

    def _is_negative(self, expr: Expr) -> bool:
        return expr.op == "neg" or (expr.is_leaf and expr.args[0] < 0)

    def _starts_negative(self, expr: Expr) -> bool:
        if expr.note:
            return False
        return self._is_negative(expr) or (expr.op in _INFIX and self._starts_negative(expr.args[0]))

    def _rank(self, expr: Expr) -> int:
        """How tightly this binds, which decides where brackets go."""
        if expr.note:
            return _FRACTION
        if self._is_negative(expr):
            return _SUM
        if not expr.is_leaf or expr.op == "pi":
            return _RANKS.get(expr.op, _ATOM)
        shown = self.digits.of(expr.args[0])
        return _FRACTION if shown.exact else _PRODUCT if "e" in shown.decimal else _ATOM

    def _inside(self, expr: Expr, rank: int, leading: bool = False) -> str:
        needs_brackets = self._rank(expr) <= rank or (self._starts_negative(expr) and not leading)
        return self.fenced(self.whole(expr)) if needs_brackets else self.whole(expr)

    def operand(self, written: str, leaf: Expr) -> str:
        return written

    def row(self, parts: str) -> str:
        return parts

    def negative(self, size: str) -> str:
        return self.row(self.SIGNS["neg"] + size)

    def formula(self, latex: str, names: Mapping[str, str]) -> str:
        raise NotImplementedError

    def number(self, decimal: str) -> str:
        raise NotImplementedError

    def fraction(self, top: str, bottom: str) -> str:
        raise NotImplementedError

    def power(self, base: str, exponent: str) -> str:
        raise NotImplementedError

    def root(self, inner: str) -> str:
        raise NotImplementedError

    def fenced(self, inner: str, fences: str = "()") -> str:
        raise NotImplementedError

    def name(self, function: str) -> str:
        raise NotImplementedError

    def matrix(self, rows: Sequence[Sequence[str]]) -> str:
        raise NotImplementedError

    def under(self, written: str, note: str) -> str:
        raise NotImplementedError


def _is_long(expr: Expr) -> bool:
    if expr.note or expr.op == "matrix":
        return False
    leaves = (leaf for leaf in expr.leaves() if leaf.opens or leaf.is_orphan)
    return next(islice(leaves, _MOST_UNBROKEN, None), None) is not None


def _after(sign: str, pieces: list[str]) -> list[str]:
    return [sign + pieces[0], *pieces[1:]]


@lru_cache(maxsize=2048)
def _sides(formula: str) -> tuple[str, str]:
    """What stands before and after the first = that is in no bracket. Lines are aligned on that one."""
    depth = 0
    for token in re.finditer(r"\\begin|\\end|\\[A-Za-z]+|[{(\[]|[})\]]|=", formula):
        if token[0] == "=" and not depth:
            return formula[: token.start()].replace(r"\allowbreak", "").strip(), formula[token.end() :]
        depth += (token[0] in ("{", "(", "[", r"\begin")) - (token[0] in ("}", ")", "]", r"\end"))
    return ("", formula) if r"\allowbreak" in formula else (formula.strip(), "")

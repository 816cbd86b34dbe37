"""A slip is a rewrite of an expression. These are the words that the rewrites are written in."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, replace

from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.origins import Origin
from byhand.lab.run import Run

from ..graph import Graph


@dataclass(frozen=True)
class Place:
    """The line that is being rewritten, and the way to what lies behind it."""

    line: Worked
    graph: Graph
    run: Run

    def line_of(self, part: Expr) -> Worked | None:
        source = self.graph.source(part) if part.is_leaf else None
        return source if isinstance(source, Worked) else None

    def numbers_of(self, part: Expr) -> Expr:
        """An operand's own arithmetic where it has any, and otherwise the part itself."""
        while (line := self.line_of(part)) and line.numbers and line.numbers.op != "matrix":
            part = line.numbers
        return part

    def kind_of(self, part: Expr) -> str:
        """Of an operand at which the working ends: "cell", "count", "setting", "solver" or "draw"."""
        source = self.graph.source(part) if part.is_leaf else None
        return source.kind if isinstance(source, Origin) else ""

    def control_of(self, part: Expr) -> str:
        source = self.graph.source(part) if part.is_leaf else None
        return source.control if isinstance(source, Origin) else ""


Rule = Callable[[Expr, Place], Expr | None]  # the part as the student wrote it, or None where it does not apply


@dataclass(frozen=True, eq=False)
class Slip:
    """says: to the student, in one or two plain sentences, marked with `N_`. Slips with one id are one mistake.

    rewrite: of a line's numbers.
    is_general: it fits many lines by chance, so it gives way to a specific slip, and is sought in one line only.
    """

    id: str
    says: str
    rewrite: Rule
    _: KW_ONLY
    is_general: bool = False


def everywhere(rule: Rule) -> Rule:
    """At each outermost part of the line that it fits."""

    def rewrite(part: Expr, place: Place) -> Expr | None:
        if (rewritten := rule(part, place)) is not None or part.is_leaf:
            return rewritten
        args = [rewrite(arg, place) for arg in part.args]
        if not any(args):
            return None
        return replace(part, args=tuple(new or old for new, old in zip(args, part.args, strict=True)))

    return rewrite


def signed_terms(part: Expr, sign: int = 1) -> Iterator[tuple[int, Expr]]:
    """a − (b + c) is (1, a), (−1, b) and (−1, c)."""
    if part.op in ("+", "-"):
        yield from signed_terms(part.args[0], sign)
        yield from signed_terms(part.args[1], sign if part.op == "+" else -sign)
    elif part.op == "neg":
        yield from signed_terms(part.args[0], -sign)
    else:
        yield sign, part


def terms(part: Expr) -> list[Expr]:
    """Of a sum. Anything else is a sum of one."""
    return [*terms(part.args[0]), *terms(part.args[1])] if part.op == "+" else [part]


def factors(part: Expr) -> list[Expr]:
    return [*factors(part.args[0]), *factors(part.args[1])] if part.op == "*" else [part]


def parts_of(part: Expr) -> Iterator[Expr]:
    yield part
    for arg in () if part.is_leaf else part.args:
        yield from parts_of(arg)


def is_constant(part: Expr, value: float) -> bool:
    """A number of the formula itself, written as it is or as a fraction."""
    return not part.operands() and part.op != "matrix" and part.value() == value


def is_square(part: Expr) -> bool:
    return part.op == "**" and is_constant(part.args[1], 2)

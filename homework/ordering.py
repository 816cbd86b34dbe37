"""The working's graph in reading order: a number is worked out before it is used, and short folds are undone."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, product, total
from byhand.lab.outline import Tabulated

MOST_TERMS = 30  # that a fold is undone into
_MOST_ADDED = 40  # lines, in one step


@dataclass(eq=False)
class Written:
    """Remembers the lines of the steps so far."""

    most_terms: int = MOST_TERMS
    has_gap: bool = False  # steps were left out, and following their lines back would write them after all
    _keys: set[Hashable] = field(default_factory=set)
    _met: dict[Worked, tuple[Worked, Hashable]] = field(default_factory=dict)

    def in_order(self, parts: Sequence[Any]) -> list[Any]:
        """One step's parts, each after any lines that it uses and that have not been written yet."""
        parts = [unfolded_part(part, self.most_terms) for part in parts]
        lines = list(lines_in(parts))
        self._keys.update(map(key_of, lines))
        uses, left_out = self._missing(lines)
        ordered: list[Any] = []

        def add_those_before(line: Worked) -> None:
            for earlier in uses.pop(line.numbers, ()):
                add_those_before(earlier)
                if key_of(earlier) not in self._keys:
                    self._keys.add(key_of(earlier))
                    ordered.append(earlier)

        for part in parts:
            for line in lines_in([part]) if uses else ():
                add_those_before(line)
            ordered.append(part)
        if left_out:
            ordered.append(_("Some of these numbers come from further lines, which are not written out."))
        return ordered

    def _missing(self, lines: list[Worked]) -> tuple[dict[Expr | None, list[Worked]], bool]:
        """The unwritten lines that each one's numbers use, nearest first, and whether there were too many."""
        found: dict[Hashable, Worked] = {}
        uses: dict[Expr | None, list[Worked]] = {}
        waiting = deque((line, True) for line in lines)
        while waiting:
            line, is_own = waiting.popleft()
            for leaf in line.numbers.operands() if line.numbers else ():
                source = leaf.opens() if leaf.opens and leaf.op != "folded" else None
                if not isinstance(source, Worked):
                    continue
                source, key = self._unfolded(source)
                if key in self._keys:
                    continue
                if key not in found:
                    if len(found) == _MOST_ADDED or (self.has_gap and not is_own):
                        return uses, True
                    found[key] = source
                    waiting.append((found[key], False))
                uses.setdefault(line.numbers, []).append(found[key])
        return uses, False

    def _unfolded(self, line: Worked) -> tuple[Worked, Hashable]:
        """With its key."""
        if line not in self._met:
            whole = unfolded_part(line, self.most_terms)
            self._met[line] = whole, key_of(whole)
        return self._met[line]


def lines_in(parts: Iterable[Any]) -> Iterator[Worked]:
    for part in parts:
        if isinstance(part, Tabulated):
            yield from lines_in(entry for row in (part.header, *part.rows) for entry in row)
        elif isinstance(part, Expr):
            yield Worked("", "", part)
        elif isinstance(part, Worked):
            yield part


def unfolded(expr: Expr, most: int = MOST_TERMS) -> Expr:
    """With the terms of each short fold in its place."""
    if expr.op == "folded" and expr.size <= most and expr.opens:
        line = expr.opens()
        assert isinstance(line, Worked) and line.numbers
        return unfolded(line.numbers, most)
    if not any(leaf.op == "folded" and leaf.size <= most for leaf in expr.leaves()):
        return expr
    args = tuple(unfolded(arg, most) for arg in expr.args)
    if expr.op in ("+", "*") and expr.args[1].op == "folded" and not expr.note:
        # a + (b + c) would be drawn with its brackets.
        return (total if expr.op == "+" else product)([args[0], *_chain(args[1], expr.op)])
    return replace(expr, args=args)


def _chain(expr: Expr, op: str) -> list[Expr]:
    return [*_chain(expr.args[0], op), expr.args[1]] if expr.op == op and not expr.note else [expr]


def unfolded_part(part: Any, most: int = MOST_TERMS) -> Any:
    if isinstance(part, Tabulated):
        return replace(part, rows=[[unfolded_part(entry, most) for entry in row] for row in part.rows])
    if isinstance(part, Worked) and part.numbers and (numbers := unfolded(part.numbers, most)) is not part.numbers:
        return replace(part, numbers=numbers)
    return unfolded(part, most) if isinstance(part, Expr) else part


def key_of(line: Worked) -> Hashable:
    """A line is made afresh each time that it is opened, so it is known by its label, its result and its numbers."""
    result = () if line.result is None else line.result
    numbers = [result] if isinstance(result, float) else np.ravel(result).tolist()
    if line.numbers:
        numbers += [leaf.args[0] for leaf in line.numbers.leaves()]
    return line.label, "%.9g " * len(numbers) % tuple(numbers)

"""The choices that a solution makes, read from its tables, each of which sets its winners in bold."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.outline import Entry, Tabulated

from ..solution import Part

SAME = 1e-9
CLOSE = 0.005  # a student who keeps three digits could not tell two such scores apart
_NOISE = 1e-14


class Rival(NamedTuple):
    name: str
    score: float
    entry: Worked | Expr | float
    has_won: bool


@dataclass(frozen=True)
class Contest:
    rivals: Sequence[Rival]

    @property
    def winners(self) -> list[Rival]:
        return [one for one in self.rivals if one.has_won]

    def is_within(self, share: float) -> bool:
        """Whether a loser comes this near to a winner."""
        losers = [one.score for one in self.rivals if not one.has_won]
        return any(are_within(won.score, lost, share) for won in self.winners for lost in losers)

    @property
    def is_fair(self) -> bool:
        """Whether the winners have the least scores or the greatest. Bold entries that do not are no contest."""
        return bool(self.winners) and (self.wins_by(1) or self.wins_by(-1))

    def wins_by(self, sign: int) -> bool:
        worst = min(sign * one.score for one in self.winners)
        losers = (sign * one.score for one in self.rivals if not one.has_won)
        return all(score <= worst or are_within(score, worst, SAME) for score in losers)


def are_within(one: float, other: float, share: float) -> bool:
    return abs(one - other) <= share * max(abs(one), abs(other)) + _NOISE


def contests_in(parts: Sequence[Part], columns: Collection[str]) -> list[Contest]:
    """A tree has a table of splits for each of its `columns`. Unless a later table compares them, they are one."""
    tables = [part for part in parts if isinstance(part, Tabulated) and part.chosen]
    found = [contest for table in tables for contest in _of_table(table) if contest.is_fair]
    if len(found) < 2 or not all(table.title in columns for table in tables):
        return found
    rivals = [one for contest in found for one in contest.rivals]
    least = min(one.score for one in rivals)
    first = next((one for one in rivals if one.has_won and are_within(one.score, least, SAME)), None)
    return [Contest([one._replace(has_won=one is first) for one in rivals])]


def greatest_of(lines: Sequence[Worked]) -> Contest:
    """Of those that tie, the first wins."""
    top = max(line.result for line in lines)
    best = next(i for i, line in enumerate(lines) if are_within(line.result, top, SAME))
    return Contest([Rival(line.label, float(line.result), line, i == best) for i, line in enumerate(lines)])


def _of_table(table: Tabulated) -> Iterator[Contest]:
    rows, chosen = table.rows, set(table.chosen)

    def among(cells: list[tuple[int, int, str]]) -> Contest:
        entries = ((name, rows[i][j], (i, j) in chosen) for i, j, name in cells if j < len(rows[i]))
        return Contest([rival for name, entry, has_won in entries if (rival := _rival(name, entry, has_won))])

    others = range(1, len(table.header))
    if [*table.header[1:]] == [row[0] for row in rows]:  # distances between its own rows
        yield among([(i, j + 1, f"{rows[j][0]} + {row[0]}") for i, row in enumerate(rows) for j in range(i)])
    elif len(rows) > 1 and sorted(i for i, _j in chosen) == [*range(len(rows))]:  # each row makes its own choice
        yield from (among([(i, j, str(j)) for j in others]) for i in range(len(rows)))
    else:
        by_column = (
            among([(i, k, _name(row)) for i, row in enumerate(rows) for k in others if _are_alike(rows[won], j, k)])
            for won, j in sorted(chosen)
            if j
        )
        yield from [contest for contest in by_column if contest.is_fair][:1]


def _name(row: Sequence[Entry]) -> str:
    return next((entry for entry in row if isinstance(entry, str)), "")


def _are_alike(row: Sequence[Entry], j: int, k: int) -> bool:
    """Such as a stump's errors, with either class on its left."""
    one, other = row[j], row[k]
    is_named_alike = isinstance(one, Worked) and isinstance(other, Worked) and one.label == other.label
    return j == k or is_named_alike


def _rival(name: str, entry: Entry, has_won: bool) -> Rival | None:
    """A plain whole number is a rank or a count, and no score."""
    if not isinstance(entry, Worked | Expr | float):
        return None
    value = entry.result if isinstance(entry, Worked) else entry.value() if isinstance(entry, Expr) else entry
    if value is None or np.ndim(value) or not np.isfinite(value):
        return None
    return Rival(name, float(value), entry, has_won)

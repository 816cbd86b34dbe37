"""Rows that the visitor names, and the distance between two rows."""

import re

import numpy as np

from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import sqrt
from byhand.lab.brevity import long_sum


def rows_named(problem: Problem, text: str) -> list[int]:
    """From a list of names or row numbers."""
    names = [problem.cells.name(i) for i in range(len(problem.X))]
    parts = [part.strip() for part in re.split(r"[,，;；、\n]", text)]
    words = [word for part in parts for word in ([part] if part in names else part.split())]
    return [_row_meant(problem, names, word) for word in words]


def _row_meant(problem: Problem, names: list[str], word: str) -> int:
    if word in names:
        return names.index(word)
    if len(alike := [i for i, name in enumerate(names) if name.casefold() == word.casefold()]) == 1:
        return alike[0]
    # Books call the third of some unnamed points x3.
    number = re.fullmatch(r"([0-9]{1,9})" if problem.row_names else r"[A-Za-z]?_?([0-9]{1,9})", word)
    if number and len(found := np.flatnonzero(problem.rows == int(number[1]) - 1)):
        return int(found[0])
    raise InputError(N_("No point in use is called “{name}”. Give a point's name or its row number."), name=word[:40])


def distance_line(problem: Problem, i: int, j: int, metric: str, names: tuple[str, str]) -> Worked:
    """As the model sees it."""
    cells, gaps = problem.cells, problem.Z[i] - problem.Z[j]
    if metric == "manhattan":
        numbers = long_sum(np.abs(gaps), lambda c: abs(cells.z(i, c) - cells.z(j, c)))
        result = np.abs(gaps).sum()
    else:
        numbers = sqrt(long_sum(np.square(gaps), lambda c: (cells.z(i, c) - cells.z(j, c)) ** 2))
        result = np.sqrt(np.square(gaps).sum())
    label = _("{a} to {b}", a=names[0], b=names[1])
    return Worked(label, "d_{ij}", numbers, result, marks=problem.rows[[i, j]].tolist())

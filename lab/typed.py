"""What a visitor means by a typed row, and by a typed word among a column's levels."""

import csv
import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches

import numpy as np

from byhand.data import Note
from byhand.data.datasets import datasets
from byhand.data.reader.labels import label_key, truth_values
from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.i18n import N_

from .controls import parse_number
from .problem import Problem

UNSEEN = -1.0  # the code of a level that the training rows lack
_MOST_LISTED = 8


def cells_of(text: str) -> list[str]:
    line = " ".join(text.replace("，", ",").split())
    return [cell.strip() for cell in next(csv.reader([line], skipinitialspace=True), [])]


def csv_line(cells: Iterable[object]) -> str:
    """The line that `cells_of` reads."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue()


def case_of(problem: Problem, text: str, *, may_lack: bool = False) -> tuple[Floats, list[str]]:
    """A `Case` as the model takes it, and as the table spells it. With `may_lack`, a blank or “?” is NaN."""
    texts = cells_of(text)
    if len(texts) != len(problem.features):
        template = N_("Type one value for each of these columns, with commas between them: {columns}.")
        raise InputError(template, columns=problem.features)
    if not may_lack and "" in texts:
        raise InputError(N_("The new case needs a value for “{column}”."), column=problem.features[texts.index("")])
    if may_lack:
        texts = ["" if cell == "?" and "?" not in (problem.levels[j] or ()) else cell for j, cell in enumerate(texts)]
    values, names = zip(*(_cell(problem, j, cell) for j, cell in enumerate(texts)), strict=True)
    return np.array(values, dtype=float), list(names)


def unknown_levels(problem: Problem, text: str) -> dict[int, Note]:
    """A warning for each cell of a `Case` that its column lacks, by feature. The case is worked all the same."""
    cells, found = cells_of(text), {}
    if len(cells) != len(problem.levels):
        return {}
    for j, (cell, levels) in enumerate(zip(cells, problem.levels, strict=True)):
        with suppress(InputError):  # `case_of` tells of a word that could be several
            if levels and cell not in ("", "?") and level_meant(cell, levels, problem.dataset) is None:
                found[j] = _unknown(cell[:40], problem.features[j], levels)
    return found


def _unknown(text: str, column: str, levels: Sequence[str]) -> Note:
    by_key = {_key(level): level for level in levels}
    if nearest := get_close_matches(_key(text), by_key, n=1, cutoff=0.5):
        template = N_("The new case has “{text}”, which is not in “{column}”. Did you mean “{level}”?")
        return Note(template, text=text, column=column, level=by_key[nearest[0]])
    listed = [*levels[:_MOST_LISTED], *["…"] * (len(levels) > _MOST_LISTED)]
    template = N_("The new case has “{text}”, which is not in “{column}”. That column has {levels}.")
    return Note(template, text=text, column=column, levels=listed)


def _cell(problem: Problem, j: int, text: str) -> tuple[float, str]:
    levels = problem.levels[j]
    if not text:
        return np.nan, "?"
    if levels is None:
        return parse_number(text), text
    level = level_meant(text, levels, problem.dataset)
    return (UNSEEN, text) if level is None else (level, levels[level])


def level_meant(text: str, levels: Sequence[str], dataset: str = "") -> int | None:
    """Case, spacing and width do not count, `yes` is `True`, and a textbook's levels answer in either language."""
    if text in levels:
        return levels.index(text)
    chinese = datasets()[dataset].chinese if dataset in datasets() else {}
    translations = {**chinese, **{word: english for english, word in chinese.items()}}
    found = [k for k, level in enumerate(levels) if _key(text) in (_key(level), _key(translations.get(level, level)))]
    if not found and (truth := truth_values([*levels, text])):
        found = [k for k, level in enumerate(levels) if truth[level] == truth[text]]
    if len(found) > 1:
        template = N_("“{text}” could be any of {levels}. Type it as the table does.")
        raise InputError(template, text=text, levels=[levels[k] for k in found])
    return found[0] if found else None


def _key(label: str) -> str:
    return label_key(label.replace("’", "'")).strip("'\"‘“”")

"""Formats that declare their columns, so that no table has to be found: Weka's ARFF, and libsvm's.

No library fits ARFF: SciPy's reads no strings, no sparse rows and only ASCII, and liac-arff no dates.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from ..messages import N_, Note, TableError
from ..text import TEXT
from .grid import Body, text_frame
from .limits import MOST_CELLS, check_area, check_size
from .structure import distinct_names

_QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_ARFF = re.compile(r"(?i)(?:\s*+%.*+)*+\s*+@relation\b")
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)")
_UNCOMMENTED = re.compile(rf"(?:{_QUOTED}|[^%]|(?<=\S)%)*+")
_BETWEEN_COMMAS = re.compile(rf"(?:^|,)\s*+((?:\d++\s++)?(?:{_QUOTED})|[^,]*)")
_BETWEEN_SPACES = re.compile(rf"{_QUOTED}|\S+")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

_NUMBER = r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_LIBSVM_ROW = re.compile(rf"[^\s:]++(?:\s++(?:qid|[0-9]{{1,9}}):{_NUMBER})*+")
_CLOCK = re.compile(r"[012]?[0-9]:[0-5][0-9]")
_SNIFFED_ROWS = 20


def read(text: str, notes: list[Note]) -> Body | None:
    """None for text in neither format."""
    if _ARFF.match(text):
        return _arff(text, notes)
    return _libsvm(text) if _is_libsvm(text) else None


@dataclass(frozen=True)
class _Attribute:
    name: str
    type: str | None  # None for a date, whose spelling is found from its cells
    unlisted: str  # what a sparse row means by leaving it out


def _arff(text: str, notes: list[Note]) -> Body:
    lines = _arff_lines(text)
    attributes = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if line.lower().startswith("@attribute"):
            attributes.append(_attribute(number, line))
    check_size(columns=len(attributes))
    data = dict(lines)
    _check_span(len(data), len(attributes))
    names = distinct_names([attribute.name for attribute in attributes], True, notes)
    cells = text_frame([_arff_row(number, line, attributes) for number, line in data.items()], len(names))
    types = {name: one.type for name, one in zip(names, attributes, strict=True) if one.type}
    return Body(cells.set_axis(names, axis=1).set_axis(list(data)), types=types)


def _arff_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if "%" in line and (kept := _UNCOMMENTED.match(line)):
            line = kept[0]
        if line := line.strip():
            yield number, line


def _attribute(number: int, line: str) -> _Attribute:
    if declared := _ATTRIBUTE.fullmatch(line):
        name, kind = _unquoted(declared[1]), declared[2]
        if kind.startswith("{"):
            return _Attribute(name, "verbatim", _unquoted(next(iter(_split(kind.strip("{ }"))), "")))
        if re.match("(?i)numeric|real|integer", kind):
            return _Attribute(name, "number-point", "0")
        if re.match("(?i)string|date", kind):
            return _Attribute(name, "verbatim" if kind.lower() == "string" else None, "")
    template = N_("Row {row} declares an ARFF attribute that is not numeric, nominal, a string or a date.")
    raise TableError(template, row=number)


def _arff_row(number: int, line: str, attributes: list[_Attribute]) -> list[str]:
    misfit = TableError(N_("Row {row} does not fit the {n} columns that are declared."), row=number, n=len(attributes))
    if not line.startswith("{"):
        cells = _split(line.rstrip(", \t"))
        if len(cells) != len(attributes):
            raise misfit
        return [_unquoted(cell) for cell in cells]
    cells = [attribute.unlisted for attribute in attributes]
    for entry in filter(None, _BETWEEN_COMMAS.findall(line[1:].removesuffix("}").strip())):
        placed = re.fullmatch(r"([0-9]{1,9})\s+(.*?)\s*", entry)
        if not placed or int(placed[1]) >= len(cells) or entry.endswith("}"):
            raise misfit
        cells[int(placed[1])] = _unquoted(placed[2])
    return cells


def _split(line: str) -> list[str]:
    cells = _BETWEEN_COMMAS.findall(line)
    return [cell.strip() for cell in cells] if len(cells) > 1 else _BETWEEN_SPACES.findall(line)


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"":
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), cell[1:-1])
    return "" if cell == "?" else cell


def _libsvm_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(io.StringIO(text), 1):
        if line := line.partition("#")[0].strip():
            yield number, line


def _is_libsvm(text: str) -> bool:
    """A number followed by times of day looks the same."""
    head = text[:100_000]
    lines = [line for _, line in islice(_libsvm_lines(head.rpartition("\n")[0] or head), _SNIFFED_ROWS)]
    pairs = (pair for line in lines for pair in line.split()[1:])
    return all(map(_LIBSVM_ROW.fullmatch, lines)) and not all(map(_CLOCK.fullmatch, pairs))


def _libsvm(text: str) -> Body:
    """Each row has its label, and then index:value for every value but 0."""
    rows = {}
    for number, line in _libsvm_lines(text):
        if not _LIBSVM_ROW.fullmatch(line):
            raise TableError(N_("Row {row} is not a label followed by pairs such as 3:0.7."), row=number)
        rows[number] = line
    keys = {key for line in rows.values() for key in re.findall(r"(\w+):", line)}
    indices = [int(key) for key in keys - {"qid"}]
    features = range(min([1, *indices]), max([0, *indices]) + 1)
    check_size(columns=1 + len(features))
    names = ["label", *sorted(keys & {"qid"}), *(f"x{index}" for index in features)]
    _check_span(len(rows), len(names))
    places = {key: names.index(key if key == "qid" else f"x{int(key)}") for key in keys}
    cells = np.full((len(rows), len(names)), "0", dtype=object)
    for row, line in zip(cells, rows.values(), strict=True):
        row[0], *pairs = line.replace(":", " ").split()
        row[[places[key] for key in pairs[::2]]] = pairs[1::2]
    return Body(pd.DataFrame(cells, list(rows), names, dtype=TEXT), types=dict.fromkeys(names[1:], "number-point"))


def _check_span(rows: int, columns: int) -> None:
    check_size(rows, columns)
    check_area(rows, columns, MOST_CELLS)

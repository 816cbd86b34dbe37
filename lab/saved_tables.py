"""The tables of a saved file: their columns as JSON, and the ZIP archive for those that JSON alone cannot hold."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import orjson
import pandas as pd

from byhand.data import Table
from byhand.data.reader.limits import MAX_BYTES, check_size
from byhand.data.text import TEXT
from byhand.engine.errors import InputError
from byhand.i18n import N_

DOCUMENT = "byhand.json"  # an archive's first member

# A table at the reader's limits fits these, and a small archive cannot unpack into much more.
MOST_CELLS = MAX_BYTES
MOST_MEMBER_BYTES = 2 * MAX_BYTES
MOST_UNPACKED_BYTES = 6 * MAX_BYTES

_FIRST_NAME_AT = 30  # in a ZIP file
_DTYPES: dict[str, Any] = {"number": "float64", "text": TEXT, "date": "datetime64[us]"}


def type_of(values: pd.Series) -> str:
    return "number" if values.dtype.kind in "iuf" else "date" if values.dtype.kind == "M" else "text"


def cells_of(values: pd.Series) -> bytes:
    """A column as a JSON array."""
    if type_of(values) != "number":
        return orjson.dumps(values.astype(TEXT).astype(object).where(values.notna(), None).tolist())
    numbers = np.ascontiguousarray(values.to_numpy(dtype=float, na_value=np.nan))
    cells: Any = numbers
    if np.isinf(numbers).any():  # JSON has no infinity, so it is written as text
        cells = [str(number) if np.isinf(number) else number for number in numbers.tolist()]
    return orjson.dumps(cells, option=orjson.OPT_SERIALIZE_NUMPY).replace(b".0,", b",")


def tables_of(stored: list[Any], member: Callable[[str], Any]) -> list[tuple[Table, str]]:
    """Each table and its name. `member` gives the values that a column names in place of holding them."""
    tables = []
    cells = 0
    for place, entry in enumerate(stored):
        frame: dict[str, pd.Series] = {}
        for column in entry["columns"]:
            values = member(column["values"]) if isinstance(column["values"], str) else column["values"]
            frame[column["name"]] = _series(column, values, f"tables/{place}")
            cells += len(values)
            check_size(len(values), len(entry["columns"]))
            check_unpacked(cells=cells)
        lengths = set(map(len, frame.values()))
        if len(lengths) > 1 or min(lengths) < 2 or len(frame) < len(entry["columns"]):
            template = N_("The saved file has columns of unequal length or the same name, at {where}.")
            raise InputError(template, where=f"tables/{place}")
        tables.append((Table(pd.DataFrame(frame)), entry["name"]))
    return tables


def _series(column: Any, values: Any, where: str) -> pd.Series:
    try:
        if not (isinstance(values, list) and set(map(type, values)) <= {int, float, str, type(None)}):
            raise TypeError
        series: pd.Series = pd.Series(values, dtype=object).astype(_DTYPES[column["type"]])
    except (ValueError, TypeError, OverflowError):
        template = N_("The saved file has a value of the wrong type in column “{column}”, at {where}.")
        raise InputError(template, column=column["name"], where=where) from None
    return series


def check_unpacked(*, cells: int = 0, member: int = 0, total: int = 0) -> None:
    if cells > MOST_CELLS or member > MOST_MEMBER_BYTES or total > MOST_UNPACKED_BYTES:
        raise InputError(N_("Unpacked, its tables are larger than one saved file can hold."))


def is_archive(raw: bytes) -> bool:
    return raw.startswith(b"PK") and raw.startswith(DOCUMENT.encode(), _FIRST_NAME_AT)


def packed(members: Mapping[str, bytes]) -> bytes:
    check_unpacked(member=max(map(len, members.values())), total=sum(map(len, members.values())))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as writing:
        for name, content in members.items():
            writing.writestr(name, content)
    return archive.getvalue()


class Archive:
    """Members are unpacked in memory, one at a time, and against one budget."""

    def __init__(self, raw: bytes) -> None:
        with _damage_named():
            self._zip = zipfile.ZipFile(io.BytesIO(raw))
        self._unpacked = 0

    def read(self, name: str) -> bytes:
        with _damage_named():
            size = self._zip.getinfo(name).file_size
            self._unpacked += size
            check_unpacked(member=size, total=self._unpacked)
            with self._zip.open(name) as member:
                return member.read(size)


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError):
        raise InputError(N_("The saved file is damaged or cut short.")) from None

"""Bytes to a table."""

import io
import os
from pathlib import Path

import pandas as pd

from .messages import N_, TableError
from .table import Table


def read_table(source: bytes | str | os.PathLike[str]) -> Table:
    raw = source if isinstance(source, bytes) else Path(source).read_bytes()
    try:
        frame = pd.read_csv(io.BytesIO(raw))
    except ValueError:
        raise TableError(N_("The file is not a table of text.")) from None
    if len(frame) < 2:
        raise TableError(N_("The table needs at least 2 rows of data, and this file has {n}."), n=len(frame))
    return Table(frame)

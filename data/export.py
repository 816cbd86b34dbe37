"""Tables as CSV that Excel opens correctly and never runs."""

import re
from typing import Any

import pandas as pd

_NUMBER = re.compile(r"[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles Chinese."""
    safe = pd.concat([v if v.dtype.kind in "biufM" else v.map(_inert) for _, v in frame.items()], axis=1)
    return safe.to_csv(index=False, header=[_inert(str(name)) for name in frame], lineterminator="\r\n").encode(
        "utf-8-sig"
    )


def _inert(cell: Any) -> Any:
    """A leading apostrophe keeps text that looks like a formula as text."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell

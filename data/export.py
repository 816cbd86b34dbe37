"""Tables as CSV that Excel opens correctly and never runs."""

import re
from typing import Any

import pandas as pd

# Signs alone (+, --, +/-) and signed amounts (-5%, -$1,200.50) leave a spreadsheet nothing to work out.
_NO_FORMULA = re.compile(r"[-+/ ]+|[=@]|[-+][$€£¥]?\.?\d[\d.,]*([eE][-+]?\d+)?%?")


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles Chinese."""
    safe = pd.concat([v if v.dtype.kind in "biufM" else v.map(_inert) for _, v in frame.items()], axis=1)
    return safe.to_csv(index=False, header=[_inert(str(name)) for name in frame], lineterminator="\r\n").encode(
        "utf-8-sig"
    )


def _inert(cell: Any) -> Any:
    """A leading apostrophe keeps text that looks like a formula as text."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky and not _NO_FORMULA.fullmatch(cell.strip()) else cell

"""A table's rows as its file has them, to be handed back with something beside them."""

import numpy as np
import pandas as pd

from ..text import TEXT
from .grid import Body, lengths


def as_written(body: Body) -> pd.DataFrame:
    """Every row from under the header to the last that is filled: blank ones, totals and overlong ones too."""
    if body.layout is None:
        return body.cells
    grid, names = body.layout.grid, body.layout.names
    spare = pd.DataFrame(list(grid.spare.values()), list(grid.spare), dtype=TEXT)
    cells = pd.concat([grid.written, spare], axis=1, ignore_index=True).fillna("").loc[body.layout.first_row :]
    rows, columns = np.nonzero(np.column_stack([lengths(column) for _, column in cells.items()]))
    width = max(columns.max(), *names) + 1
    return cells.iloc[: rows.max() + 1, :width].set_axis([names.get(j, "") for j in range(width)], axis=1)

"""What the views that grow a tree on every column ask of the data."""

from byhand.lab import Needs
from byhand.lab.needs import Task


def every_column(task: Task, max_rows: int) -> Needs:
    """Each step lists every column's splits, so the table is kept narrow."""
    return Needs(
        task=task, features=None, text="codes", keep_missing=True, max_rows=max_rows, max_width=200, max_cells=400_000
    )

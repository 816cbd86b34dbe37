"""How big a table may be. Each limit is checked before the work that it guards."""

from ..messages import N_, TableError

MAX_BYTES = 200 * 1024 * 1024
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MOST_CELLS = 25_000_000  # of a sheet or of sparse rows, which are held as a dense grid
SPARE_ROWS = 1_000  # titles and notes, which are not yet told apart from data when a first count is made


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(N_("The file is larger than the limit of 200 MB."))


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise TableError(N_("The table has more than the limit of 1,000,000 rows."))
    if columns > MAX_COLUMNS:
        raise TableError(N_("The table has more than the limit of 2,000 columns."))


def check_area(rows: int, columns: int, most: int) -> None:
    """A few scattered cells can span a grid that no memory holds."""
    if rows * columns > most:
        template = N_("The cells span {rows} rows by {columns} columns, past the limit of {most} million cells.")
        raise TableError(template, rows=rows, columns=columns, most=most // 1_000_000)

"""A named matrix as a sheet prints it, with labels over its columns or beside its rows."""

import re

from byhand.lab.method import Texts

from .cells import Line, as_share, cells_of, is_number, line_at
from .plain import ROW_BREAK

_LINE = re.compile(f"[^\n{ROW_BREAK}]+")


def labelled_matrix(text: str, start: int, stop: int) -> tuple[Texts, int] | None:
    """Its rows with their labels, and its end. A header over labelled rows has an empty corner."""
    rows: list[list[str]] = []
    end = start
    for found in _LINE.finditer(text, start, stop):
        cells = cells_of(Line(line_at(text, found.start()), found[0].strip())) if found[0].strip(" \t,;|") else []
        cells = [as_share(part.strip()) for cell in cells for part in cell.split(":") if part.strip()]
        if len(cells) > 1 and " " in cells[0] and is_number(cells[0].split()[-1]):  # Healthy 0.7, 0.3
            cells[:1] = cells[0].rsplit(maxsplit=1)
        if not cells:
            continue
        if rows and not (is_number(cells[-1]) and all(map(is_number, cells[1:]))):
            break
        rows.append(cells)
        end = found.end()
    if len(rows) < 2 or re.search(r"[\[{]", text[start:end]):
        return None
    top, *body = rows
    is_worded = not is_number(top[-1])
    sides = [row[0] for row in body]
    is_counted = is_worded and len(body) > 1 and sides == [str(k + 1) for k in range(len(body))]
    has_side = is_counted or not any(map(is_number, sides))
    if not (has_side or is_worded):
        return None
    if has_side and (is_worded or len(top) < len(body[0])):
        rows[0] = ["", *top[len(top) == len(body[0]) :]]
    return tuple(map(tuple, rows)), end

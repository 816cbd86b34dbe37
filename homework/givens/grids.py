"""A table that is typed row by row, or with a line for each column as in `x: 1 2 3`."""

import re
from collections.abc import Sequence

from byhand.data.reader.dialect import usual_width
from byhand.i18n import N_

from .cells import MISSING, Grid, Line, Row, closing_of, is_number, line_at, lines_of, refusal, row_of, unbracketed
from .columns import NAMES_HEADER, are_point_names
from .plain import ROW_BREAK
from .strays import check_colons, check_words

_NEXT_LABEL = re.compile(r"(?<=[\d)\]}])[,; ]+(?=[^\W\d]\w{0,30} ?[:=])")
_MATRIX = re.compile(r"(?:(\w{1,30}) ?[:=]\s{0,99})?(?=\[\s{0,99}[\[(]|\[[^\[\]\n;]*[;\n])")
_TARGET = re.compile(r"(?i)y_?i?|f\(x\)|label|class|target|output|类别|标签|类")
_THOUSANDS = re.compile(r"(?<![^\s|])[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?![^\s|])")
_FEWEST_ALONG = 4  # cells in each of two bare lines, for them to be x and y


def read_grid(text: str) -> Grid:
    if found := _MATRIX.search(text):
        return _from_matrix(text, found)
    text = _without_thousands(text)
    rows = _under_long_names(text) or rows_of(text)
    if not rows:
        return Grid((), ())
    check_colons(rows)
    if len({len(row.cells) for row in rows[1:]}) > 1 or not _runs_along(
        rows[len(rows[0].cells) != len(rows[-1].cells) :]
    ):
        check_words(rows)
    check_widths(rows, spare_corner=True)
    if len(rows) > 1 and len(rows[0].cells) < len(rows[1].cells):
        rows[0] = Row(rows[0].line, ["", *rows[0].cells])
    if _runs_along(rows):
        return _turned(rows)
    has_header = _is_header(rows)
    return Grid(rows[0].cells if has_header else (), rows[has_header:], rows[0].line)


def read_documents(text: str) -> Grid:
    """A table, or lines such as `spam: win money now`."""
    rows = []
    for line in lines_of(text):
        label, colon, words = line.text.partition(":")
        if not colon or len(label.split()) != 1:
            return read_grid(text)
        rows.append(Row(line.number, [words.strip(), label.strip()]))
    return Grid(("text", "class"), rows)


def rows_of(text: str) -> list[Row]:
    """A title that ends in a colon is passed over, and one line may hold all the rows with semicolons between."""
    lines = lines_of(_NEXT_LABEL.sub(ROW_BREAK, text))
    if len(lines) > 1 and lines[0].text.rstrip().endswith(":"):
        lines = lines[1:]
    if len(lines) == 1 and re.search(r"[^;\s][, ][^;]*;|;.*=", lines[0].text):
        lines = [Line(lines[0].number, part) for part in lines[0].text.split(";") if part.strip()]
    lines = [Line(line.number, _bare(line.text)) for line in lines]
    lines = [line for line in lines if line.text.strip(" \t,;")]
    width = usual_width([len(row_of(line).cells) for line in lines]) if lines else 0
    return [row_of(line, width) for line in lines]


def _without_thousands(text: str) -> str:
    """1,200 is one number where no comma parts cells. `x: 100,200` and `A 100,200` over their like are two."""
    if "," in _THOUSANDS.sub("", text):
        return text
    bare = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    lines = [(line.text.replace("|", " ").split(), "," in line.text) for line in lines_of(text)]
    grouped = [[word.replace(",", "") for word in words] for words, has_comma in lines if has_comma]
    widths = {len(words) for words, has_comma in lines if not has_comma and len(words) > 1}
    return bare if any(sum(map(is_number, words)) > 1 or len(words) in widths for words in grouped) else text


def _under_long_names(text: str) -> list[Row]:
    """A line for each column, where a name has several words, as in `Hours studied (x) 2 3 5`."""
    rows, lengths = [], set()
    for line in lines_of(text):
        words = line.text.split()
        length = next((k for k in range(len(words), 0, -1) if not is_number(words[k - 1])), 0)
        name = " ".join(words[:length])
        if not length or any(map(is_number, words[:length])) or re.search(r"[,;:=|&\"]", name):
            return []
        lengths.add(length)
        rows.append(Row(line.number, [name, *words[length:]], is_labelled=True))
    are_long = len(rows) > 1 and all(len(row.cells) - 1 > len(rows) for row in rows)
    return rows if are_long and (len(lengths) > 1 or (len(rows) == 2 and lengths != {1})) else []


def _bare(text: str) -> str:
    whole = re.fullmatch(r"\s*[(\[{]([^()\[\]{}]*)[)\]}][\s,;.]*", text)
    return whole[1] if whole else text


def check_widths(rows: Sequence[Row], *, spare_corner: bool = False) -> None:
    """With `spare_corner`, a header may have no cell over the points' names."""
    widths = [len(row.cells) for row in rows]
    usual = max(dict.fromkeys(widths), key=widths.count)
    lacks_corner = spare_corner and widths[0] == usual - 1 and _count_or_name(list(rows[0].cells))
    if is_number(rows[0].cells[0]):  # the points' numbers, over a line for each column
        lacks_corner = lacks_corner and not any(is_number(row.cells[0]) for row in rows[1:])
    lacks_corner = lacks_corner and len({row.cells[0] for row in rows[1:]}) == len(rows) - 1
    lacks_corner = lacks_corner and not rows[0].is_labelled and _count_or_name([row.cells[0] for row in rows[1:]])
    model = rows[widths.index(usual)]
    for row in rows[lacks_corner:]:
        if len(row.cells) != usual:
            template = N_("It has {n} values, and line {other} has {usual}.")
            counts = {"n": len(row.cells) - row.is_labelled, "usual": usual - model.is_labelled}
            raise refusal(row.line, template, other=model.line, **counts)


def _count_or_name(cells: list[str]) -> bool:
    counts = [[str(k) for k in range(first, first + len(cells))] for first in (0, 1)]
    return cells in counts or not any(map(is_number, cells))


def _runs_along(rows: Sequence[Row]) -> bool:
    """Whether each line is a column of the table."""
    labels, width = [row.cells[0] for row in rows], len(rows[0].cells)
    if len(rows) == 1 or width == 1:
        return width > 1
    if any(map(is_number, labels)):
        return len(rows) == 2 and width >= _FEWEST_ALONG and all(is_number(c) for row in rows for c in row.cells)
    if len(set(labels)) < len(labels):
        return False
    if any(map(_TARGET.fullmatch, labels[1:])) and not {"W", "Z"} & set(labels):
        return True
    if are_point_names(labels) and not (labels[0].lower() == "x1" and width - 1 > len(rows)):
        return labels == ["X", "Y"]
    if all(row.is_labelled for row in rows):
        return width - 1 >= len(rows) or not all(is_number(cell) for row in rows for cell in row.cells[1:])
    kinds = [{is_number(cell) for cell in row.cells[1:] if cell not in MISSING} or {True, False} for row in rows]
    if kinds[0] == {False} and all(True in kind for kind in kinds[1:]):  # a header, or a line of the points' names
        return bool(NAMES_HEADER.fullmatch(labels[0])) and width > len(rows) and not are_point_names(labels[1:])
    if any(len(kind) > 1 for kind in kinds):
        return kinds[0] == {True} and width - 1 > len(rows)
    return {True} in kinds and (width - 1 > len(rows) or {False} in kinds)


def _turned(rows: Sequence[Row]) -> Grid:
    first = rows[0]
    has_labels = first.is_labelled or (not is_number(first.cells[0]) and (len(rows) > 1 or is_number(first.cells[-1])))
    columns = zip(*(row.cells[has_labels:] for row in rows), strict=True)
    header = [row.cells[0] for row in rows] if has_labels else []
    return Grid(header, [Row(first.line, cells) for cells in columns], column_lines=[row.line for row in rows])


def _is_header(rows: Sequence[Row]) -> bool:
    """Words over numbers are a header. So are words over words, unless half come up again in their columns."""
    first, *body = (row.cells for row in rows)
    if not body or any(map(is_number, first)):
        return False
    columns = list(zip(*body, strict=True))
    if any(is_number(cell) for column in columns for cell in column):
        return True
    return 2 * sum(name in column for name, column in zip(first, columns, strict=True)) < len(first)


def _from_matrix(text: str, found: re.Match[str]) -> Grid:
    """`X = [[1, 2], [3, 4]]`, and perhaps `y = [0, 1]`."""
    blocks = []
    rest = text
    while True:
        start, end = found.end(), closing_of(rest, found.end())
        inner = "\n" * (line_at(rest, start) - 1) + unbracketed(rest[start:end])
        blocks.append((found.start(), [row_of(line) for line in lines_of(inner)]))
        rest = rest[: found.start()] + re.sub(r"[^\n]", " ", rest[found.start() : end]) + rest[end:]
        if not (following := _MATRIX.search(rest, end)):
            break
        found = following
    rows = blocks[0][1]
    if not rows:
        return Grid((), ())
    check_widths(rows)
    beside = [Row(more[0].line, ["y", *(c for row in more for c in row.cells)]) for _at, more in blocks[1:] if more]
    beside += [row_of(line) for line in lines_of(rest)]
    for column in beside:
        if len(column.cells) - 1 != len(rows):
            template = N_("It has {n} values, and the matrix has {rows} rows.")
            raise refusal(column.line, template, n=len(column.cells) - 1, rows=len(rows))
    if not beside and _runs_along(rows):
        return _turned(rows)
    if not beside:
        has_header = _is_header(rows)
        return Grid(rows[0].cells if has_header else (), rows[has_header:], rows[0].line)
    width = len(rows[0].cells)
    header = [*(f"x{j + 1}" if width > 1 else "x" for j in range(width)), *(column.cells[0] for column in beside)]
    joined = [Row(row.line, [*row.cells, *(one.cells[i] for one in beside)]) for i, row in enumerate(rows, 1)]
    return Grid(header, joined, has_names=False)

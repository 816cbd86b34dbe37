"""Quotation marks that hide a table's shape: around whole rows, or stray ones that pair up across rows."""

import csv
import io
import re
from collections.abc import Iterator

from ..messages import N_, Note, TableError
from ..table import Question
from .dialect import Dialect
from .missing import is_missing_number
from .numbers import looks_numeric
from .sniffing import sniff

_WRAPPED_ROW = re.compile(r'^"((?:[^"\n]|"")*+)"[,;]*$', re.MULTILINE)
_NUMBER_WITH_COMMAS = re.compile(r"\W*[0-9.]+(,[0-9]+|(,[0-9]{3})*(\.[0-9]+)?)\W*")
_HEAD = 20_000  # characters
_MOSTLY = 0.75


def unwrapped(text: str, separator: str | None) -> str:
    """Excel quotes a whole row that it has taken for one cell, when it saves the file again."""
    head = text[:_HEAD].strip("\n")
    if not _WRAPPED_ROW.search(head):
        return text
    lines = [line for line in head.split("\n") if line][:100]
    inner = [_WRAPPED_ROW.sub(_inside, line) for line in lines]
    dialect, widths = sniff("\n".join(inner), separator)
    width = dialect.widths(inner[:1])[0]
    if not dialect.separator.strip(" ") or width < 2 or widths.count(width) < _MOSTLY * len(widths):
        return text
    if all(map(_NUMBER_WITH_COMMAS.fullmatch, inner)):
        return text
    has_numbers = any(looks_numeric(cell) for row in dialect.rows(inner) for cell in row)
    if all(_is_prose(line, dialect) for line in inner) and not has_numbers:  # "Lee, Ann"
        return text

    def row_of(match: re.Match[str]) -> str:
        line = _inside(match)
        is_remark = _is_prose(line, dialect) and not _is_prose(inner[0], dialect)
        return line if dialect.widths([line]) == [width] and not is_remark else match[0]

    return _WRAPPED_ROW.sub(row_of, text)


def _inside(match: re.Match[str]) -> str:
    return match[1].replace('""', '"')


def _is_prose(line: str, dialect: Dialect) -> bool:
    """Whether a space follows every separator, as in a sentence or an address."""
    return line.count(dialect.separator) == line.count(dialect.separator + " ")


def swallowed_rows(text: str, dialect: Dialect, width: int) -> list[range]:
    """The lines, from 0, of each row that runs over several although each of them would make a row by itself."""
    lines = text.split("\n")
    is_padded = _is_prose(lines[0], dialect)

    def are_rows(own: list[str]) -> bool:
        if min(own[0].count(dialect.separator), own[-1].count(dialect.separator)) < width - 1:
            return False
        if not is_padded and (_is_prose(own[0], dialect) or _is_prose(own[-1], dialect)):
            return False
        rows = [_cells(line, dialect) for line in own if line.strip()]
        if not len(rows[0]) == len(rows[-1]) == width or sum(len(row) == width for row in rows) < _MOSTLY * len(rows):
            return False
        return all(_are_alike(pair, dialect.quote) for pair in zip(rows[0], rows[-1], strict=True))

    return [span for span in _long_rows(text, dialect) if width > 1 and are_rows(lines[span.start : span.stop])]


def _are_alike(cells: tuple[str, str], quote: str) -> bool:
    """Whether two cells could be in one column. Those with the quotation marks prove nothing."""
    if any(quote in cell or is_missing_number(cell.strip()) for cell in cells):
        return True
    return looks_numeric(cells[0].strip()) == looks_numeric(cells[1].strip())


def _long_rows(text: str, dialect: Dialect) -> Iterator[range]:
    """The lines of each row that has several. Raises TableError where a quotation mark is not closed."""
    start = end = 0

    def counted() -> Iterator[str]:
        nonlocal end
        for line in io.StringIO(text):
            end += 1
            yield line

    try:
        for _ in dialect.rows(counted(), strict=True):
            if end > start + 1:
                yield range(start, end)
            start = end
    except csv.Error:
        template = N_("A quotation mark opens near row {row} and is not closed properly.")
        raise TableError(template, row=start + 1) from None


def _cells(line: str, dialect: Dialect) -> list[str]:
    """A line as a row by itself. A quotation mark that it does not close is ordinary text."""
    quote, separator = re.escape(dialect.quote), re.escape(dialect.separator)
    cell = rf"(?:^|{separator})(?: *{quote}((?:[^{quote}]|{quote * 2})*+){quote}(?={separator}|$)|([^{separator}]*))"
    return [bare or quoted.replace(dialect.quote * 2, dialect.quote) for quoted, bare in re.findall(cell, line)]


def line_by_line(text: str, dialect: Dialect, spans: list[range]) -> str:
    """The text with the stray quotation marks of these lines escaped."""
    lines, quote = text.split("\n"), dialect.quote
    for span in spans:
        for i in span:
            cells = (quote + cell.replace(quote, quote * 2) + quote for cell in _cells(lines[i], dialect))
            lines[i] = dialect.separator.join(cells)
    return "\n".join(lines)


def question(spans: list[range]) -> Question:
    template = N_(
        "A quotation mark opens in row {first} and closes in row {last}. "
        "Are these separate rows, or is that one cell? They are separate until you choose."
    )
    note = Note(template, first=spans[0].start + 1, last=spans[0].stop)
    return Question("", note, {"stray": Note(N_("Separate rows")), "paired": Note(N_("One cell"))}, option="quotes")

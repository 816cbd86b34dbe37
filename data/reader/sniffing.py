"""Which lines of a text are its table, and which dialect they use.

Titles and notes mislead a sniffer, so it chooses only among the separators that make a table of those lines.
"""

import re

from ..table import SEPARATORS
from .dialect import SPACED, Dialect, usual_width
from .numbers import looks_numeric

_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 500_000
_SNIFFED_CHARACTERS = 3_000
_MARKS = [separator for separator in SEPARATORS if separator.strip(" ")]
_QUOTED_CELL = re.compile(r'"(?<![^,;\t|， \n]")(?:[^"]++|"")*+(?:"(?![^,;\t|， \n])|\Z)')
_SINGLE_QUOTED_CELL = re.compile(r"(^|[,;\t| ])'[^']*'([,;\t| ]|$)")
_HALF_QUOTED_CELL = re.compile(r'"(?<![^\t\n]")(?:[^\t\n]*[^"\t\n])?(?![^\t\n])')


def sniff(text: str, separator: str | None) -> tuple[Dialect, list[int]]:
    """The dialect, and the widths of the table's first rows."""
    blocks = _blocks(text)
    lines = [line for block in blocks for line in block]
    # A lone apostrophe is common, so single quotes count only where they wrap whole cells.
    single = sum(bool(_SINGLE_QUOTED_CELL.search(line)) for line in lines) > len(lines) / 2
    quote = "'" if single and not any('"' in line for line in lines) else '"'

    def dialect_of(lines: list[str]) -> Dialect:
        return Dialect(_separator(lines, quote) if separator is None else separator, quote)

    def table_size(block: list[str]) -> int:
        dialect = dialect_of(block)
        return len(block) * (usual_width(dialect.widths(block)) - 1) * (dialect.fit(block) >= 0.75)

    sizes = [table_size(block) if 2 < len(block) < len(lines) else 0 for block in blocks]
    # The other blocks may be a long preamble or a long list of notes.
    table = blocks[sizes.index(max(sizes))] if max(sizes) >= len(lines) / 4 > 0 else lines
    dialect = dialect_of(table)
    if dialect.separator == "\t" and _has_bare_quotes(text):
        dialect = Dialect("\t", "")
    return dialect, dialect.widths(table)


def _blocks(text: str) -> list[list[str]]:
    """The first rows, grouped at blank lines. Quoted cells are emptied, since they may hold anything."""
    head = _QUOTED_CELL.sub('""', text[:_SAMPLE_CHARACTERS], count=100 * _SAMPLE_LINES).lstrip("\n")
    uncommented = re.sub(r"\A(?:#.*\n)+(?=#.*\n)", "", head)  # the last comment may be the header
    if uncommented.count("\n") > 2:
        head = uncommented
    sample = "\n".join(head.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    return [[line for line in block.split("\n") if line.strip()] for block in re.split(r"\n\s*\n", sample)]


def _has_bare_quotes(text: str) -> bool:
    """Tab-separated text often has no quoting: a cell may begin with a quotation mark, and every line is a row."""
    return bool(_HALF_QUOTED_CELL.search(text)) and len({line.count("\t") for line in text.split("\n") if line}) == 1


def _separator(lines: list[str], quote: str) -> str:
    if not lines or _is_one_column_of_numbers(lines):
        return ""
    fits = {separator: Dialect(separator, quote).fit(lines) for separator in (*_MARKS, *SPACED)}
    best_fit = max(fits[mark] for mark in _MARKS)
    best = [mark for mark in _MARKS if fits[mark] == best_fit > 0]
    spaces = max(SPACED, key=fits.__getitem__)
    if fits[spaces] > 0.5 and _has_spaced_columns(lines):
        by_chance = best_fit < 0.5 or (best == [","] and "," not in lines[0] and ", " not in lines[-1])
        if fits[spaces] > best_fit and by_chance:  # in prose, or as a decimal mark
            return spaces
        if fits[spaces] >= best_fit and best == ["\t"] and _tabs_are_padding(lines):
            return spaces
    if best_fit < 0.5 and _are_words_in_columns(lines):
        return " "
    if len(best) > 1:
        return _among_equals(best, lines, quote)
    return best[0] if best else ""


def _is_one_column_of_numbers(lines: list[str]) -> bool:
    """Under a one-word heading, the comma of 1,5 is a decimal mark."""
    return not re.search("[,;\t|， ]", lines[0]) and all(looks_numeric(line.strip()) for line in lines[1:])


def _has_spaced_columns(lines: list[str]) -> bool:
    """Spaces separate columns if they are lined up, or stand between quoted cells or beside numbers."""
    if sum("  " in line or '" "' in line for line in lines) > len(lines) / 2:
        return True
    numeric = [[looks_numeric(word) for word in line.split()] for line in lines]
    mostly_words = sum(map(sum, numeric)) < sum(map(len, numeric)) / 2
    if mostly_words and len(numeric[0]) < len(numeric[-1]) - 1:  # "address" over "12 High Street"
        return False
    return sum(map(any, numeric)) > len(lines) / 2


def words_in_step(lines: list[str]) -> list[list[str]]:
    """The words of the lines under the first, if nearly all have as many as it has, or one more for a row's name."""
    top, *rows = [line.split() for line in lines if line.strip()] or [[]]
    width = usual_width([len(row) for row in rows] or [1])
    alike = [row for row in rows if len(row) == width]
    is_in_step = len(top) > 1 and width - len(top) in (0, 1) and len(alike) >= max(2, 0.8 * len(rows))
    return alike if is_in_step else []


def _are_words_in_columns(lines: list[str]) -> bool:
    """Unlike names and phrases, they come up again in their place, and beside different ones."""
    rows = words_in_step(lines)
    levels = [len(set(column)) for column in zip(*rows, strict=True)]
    repeating = [count for count in levels if count < len(rows)]
    return len(repeating) > len(levels) / 2 and min(repeating) < len(set(map(tuple, rows))) and max(repeating) > 1


def _tabs_are_padding(lines: list[str]) -> bool:
    """Whether numbers are lined up by spaces as well as tabs, or a doubled tab always makes its row too long."""
    if all(re.search(r"\d\.? {2,}-?\d", line) for line in lines[1:]):
        return True
    usual = usual_width([line.count("\t") + 1 for line in lines])
    doubled = [line for line in lines if "\t\t" in line]
    return bool(doubled) and all(line.strip().count("\t") >= usual for line in doubled)


def _among_equals(marks: list[str], lines: list[str], quote: str) -> str:
    """A comma may be a decimal mark or part of a sentence, so it wins only where it is neither, and splits more."""
    others = [mark for mark in marks if mark != ","]
    if "," in marks and "\t" not in marks and re.search(r"\D,\S|,[^\d\s]", lines[0]):
        widths = {mark: usual_width(Dialect(mark, quote).widths(lines)) for mark in marks}
        if all(widths[","] > widths[mark] for mark in others):
            return ","
    sample = "\n".join(lines)[:_SNIFFED_CHARACTERS].rpartition("\n")[0]
    import clevercsv  # slow to import, and few files get this far

    sniffed = clevercsv.Detector().detect(sample, delimiters=others) if len(others) > 1 else None
    return str(sniffed.delimiter) if sniffed and sniffed.delimiter in others else others[0]

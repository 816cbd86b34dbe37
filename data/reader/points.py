"""Points as an exercise writes them: in brackets, or with a row for each coordinate."""

import re

from ..messages import N_, TableError
from .brackets import FLAT, Point, points_in
from .grid import Body
from .numbers import looks_numeric

_POINT = re.compile(FLAT)
_NAMED_POINT = re.compile(rf"(?<!\w)(?P<name>\w{{1,12}}+) *+[=:]? *+{FLAT}")
_SET_NAME = re.compile(r"\s*+\w{1,12}+ *+[=:] *+(?=[{\[]\s*+\w*+[(（\[])")
_AROUND = " \t,;，；、()（）[]{}"
_LABEL = re.compile(r"(?:[:：=→]|->)? *+([^,;，；\t()（）\[\]]*+)")
_OPENING = re.compile(r"\s*+(?:.{0,200}+\n\s*+)??[^\n,;\t(（\[\"]{0,20}+[(（\[]")
_AMOUNT = re.compile(r"[^\d,]{0,3}\d{1,3}(?:[,. ]\d{3})+(?:[.,]\d+)?[^\d,]{0,3}")
_DECIMAL_COMMAS = re.compile(r"[^,]+(?:,[0-9]+)?(?:, [^,]+(?:,[0-9]+)?)+")

_NUMBER = r"[-+−]?[0-9]*\.?[0-9]+"
_NAMED_NUMBERS = re.compile(rf"([^\W\d][^:=]*?)\s*[:=]?\s*[(\[]?(?<![\w.]){_NUMBER}(?:[ ,;]+{_NUMBER})+[)\]]?")
_COORDINATES = (["x", "y"], ["x1", "x2"])
_MOST_COORDINATES = 4


def unbracketed(text: str) -> str:
    """A row for each point, if under any heading the text is nothing but points such as (1, 2.1) or A(1, 2)."""
    if not _OPENING.match(text):
        return text
    heading, lines = "", list[list[Point]]()
    for line in text.split("\n"):
        points = _points(line)
        if points is None and (heading or any(lines)):
            return text
        heading = line if points is None else heading
        lines.append(points or [])
    every = [point for points in lines for point in points]
    if not every or _may_be_amounts(every, heading, text):
        return text
    separator = _separator([point.inside for point in every])
    insides = [_split(point.inside, separator) for point in every]
    if not all(len(cells) > 1 and any(map(looks_numeric, cells)) for cells in insides):
        return text
    names = _names(heading, every[0], separator)
    if names is None or (len(names) > 1 and max(map(len, lines)) > 1):
        return text
    rows = [row for points in lines for row in [_row(point, separator) for point in points] or [[]]]
    if heading:
        rows[text.split("\n").index(heading)] = names
    has_title = bool(heading) and len(names) == 1  # under which 1,2 would be one number
    sign = ";" if has_title or any("," in cell for row in rows for cell in row) else ","
    return "\n".join(map(sign.join, rows))


def _points(line: str) -> list[Point] | None:
    """None if the line holds anything else."""
    line = line[name.end() :] if (name := _SET_NAME.match(line)) else line
    points = list(points_in(line, _NAMED_POINT if _NAMED_POINT.match(line.lstrip(_AROUND)) else _POINT))
    if (points[0].before if points else line).strip(_AROUND) or (points and not re.search(r"\d", line)):
        return None
    for point in points:
        if not (label := _LABEL.fullmatch(point.after.strip(_AROUND))):
            return None
        point.label = label[1]
    return points


def _row(point: Point, separator: str | None) -> list[str]:
    return point.row(_split(point.inside, separator))


def _may_be_amounts(points: list[Point], heading: str, text: str) -> bool:
    """Accounts write −1,234 as (1,234)."""
    if heading and len(heading.split()) == 1 and heading.strip().isalnum():
        return not any(", " in point.inside for point in points)
    is_in_a_table = bool(points[0].name or re.search("[\t;]", text) or (heading and "," not in heading))
    return is_in_a_table and all(_AMOUNT.fullmatch(point.inside) for point in points)


def _separator(insides: list[str]) -> str | None:
    """Where a semicolon, or a comma and a space, separates them, the comma of 2,1 is a decimal mark."""
    if all(map(_DECIMAL_COMMAS.fullmatch, insides)):
        return ", "
    return next((pattern for pattern in ("[;；]", "\t", "[,，]") if re.search(pattern, insides[0])), None)


def _split(text: str, separator: str | None) -> list[str]:
    return [cell.strip().strip("'\"") for cell in re.split(separator or r"\s+", text.strip())]


def _names(heading: str, first: Point, separator: str | None) -> list[str] | None:
    """The heading as the columns' names or as a title. None where it has other columns than the points do."""
    bare, width = heading.strip(_AROUND), len(_row(first, separator))
    if not re.search("[,;，；\t]", bare):
        return bare.split() if len(bare.split()) == width and not bare.endswith((":", "：")) else [heading]
    names = _split(bare, "[,;，；\t]")
    if first.name and len(names) == width - 1:
        return ["", *names]
    return names if len(names) == width else None


def check_not_sideways(body: Body, fewest_rows: int) -> None:
    """Each line is a name and then numbers. It is no table of named rows if there are too few, or they are x and y."""
    if body.layout is None or len(body.cells) > _MOST_COORDINATES:
        return
    rows = body.layout.grid.cells.iloc[: 10 * _MOST_COORDINATES].to_numpy()
    lines = [" ".join(filter(None, row)) for row in rows if any(row)]
    named = [_NAMED_NUMBERS.fullmatch(line) for line in lines]
    if len(lines) < 2 or not all(named):
        return
    names = [found[1].casefold() for found in named if found]
    has_more_points = len(re.findall(_NUMBER, lines[0].removeprefix(lines[0].split()[0]))) > len(lines)
    if has_more_points and (len(body.cells) < fewest_rows or names[:2] in _COORDINATES):
        template = N_(
            "The data seems to run sideways, with a row for each of {names}. "
            "Write each as a column, with one point to a row."
        )
        raise TableError(template, names=[f"“{found[1][:30]}”" for found in named if found])

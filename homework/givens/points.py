"""Points in brackets, with or without names, and with a class after each or before several."""

import re
from dataclasses import dataclass, field, replace

from byhand.data.reader.brackets import NESTED, Point, points_in
from byhand.engine.errors import InputError
from byhand.i18n import N_

from .cells import NUMBER, Grid, Line, Row, cells_of, closing_of, is_number, line_at, lines_of, refusal
from .plain import ROW_BREAK

_POINT = re.compile(
    rf"\(\s*{NUMBER}(?:/{NUMBER})?\s*[,; ]|\(\s*\(|^[ \t{{]*(?:\w+ ?= ?)?\([^()\n]*,[^()\n]*\)", re.MULTILINE
)
_NAMED = re.compile(r"\w\([^()\n,]*+,[^()\n]*+\)")  # A(weak, 1), though once it may be a heading with its units
_BRACKETED = re.compile(NESTED)
_ON_A_LINE = re.compile(rf"\w\({NUMBER}(?:/{NUMBER})?\)")
_COLUMN = re.compile(r"\s*([xyXY]\d*) ?[:=] ?[(\[][^()\[\]]*[)\]][\s,;.]*")
_SQUARE = re.compile(r"(\w ?= ?)\[([^\[\]()]*)\]")
_OWN_LABEL = re.compile(r"(?<=\))[ ,;]{0,9}(?:y\w?\d*|class|label|target|类别|标签) ?[:=] ?([^\s,;()]+)(?![^\s,;])")
_CLASS_IS = re.compile(r"([正负][实样]?[例类本])点?[是为有]:?")
_WORD = r"[^\s,;:=|()→>]{1,40}"
_HEAD = re.compile(
    rf"(?:(?:^|(?<=[,;.]))(?P<group>[^,;:=|()]{{1,40}})[:=] *)?(?:(?P<name>{_WORD})(?P<sign>[ \t|]*[:=,]?[ \t|]*))?$"
)
_LABEL = re.compile(r"(?i)(?:(?:y\w*|class|label|target|类别|标签) ?[:=] ?)?([^,;:=|()]+)")
_CLASS_WORD = re.compile(r"(?i)[-+]|[-+]\d|pos\w*|neg\w*|class.*|[正负反].*|.*类")
_AROUND = " \t,;:=|→"
_LONGEST_HEAD = 100


@dataclass
class _Point(Point):
    cells: list[str] = field(default_factory=list)
    group: str = ""  # of this point and those after it
    may_be_group: bool = False  # its name stood before a colon or an equals sign


def has_points(text: str) -> bool:
    """`x = (1, 2, 3)` over `y = (2, 4, 6)` are columns."""
    columns = [_COLUMN.fullmatch(line.text) for line in lines_of(text)]
    if all(columns) and any(found and found[1].lower() == "y" for found in columns):
        return False
    vectors = [found[1].strip(" =") for found in _SQUARE.finditer(text)]
    are_vectors = len(vectors) > 2 and all(map(str.isdecimal, vectors)) and "[[" not in text
    rest, count = _ON_A_LINE.subn("", text)
    are_on_a_line = count > 1 and not re.search(r"\d[ \t,|]+[-+]?\d+[ \t,|]+[-+]?\d", rest)  # X(1) may name a row
    are_named = len(_NAMED.findall(text.strip().partition("\n")[2] or text)) > 1
    return bool(_POINT.search(text)) or are_named or are_on_a_line or are_vectors


def read_points(text: str) -> Grid:
    text = _OWN_LABEL.sub(r" \1", _SQUARE.sub(r"\1(\2)", text))
    text = _CLASS_IS.sub(r"\1:", text)
    text = re.sub(r"[\[\]{}]", " ", text).replace("->", "→").replace("=>", "→").replace(ROW_BREAK, ";")
    points: list[_Point] = []
    for found in points_in(text, _BRACKETED):
        _check_brackets(text, found.start - len(found.before), found.start)
        point = _with_cells(found)
        _read_between(point.before, points, point)
        points.append(point)
    rest = points[-1].after if points else text
    _check_brackets(text, len(text) - len(rest), len(text))
    if points:
        _read_between(rest + "\n", points, _Point("", line=line_at(text, len(text)) + 1))
    header = points.pop(0).cells if _is_header(points) else []
    _settle_groups(points)
    if len(points) > 2 and all(point.label not in ("", "?") for point in points[:-1]):
        points[-1].label = points[-1].label or "?"  # the last point alone has no class, so it is the one to predict
    grid = _grid(points)
    return replace(grid, header=header) if grid.rows and len(header) == len(grid.rows[0].cells) else grid


def _is_header(points: list[_Point]) -> bool:
    """As (x, y) is, before points that have numbers."""
    return len(points) > 1 and not any(map(is_number, points[0].cells)) and any(map(is_number, points[1].cells))


def _check_brackets(text: str, start: int, end: int) -> None:
    """Between two points, a bracket is either not closed or holds something else."""
    if (opening := text.find("(", start, end)) >= 0:
        raise _no_point(line_at(text, opening), text[opening + 1 : closing_of(text, opening) - 1])


def _no_point(line: int, inside: str) -> InputError:
    return refusal(line, N_("“{text}” cannot be read as a point."), text=f"({' '.join(inside.split())[:40]})")


def _with_cells(point: Point) -> _Point:
    coordinates = " ".join(point.inside.replace(";", ",").split())
    cells = cells_of(Line(point.line, coordinates)) if coordinates.strip(", ") else []
    if not cells:
        raise _no_point(point.line, point.inside)
    return _Point(**vars(point), cells=cells)


def _read_between(gap: str, before: list[_Point], point: _Point) -> None:
    """What stands between two points ends the first, as its class, and begins the second, as its name."""
    *above, last = gap.split("\n")
    opens_line = bool(above) or not before
    last = last.strip(" \t|") + " " * last.endswith(" ") if opens_line else last
    head = _HEAD.search(last, max(0, len(last) - _LONGEST_HEAD))
    assert head
    group, name, sign = (head["group"] or "").strip(), head["name"] or "", head["sign"] or ""
    if group and not name:
        group, name, sign = "", group, ":"
    is_marked = bool(sign.strip(" \t|,"))
    start = len(last)
    if opens_line or is_marked or _is_name(name, sign, before[-1]):
        point.name, point.group, point.may_be_group = name, group, is_marked and not group
        start = head.start()
    if opens_line and last[:start].strip(_AROUND):
        raise refusal(point.line, N_("“{text}” cannot be read as a point."), text=last.strip()[:40])
    if before:
        _read_label(above.pop(0) if above else last[:start], before[-1])
    for number, text in enumerate(above, point.line - len(above)):
        is_title = not before and not any(map(is_number, re.split(r"[\s,;|]+", text)))
        if text.rstrip().endswith((":", "=")) and point.cells:
            point.group = text.strip(_AROUND)
        elif text.strip(_AROUND + ".") and not is_title:
            raise refusal(number, N_("“{text}” cannot be read as a point."), text=text.strip()[:40])


def _is_name(word: str, sign: str, before: _Point) -> bool:
    """Whether a word between two points is the name of the second, and not the class of the first."""
    if not word[:1].isalpha() or word in ("and", "和"):
        return False
    return not sign or (bool(before.name) and "," not in sign)


def _read_label(text: str, point: _Point) -> None:
    text = re.sub(r"(?:^|[\s,])(?:and|和)\s*$", "", text).strip(_AROUND).rstrip(".")
    if not text:
        return
    label = _LABEL.fullmatch(text)
    if not label or point.label:
        raise refusal(point.line, N_("“{text}” cannot be read as a point."), text=text[:40])
    point.label = label[1].strip()


def _settle_groups(points: list[_Point]) -> None:
    """`positive: (3,3), (4,3)` names a class, and `A: (3,3)` a point. One heading over all of them is a title."""
    marked = [point for point in points if point.may_be_group]
    words = [point.name for point in marked]
    are_classes = len(set(words)) < len(words) and all(point.may_be_group for point in points)
    if not all(point.name for point in points) or are_classes or all(map(_CLASS_WORD.fullmatch, words)):
        for point in marked:
            point.group, point.name = point.name, ""
    if sum(bool(point.group) for point in points) < 2:
        return
    head = points[0]
    for point in points:
        head = point if point.group else head
        stands_apart = point.name and not head.name and point.line > head.line
        group = "" if stands_apart else head.group
        if group and point.label not in ("", "?"):
            raise refusal(
                point.line, N_("This point has two classes: “{first}” and “{second}”."), first=group, second=point.label
            )
        point.label = point.label or group


def _grid(points: list[_Point]) -> Grid:
    has_names = any(point.name for point in points if point.label != "?")
    has_labels = any(point.label for point in points)
    rows = []
    for place, point in enumerate(points, 1):
        shown = f"{point.name}({', '.join(point.cells)[:40]})"
        if len(point.cells) != len(points[0].cells):
            template = N_("{point} has {n} coordinates, and the first point has {usual}.")
            raise refusal(point.line, template, point=shown, n=len(point.cells), usual=len(points[0].cells))
        if has_labels and not point.label:
            template = N_("{point} has no class or target, and other points have. Put “?” after a point to predict.")
            raise refusal(point.line, template, point=shown)
        point.name = (point.name.rstrip(".") or str(place)) if has_names else ""
        rows.append(Row(point.line, point.row(point.cells)))
    return Grid((), rows, has_names=has_names, has_labels=has_labels)

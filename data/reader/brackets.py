"""Text as points in brackets and the words around them. A file and a typed exercise each say what the words mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

# Innermost brackets, so that any around a list of points are passed over.
FLAT = r"(?:[(（](?P<round>[^()（）\[\]\n]++)[)）]|\[(?P<square>[^()（）\[\]\n]++)\])"
# Round ones, over any number of lines, which may hold a class as well: ((3, 3), +1).
NESTED = r"\((?:\s*+\((?P<inner>[^()]*+)\)[\s,;:]*+(?P<label>[^(),]*+)|(?P<round>[^()]*+))\)"


@dataclass
class Point:
    inside: str
    name: str = ""
    label: str = ""
    line: int = 1  # where it begins
    start: int = 0  # its place in the text
    before: str = ""  # all since the last point
    after: str = ""  # all until the next

    def row(self, coordinates: Sequence[str]) -> list[str]:
        return [*filter(None, [self.name]), *coordinates, *filter(None, [self.label])]


def points_in(text: str, pattern: re.Pattern[str]) -> Iterator[Point]:
    """`pattern` holds FLAT or NESTED, and may have a group called `name`."""
    matches = list(pattern.finditer(text))
    starts = [*(found.start() for found in matches), len(text)]
    done, line = 0, 1
    for found, following in zip(matches, starts[1:], strict=True):
        parts = found.groupdict("")
        before = text[done : found.start()]
        line += before.count("\n")
        inside = parts["round"] or parts.get("square") or parts.get("inner", "")
        label = parts.get("label", "").strip()
        yield Point(inside, parts.get("name", ""), label, line, found.start(), before, text[found.end() : following])
        line += found[0].count("\n")
        done = found.end()

"""Keeping a question's numbers off the screen: out of text, out of tables, and out of plots."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.homework.checking.shortening import LEAST_DIGITS, digits_of, is_same, unit_of
from byhand.i18n import _
from byhand.lab.wire import dumps

Wire = dict[str, Any]

_BLANK = "?"
_NUMBER = re.compile(
    r"[−+-]?(?<![\w.])(?P<size>\d+/[1-9]\d*(?![\d.])|\d+(?:\.\d+)?(?:e[−+-]?\d+)?)(?P<percent>%)?", re.A
)
_BEFORE_A_VALUE = re.compile(r"(^|[=≈:：] ?)$")
_TELLING_DIGITS = 3  # two numbers seldom agree this far by chance
_SAME_PLACE = 1e-6
_HALF = 0.500001


@dataclass(frozen=True)
class Cover:
    """`secrets` go from text and from plots, and `others` from text alone.

    A short one may equal a number that the student needs. So the table's `cells` stay, and in text the `givens` too.
    """

    secrets: Collection[float] = ()
    others: Collection[float] = ()
    cells: Collection[float] = ()
    givens: Collection[float] = ()

    def text(self, text: str, *, is_name: bool = False) -> str:
        """A small whole number is a value only where it stands alone or after a sign, and never in a name."""

        hidden = [abs(number) for number in (*self.secrets, *self.others)]

        def masked(found: re.Match[str]) -> str:
            top, _bar, bottom = found["size"].replace("−", "-").partition("/")
            size = float(top) / float(bottom or 1) / (100 if found["percent"] else 1)
            if found["size"].isdigit() and len(top) < _TELLING_DIGITS and not found["percent"]:
                is_told = not is_name and size in hidden and bool(_BEFORE_A_VALUE.search(text, 0, found.start()))
            else:
                digits = 0 if bottom else len(top.partition("e")[0].replace(".", "").lstrip("0"))
                is_told = any(_rounds_to(number, size, digits) for number in hidden)
            is_padded = "." in top and top.endswith("0")  # as a result is, and no number that was given
            if not is_told or (not is_padded and _is_among(size, map(abs, (*self.cells, *self.givens)))):
                return found[0]
            return _BLANK

        return _NUMBER.sub(masked, text)

    def panel(self, wire: Wire) -> Wire:
        wire = wire | {"title": self.text(wire["title"])}
        return self._plot(wire) if wire["kind"] == "plot" else self._sheet(wire) if wire["kind"] == "sheet" else wire

    def finds(self, wires: Sequence[Wire]) -> bool:
        """Whether these panels show a secret."""
        return any(dumps(self.panel(wire)) != dumps(Cover().panel(wire)) for wire in wires)

    def _sheet(self, wire: Wire) -> Wire:
        rows = [[self.text(cell, is_name=not j) for j, cell in enumerate(row)] for row in wire["rows"]]
        return wire | {"header": [self.text(name, is_name=True) for name in wire["header"]], "rows": rows}

    def _plot(self, wire: Wire) -> Wire:
        layout = dict(wire["layout"])
        axes = layout.get("scene", layout)
        # A value cannot be read off an axis that is hidden, or whose ticks are names.
        scales = {name: axis for name in "xyz" if (axis := axes.get(f"{name}axis")) and _is_scale(axis)}
        marks = {part: [self._trace(trace, scales) for trace in wire[part]] for part in ("traces", "clouds")}
        handles = [one for one in wire["handles"] if not self._hits(one, scales).any()]
        if "annotations" in layout:
            kept = (note for note in layout["annotations"] if not self._hits(_unlogged(note, scales), scales).any())
            layout["annotations"] = [note | {"text": self.text(note["text"])} for note in kept]
        for name in {"xaxis", "yaxis"} & layout.keys():
            layout[name] = self._axis(layout[name])
        if _is_drawn(wire) and not _is_drawn(marks):
            waits = {"text": _("Drawn once you have answered"), "showarrow": False, "xref": "paper", "yref": "paper"}
            layout["annotations"] = [waits | {"x": 0.5, "y": 0.5}]
        handles = [one | {"label": self.text(one["label"])} for one in handles if "control" in one]
        return wire | marks | {"layout": layout, "handles": handles, "editable": None}

    def _axis(self, axis: Wire) -> Wire:
        axis = axis | {"title": {"text": self.text(axis["title"]["text"])}}
        if "ticktext" in axis:
            axis["ticktext"] = [self.text(str(tick), is_name=True) for tick in axis["ticktext"]]
        return axis

    def _trace(self, trace: Wire, scales: Mapping[str, Wire]) -> Wire:
        trace = dict(trace)
        if "name" in trace:
            trace["name"] = self.text(trace["name"])
        texts = trace.get("text", ())
        if len(texts):
            trace["text"] = [self.text(text) for text in texts]
        if np.ndim(trace.get("x", 0)) != 1:
            return trace
        hits = self._hits(trace, scales)
        if trace["type"] == "bar" and len(texts) == len(hits):  # its label gives it a scale
            hits |= np.not_equal(texts, [*map(replace(self, others=()).text, texts)])
        if not hits.any():
            return trace
        if trace.get("mode") in ("lines", "faces"):  # a gap in a curve would show where the point was
            pieces = np.cumsum(np.isnan(trace["x"]))
            hits = np.isin(pieces, pieces[hits])
        if "text" in trace:
            trace["text"] = ["" if hit else text for text, hit in zip(trace["text"], hits, strict=False)]
        return trace | {name: np.where(hits, np.nan, trace[name]) for name in "xyz" if name in trace}

    def _hits(self, mark: Wire, scales: Mapping[str, Wire]) -> Any:
        """Which of its points stand at a secret. A short one counts only as the height of a dot or a bar."""
        is_lying, is_dot = mark.get("orientation") == "h", "marker" in mark or "control" in mark
        hits = np.zeros(np.size(mark["x"]), bool)
        for name in scales.keys() & mark.keys():
            is_height = name == ("x" if is_lying else "y") and (is_dot or mark.get("mode") == "lines")
            places: list[Floats] = [np.ravel(np.asarray(mark[name], float))]
            if is_height and mark.get("type") == "bar":
                places.append(places[0] + mark.get("base", 0))
            for secret in self.secrets:
                is_short = digits_of(secret) < _TELLING_DIGITS
                is_outline = secret.is_integer() and not is_dot
                if (is_short and (is_outline or not is_height)) or _is_among(secret, self.cells):
                    continue
                for place in places:
                    hits |= np.abs(place - secret) <= _SAME_PLACE * abs(secret)
        return hits


def _is_among(number: float, numbers: Iterable[float]) -> bool:
    return any(is_same(number, one) for one in numbers)


def _rounds_to(number: float, written: float, digits: int) -> bool:
    """To fewer digits than would be marked right, it tells nothing."""
    if is_same(number, written) or not (written and digits >= LEAST_DIGITS):
        return is_same(number, written)
    return abs(number - written) <= unit_of(written, digits) * _HALF


def _is_scale(axis: Wire) -> bool:
    return axis.get("visible", True) and all(re.match(r"[−-]?\d", str(tick)) for tick in axis.get("ticktext", ()))


def _is_drawn(wire: Wire) -> bool:
    return any(np.isfinite(np.asarray(one.get("x", 0), float)).any() for one in (*wire["traces"], *wire["clouds"]))


def _unlogged(note: Wire, scales: Mapping[str, Wire]) -> Wire:
    """Plotly places annotations on a log axis by their logarithm."""
    logs = (name for name, axis in scales.items() if axis["type"] == "log" and name in note)
    return note | {name: math.pow(10, note[name]) for name in logs}

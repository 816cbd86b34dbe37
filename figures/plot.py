"""A 2-D figure, built up mark by mark. Give a mark a `name` to put it in the legend."""

from collections.abc import Mapping, Sequence, Set
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats
from byhand.i18n import _
from byhand.lab.panels import Panel
from byhand.lab.worked import Mark

from .places import Marks, Places
from .theme import INK, MUTED, PAPER

Dash = Literal["solid", "dash", "dot", "dashdot"]
Color = str | Sequence[str]
Side = Literal["center", "above", "below", "left", "right"]

_RULE: dict[str, Any] = {"width": 1.5, "dash": "dash"}
_WORKED_POINTS = {"probe": "star-open", "query": "star", "u": "star", "v": "star-open"}  # by their controls
_ANCHORS: dict[str, dict[str, Any]] = {
    "center": {},
    "above": {"yanchor": "bottom", "yshift": 5},
    "below": {"yanchor": "top", "yshift": -5},
    "left": {"xanchor": "right", "xshift": -6},
    "right": {"xanchor": "left", "xshift": 6},
}


@dataclass(frozen=True)
class Axis:
    """Give a range wherever steps play, so that the axis holds still."""

    title: str = ""
    range: tuple[float, float] | None = None
    log: bool = False
    ticks: Mapping[float, str] | Sequence[str] | None = None  # a list names positions 0, 1, 2, …
    hidden: bool = False
    whole: bool = False  # it counts something, so ticks are whole numbers

    @classmethod
    def over(cls, title: str, *values: ArrayLike, pad: float = 0.06, log: bool = False, whole: bool = False) -> "Axis":
        """An axis that holds all of the finite `values`, with a little room at each end."""
        every = np.concatenate([np.ravel(np.asarray(part, dtype=float)) for part in values])
        every = every[np.isfinite(every) & ((every > 0) | (not log))]
        every = (np.log10(every) if log else every) if len(every) else np.zeros(1)
        room = pad * float(np.ptp(every)) or (0.5 if log else 0.5 * abs(float(every[0])) or 1.0)
        low, high = float(every.min() - room), float(every.max() + room)
        return cls(title, (10**low, 10**high) if log else (low, high), log, whole=whole)

    def wire(self) -> dict[str, Any]:
        axis: dict[str, Any] = {"title": {"text": self.title}, "type": "log" if self.log else "linear"}
        if self.range:
            axis["range"] = (np.log10(self.range) if self.log else np.array(self.range, dtype=float)).tolist()
        if self.ticks is not None:
            ticks = self.ticks if isinstance(self.ticks, Mapping) else dict(enumerate(self.ticks))
            axis |= {"tickvals": list(ticks), "ticktext": list(ticks.values()), "automargin": True, "showgrid": False}
        elif self.range and self.log and (decades := abs(axis["range"][1] - axis["range"][0])) > 1.5:
            axis["dtick"] = max(1, round(decades / 6))
        elif self.range and self.whole and abs(self.range[1] - self.range[0]) < 9:
            axis["dtick"] = 1
        return axis | ({"visible": False, "fixedrange": True} if self.hidden else {})


class Plot(Panel):
    """`equal` makes one unit as long on y as on x. A number is the ratio of those lengths instead."""

    def __init__(self, title: str, x: Axis, y: Axis, *, equal: float = False) -> None:
        self.title, self.x, self.y = title, x, y
        self.layout: dict[str, Any] = {"xaxis": x.wire(), "yaxis": y.wire()}
        if equal:
            self.layout["xaxis"]["constrain"] = "domain"
            self.layout["yaxis"] |= {"scaleanchor": "x", "scaleratio": float(equal), "constrain": "domain"}
        self.traces: list[dict[str, Any]] = []
        self.clouds: list[dict[str, Any]] = []
        self.handles: list[dict[str, Any]] = []
        self.image: dict[str, Any] | None = None
        self.editable: dict[str, Any] | None = None
        self.places = Places()

    def add(self, trace: dict[str, Any], name: str = "") -> None:
        """Any Plotly trace, for what the methods below do not cover."""
        self.traces.append({"type": "scatter", "hoverinfo": "skip", **trace} | ({"name": name} if name else {}))

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: str = INK,
        name: str = "",
        *,
        width: float = 2.5,
        dash: Dash = "solid",
        opacity: float = 1,
        shape: Literal["linear", "hv", "hvh"] = "linear",
    ) -> None:
        """NaN breaks the line, so many lines of one style are one cheap trace."""
        xs, ys = _flat(x), _flat(y)
        if shape != "linear" and len(xs):  # steps, which rise at the next x or halfway to it
            rises = xs[1:] if shape == "hv" else xs[:-1] / 2 + xs[1:] / 2
            xs, ys = np.concatenate([xs[:1], rises.repeat(2), xs[-1:]]), ys.repeat(2)
        style = {"color": color, "width": width, "dash": dash, "simplify": False}
        self.add({"mode": "lines", "x": xs, "y": ys, "line": style, "opacity": opacity}, name)

    def lines(self, x: ArrayLike, y: ArrayLike, color: str = INK, name: str = "", **style: Any) -> None:
        """One line for each row of x and y, which broadcast to (lines, points)."""
        self.line(*_broken(x, y), color, name, **style)

    def segments(self, starts: ArrayLike, ends: ArrayLike, color: str = INK, name: str = "", **style: Any) -> None:
        """A segment from each start to its end, both (n, 2)."""
        both = np.stack(np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends)), axis=1)
        self.lines(both[..., 0], both[..., 1], color, name, **style)

    def hline(self, y: float, color: str = MUTED, name: str = "", **style: Any) -> None:
        assert self.x.range, "a rule needs the other axis to have a range"
        self.line(self.x.range, [y, y], color, name, **_RULE | style)

    def vline(self, x: float, color: str = MUTED, name: str = "", **style: Any) -> None:
        assert self.y.range, "a rule needs the other axis to have a range"
        self.line([x, x], self.y.range, color, name, **_RULE | style)

    def polygons(self, x: ArrayLike, y: ArrayLike, fill: str, name: str = "", *, outline: str | None = None) -> None:
        """A filled shape for each row of x and y. Use `theme.faded` for the fill."""
        xs, ys = (np.column_stack([v, v[:, 0]]) for v in np.broadcast_arrays(np.atleast_2d(x), np.atleast_2d(y)))
        xs, ys = _broken(xs, ys)
        line = {"color": outline or fill, "width": 1.2 if outline else 0}
        self.add({"mode": "lines", "x": xs, "y": ys, "fill": "toself", "fillcolor": fill, "line": line}, name)

    def boxes(
        self, x0: ArrayLike, x1: ArrayLike, y0: ArrayLike, y1: ArrayLike, fill: str, name: str = "", **style: Any
    ) -> None:
        left, right, bottom, top = np.broadcast_arrays(*map(_flat, (x0, x1, y0, y1)))
        x, y = np.column_stack([left, right, right, left]), np.column_stack([bottom, bottom, top, top])
        self.polygons(x, y, fill, name, **style)

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, fill: str, name: str = "") -> None:
        xs, lows, highs = np.broadcast_arrays(_flat(x), _flat(low), _flat(high))
        self.polygons(np.append(xs, xs[::-1]), np.append(lows, highs[::-1]), fill, name)

    def contour(
        self,
        xs: Floats,
        ys: Floats,
        values: Floats,
        levels: Sequence[float],
        color: str = INK,
        name: str = "",
        **style: Any,
    ) -> None:
        """Where `values`, indexed [row of ys, column of xs], crosses each level."""
        tracer = contour_generator(xs, ys, values, line_type="ChunkCombinedNan")
        found: list[Any] = [tracer.lines(level)[0][0] for level in levels]
        gap = np.full((1, 2), np.nan)
        points = np.vstack([gap, *(part for line in found if line is not None for part in (line, gap))])
        self.line(points[:, 0], points[:, 1], color, name, **style)

    def markers(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: Color = INK,
        name: str = "",
        *,
        symbol: str = "circle",
        size: ArrayLike = 9,
        opacity: ArrayLike = 1,
        under: bool = False,
    ) -> None:
        """A symbol of `theme.CLASS_SYMBOLS`, or one with "-open" added.

        Marks `under` the lines go on the canvas, where hundreds of them play at full speed.
        """
        style = marker_style(color, symbol, size, opacity)
        self.add({"mode": "markers", "x": _flat(x), "y": _flat(y), "marker": style}, name)
        if under:
            self.clouds.append(self.traces.pop())

    def bars(
        self,
        at: ArrayLike,
        heights: ArrayLike,
        color: Color,
        name: str = "",
        *,
        base: ArrayLike = 0,
        width: ArrayLike = 0.7,
        text: Sequence[str] | None = None,
        inside: bool = False,
        horizontal: bool = False,
        marks: Marks = (),
    ) -> None:
        """Bars stand where they are put: stack them with `base`, and group them with `at` and `width`."""
        x, y = (_flat(heights), _flat(at)) if horizontal else (_flat(at), _flat(heights))
        if len(marks):
            across = (_flat(at) - _flat(width) / 2, _flat(at) + _flat(width) / 2)
            along = (_flat(base), _flat(base) + _flat(heights))
            self.mark_boxes(marks, *((*along, *across) if horizontal else (*across, *along)))
        trace = {"type": "bar", "x": x, "y": y, "base": _one_or_many(base), "width": _one_or_many(width)}
        trace |= {"orientation": "h" if horizontal else "v", "marker": {"color": color}}
        if text is not None:
            trace |= {"text": list(text), "textposition": "inside" if inside else "outside", "cliponaxis": False}
            trace |= {"insidetextanchor": "middle", "outsidetextfont": {"color": INK}, "textangle": 0}
            if (color if isinstance(color, str) else "".join(color[:1])).startswith("#"):
                trace["insidetextfont"] = {"color": "black"}  # Plotly would pick white, which has too little contrast
        self.add(trace, name)

    def text(
        self,
        x: ArrayLike,
        y: ArrayLike,
        texts: Sequence[str],
        color: Color = INK,
        *,
        size: float = 13,
        position: str = "middle center",
    ) -> None:
        """Many short labels at once. "\\n" starts a new line."""
        font = {"color": color, "size": size}
        trace = {"mode": "text", "x": _flat(x), "y": _flat(y), "text": list(texts), "textposition": position}
        self.add(trace | {"textfont": font, "cliponaxis": False})

    def label(
        self,
        x: float,
        y: float,
        text: str,
        color: str = INK,
        *,
        side: Side = "center",
        size: float = 13,
        border: str | None = None,
    ) -> None:
        """One label on a backing that keeps it readable over marks. It is slower to draw than `text`."""
        note = {"text": text, "showarrow": False, "font": {"color": color, "size": size}, "bgcolor": PAPER}
        note |= {"bordercolor": border, "borderwidth": 1.5, "borderpad": 3} if border else {"opacity": 0.9}
        self.layout.setdefault("annotations", []).append(note | self._place(x, y) | _ANCHORS[side])

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str = INK, *, width: float = 2) -> None:
        tail = self._place(*_flat(start))
        note = {"ax": tail["x"], "ay": tail["y"], "axref": "x", "ayref": "y", "text": "", "arrowcolor": color}
        note |= {"arrowwidth": width, "arrowhead": 2}
        self.layout.setdefault("annotations", []).append(note | self._place(*_flat(end)))

    def paint(self, image: str, xs: Floats, ys: Floats, *, smooth: bool = True) -> None:
        """Put an image from `shading` under the plot, with its pixels centred on the evenly spaced xs and ys."""
        edges = [(v[0] - half, v[-1] + half) for v in (xs, ys) for half in [(v[1] - v[0]) / 2 if len(v) > 1 else 0.5]]
        self.image = {"source": image, "x": edges[0], "y": edges[1], "smooth": smooth}

    def handle(
        self, control: str, x: float, y: float, *, value: str = "{x},{y}", label: str = "", color: str = INK
    ) -> None:
        """A ring to drag. Dropping it sets `control` to the text `value`, with {x} and {y} filled in.

        It moves only along the axes that `value` names.
        """
        self.handles.append({"control": control, "x": x, "y": y, "value": value, "label": label, "color": color})

    def hotspot(self, x: float, y: float, settings: Mapping[str, str], *, radius: float = 22) -> None:
        """A click within `radius` pixels sets these controls, each to a text as in a link."""
        self.handles.append({"x": x, "y": y, "sets": dict(settings), "radius": radius})

    def still(self) -> "Plot":
        """A copy for paper, with nothing to drag or click. A point that the working is about stays, as a mark."""
        plot = copy(self)
        plot.traces, plot.handles, plot.editable = [*self.traces], [], None
        for handle in self.handles:
            if handle.get("control") in _WORKED_POINTS:
                name = _("probe: the point that is worked") if handle["label"] == _("probe") else handle["label"]
                symbol = _WORKED_POINTS[handle["control"]]
                plot.markers(handle["x"], handle["y"], handle["color"], name, symbol=symbol, size=17)
        return plot

    def mark(self, marks: Marks, x: ArrayLike, y: ArrayLike) -> None:
        """Say where these rows or named parts are drawn, so that pointing at a number can light them."""
        self.places.add(marks, x, x, y, y)

    def mark_boxes(self, marks: Marks, x0: ArrayLike, x1: ArrayLike, y0: ArrayLike, y1: ArrayLike) -> None:
        self.places.add(marks, x0, x1, y0, y1)

    def lit(self, marks: Set[Mark]) -> dict[str, Any]:
        return {"boxes": self.places.boxes(marks)}

    def row_at(self, at: Sequence[float], reach: Sequence[float]) -> int | None:
        return self.places.row_near(at, reach)

    def wire(self) -> dict[str, Any]:
        parts = ("title", "layout", "traces", "clouds", "handles", "image", "editable")
        return {"kind": "plot", "hasRows": self.places.has_rows} | {name: getattr(self, name) for name in parts}

    def _place(self, x: float, y: float) -> dict[str, Any]:
        """Plotly places annotations on a log axis by their logarithm."""
        return {"x": float(np.log10(x) if self.x.log else x), "y": float(np.log10(y) if self.y.log else y)}


def barbs(tip: Floats, back: Floats, spread: float) -> Floats:
    """(2, 2): the far ends of an arrowhead's strokes. They lie `back` from the tip, and that share of it aside."""
    aside = spread * np.array([-back[1], back[0]])
    return np.array([tip + back + aside, tip + back - aside])


def _flat(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64).ravel()


def _one_or_many(values: ArrayLike) -> Any:
    return _flat(values) if np.ndim(values) else float(_flat(values)[0])


def _broken(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Rows joined end to end, with NaN between them."""
    xs, ys = np.broadcast_arrays(np.atleast_2d(x), np.atleast_2d(y))
    gaps = np.full(len(xs), np.nan)
    return np.column_stack([xs, gaps]).ravel(), np.column_stack([ys, gaps]).ravel()


def marker_style(color: Color, symbol: str, size: ArrayLike, opacity: ArrayLike) -> dict[str, Any]:
    marker = {"color": color if isinstance(color, str) else list(color), "symbol": symbol}
    outline = {"width": 1.6} if symbol.endswith("-open") else {"width": 0.7, "color": PAPER}
    return marker | {"size": _one_or_many(size), "opacity": _one_or_many(opacity), "line": outline}

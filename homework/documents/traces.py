"""Plotly's traces, as far as `figures` makes them, on matplotlib's axes."""

import re
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

Wire = dict[str, Any]

POINT = 0.7  # to a pixel of the stage
_TYPE = 0.86  # matplotlib's font is wider than the stage's
_ON_PAPER = {"var(--ink)": "#1c2330", "var(--muted)": "#5b6472", "var(--faint)": "#e3e6eb", "var(--paper)": "#ffffff"}
_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_SHAPES = {"circle": "o", "square": "s", "diamond": "D", "cross": "P", "x": "X", "star": "*"}
_SHAPES |= {"triangle-up": "^", "triangle-down": "v", "triangle-left": "<", "triangle-right": ">", "line-ns": "|"}


def color_of(color: Any) -> Any:
    if not isinstance(color, str):
        return [color_of(one) for one in color]
    if color.startswith("rgb"):
        red, green, blue, *opacity = map(float, re.findall(r"[\d.]+", color))
        return red / 255, green / 255, blue / 255, *(opacity or [1.0])
    return _ON_PAPER.get(color, color)


def draw(axes: Any, trace: Wire, layer: int) -> Any:
    """Returns what stands for the trace in a legend."""
    if trace["type"] == "bar":
        return _bars(axes, trace, layer)
    at = [np.asarray(trace[name], dtype=float) for name in "xyz" if name in trace]
    if trace["mode"] == "faces":
        return _faces(axes, trace, at)
    key = None
    if "lines" in trace["mode"]:
        key = _lines(axes, trace, at, layer)
    if "markers" in trace["mode"]:
        key = _markers(axes, trace, at, layer)
    if "text" in trace["mode"]:
        _texts(axes, trace, at, layer)
    return key


def label_at(axes: Any, at: Any, text: str, font: Wire, shift: tuple[float, float] = (0, 0), **style: Any) -> None:
    if text and np.isfinite(at).all():
        style |= {"color": color_of(font.get("color", "var(--ink)")), "size": font.get("size", 12) * POINT * _TYPE}
        axes.annotate(text, at, np.multiply(shift, POINT), textcoords="offset points", **style)


def _lines(axes: Any, trace: Wire, at: list[Any], layer: int) -> Any:
    line, opacity = trace["line"], trace.get("opacity", 1)
    width = line["width"] * POINT / (2 if len(at) == 3 else 1)
    if "fillcolor" in trace:
        style = {"fc": color_of(trace["fillcolor"]), "ec": color_of(line["color"]), "lw": width}
        points = np.column_stack(at)
        for shape in np.split(points, np.flatnonzero(np.isnan(points).any(axis=1))):
            if len(corners := shape[np.isfinite(shape).all(axis=1)]):
                axes.fill(*corners.T, zorder=layer, **style)
        return Patch(**style)
    style = {"color": color_of(line["color"]), "lw": width, "ls": _DASHES[line.get("dash", "solid")]}
    return axes.plot(*at, alpha=opacity if opacity < 1 else None, zorder=layer, **style)[0]


def _markers(axes: Any, trace: Wire, at: list[Any], layer: int) -> Any:
    marker, count = trace["marker"], len(at[0])
    symbol, rim = marker.get("symbol", "circle"), marker.get("line", {})
    shape, is_open = _SHAPES.get(symbol.removesuffix("-open"), "o"), symbol.endswith("-open")
    colors = to_rgba_array(color_of(marker["color"]))
    if not len(colors):
        return None
    if count:
        fills = np.broadcast_to(colors, (count, 4)).copy()
        fills[:, 3] *= marker.get("opacity", 1)
        paint = {"facecolors": fills, "edgecolors": color_of(rim.get("color", "none"))}
        if is_open and shape != "|":
            paint = {"facecolors": "none", "edgecolors": fills}
        elif shape == "|":
            paint = {"facecolors": fills}
        size = np.multiply(marker["size"], POINT * (1.6 if len(at) == 3 else 1))
        axes.scatter(*at, s=size**2, marker=shape, linewidths=rim.get("width", 0) * POINT, zorder=layer, **paint)
    first = tuple(colors[0])
    return Line2D([], [], ls="", marker=shape, ms=8 * POINT, mec=first, mfc="none" if is_open else first)


def _texts(axes: Any, trace: Wire, at: list[Any], layer: int) -> None:
    row, side = trace.get("textposition", "middle center").split()
    sides: Wire = {"va": {"top": "bottom", "bottom": "top"}.get(row, "center_baseline")}
    sides |= {"ha": {"left": "right", "right": "left"}.get(side, "center")}
    font = trace["textfont"]
    for i, text in enumerate(trace["text"]):
        color = font["color"] if isinstance(font["color"], str) else font["color"][i]
        style: Wire = sides | ({"va": "center"} if "\n" in text and row == "middle" else {})
        label_at(axes, (at[0][i], at[1][i]), text, font | {"color": color}, zorder=layer, **style)


def _bars(axes: Any, trace: Wire, layer: int) -> Any:
    is_lying = trace["orientation"] == "h"
    places, lengths = (trace["y"], trace["x"]) if is_lying else (trace["x"], trace["y"])
    if not len(places):
        return None
    lengths, colors = np.where(np.isfinite(lengths), lengths, np.nan), color_of(trace["marker"]["color"])
    bars = (axes.barh if is_lying else axes.bar)(
        places, lengths, trace["width"], trace["base"], color=colors, zorder=layer
    )
    is_inside = trace.get("textposition") == "inside"
    ends = trace["base"] + lengths * (0.5 if is_inside else 1)
    for place, end, length, text in zip(places, ends, lengths, trace.get("text", ()), strict=False):
        away = 0 if is_inside else -3 if length < 0 else 3
        if is_lying:
            sides = {"va": "center", "ha": "center" if is_inside else "left" if away > 0 else "right"}
            label_at(axes, (end, place), text, {}, (away, 0), zorder=layer, **sides)
        else:
            sides = {"ha": "center", "va": "center" if is_inside else "bottom" if away > 0 else "top"}
            label_at(axes, (place, end), text, {}, (0, away), zorder=layer, **sides)
    return Patch(color=bars[0].get_facecolor())


def _faces(axes: Any, trace: Wire, at: list[Any]) -> Any:
    points, style = np.column_stack(at), {"facecolor": color_of(trace["fillcolor"]), "lw": 0}
    ends = np.flatnonzero(np.isnan(points).any(axis=1))
    faces = [face[:-1] for face in np.split(points, ends + 1) if len(face) > 3]
    axes.add_collection3d(Poly3DCollection(faces, **style))
    return Patch(**style)

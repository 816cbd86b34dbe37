"""A plot as a PNG, drawn by matplotlib from the data that the stage draws it from. Sizes are in the stage's pixels."""

import base64
import io
import warnings
from functools import cache
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator, MultipleLocator
from PIL import Image

from byhand.i18n import fmt
from byhand.lab import Panel

from ..fitting import cropped
from .traces import POINT, Wire, color_of, draw, label_at

_SIZE = (560, 300)
_PIXELS_TO_AN_INCH = 72 / POINT
_DPI = 200
_MOST_IN_LEGEND = 14
_CHINESE_FONTS = (
    *("Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Heiti SC", "Arial Unicode MS"),
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC", "WenQuanYi Micro Hei"),
    *("WenQuanYi Zen Hei", "Droid Sans Fallback"),
)
_DRAWN: WeakKeyDictionary[Panel, bytes] = WeakKeyDictionary()  # a panel may go into two documents
_DRAWING = Lock()  # matplotlib's settings and fonts are shared by all threads


def png_of(panel: Panel) -> bytes:
    if panel in _DRAWN:
        return _DRAWN[panel]
    png = io.BytesIO()
    with _DRAWING, matplotlib.rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box
        figure_of(cropped(panel)).savefig(png, format="png", dpi=_DPI, bbox_inches="tight", pad_inches=0.04)
    return _DRAWN.setdefault(panel, png.getvalue())


def figure_of(plot: Wire) -> Figure:
    layout = plot["layout"]
    width, height = layout.get("meta", {}).get("fits", _SIZE)
    figure = Figure((width / _PIXELS_TO_AN_INCH, height / _PIXELS_TO_AN_INCH))
    axes = _space(figure, layout["scene"]) if "scene" in layout else _plane(figure, layout)
    if image := plot["image"]:
        pixels = Image.open(io.BytesIO(base64.b64decode(image["source"].partition(",")[2]))).convert("RGBA")
        smoothing = "bilinear" if image["smooth"] else "nearest"
        axes.imshow(pixels, extent=(*image["x"], *image["y"]), aspect=axes.get_aspect(), interpolation=smoothing)
    named = {}
    for layer, trace in enumerate([*plot["clouds"], *plot["traces"]], 1):
        key = draw(axes, trace, layer)
        if trace.get("name") and key:
            named[trace["name"]] = key
    on_top = len(plot["clouds"]) + len(plot["traces"]) + 1
    for note in layout.get("annotations", ()):
        _annotate(axes, note, on_top)
    axes.set_title(plot["title"], loc="left", fontweight="bold", pad=8)
    if names := list(named)[:_MOST_IN_LEGEND]:
        place: Wire = {"loc": "upper left", "bbox_to_anchor": (1.14 if "scene" in layout else 1.01, 1)}
        if "meta" in layout and not layout["xaxis"].get("visible", True):
            place = {"loc": "upper left", "bbox_to_anchor": (0, 0), "ncols": 4}
        legend = axes.legend([named[name] for name in names], ["."] * len(names), frameon=False, **place)
        for text, name in zip(legend.get_texts(), names, strict=True):  # it would drop a name that begins with _
            text.set_text(name)
    return figure


@cache
def _style() -> Any:
    installed = {font.name for font in fontManager.ttflist}
    return {
        "font.family": ["DejaVu Sans", *[name for name in _CHINESE_FONTS if name in installed][:1]],
        "font.size": 11 * POINT,
        "axes.titlesize": 12 * POINT,
        "text.parse_math": False,  # a $ in a name is a dollar
        "text.usetex": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": color_of("var(--muted)"),
        "axes.formatter.useoffset": False,
        "grid.linewidth": 0.5,
        "grid.color": color_of("var(--faint)"),
    }


def _plane(figure: Figure, layout: Wire) -> Any:
    is_bare = not (layout["xaxis"].get("visible", True) or layout["yaxis"].get("visible", True))
    axes = figure.add_axes((0, 0, 1, 1) if is_bare else (0.1, 0.14, 0.72, 0.84))
    for name, side in (("x", "bottom"), ("y", "left")):
        wire, axis = layout[f"{name}axis"], getattr(axes, f"{name}axis")
        _scale(axes, name, wire)
        axis.grid(wire.get("showgrid", True))
        axis.set_visible(wire.get("visible", True))
        axes.spines[side].set_visible(wire.get("visible", True) and wire.get("showline", True))
    axes.set_axisbelow(True)
    axes.xaxis.set_zorder(0)
    axes.yaxis.set_zorder(0)
    if "scaleanchor" in layout["yaxis"]:
        axes.set_aspect(layout["yaxis"]["scaleratio"], anchor="W")
    return axes


def _space(figure: Figure, scene: Wire) -> Any:
    axes: Any = figure.add_axes((0, 0, 0.7, 1), projection="3d")
    for name in "xyz":
        _scale(axes, name, scene[f"{name}axis"])
    x, y, z = (scene["camera"]["eye"][name] for name in "xyz")
    axes.view_init(np.degrees(np.arctan2(z, np.hypot(x, y))), np.degrees(np.arctan2(y, x)))
    axes.set_box_aspect((1, 1, 1), zoom=0.9)
    return axes


def _scale(axes: Any, name: str, wire: Wire) -> None:
    axis, is_log = getattr(axes, f"{name}axis"), wire["type"] == "log"
    axis.set_label_text(wire["title"]["text"])
    if is_log:
        axes.set(**{f"{name}scale": "log"})
        axis.set_major_formatter(lambda value, place: f"{value:g}")
        axis.set_minor_formatter(lambda value, place: "")
    if "tickvals" in wire:
        texts = wire.get("ticktext") or [fmt(value) for value in wire["tickvals"]]
        is_crowded = name == "x" and sum(len(text) + 1 for text in texts) > _SIZE[0] / 9
        angle = -wire.get("tickangle", -35 * is_crowded)
        axis.set_ticks(wire["tickvals"], texts, **({"rotation": angle, "ha": "right"} if angle else {}))
    elif "dtick" in wire and not is_log:
        axis.set_major_locator(MultipleLocator(wire["dtick"]))
    elif not is_log:
        axis.set_major_locator(MaxNLocator(4 if axes.name == "3d" else "auto", steps=[1, 2, 5, 10]))
    if "range" in wire and wire["range"][0] != wire["range"][1]:
        axes.set(**{f"{name}lim": np.power(10.0, wire["range"]) if is_log else wire["range"]})


def _annotate(axes: Any, note: Wire, layer: int) -> None:
    def place(x: float, y: float) -> tuple[float, float]:
        return 10**x if axes.get_xscale() == "log" else x, 10**y if axes.get_yscale() == "log" else y

    at = place(note["x"], note["y"])
    if "ax" in note:
        arrow = {"arrowstyle": "-|>", "color": color_of(note["arrowcolor"]), "lw": note["arrowwidth"] * POINT}
        axes.annotate(
            "", at, place(note["ax"], note["ay"]), arrowprops=arrow | {"shrinkA": 0, "shrinkB": 0}, zorder=layer
        )
        return
    box = {
        "fc": "white",
        "ec": color_of(note.get("bordercolor") or "none"),
        "alpha": note.get("opacity", 1),
        "pad": 1.5,
    }
    sides = {"ha": note.get("xanchor", "center"), "va": note.get("yanchor", "center")}
    shift = (note.get("xshift", 0), note.get("yshift", 0))
    label_at(axes, at, note["text"], note["font"], shift, bbox=box, zorder=layer, **sides)

"""Pictures of a network in training: its wiring, a small map of each unit's output, and its losses."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.networks.network import Weights
from byhand.figures import Axis, Plot
from byhand.figures.shading import value_image
from byhand.figures.theme import GREY, INK, MODEL, MUTED, PINK, TEAL, faded
from byhand.i18n import _
from byhand.lab.brevity import short

from .parts import Shape, Unit
from .training import Training

MOST_DRAWN = 8  # units of a layer
TILE = 24  # pixels of the image along a unit's side. They are also the picture's coordinates
_PITCH = 28
_HEADROOM = 16  # for a name
_GAPS, _LEAST_GAP = 80, 16  # between the layers: in all, and each
_WIDTHS = (0.5, 1.1, 2.0, 3.2, 4.8)
_THICKER_AT = (0.25, 0.7, 1.5, 3.0)  # the sizes of weight at which an edge takes the next width
_SIGNS = ((1, GREY), (-1, PINK))


class Wiring(Plot):
    """A line for each weight, which is thicker the larger it is. A unit is a square of this `side`, or a dot."""

    def __init__(self, title: str, training: Training, t: int, side: int = 0) -> None:
        shape = Shape(training.network.sizes)
        self.side, self.counts = side, [min(size, MOST_DRAWN) for size in shape.sizes]
        self.stride = TILE + max(_LEAST_GAP, _GAPS // shape.last)
        self.height = _PITCH * max(*self.counts, 3) + _HEADROOM
        self.width = self.stride * shape.last + side
        room = _HEADROOM / 2 if side else self.width / 2
        across = Axis(range=(-room, self.width + room * (1 if side else 0.6)), hidden=True)
        super().__init__(title, across, Axis(range=(0, self.height), hidden=True), equal=bool(side))
        self.units = [unit for layer, count in enumerate(self.counts) for unit in shape.units(layer)[:count]]
        self.corners = np.array([self._corner(unit) for unit in self.units])
        self._edges(training.weights[t])
        left, bottom = self.corners.T
        self.mark_boxes([*map(shape.name, self.units)], left, left + side, bottom, bottom + side)
        if side:
            self.boxes(left, left + side, bottom, bottom + side, faded(GREY, 0), outline=faded(GREY, 0.8))
        else:
            self.markers(left, bottom, MODEL, size=16)
        self._names(0, training.problem.features)
        self._names(shape.last, training.targets.names)

    def maps(self, a: Sequence[Floats]) -> None:
        """`a` has each layer's outputs over a grid of TILE × TILE points. A map runs from its least to its most."""
        image = np.full((self.height, self.width), np.nan)
        for (layer, place), (left, bottom) in zip(self.units, self.corners, strict=True):
            image[bottom : bottom + TILE, left : left + TILE] = _stretched(a[layer][:, place]).reshape(TILE, TILE)
        xs, ys = (np.linspace(0.5, length - 0.5, length) for length in (self.width, self.height))
        self.paint(value_image(image, 0, 1, MODEL), xs, ys)

    def curves(self, a: Sequence[Floats]) -> None:
        """`a` has each layer's outputs along the one column."""
        heights = np.array([_stretched(a[layer][:, place]) for layer, place in self.units])
        along = np.linspace(0, TILE, heights.shape[1])
        self.lines(self.corners[:, :1] + along, self.corners[:, 1:] + TILE * (0.1 + 0.8 * heights), MODEL, width=2.5)

    def _pitch(self, layer: int) -> int:
        """Squares that have names stand further apart, where there is room."""
        is_named = self.side and layer in (0, len(self.counts) - 1)
        return min((self.height - _HEADROOM // 2) // self.counts[layer], _PITCH + _HEADROOM) if is_named else _PITCH

    def _corner(self, unit: Unit) -> tuple[int, int]:
        pitch = self._pitch(unit.layer)
        top = (self.height - _HEADROOM // 2 + pitch * (self.counts[unit.layer] - 1) - self.side) // 2
        return self.stride * unit.layer, top - pitch * unit.place

    def _corners_of(self, layer: int) -> Floats:
        corners: Floats = self.corners[[unit.layer == layer for unit in self.units]]
        return corners

    def _names(self, layer: int, names: Sequence[str]) -> None:
        x, y = self._corners_of(layer).T
        if self.side:
            is_above = self._pitch(layer) >= TILE + _HEADROOM * 2 / 3
            lift = TILE + _HEADROOM / 3 if is_above else TILE / 2
            self.text(x + TILE / 2, y + lift, [short(name, 10) for name in names[: len(x)]], size=12)
        else:
            texts = [f"\u2003{short(name, 12 if layer else 18)}\u2003" for name in names[: len(x)]]
            self.text(x, y, texts, size=12, position="middle right" if layer else "middle left")

    def _edges(self, weights: Weights) -> None:
        starts, ends, values = [], [], []
        for layer, W in enumerate(weights.W):
            before, after = self._corners_of(layer), self._corners_of(layer + 1)
            starts.append(np.repeat(before, len(after), axis=0) + np.array([self.side, self.side / 2]))
            ends.append(np.tile(after, (len(before), 1)) + np.array([0, self.side / 2]))
            values.append(W[: len(before), : len(after)].ravel())
        start, end, value = map(np.concatenate, (starts, ends, values))
        thickness = np.digitize(np.abs(value), _THICKER_AT)
        for (sign, color), name in zip(_SIGNS, ("w > 0", "w < 0"), strict=True):
            self.line([], [], color, name)
            for k, width in enumerate(_WIDTHS):
                mine = (thickness == k) & (np.sign(value) == sign)
                self.segments(start[mine], end[mine], color, width=width, opacity=0.8)


def _stretched(values: Floats) -> Floats:
    return (values - float(values.min())) / (float(np.ptp(values)) or 1.0)


def wiring_notes(shape: Shape) -> list[str]:
    note = _("All the units are trained, and the first {k} of a layer are drawn.", k=MOST_DRAWN)
    return [note] if max(shape.sizes) > MOST_DRAWN else []


def loss_plot(training: Training, t: int, colors: Sequence[str] = (INK, TEAL)) -> Plot:
    """The epochs to come are faint. `colors` are those of the training rows and the held-out ones."""
    losses, epochs = training.losses, np.arange(training.last + 1)
    top = 1.08 * float(losses.max()) or 1.0
    plot = Plot(
        _("Loss"), Axis(_("epoch"), (0, 1.03 * max(training.last, 1)), whole=True), Axis(_("mean error"), (0, top))
    )
    for curve, color, name in zip(losses.T, colors, (_("training"), _("held out")), strict=False):
        plot.line(epochs, curve, MUTED, width=1, opacity=0.5)
        plot.line(epochs[: t + 1], curve[: t + 1], color, name)
        plot.markers(t, curve[t], color)
    return plot

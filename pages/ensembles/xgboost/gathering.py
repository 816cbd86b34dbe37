"""The data under a split, with a thread from each row to the leaf that adds up its g and h."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis
from byhand.figures.plane import Plane
from byhand.figures.theme import BLUE, GREY, INK, MODEL, ORANGE, faded
from byhand.i18n import _, fmt
from byhand.lab.problem import spread

from ..parts import Cut, Part
from .working import Working

_HEADROOM = 0.28
_LEAF_DEPTH = 0.11  # of the height, from the top to the middle of a leaf
_NECK_DEPTH = 0.2  # and to where its threads meet
_MOST_THREADS = 160
_THREAD_POINTS = 12
_DIGITS = 3
_MOST_LABELLED = 6  # rows, if each is to have its g and h beside it
_LONGEST_RULE = 22


def columns_for(working: Working, m: int, k: int, cut: Cut | None = None) -> list[int]:
    """The two that the tree asks about first, so that the axes change only for a split on a third."""
    tree = working.tree(m)
    nodes = np.concatenate(list(tree.layers(np.array([k]))))
    asked = tree.feature[nodes[~tree.is_leaf[nodes]]].tolist()
    columns = list(dict.fromkeys([*asked, *range(len(working.problem.features))]))[:2]
    if cut and cut.column not in columns:
        return [columns[0], cut.column]
    return sorted(columns)


def _coarse(values: Floats, axis: Axis) -> Floats:
    """To well within a pixel, which makes a frame several times smaller."""
    assert axis.range
    return values.round(_DIGITS - int(np.floor(np.log10(np.ptp(axis.range)))))


class Gathering(Plane):
    """Tree k of round m, at a node that is split by `cut`, or else at its root."""

    def __init__(self, working: Working, m: int, k: int, title: str, cut: Cut | None = None) -> None:
        super().__init__(working.problem, columns_for(working, m, k, cut), title, headroom=_HEADROOM)
        self.working, self.m, self.k, self.cut = working, m, k, cut
        self.parts = [cut.left, cut.right] if cut else [working.part(m, k)]
        self.g, self.h = working.gradients(m)[k], working.fitted.rounds[m - 1].h[k]
        self.inside = np.intersect1d(np.concatenate([part.rows for part in self.parts]), self.problem.shown)

    def with_sums(self, weights: Sequence[str] = ()) -> "Gathering":
        """Each row by its g, and each leaf with G and H, and its line of `weights`."""
        reach = np.abs(self.g).max() or 1
        sizes = self.point_size * (0.45 + 0.75 * np.sqrt(np.abs(self.g) / reach))
        self._others()
        kinds = (
            (self.g > 0, BLUE, "circle", _("g > 0: score too high")),
            (self.g < 0, ORANGE, "triangle-up", _("g < 0: too low")),
            (self.g == 0, GREY, "square", "g = 0"),
        )
        for is_kind, color, _symbol, _name in kinds:
            self._threads(self.inside[is_kind[self.inside]], color)
        for is_kind, color, symbol, name in kinds:
            if len(rows := self.inside[is_kind[self.inside]]):
                self.dots(rows, color, name, symbol=symbol, size=sizes[rows])
        self._border()
        self._examples()
        texts = []
        for place, part in enumerate(self.parts):
            G, H = (fmt(line.settled) for line in self.working.sums(self.m, self.k, part))
            texts.append("\n".join([f"G = Σg = {G}", f"H = Σh = {H}", *weights[place : place + 1]]))
        self._leaves(texts)
        return self

    def with_weights(self, weights: Sequence[str]) -> "Gathering":
        """Plain rows, and each leaf with its line of `weights`."""
        self._threads(self.inside, GREY)
        rows, classes = self.inside, self.problem.classes
        if classes:
            is_own = self.working.target[self.k, rows] == 1
            own = self.working.fitted.class_of(self.k)
            other = next(name for name in classes if name != own) if len(classes) == 2 else _("the other classes")
            self.dots(rows[~is_own], BLUE, other, size=self.point_size)
            self.dots(rows[is_own], ORANGE, own, symbol="triangle-up", size=self.point_size)
        else:
            self.dots(rows, BLUE, size=self.point_size)
        self._border()
        self._leaves(weights)
        return self

    def _leaf_at(self, place: int) -> Floats:
        assert self.x.range
        across = np.interp((place + 0.5) / len(self.parts), [0, 1], self.x.range)
        return np.array([across, self.top - _LEAF_DEPTH * (self.top - self.floor)])

    def _threads(self, rows: Ints, color: str) -> None:
        drawn = np.intersect1d(rows, self.inside[spread(len(self.inside), _MOST_THREADS)])
        opacity = float(np.interp(len(self.inside), [10, _MOST_THREADS], [0.6, 0.2]))
        t = np.linspace(0, 1, _THREAD_POINTS)
        for place, part in enumerate(self.parts):
            x, y = self.xy[np.intersect1d(drawn, part.rows)].T[..., None]
            end = self._leaf_at(place)
            neck = self.top - _NECK_DEPTH * (self.top - self.floor)
            across, up = x + (end[0] - x) * t**3 * (4 - 3 * t), y + (neck - y) * t * (1.5 - t / 2)
            across, up = (
                np.column_stack([along, np.full(len(x), to)]) for along, to in zip((across, up), end, strict=True)
            )
            self.lines(_coarse(across, self.x), _coarse(up, self.y), faded(color, opacity), width=1)

    def _others(self) -> None:
        if len(others := np.setdiff1d(self.problem.shown, self.inside)):
            self.dots(others, GREY, _("other rows"), size=5, opacity=0.35, under=True)

    def _border(self) -> None:
        if self.cut and len(self.inside):
            self.border(self.cut.column, self.cut.threshold, self.xy[self.inside], MODEL)

    def _examples(self) -> None:
        """The g and h of each of a few rows, or else of the lowest row, where there is most room."""
        assert self.x.range
        if len(self.inside) <= _MOST_LABELLED and len(self.columns) == 1:
            # The last line is empty, to clear the marker.
            texts = [f"g = {fmt(self.g[i], 3)}\nh = {fmt(self.h[i], 3)}\n" for i in self.inside]
            self.text(self.xy[self.inside, 0], self.xy[self.inside, 1], texts, size=12, position="top center")
        elif len(self.inside):
            i = self.inside[self.xy[self.inside, 1].argmin()]
            x, y = self.xy[i]
            said = _("this row: g = {g}, h = {h}", g=fmt(self.g[i], 3), h=fmt(self.h[i], 3))
            self.markers(x, y, INK, symbol="circle-open", size=self.point_size + 9)
            is_left = x < np.mean(self.x.range)
            clear = 0.015 * np.ptp(self.x.range)
            self.label(x + clear if is_left else x - clear, y, said, side="right" if is_left else "left")

    def _leaves(self, texts: Sequence[str]) -> None:
        for place, (part, text) in enumerate(zip(self.parts, texts, strict=True)):
            x, y = self._leaf_at(place)
            self.label(x, y, f"{self._heading(place, part)}\n{text}", size=14, border=MODEL)
            if part.node is not None:
                self.mark([f"node {part.node}"], x, y)

    def _heading(self, place: int, part: Part) -> str:
        if not self.cut:
            return _("all {n} rows", n=len(part.rows))
        if len(self.cut.test) > _LONGEST_RULE:  # the working has it in full
            return _("{rule}: n = {n}", rule=_("right leaf") if place else _("left leaf"), n=len(part.rows))
        if place:
            return _("otherwise: n = {n}", n=len(part.rows))
        return _("{rule}: n = {n}", rule=self.cut.test, n=len(part.rows))

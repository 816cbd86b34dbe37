"""The plane with its cuts, and the tree with its nodes, in the same colours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.neighbors.kd_tree import ROOT
from byhand.engine.neighbors.models import METRICS
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.balls import draw_ball
from byhand.figures.clustering.clusters import x_and_y
from byhand.figures.theme import BLUE, ERROR, GREEN, GREY, INK, MODEL, MUTED, OLIVE, ORANGE, PAPER, faded
from byhand.i18n import _
from byhand.lab.brevity import short
from byhand.lazy import lazy

from ..panels import has_equal_scales
from .run import Search
from .working import Building, spelled_out

MOST_LABELLED = 31  # nodes: five full levels
_CUT_COLORS = (BLUE, ORANGE)
_HALF_BOX = (0.92, 0.24)  # nodes of one level are at least two ranks apart
_LETTER = 6.5  # pixels
_AXIS_ROOM = 70
_LEAST_SIZE = (340, 190)


@dataclass(frozen=True)
class Shown:
    """What one step shows. A node is given by its place."""

    count: int  # of the nodes that are built
    current: int = 0
    region: int = 0  # that is being cut or entered
    measured: Sequence[int] = ()
    best: Sequence[int] = ()
    skipped: Sequence[int] = ()  # the roots of those branches
    r: float = np.inf
    has_gap: bool = False  # a line from the probe to the current node's cut


def shown_after(search: Search, done: int) -> Shown:
    measures = search.measures(done)
    shown = Shown(len(search.tree), measured=[one.node for one in measures], skipped=search.skipped(done))
    return replace(shown, best=measures[-1].best, r=measures[-1].r) if measures else shown


@dataclass(frozen=True, eq=False)
class Pictures:
    built: Building
    search: Search | None
    control: str

    @property
    def has_plane(self) -> bool:
        return len(self.built.problem.features) == 2

    def plane(self, shown: Shown) -> Plot:
        plot, tree = self._blank(), self.built.tree
        for places, color, name in (
            (shown.skipped, faded(GREY, 0.3), _("skipped")),
            ([shown.region] * (shown.region in tree), faded(OLIVE, 0.17), _("current region")),
        ):
            if places:
                left, right, bottom, top = np.array([self._regions[place] for place in places]).reshape(-1, 4).T
                plot.boxes(left, right, bottom, top, color, name)
        axes, cuts = self._axes[: shown.count], self._cuts[: shown.count]
        if not self._is_labelled:  # so many cuts would bury the few that the search meets
            axes, cuts = axes[~self._is_skipped(shown)], cuts[~self._is_skipped(shown)]
        for j, color in enumerate(_CUT_COLORS):
            plot.segments(cuts[axes == j, 0], cuts[axes == j, 1], color, width=2 if self._is_labelled else 0.9)
        plot.markers(*x_and_y(plot.xy), MUTED, size=plot.point_size - 2, under=True)
        if shown.measured:
            plot.markers(*x_and_y(plot.xy[self._rows(shown.measured)]), MODEL, _("measured"), size=plot.point_size + 1)
            plot.markers(*x_and_y(plot.xy[self._rows(shown.best)]), GREEN, _("nearest"), symbol="diamond", size=15)
        if shown.current:
            plot.markers(*x_and_y(plot.xy[tree[shown.current].row]), INK, symbol="circle-open", size=22)
        if self.search:
            self._probe(plot, self.search, shown)
        if self.built.coordinates:
            texts = [f"\u2002{text}" for text in self.built.coordinates]
            plot.text(*x_and_y(plot.xy), texts, size=13, position="top right")
        elif self._is_labelled:
            plot.name_rows(np.arange(len(tree)))
        return plot

    def tree(self, shown: Shown) -> Plot:
        built, places = self.built, self._places[: shown.count]
        levels, features = range(max(built.tree).bit_length()), built.problem.features
        y = Axis(range=(len(levels) - 0.55, -0.45), ticks=[short(features[j % len(features)], 18) for j in levels])
        x = Axis(range=(-1.1, len(built.tree) + 0.1), hidden=True)
        plot = Plot(_("The kd-tree"), x, replace(y, ticks=None, hidden=True) if built.by_variance else y)
        xy = self._spots[: shown.count]
        rim = np.array([0, _HALF_BOX[1] * self._is_labelled])
        parents = self._spots[np.searchsorted(self._places, places[1:] // 2)]
        plot.segments(parents + rim, xy[1:] - rim, MUTED, width=1.3 if self._is_labelled else 0.5)
        rows = self._rows(places.tolist())
        is_skipped = self._is_skipped(shown)
        states = np.select([np.isin(places, shown.best), np.isin(places, shown.measured), is_skipped], [1, 2, 3])
        for state, color in enumerate((MUTED, GREEN, MODEL, GREY)):
            if not self._is_labelled:
                size, opacity = ((4, 1), (11, 1), (7, 1), (3, 0.35))[state]
                plot.markers(*x_and_y(xy[states == state]), color, size=size, opacity=opacity, under=True)
            elif (states == state).any():
                plot.boxes(*_boxes(xy[states == state]), faded(color, 0.33) if state else PAPER, outline=MUTED)
        if self._is_labelled:
            plot.text(*x_and_y(xy), self._texts[: shown.count], size=13 if len(built.tree) < 8 else 12)
            plot.layout["meta"] = {"fits": self._fits}
        if shown.current:
            self._point_at(plot, self._spots[np.searchsorted(self._places, shown.current)])
        plot.mark_boxes(built.problem.rows[rows], *_boxes(xy))
        return plot

    def _is_skipped(self, shown: Shown) -> Bools:
        """For each node that is built."""
        rows = [row for place in shown.skipped for row in self.built.tree[place].rows]
        return np.isin(self._rows(self._places[: shown.count].tolist()), rows)

    def _point_at(self, plot: Plot, spot: Floats) -> None:
        if self._is_labelled:
            left, right, top, bottom = _boxes(spot)
            plot.line([left, right, right, left, left], [top, top, bottom, bottom, top], INK, width=3)
        else:
            plot.markers(*x_and_y(spot), INK, symbol="circle-open", size=16)

    def _probe(self, plot: DataPlot, search: Search, shown: Shown) -> None:
        if np.isfinite(shown.r):
            draw_ball(plot, search.at, shown.r, METRICS[search.metric])
        if shown.has_gap:
            node, foot = self.built.tree[shown.current], search.at.copy()
            foot[node.axis] = self.built.cut(node)
            plot.segments(search.at, foot, ERROR, "g", width=3.5)
        plot.probe(search.at, control=self.control)
        plot.handles[-1]["label"] = f"q {spelled_out(search.at)}"

    def _blank(self) -> DataPlot:
        problem = self.built.problem
        if self.search:  # a typed probe may lie outside the data
            bounds, at = problem.bounds.copy(), self.search.at
            bounds[:-1] = np.column_stack([np.minimum(bounds[:-1, 0], at), np.maximum(bounds[:-1, 1], at)])
            problem = replace(problem, bounds=bounds)
        return DataPlot(problem, _("The regions"), equal=has_equal_scales(problem), aspect=1.15)

    def _rows(self, places: Sequence[int]) -> list[int]:
        return [self.built.tree[place].row for place in places]

    @property
    def _is_labelled(self) -> bool:
        return len(self.built.tree) <= MOST_LABELLED

    @lazy
    def _texts(self) -> list[str]:
        built = self.built
        texts = [built.label(node.row) for node in built.tree.values()]
        if not built.by_variance:
            return texts
        cuts = ("\n" + short(built.column(node), 8) if len(node.rows) > 1 else "" for node in built.tree.values())
        return [text + cut for text, cut in zip(texts, cuts, strict=True)]

    @property
    def _fits(self) -> tuple[float, float]:
        """The pixels that the labels need."""
        letters = max(len(line) for text in self._texts for line in text.split("\n"))
        width = _AXIS_ROOM + (len(self._texts) + 1) * _LETTER * letters / (2 * _HALF_BOX[0])
        height = max(self.built.tree).bit_length() * (65 if self.built.by_variance else 36)
        return max(width, _LEAST_SIZE[0]), max(height, _LEAST_SIZE[1])

    @lazy
    def _places(self) -> Ints:
        """Level by level, which is in rising order."""
        return np.array([*self.built.tree])

    @lazy
    def _axes(self) -> Ints:
        return np.array([node.axis for node in self.built.tree.values()])

    @lazy
    def _spots(self) -> Floats:
        """Each node's rank from left to right, and its depth."""
        depths = np.array([node.depth for node in self.built.tree.values()])
        across = (self._places + 0.5) / 2.0**depths
        return np.column_stack([across.argsort().argsort(), depths]).astype(float)

    @lazy
    def _regions(self) -> dict[int, Floats]:
        """For each node, the low and the high end on each column, within the picture."""
        plot = self._blank()
        regions = {ROOT: np.array([plot.xs[[0, -1]], plot.ys[[0, -1]]])}
        for place, node in self.built.tree.items():
            for side in (0, 1):
                regions[2 * place + side] = regions[place].copy()
                regions[2 * place + side][node.axis, 1 - side] = self.built.cut(node)
        return regions

    @lazy
    def _cuts(self) -> Floats:
        """(n, 2, 2): the two ends of each node's cut."""
        ends = np.array([self._regions[place].T for place in self.built.tree])
        for end, node in zip(ends, self.built.tree.values(), strict=True):
            end[:, node.axis] = self.built.cut(node)
        return ends


def _boxes(xy: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    (x, y), (wide, tall) = xy.T, _HALF_BOX
    return x - wide, x + wide, y - tall, y + tall

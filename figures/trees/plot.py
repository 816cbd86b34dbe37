"""A readable tree: a box for each node, with its class counts. What does not fit is folded, and a click opens it."""

import math
import re
from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import islice
from unicodedata import east_asian_width

import numpy as np

from byhand.engine.arrays import Bools
from byhand.engine.trees.rules import condition_of
from byhand.engine.trees.tree import Tree
from byhand.i18n import N_, _
from byhand.lab.controls import Position

from ..plot import Axis, Plot
from ..theme import ERROR, GREY, INK, MODEL, MUTED, class_color, class_symbol, faded, ramp
from .layout import GAP, MORE_WIDTH, Layout, arrange
from .names import Names

BRANCH = Position("branch", N_("Opened branch (node number)"), advanced=True)

_LETTER, _LABEL, _BOX, _FOOT = 6.3, 15.0, 35.0, 14.0  # in pixels
_LEAST_PITCH, _MOST_PITCH, _MOST_ZOOM = 58.0, 105.0, 1.35


def unopened(branch: float | None, nodes: Container[int]) -> list[str]:
    """A note where the branch to open is none of the tree's nodes."""
    if branch is None or math.floor(branch) in nodes:
        return []
    return [_("This tree has no node {node}, so no branch is opened.", node=branch)]


class TreePlot(Plot):
    """`size` is about the panel's size in pixels, which decides how much of the tree is shown.

    split: the nodes to draw as split; all of them by default. The others keep their places, so that steps hold still.
    opened: the value of `control`, a `Position` such as BRANCH that a click on a folded node sets.
    current: a node to outline and to bring into view. With `cut`, the branch below it is drawn as pruned away.
    ghosts: draw all that `split` leaves out as pruned away.
    lit: a node, or several, whose path from the root is lit.
    remarks: text in place of the counts of some nodes.
    prefix: a node's box has the mark "node 3". This goes before that, to tell several trees of one frame apart.
    """

    def __init__(
        self,
        tree: Tree,
        names: Names,
        title: str = "",
        *,
        size: tuple[float, float] = (570, 300),
        root: int = 0,
        split: Bools | None = None,
        opened: float | None = None,
        control: str = BRANCH.name,
        current: int | None = None,
        cut: bool = False,
        ghosts: bool = False,
        lit: int | Sequence[int] | None = None,
        remarks: Mapping[int, str] | None = None,
        legend: bool = True,
        prefix: str = "",
    ) -> None:
        self.tree, self.names, self.control, self.remarks = tree, names, control, remarks or {}
        self.letters = int(np.clip(size[0] / 25, 13, 22))
        self.split = ~tree.is_leaf if split is None else split & ~tree.is_leaf
        self._words, self._widths = cache(self._words_of), cache(self._widths_of)
        self.zoom = self._zoom(root, size)
        fits, size = list(size), (size[0] / self.zoom, size[1] / self.zoom)
        self.size = size
        super().__init__(title, Axis(range=(0, size[0]), hidden=True), Axis(range=(size[1], 0), hidden=True))
        self.layout["meta"] = {"fits": fits}  # so that the stage enlarges the type no more than the boxes
        clicked = [int(opened)] if opened is not None and self._is_reached(opened, root) else []
        ends: list[int] = [] if lit is None else np.ravel(lit).tolist()
        self.arranged = self._arranged(root, clicked, current, ends)
        layers = self.arranged.layers
        self.top = layers[0][0]
        head = _LABEL + 3 if self.top != root else 3
        pitch = min(_MOST_PITCH, (size[1] - head - _BOX - _FOOT) / max(len(layers) - 1, 1))
        self.at = {
            node: (self.arranged.x[node], head + depth * pitch)  # the middle of the box's upper edge
            for depth, layer in enumerate(layers)
            for node in layer
            if ghosts or self._is_reached(_node(node), root)
        }
        self.gone = {n for n in self.at if cut and current in tree.path(_node(n))[:-1]}
        if ghosts:
            self.gone = {node for node in self.at if not self._is_reached(_node(node), root)}
        self._edges({node for end in ends for node in tree.path(end)})
        self._boxes(prefix)
        self._texts()
        if current in self.at:
            self._outline([current], ERROR if cut else INK, 2.5)
        for k, name in list(names.classes.items())[: 8 * legend]:
            self.markers([], [], class_color(k), name, symbol=class_symbol(k), under=True)
        self._folds(root, bool(clicked))

    def _zoom(self, root: int, size: tuple[float, float]) -> float:
        """A small tree is drawn larger, as far as all of it still fits with room to spare."""
        layers = list(islice(self.tree.layers(np.array([root])), 8))
        if len(layers) == 8 or max(map(len, layers)) > 12:
            return 1.0
        widest = max(sum(self._width(node) + 2 * GAP for node in layer.tolist()) for layer in layers)
        tallest = (len(layers) - 1) * (_LEAST_PITCH + 8) + _BOX + _FOOT + 3
        return float(np.clip(min(size[0] / widest, size[1] / tallest), 1, _MOST_ZOOM))

    def _is_reached(self, node: float, root: int) -> bool:
        path = self.tree.path(int(node)) if 0 <= node < len(self.tree) else [-1]
        return path[0] == root and bool(self.split[path[:-1]].all())

    def _arranged(self, root: int, clicked: list[int], current: int | None, lit: list[int]) -> Layout:
        """The whole tree's layout if that shows what matters now, and otherwise one made around it."""
        tree, rows = self.tree, max(2, int((self.size[1] - _BOX - _FOOT - 3) // _LEAST_PITCH) + 1)
        wanted = clicked + [node for node in (current, *lit) if node is not None]
        if not clicked:
            whole = arrange(tree, root, ~tree.is_leaf, [root], rows, self.size[0], self._width)
            if all(node in (whole.children if self.split[node] else whole.x) for node in wanted):
                return whole
        # A deep node is shown with its nearest ancestors, leaving room for what is below it.
        path = tree.path(wanted[0])
        below = min(rows - 1, 2 if clicked else 1) if self.split[wanted[0]] else 0
        top = path[max(0, len(path) + below - rows)]
        wanted = [node for node in wanted if top in tree.path(node)]
        return arrange(tree, top, self.split, wanted, rows, self.size[0], self._width)

    def _words_of(self, node: int) -> tuple[str, str, str, str]:
        """The test that leads to a node, its column, its answer, and its counts."""
        tree, names, most = self.tree, self.names, self.letters
        test = names.test(condition_of(tree, node)) if tree.parent[node] >= 0 else ""
        column = "" if tree.is_leaf[node] else _short(names.features[tree.feature[node]], most - 1) + "?"
        if column and test and len(names.features) == 1 and not names.classes:  # the root has named the only column
            column = names.answer(tree, node)
        counts = self.remarks.get(node) or names.size(tree, node)
        return _short(test, most + 3), column, _short(names.answer(tree, node), most), counts

    def _widths_of(self, node: int) -> tuple[float, float]:
        """Of a node's box, and of the test above it."""
        test, *inside = map(_length, self._words(node) if node >= 0 else ("", ""))
        return max(MORE_WIDTH, _LETTER * max(inside) + 9), _LETTER * test + 3

    def _width(self, node: int) -> float:
        return max(self._widths(node))

    def _asks(self, node: int) -> bool:
        return bool(self.split[node] or (node in self.gone and not self.tree.is_leaf[node]))

    def _edges(self, lit: set[int]) -> None:
        groups: dict[str, list[int]] = {MUTED: [], MODEL: [], ERROR: []}
        for node in (node for node in self.at if node != self.top):
            groups[ERROR if node in self.gone else MODEL if node in lit else MUTED].append(node)
        for color, nodes in groups.items():
            if nodes:
                # Right angles, since a slanting edge would run through the labels of its neighbours.
                x0, y0 = np.array([self.at[self.tree.parent[_node(n)]] for n in nodes]).T + np.array([[0], [_BOX]])
                x1, y1 = np.array([self.at[n] for n in nodes]).T - np.array([[0], [_LABEL + 1]])
                turn = 0.55 * y0 + 0.45 * y1
                x, y = np.column_stack([x0, x0, x1, x1]), np.column_stack([y0, turn, turn, y1])
                width, dash = 3.5 if color == MODEL else 1.3, "dot" if color == ERROR else "solid"
                self.lines(x, y, color, width=width, dash=dash)
        self._outline([node for node in self.at if node in lit], MODEL, 2.5)

    def _boxes(self, prefix: str) -> None:
        """A leaf has the colour of its answer, and a strip along each box's foot shows the class shares."""
        tree, ids, nodes = self.tree, list(self.names.classes), [node for node in self.at if node >= 0]
        x, y = np.array([self.at[node] for node in nodes]).T
        width, values = np.array([self._widths(node)[0] for node in nodes]), tree.value[nodes]
        if ids:
            colors = [class_color(ids[k]) for k in values.argmax(axis=1)]
        else:
            colors = ramp(values[:, 0], values.min(), values.max())
        strengths = [0.35 if node in self.gone else 1 for node in nodes]
        fills = [
            faded(GREY, 0.14 * strength) if self._asks(node) else faded(color, 0.3 * strength)
            for node, color, strength in zip(nodes, colors, strengths, strict=True)
        ]
        self.bars(x, np.full(len(x), _BOX), fills, base=y, width=width)
        self.mark_boxes([f"{prefix}node {node}" for node in nodes], x - width / 2, x + width / 2, y, y + _BOX)
        if ids:
            i, k = np.nonzero(values * (tree.weight[nodes] > 0)[:, None])
            middle = x[i] + width[i] * ((values.cumsum(axis=1) - values / 2)[i, k] - 0.5)
            fills = [faded(class_color(ids[c]), strengths[n]) for n, c in zip(i, k, strict=True)]
            self.bars(middle, np.full(len(i), 4), fills, base=y[i] + _BOX - 4, width=width[i] * values[i, k])

    def _texts(self) -> None:
        lines = []
        for node, (x, y) in self.at.items():
            if node < 0:
                parent = int(self.tree.parent[~node])
                hidden = int(self.tree.n_children[parent]) - len(self.arranged.children[parent]) + 1
                lines.append((x, y + _BOX / 2, f"+{hidden} ►", MUTED))
                continue
            test, column, answer, counts = self._words(node)
            ink = MUTED if node in self.gone else INK
            lines += [(x, y + 9, column if self._asks(node) else answer, ink), (x, y + 23, counts, ink)]
            lines += [(x, y - _LABEL / 2 - 1, re.sub("^([≤>]) ", r"\1", test), MUTED)] * (node != self.top)
        xs, ys, texts, colors = zip(*lines, strict=True)
        self.text(xs, ys, texts, list(colors), size=12.5 * self.zoom)

    def _folds(self, root: int, clicked: bool) -> None:
        folded = [node for node in self.at if node >= 0 and self.split[node] and node not in self.arranged.children]
        more = [node for node in self.at if node < 0 and self._is_reached(~node, root)]
        for node in folded + more:
            self.hotspot(self.at[node][0], self.at[node][1] + _BOX / 2, {self.control: str(_node(node))}, radius=30)
        if folded:
            x, y = np.array([self.at[node] for node in folded]).T
            self.markers(x, y + _BOX + 3, MODEL, _("click to open"), symbol="triangle-down", size=14)
        self._outline(more, MODEL, 1.5)
        x, y = self.at[self.top]
        if self.top != root:
            self.text([x], [y - 9], [_("▲ levels above: {n}", n=len(self.tree.path(self.top)) - 1)], MODEL, size=12)
        if self.top != root or clicked:
            self.hotspot(x, y + 5, {self.control: str(self.top) if self.top != root else ""}, radius=28)

    def _outline(self, nodes: Sequence[int], color: str, width: float) -> None:
        if nodes:
            x, y = np.array([self.at[node] for node in nodes]).T[..., None]
            half = np.array([[self._widths(node)[0] / 2] for node in nodes])
            self.lines(x + half * [-1, 1, 1, -1, -1], y + _BOX * np.array([0, 0, 1, 1, 0]), color, width=width)


def _node(entry: int) -> int:
    return entry if entry >= 0 else ~entry


def _length(text: str) -> int:
    """In Latin letters, of which a Chinese character takes two."""
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _short(text: str, most: int) -> str:
    text = " ".join(text.split())
    if _length(text) <= most:
        return text
    return next(text[:n] for n in range(most - 1, -1, -1) if _length(text[:n]) < most) + "…"

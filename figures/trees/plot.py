"""A readable tree: a box for each node, with its class counts. What does not fit is folded, and a click opens it."""

import math
from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import islice

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.tree import Tree
from byhand.i18n import N_, _
from byhand.lab.controls import Position

from ..plot import Axis, Plot
from ..theme import ERROR, GREY, INK, MODEL, MUTED, class_color, class_symbol, faded, ramp
from .labels import Label, in_full
from .layout import GAP, MORE_WIDTH, Layout, arrange
from .lettering import LINE, SIZE
from .names import Names

BRANCH = Position("branch", N_("Opened branch (node number)"), advanced=True)

# In pixels.
_BOX = 35.0
_HEAD = 3.0
_TAIL = 14.0  # under the lowest boxes, for the sign of a fold
_LEAST_EDGE = 7.0  # from a box down to its children's labels
_MOST_EDGE = 54.0

_MOST_ZOOM = 1.35
_MOST_NAMED = 8  # classes in the legend


def unopened(branch: float | None, nodes: Container[int]) -> list[str]:
    """A note where the branch to open is none of the tree's nodes."""
    if branch is None or math.floor(branch) in nodes:
        return []
    return [_("This tree has no node {node}, so no branch is opened.", node=branch)]


class TreePlot(Plot):
    """`size` is about the panel's size in pixels, which decides how much of the tree is shown.

    split: the nodes to draw as split; all of them by default. The others keep their places, so that steps hold still.
    opened: the value of `control`, a `Position` such as BRANCH that a click on a folded node sets.
        It also spells out, under the tree, what that node's label has no room for.
    current: a node to outline and to bring into view. With `cut`, it is drawn as the leaf that it has just become.
    ghosts: the leaves that `split` makes are pruned nodes too. Each shows what it has lost, if room is left over.
    steady: False to lay out only the nodes on show, where the whole tree would take their room.
    lit: a node, or several, whose path from the root is lit.
    from_root: True to keep the root in view, and fold the lit path where it is too deep.
    remarks: text in place of the counts of some nodes.
    prefix: a node's box has the mark "node 3". This goes before that, to tell several trees of one frame apart.
    foot: pixels at the bottom of `size` that are left free for the caller to draw in.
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
        steady: bool = True,
        lit: int | Sequence[int] | None = None,
        from_root: bool = False,
        remarks: Mapping[int, str] | None = None,
        legend: bool = True,
        prefix: str = "",
        foot: float = 0,
    ) -> None:
        self.tree, self.names, self.control, self.remarks = tree, names, control, remarks or {}
        self._was_split = ~tree.is_leaf if split is None else split & ~tree.is_leaf
        self.split = self._was_split.copy()
        self.pruned = set(np.flatnonzero(~tree.is_leaf & ~self.split).tolist()) if ghosts else set()
        if cut and current is not None and self.split[current]:
            self.split[current] = False
            self.pruned.add(current)
        steady = steady and not ghosts
        asks = ~tree.is_leaf if steady else self.split
        self._label = cache(
            lambda n: Label.of(tree, names, n, size[0], asks=bool(asks[n]), remark=self.remarks.get(n, ""))
        )
        self.zoom = 1.0 if foot or opened is not None else self._zoom(root, size)
        self.size = (size[0] / self.zoom, size[1] / self.zoom)
        super().__init__(title, Axis(range=(0, self.size[0]), hidden=True), Axis(range=(self.size[1], 0), hidden=True))
        self.layout["meta"] = {"fits": list(size)}  # so that the stage enlarges the type no more than the boxes

        clicked = [int(opened)] if opened is not None and self._is_reached(opened, root) else []
        ends: list[int] = [] if lit is None else np.ravel(lit).tolist()
        wanted = clicked + [node for node in (root if from_root else current, *ends) if node is not None]
        height = self.size[1] - foot
        height -= self._spell_out(clicked[0], height) if clicked else 0
        self.arranged, tops = self._fitted(root, wanted, bool(clicked), steady, height)
        self.top = self.arranged.layers[0][0]
        lost = {child for node in self.pruned for child in self.arranged.children.get(node, ())}
        self.gone = {node for node in lost if self._is_reached(int(tree.parent[_node(node)]), root)}
        self.at = {
            node: (self.arranged.x[node], top)  # the middle of the box's upper edge
            for top, layer in zip(tops.tolist(), self.arranged.layers, strict=True)
            for node in layer
            if node in self.gone or self._is_reached(_node(node), root)
        }
        for k, name in list(names.classes.items())[: _MOST_NAMED * legend]:
            self.markers([], [], class_color(k), name, symbol=class_symbol(k), under=True)
        self._edges({node for end in ends for node in tree.path(end)})
        self._boxes(prefix)
        self._texts()
        if current is not None and current in self.at:
            self._outline([current], ERROR if cut else INK, 2.5)
        self._folds(root, clicked)

    def _zoom(self, root: int, size: tuple[float, float]) -> float:
        """A small tree is drawn larger, as far as all of it still fits with room to spare."""
        layers = [layer.tolist() for layer in islice(self.tree.layers(np.array([root])), 8)]
        if len(layers) == 8 or max(map(len, layers)) > 12:
            return 1.0
        widest = max(sum(self._width(node) + 2 * GAP for node in layer) for layer in layers)
        tallest = self._tops(layers, root, 2 * _LEAST_EDGE)[-1] + _BOX + _TAIL
        return float(np.clip(min(size[0] / widest, size[1] / tallest), 1, _MOST_ZOOM))

    def _is_reached(self, node: float, root: int) -> bool:
        path = self.tree.path(int(node)) if 0 <= node < len(self.tree) else [-1]
        return path[0] == root and bool(self.split[path[:-1]].all())

    def _spell_out(self, node: int, height: float) -> float:
        """Writes at the bottom what the node's label leaves out, and returns the height that this takes."""
        if self._label(node).is_whole:
            return 0
        most = max(3, int((height - 2 * (_BOX + _TAIL) - 4 * LINE) // LINE))
        lines = in_full(self.tree, self.names, node, self.size[0] - 2 * GAP, most)
        ys = height - LINE * (np.arange(len(lines), 0, -1) - 0.5)
        self.text(np.full(len(lines), GAP), ys, lines, MODEL, size=SIZE * self.zoom, position="middle right")
        return LINE * len(lines)

    def _fitted(
        self, root: int, wanted: list[int], clicked: bool, steady: bool, height: float
    ) -> tuple[Layout, Floats]:
        """As many layers as this height holds with their labels, and the upper edge of each one's boxes."""
        height -= _BOX + _TAIL
        for rows in range(max(2, int(height // (_BOX + _LEAST_EDGE + LINE)) + 1), 1, -1):
            layout = self._arranged(root, wanted, clicked, steady, rows)
            spare = height - self._tops(layout.layers, root, _LEAST_EDGE)[-1]
            if spare >= 0:
                break
        edge = np.clip(_LEAST_EDGE + spare / max(len(layout.layers) - 1, 1), _LEAST_EDGE, _MOST_EDGE)
        return layout, self._tops(layout.layers, root, edge)

    def _tops(self, layers: list[list[int]], root: int, edge: float) -> Floats:
        pitches = [_BOX + edge + max(map(self._label_height, layer)) for layer in layers[1:]]
        return np.cumsum([_HEAD + LINE * (layers[0][0] != root), *pitches])

    def _arranged(self, root: int, wanted: list[int], clicked: bool, steady: bool, rows: int) -> Layout:
        """The whole tree's layout if that shows all that matters now, and otherwise one made around it."""
        tree, room = self.tree, self.size[0]
        # A deep node is shown with its nearest ancestors, leaving room for what is below it.
        first = wanted[0] if wanted else root
        path = tree.path(first)
        below = min(rows - 1, 2 if clicked else 1) if self._was_split[first] else 0
        top = path[max(0, len(path) + below - rows)]
        inside = [node for node in wanted if top in tree.path(node)]
        own = arrange(tree, top, self.split, inside or [top], rows, room, self._width, self.pruned)
        if clicked or not steady or top != root:
            return own
        whole = arrange(tree, root, ~tree.is_leaf, [root], rows, room, self._width)
        return whole if all(whole.children.get(node) == shown for node, shown in own.children.items()) else own

    def _width(self, node: int) -> float:
        return self._label(node).width if node >= 0 else MORE_WIDTH

    def _box_width(self, node: int) -> float:
        return self._label(node).box_width if node >= 0 else MORE_WIDTH

    def _label_height(self, node: int) -> float:
        return LINE * len(self._label(node).branch) if node >= 0 else 0

    def _edges(self, lit: set[int]) -> None:
        """Right angles, since a slanting edge would run through the labels of its neighbours."""
        edges: dict[str, list[tuple[list[float], list[float]]]] = {MUTED: [], MODEL: [], ERROR: []}
        for layer in self.arranged.layers[1:]:
            tallest = max(map(self._label_height, layer))
            for node in filter(self.at.__contains__, layer):
                (x0, y0), (x1, y1) = self.at[self.tree.parent[_node(node)]], self.at[node]
                turn = 0.55 * (y0 + _BOX) + 0.45 * (y1 - tallest)
                color = ERROR if node in self.gone else MODEL if node in lit else MUTED
                edges[color].append(([x0, x0, x1, x1], [y0 + _BOX, turn, turn, y1 - self._label_height(node)]))
        for node, (x, y) in self.at.items():  # a stub stands for what is discarded and not drawn
            has_lost = node in self.pruned or (node in self.gone and self._was_split[_node(node)])
            if has_lost and not self.gone.intersection(self.arranged.children.get(node, ())):
                edges[ERROR].append(([x] * 4, [y + _BOX] + [y + _BOX + _TAIL - 2] * 3))
        for color, own in edges.items():
            if own:
                xs, ys = zip(*own, strict=True)
                if color == ERROR:
                    self.lines(xs, ys, color, _("pruned away"), width=1.6, dash="dot")
                else:
                    self.lines(xs, ys, color, width=3.5 if color == MODEL else 1.3)
        self._outline([node for node in self.at if node in lit], MODEL, 2.5)

    def _boxes(self, prefix: str) -> None:
        """A leaf has the colour of its answer, and a strip along each box's foot shows the class shares."""
        tree, ids, nodes = self.tree, list(self.names.classes), [node for node in self.at if node >= 0]
        x, y = np.array([self.at[node] for node in nodes]).T
        width, values = np.array([self._box_width(node) for node in nodes]), tree.value[nodes]
        if ids:
            colors = [class_color(ids[k]) for k in values.argmax(axis=1)]
        else:
            colors = ramp(values[:, 0], values.min(), values.max())
        strengths = [0.35 if node in self.gone else 1 for node in nodes]
        fills = [
            faded(GREY, 0.14 * strength) if self.split[node] else faded(color, 0.3 * strength)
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
            label, ink = self._label(node), MUTED if node in self.gone else INK
            lines += [
                (x, y + 9, label.column if self.split[node] else label.answer, ink),
                (x, y + 23, label.counts, ink),
            ]
            if node != self.top:
                lines += [(x, y - LINE * (k + 0.5), text, MUTED) for k, text in enumerate(label.branch[::-1])]
        xs, ys, texts, colors = zip(*lines, strict=True)
        self.text(xs, ys, texts, list(colors), size=SIZE * self.zoom)

    def _folds(self, root: int, clicked: list[int]) -> None:
        kept = [node for node in self.at if node not in self.gone]
        folded = [node for node in kept if node >= 0 and self.split[node] and node not in self.arranged.children]
        more = [node for node in kept if node < 0]
        cut_short = [node for node in kept if node >= 0 and not self._label(node).is_whole]
        for node in dict.fromkeys(folded + more + cut_short):
            self.hotspot(self.at[node][0], self.at[node][1] + _BOX / 2, {self.control: str(_node(node))}, radius=30)
        for node in cut_short:
            self.hotspot(self.at[node][0], self.at[node][1] - LINE, {self.control: str(node)}, radius=30)
        if folded:
            x, y = np.array([self.at[node] for node in folded]).T
            self.markers(x, y + _BOX + 3, MODEL, _("click to open"), symbol="triangle-down", size=14)
        self._outline(more + [node for node in clicked if node in cut_short], MODEL, 1.5)
        x, y = self.at[self.top]
        if self.top != root:
            above = _("▲ levels above: {n}", n=len(self.tree.path(self.top)) - 1)
            self.text([np.clip(x, 60, self.size[0] - 60)], [y - 9], [above], MODEL, size=12)
        if self.top != root or clicked:
            self.hotspot(x, y + 5, {self.control: str(self.top) if self.top != root else ""}, radius=28)

    def _outline(self, nodes: Sequence[int], color: str, width: float) -> None:
        if nodes:
            x, y = np.array([self.at[node] for node in nodes]).T[..., None]
            half = np.array([[self._box_width(node) / 2] for node in nodes])
            self.lines(x + half * [-1, 1, 1, -1, -1], y + _BOX * np.array([0, 0, 1, 1, 0]), color, width=width)


def _node(entry: int) -> int:
    return entry if entry >= 0 else ~entry

"""The tree of merges, with heights up the side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import _

from ..plot import Axis, Plot
from ..theme import ERROR, GREY, INK, class_color, faded

_MOST_NAMED = 30
_MOST_ON_A_PHONE = 18
_MOST_UPRIGHT = 28  # characters in all the rows' names. More are turned on their side


@dataclass(frozen=True, eq=False)
class Tree:
    """Node i holds the rows order[starts[i] : starts[i] + sizes[i]], and is drawn at (xs[i], heights[i])."""

    children: Ints
    order: Ints
    starts: Ints
    sizes: Ints
    xs: Floats
    heights: Floats

    @classmethod
    def of(cls, children: Ints, distances: Floats) -> "Tree":
        n, pairs = len(children) + 1, children.tolist()
        sizes, starts = [1] * n, [0] * (2 * n - 1)
        for left, right in pairs:
            sizes.append(sizes[left] + sizes[right])
        for node, (left, right) in reversed(list(enumerate(pairs, n))):
            starts[left], starts[right] = starts[node], starts[node] + sizes[left]
        xs: list[float] = list(starts[:n])
        for left, right in pairs:
            xs.append((xs[left] + xs[right]) / 2)
        heights = np.append(np.zeros(n), distances)
        return cls(children, np.argsort(starts[:n]), np.array(starts), np.array(sizes), np.array(xs), heights)

    def after(self, done: int) -> "Tree":
        """Its first merges, with the clusters that they leave in an order that tells nothing of the next."""
        n, made = len(self.order), self.children[:done].tolist()
        left = sorted(set(range(n + done)) - set(self.children[:done].flat), key=lambda node: self.members(node)[0])
        joining = zip([left[0], *range(n + done, 2 * n - 2)], left[1:], strict=False)
        heights = self.heights[np.minimum(np.arange(n, 2 * n - 1), n + done - 1)]
        return Tree.of(np.array([*made, *joining]), heights)

    def members(self, node: int) -> Ints:
        return np.sort(self.order[self.starts[node] : self.starts[node] + self.sizes[node]])


def merged_so_far(tree: Tree, names: Sequence[str], done: int) -> Plot:
    """Nothing in it depends on the merges to come."""
    plot, x, y = _brackets(tree.after(done), names)
    plot.lines(x[:done], y[:done], INK)
    return plot


def _brackets(tree: Tree, names: Sequence[str]) -> tuple[Plot, Floats, Floats]:
    """The empty plot, and each merge's four corners."""
    n, top = len(tree.order), float(tree.heights[-1]) or 1.0
    right = n - 0.5 + 0.14 * n  # with room for the handle beside the last row
    ticks = [names[row] for row in tree.order] if n <= _MOST_NAMED else []
    plot = Plot(
        _("Dendrogram"),
        Axis(_("rows"), (-0.7, right), ticks=ticks),
        Axis(_("distance at the merge"), (-0.03 * top, 1.12 * top)),
    )
    plot.layout["xaxis"]["tickangle"] = 0 if sum(map(len, ticks)) <= _MOST_UPRIGHT else -90
    if len(ticks) > _MOST_ON_A_PHONE:
        plot.layout["meta"] = {"fits": [70 + 15 * n, 200]}
    x = tree.xs[tree.children][:, [0, 0, 1, 1]]
    y = tree.heights[
        np.column_stack([tree.children[:, 0], np.arange(n, 2 * n - 1).repeat(2).reshape(-1, 2), tree.children[:, 1]])
    ]
    return plot, x, y


def dendrogram(tree: Tree, names: Sequence[str], labels: Ints, done: int, cut: float) -> Plot:
    """The first `done` merges, with those still to come faint. Below the cut a branch has its cluster's colour."""
    n, top = len(labels), float(tree.heights[-1]) or 1.0
    plot, x, y = _brackets(tree, names)
    assert plot.x.range
    merges, width = np.arange(n - 1), 2.2 if n <= 100 else 1.2
    groups = np.where(merges < n - 1 - labels.max(), labels[tree.order[tree.starts[n:]]] % 9, -1)
    plot.lines(x[done:], y[done:], faded(GREY, 0.55), width=1.2, dash="dot" if n <= 100 else "solid")
    for k in np.unique(groups[:done]).tolist():
        mine = (groups == k) & (merges < done)
        plot.lines(x[mine], y[mine], INK if k < 0 else class_color(k), width=width)
    if done:
        plot.line(x[done - 1, 1:3], y[done - 1, 1:3], ERROR, _("this merge"), width=5)
        plot.mark([f"merge {done}"], tree.xs[n + done - 1], tree.heights[n + done - 1])
    at = float(np.clip(cut, 0, 1.08 * top))
    plot.hline(at, INK, _("the cut"))
    plot.handle("cut", plot.x.range[1] - 0.08 * n, at, value="{y}", label=_("cut here"))
    return plot

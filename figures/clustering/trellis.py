"""An HMM's trellis: a column for each time, and a row for each hidden state."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import _

from ..plot import Axis, Plot
from ..theme import GREY, INK, PAPER, class_color, faded


def node_mark(state: int, time: int) -> str:
    return f"node {state} {time}"


class TrellisPlot(Plot):
    """The times in `window`, counted from 0. State 0 is the top row."""

    def __init__(
        self,
        title: str,
        states: int,
        window: range,
        seen: Sequence[str],
        *,
        numbered: bool = True,
        names: Sequence[str] = (),
    ) -> None:
        self.states, self.window = states, window
        ticks = {float(t): f"t = {t + 1}\n{name}" if numbered else name for t, name in zip(window, seen, strict=True)}
        rows = {float(-i): f"{i + 1}: {names[i]}" if names else _("state {i}", i=i + 1) for i in range(states)}
        x = Axis("" if numbered else _("symbol seen"), (window.start - 0.5, window.stop - 0.5), ticks=ticks)
        super().__init__(title, x, Axis("", (0.5 - states, 0.5), ticks=rows))
        self.layout["xaxis"] |= {"tickfont": {"size": 15 if numbered else 11}} | ({"tickangle": 0} if numbered else {})
        i, t = (grid.ravel() for grid in np.meshgrid(range(states), window))
        half = min(0.45, 0.055 * len(window))  # about a disc, which has the same size however many times there are
        self.mark_boxes([*map(node_mark, i, t)], t - half, t + half, -i - 0.42, -i + 0.42)

    def lattice(self) -> None:
        t, i, j = (grid.ravel() for grid in np.meshgrid(self.window[:-1], range(self.states), range(self.states)))
        self.edges(t, i, t + 1, j, faded(GREY, 0.35), width=1)

    def edges(
        self, t: Ints | int, i: Ints | int, u: Ints | int, j: Ints | int, color: str, name: str = "", width: float = 2.5
    ) -> None:
        """From state i at time t to state j at time u."""
        x0, y0, x1, y1 = np.broadcast_arrays(*map(np.atleast_1d, (t, i, u, j)))
        self.segments(np.column_stack([x0, -y0]), np.column_stack([x1, -y1]), color, name, width=width)

    def nodes(self, texts: Sequence[Sequence[str]], active: tuple[int, int] | None) -> None:
        """texts[state][column] in a disc each. `active` is the (state, time) being worked."""
        i, t = (grid.ravel() for grid in np.meshgrid(range(self.states), self.window, indexing="ij"))
        flat = [text for row in texts for text in row]
        rims = [class_color(k) if text else faded(GREY, 0.5) for k, text in zip(i.tolist(), flat, strict=True)]
        size = min(76, 270 / self.states)
        marker = {"color": PAPER, "size": size, "line": {"color": rims, "width": 2.5}, "opacity": 1}
        font = {"color": INK, "size": 14 if size > 60 else 11}
        self.add({"mode": "markers+text", "x": t, "y": -i, "marker": marker, "text": flat, "textfont": font})
        if active:
            self.markers(active[1], -active[0], INK, symbol="circle-open", size=size + 10)

    def shares(self, gamma: Floats) -> None:
        """A disc whose area is γ (K, window)."""
        for i, row in enumerate(gamma):
            self.markers(self.window, np.full(len(row), -i), class_color(i), size=19 * np.sqrt(row), under=True)

"""An HMM over time: a column for each time, and a row for each hidden state."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import _, fmt

from ..plot import Axis, Plot
from ..theme import GREY, INK, MODEL, PAPER, class_color, faded
from .clusters import badges

_MOST_BADGED = 3  # times and states. With more, the edges have no room for their probabilities
_BADGE_ROOM = 42  # px between two discs
_GAP = 4
_MARGINS = 70  # px that an axis takes
_FOOT = 0.3  # of a row, under the last state
_STATE_ROW = 1.8  # times a symbol's row
_FULL = 1.5  # the height of γ = 1


def _disc_size(states: int) -> int:
    return min(72, 230 // states)


def node_mark(state: int, time: int) -> str:
    return f"node {state} {time}"


class TrellisPlot(Plot):
    """The times in `window`, counted from 0. State 0 is the top row."""

    def __init__(self, title: str, states: int, window: range, seen: Sequence[str], names: Sequence[str] = ()) -> None:
        self.states, self.window = states, window
        ticks = {float(t): f"t = {t + 1}\n{name}" for t, name in zip(window, seen, strict=True)}
        rows = {float(-i): f"{i + 1}: {names[i]}" if names else _("state {i}", i=i + 1) for i in range(states)}
        x = Axis("", (window.start - 0.5, window.stop - 0.5), ticks=ticks)
        super().__init__(title, x, Axis("", (0.5 - states - _FOOT, 0.5), ticks=rows))
        self.layout["xaxis"] |= {"tickfont": {"size": 15}, "tickangle": 0}
        pitch = _disc_size(states) + (_BADGE_ROOM if self._has_badges else _GAP)
        self.layout["meta"] = {
            "fits": [_MARGINS + pitch * len(window), _MARGINS + (_disc_size(states) + _GAP) * states]
        }
        i, t = (grid.ravel() for grid in np.meshgrid(range(states), window))
        half = min(0.45, 0.055 * len(window))  # about a disc, which has the same size however many times there are
        self.mark_boxes([*map(node_mark, i, t)], t - half, t + half, -i - 0.42, -i + 0.42)

    @property
    def _has_badges(self) -> bool:
        return max(len(self.window), self.states) <= _MOST_BADGED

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
        size = _disc_size(self.states)
        marker = {"color": PAPER, "size": size, "line": {"color": rims, "width": 2.5}, "opacity": 1}
        font = {"color": INK, "size": 14 if size > 60 else 11}
        self.add({"mode": "markers+text", "x": t, "y": -i, "marker": marker, "text": flat, "textfont": font})
        if active:
            self.markers(active[1], -active[0], INK, symbol="circle-open", size=size + 10)

    def weighted_edges(self, at: tuple[int, int], other: int, weights: Floats) -> None:
        """Those between the (state, time) `at` and every state at the time `other`, each with its probability."""
        (state, time), others = at, np.arange(self.states)
        self.edges(other, others, time, state, MODEL, _("transition probability"))
        middles = np.column_stack([np.full(self.states, (other + time) / 2), -(others + state) / 2])
        if self._has_badges:
            badges(self, middles, [fmt(weight, 2) for weight in weights], [MODEL] * self.states)

    def total(self, time: int, text: str) -> None:
        """A frame round one time's states, with `text` under them."""
        bottom = 0.5 - self.states - _FOOT
        self.boxes(time - 0.46, time + 0.46, bottom + 0.02, 0.48, faded(MODEL, 0.12), outline=MODEL)
        self.text(time, bottom + _FOOT / 2, [text], size=14)


class PosteriorPlot(Plot):
    """A row for each symbol, marked where it was seen. Under them is a row for each hidden state, as high as γ."""

    def __init__(self, title: str, symbols: Sequence[str], times: Ints, seen: Ints, gamma: Floats) -> None:
        self._times = times + 1
        states = np.arange(len(gamma))
        self._floors = -len(symbols) - _STATE_ROW * (states + 1.0)
        ticks = {float(-k): _("seen: {symbol}", symbol=name) for k, name in enumerate(symbols)}
        ticks |= {self._middle(i): _("state {i}", i=i + 1) for i in states.tolist()}
        x = Axis(_("time"), (times[0] + 0.3, times[-1] + 1.7), whole=True)
        super().__init__(title, x, Axis(range=(self._floors[-1] - 0.2, 0.6), ticks=ticks))
        self.boxes(self._times - 0.42, self._times + 0.42, -seen - 0.38, -seen + 0.38, faded(GREY, 0.9))
        for i, (floor, shares) in enumerate(zip(self._floors, gamma, strict=True)):
            self.boxes(times[0] + 0.5, times[-1] + 1.5, floor, floor + _FULL, faded(class_color(i), 0.08))
            self.boxes(
                self._times - 0.42, self._times + 0.42, floor, floor + _FULL * shares, faded(class_color(i), 0.8)
            )
            marks = [node_mark(i, t) for t in times.tolist()]
            self.mark_boxes(marks, self._times - 0.5, self._times + 0.5, floor, floor + _FULL)

    def path(self, states: Ints, name: str) -> None:
        self.line(self._times, self._floors[states] + _FULL / 2, INK, name, width=2, shape="hvh")

    def _middle(self, state: int) -> float:
        return float(self._floors[state] + _FULL / 2)

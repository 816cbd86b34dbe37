"""Several curves over one x axis, each in a strip with a scale of its own."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats
from byhand.i18n import fmt

from ..plot import Axis, Plot
from ..theme import FAINT

_FOOT = 0.09  # of a strip's height, under its lowest value
_WIDTH = 340  # px
_HEIGHT = 120  # px for a strip
_SPAN = 0.54  # from there to its highest. The heading has the rest


class Strips(Plot):
    """Strip 0 is at the top. `extents` has the values that each must hold, which may be NaN."""

    def __init__(self, title: str, x: Axis, headings: Sequence[str], extents: Sequence[Floats]) -> None:
        assert x.range
        known = [values[np.isfinite(values)] for values in extents]
        self._ends = [(values.min(), values.max()) if len(values) else (0.0, 0.0) for values in known]
        ticks = {
            float(self.height(strip, value)): fmt(value, 3)
            for strip, ends in enumerate(self._ends)
            for value in ends
            if len(known[strip])
        }
        super().__init__(title, x, Axis(range=(-len(headings), 0), ticks=ticks))
        self.layout["meta"] = {"fits": [_WIDTH, _HEIGHT * len(headings)]}
        tops = -np.arange(len(headings))
        self.lines(x.range, tops[1:, None], FAINT, width=2)
        left = np.interp(0.01, [0, 1], x.range)
        self.text(np.full(len(tops), left), tops - 0.13, headings, size=14, position="middle right")

    def height(self, strip: int, values: ArrayLike) -> Floats:
        """Where these values of a strip are drawn."""
        low, high = self._ends[strip]
        along: Floats = (np.asarray(values, dtype=float) - low) / ((high - low) or 1)
        return _FOOT + _SPAN * along - strip - 1

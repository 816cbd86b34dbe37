"""A strip along one side of a picture of the data, for a score at each threshold of the column that runs along it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats

from ..plot import Plot
from ..theme import GREY, faded

_GAP = 0.05  # of the strip's thickness, between it and the data
_MOST_TICKS = 6
_FITS = (320, 370)  # px, for a label to clear its mark


@dataclass(frozen=True)
class Margin:
    """Column 0 has its strip above the data, and column 1 on the right."""

    column: int
    base: float  # where a score of 0 lies, in the data's units
    unit: float  # of those, for a score of 1

    @classmethod
    def added_to(cls, plot: Plot, column: int, most: float, share: float) -> Self:
        """It is this `share` of the data's extent thick, and holds scores from 0 to `most`."""
        along, across = (plot.y, plot.x) if column else (plot.x, plot.y)
        assert along.range and across.range
        low, high = across.range
        thickness = share * (high - low)
        base, end = high + _GAP * thickness, high + thickness
        axis = plot.layout["xaxis" if column else "yaxis"]
        axis["range"] = [low, end]
        if "tickvals" not in axis:
            axis["tickvals"] = _ticks(low, high)  # the axis does not measure the strip
        plot.layout["meta"] = {"fits": _FITS}
        margin = cls(column, base, (end - base) / most)
        plot.line(*margin.xy(along.range, [0, 0]), faded(GREY, 0.6), width=1)
        return margin

    def xy(self, thresholds: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
        along, across = np.asarray(thresholds, dtype=float), self.base + self.unit * np.asarray(scores, dtype=float)
        return (across, along) if self.column else (along, across)


def _ticks(low: float, high: float) -> list[float]:
    """The multiples of 1, 2 or 5 times a power of ten."""
    steps = 10 ** np.floor(np.log10((high - low) / _MOST_TICKS)) * np.array([1, 2, 5, 10])
    step = steps[np.argmax((high - low) / steps <= _MOST_TICKS)]
    return [float(f"{k * step:.15g}") for k in np.arange(np.ceil(low / step), np.floor(high / step) + 1)]

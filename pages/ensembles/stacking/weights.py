"""The meta-model's weights as bars."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.i18n import _

from .fit import NAMES


def weight_plot(series: list[tuple[str, str, Floats]]) -> Plot:
    x = Axis(range=(-0.6, len(NAMES) - 0.4), ticks=[_(name) for name in NAMES])
    plot = Plot(
        _("The meta-model's weights"),
        x,
        Axis.over(_("weight of the model"), 0, *(values for *_rest, values in series), pad=0.14),
    )
    width = 0.76 / len(series)
    for place, (name, color, values) in enumerate(series):
        at = np.arange(len(values)) + width * (place - (len(series) - 1) / 2)
        plot.bars(
            at,
            values,
            color,
            name,
            width=0.92 * width,
            text=[f"{value:.2f}".replace("-", "−") for value in values],
            marks=[f"weight {j}" for j in range(len(values))],
        )
    return plot

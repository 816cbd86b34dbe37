"""Records to pictures, in one theme. A figure is plain Plotly data, which is much quicker to build than go.Figure."""

from .plot import Axis, Plot
from .points import DataPlot
from .space import Space

__all__ = ["Axis", "DataPlot", "Plot", "Space"]

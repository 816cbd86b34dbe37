"""Colours and marker shapes. Each works on a light and on a dark page."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats

# The stage gives these their value for the page's theme.
INK = "var(--ink)"
MUTED = "var(--muted)"
FAINT = "var(--faint)"
PAPER = "var(--paper)"

# Okabe and Ito's hues, at a lightness that keeps 3:1 against both page colours.
BLUE = "#1f7fc4"
ORANGE = "#d97706"
GREEN = "#009e73"
PINK = "#c2669c"
PURPLE = "#8a6fdf"
RED = "#dc4437"
OLIVE = "#8f8a1e"
TEAL = "#2a9db0"
GREY = "#828a94"

CLASS_COLORS = (BLUE, ORANGE, GREEN, PINK, PURPLE, OLIVE, TEAL, RED, GREY)
# One fewer than the colours, so that 72 classes get 72 different pairs.
CLASS_SYMBOLS = ("circle", "triangle-up", "square", "diamond", "triangle-down", "cross", "x", "star")

# The same meaning has the same colour in every lab.
TRAINING = BLUE
HELD_OUT = ORANGE
MODEL = PURPLE
ERROR = RED


def class_color(k: int) -> str:
    return CLASS_COLORS[k % len(CLASS_COLORS)]


def class_symbol(k: int) -> str:
    return CLASS_SYMBOLS[k % len(CLASS_SYMBOLS)]


def rgb(colors: Sequence[str]) -> Floats:
    return np.array([list(bytes.fromhex(color[1:7])) for color in colors], dtype=float)


def faded(color: str, opacity: float) -> str:
    """A hex colour made translucent."""
    red, green, blue = bytes.fromhex(color[1:7])
    return f"rgba({red},{green},{blue},{opacity:.3f})"


def blend(weights: Floats) -> list[str]:
    """One colour for each row of weights (n, K), mixing the class colours."""
    return _hex(weights @ rgb([class_color(k) for k in range(weights.shape[1])]))


def ramp(values: ArrayLike, low: float, high: float) -> list[str]:
    """One colour for each value, from blue at `low` through grey to orange at `high`."""
    along = (np.asarray(values, dtype=float) - low) / ((high - low) or 1)
    return _hex(np.column_stack([np.interp(along, [0, 0.5, 1], channel) for channel in rgb([BLUE, GREY, ORANGE]).T]))


def _hex(colors: Floats) -> list[str]:
    return [f"#{code:06x}" for code in (colors.round().astype(int) @ [65536, 256, 1]).tolist()]

"""A model's values on a grid as a small translucent PNG, which the stage paints under the plot."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from byhand.engine.arrays import Floats, Ints

from .theme import BLUE, ORANGE, class_color, rgb

_STRONGEST = 0.36 * 255


def class_image(weights: Floats, classes: Sequence[int] | None = None) -> str:
    """(rows, columns, K) shares: the winner's colour, fading as its lead over an even split shrinks.

    `classes` gives the class of each of the K layers, where they are not 0, 1, 2, …
    """
    count = weights.shape[-1]
    shades = max(1, min(24, 256 // count))
    winner, top = np.zeros(weights.shape[:2], dtype=np.intp), weights[..., 0]
    for k in range(1, count):  # equals argmax and max over the short last axis, which NumPy is slow at
        winner[weights[..., k] > top] = k
        top = np.maximum(top, weights[..., k])
    lead = np.clip((top * count - 1) / max(count - 1, 1), 0, 1)
    colors = rgb([class_color(k) for k in (range(count) if classes is None else classes)])
    opacities = np.linspace(0.1 if shades > 1 else 1, 1, shades) * _STRONGEST
    pixels = winner * shades + (lead * (shades - 1) + 0.5).astype(np.intp)
    return _png(pixels, np.repeat(colors, shades, axis=0), np.tile(opacities, count))


def region_image(labels: Ints) -> str:
    """(rows, columns) class indices, as flat colours. −1 is left clear."""
    count = max(int(labels.max()), 0) + 1
    colors = rgb([class_color(k) for k in range(-1, count)])
    return _png(labels + 1, colors, np.append(0, np.full(count, 0.6 * _STRONGEST)))


def value_image(values: Floats, low: float, high: float, color: str | None = None) -> str:
    """Blue below the middle of the range and orange above it, or with `color`, that colour growing from `low`."""
    along = np.clip(np.nan_to_num((values - low) / ((high - low) or 1), nan=0 if color else 0.5), 0, 1)
    stops = np.linspace(0, 1, 65)
    colors = rgb([color or (BLUE if stop < 0.5 else ORANGE) for stop in stops])
    return _png((along * 64 + 0.5).astype(np.intp), colors, 1.6 * _STRONGEST * (stops if color else abs(2 * stops - 1)))


def _png(pixels: Ints, colors: Floats, opacities: Floats) -> str:
    image = Image.fromarray(pixels[::-1].astype(np.uint8))
    image.putpalette(colors.astype(np.uint8).tobytes())
    encoded = io.BytesIO()
    image.save(encoded, "PNG", transparency=opacities.astype(np.uint8).tobytes(), compress_level=1)
    return "data:image/png;base64," + base64.b64encode(encoded.getvalue()).decode()

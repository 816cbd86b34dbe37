"""Generated data: shapes whose truth is known."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from ..prepare import Floats, Ints
from ..text import TEXT
from .dataset import Dataset, Generate


def labelled(points: Floats, classes: Ints) -> pd.DataFrame:
    """Points (n, 2) as columns x1 and x2, with classes 0, 1, 2, … named A, B, C, …"""
    return pd.DataFrame({"x1": points[:, 0], "x2": points[:, 1], "class": np.array(list("ABCDEFGH"))[classes]})


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    side = np.arange(n) % 2
    arcs = _polar(np.where(side, -1.0, 1.0), rng.uniform(0, np.pi, n)) + np.outer(side, [1, 0.5])
    return labelled(rng.normal(arcs, noise), side)


def _circles(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    inner = np.arange(n) % 2
    return labelled(rng.normal(_polar(1 - 0.55 * inner, rng.uniform(0, 2 * np.pi, n)), noise), inner)


def _blobs(centres: list[list[float]]) -> Generate:
    def generate(n: int, noise: float, rng: Generator) -> pd.DataFrame:
        blob = np.arange(n) % len(centres)
        return labelled(rng.normal(np.array(centres)[blob], 3 * noise), blob)

    return generate


def _xor(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    corner = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])[np.arange(n) % 4]
    return labelled(rng.normal(corner * rng.uniform(0.1, 1, (n, 2)), noise), np.arange(n) % 2)


def _spirals(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    arm, along = np.arange(n) % 2, np.sqrt(rng.uniform(0.02, 1, n))
    return labelled(rng.normal(_polar(2 * along, 3 * np.pi * along + np.pi * arm), noise), arm)


def _sine(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    x = rng.uniform(0, 2 * np.pi, n)
    return pd.DataFrame({"x": x, "y": rng.normal(np.sin(x), noise)})


def _line(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    x = rng.uniform(0, 10, n)
    return pd.DataFrame({"x": x, "y": rng.normal(2 + 0.6 * x, 4 * noise)})


def _paper_points(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    side = np.arange(n) % 2
    points = rng.normal(np.array([[3, 3], [7, 6]])[side], 6 * noise)
    return labelled(points.round().clip(0, None), side)


def _paper_line(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    x = np.sort(rng.choice(2 * n, n, replace=False)) + 1.0
    return pd.DataFrame({"x": x, "y": rng.normal(rng.integers(1, 6) + rng.integers(1, 3) * x, 8 * noise).round()})


def _blank() -> pd.DataFrame:
    return pd.DataFrame({"x1": pd.Series(dtype=float), "x2": pd.Series(dtype=float), "class": pd.Series(dtype=TEXT)})


DATASETS = (
    Dataset(id="moons", title=N_("Moons"), generate=_moons, class_target="class"),
    Dataset(id="circles", title=N_("Circles"), generate=_circles, noise=0.1, class_target="class"),
    Dataset(
        id="blobs",
        title=N_("Three blobs"),
        generate=_blobs([[-2, -1], [2, -1], [0, 2]]),
        noise=0.3,
        class_target="class",
    ),
    Dataset(
        id="two-blobs",
        title=N_("Two blobs"),
        generate=_blobs([[-1.4, -0.9], [1.4, 0.9]]),
        n=80,
        noise=0.3,
        class_target="class",
    ),
    Dataset(id="xor", title=N_("XOR"), generate=_xor, noise=0.05, class_target="class"),
    Dataset(id="spirals", title=N_("Spirals"), generate=_spirals, n=300, noise=0.1, class_target="class"),
    Dataset(id="sine", title=N_("Sine wave"), generate=_sine, n=120, noise=0.25, number_target="y", numbers=1),
    Dataset(id="line", title=N_("Noisy line"), generate=_line, n=25, noise=0.25, number_target="y", numbers=1),
    Dataset(
        id="paper-points",
        title=N_("A few whole-number points"),
        generate=_paper_points,
        n=8,
        noise=0.3,
        class_target="class",
        exact=True,
    ),
    Dataset(
        id="paper-line",
        title=N_("A few whole-number pairs"),
        generate=_paper_line,
        n=6,
        noise=0.3,
        number_target="y",
        numbers=1,
        exact=True,
    ),
    Dataset(id="blank", title=N_("Blank canvas"), load=_blank, class_target="class", number_target="x2", exact=True),
)

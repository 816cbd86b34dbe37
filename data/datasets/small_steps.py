"""Tables for the descent and perceptron labs."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset
from .generators import labelled


def _spring(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """The forces lie to one side of 0, which makes the loss a valley, but not too narrow to see into."""
    force = rng.uniform(0, 3, n).round(1)
    return pd.DataFrame({"force (N)": force, "length (cm)": rng.normal(5 + 0.8 * force, noise).round(1)})


def _two_sides(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """Whole-number points near the origin, each of the class of its side of a line, before noise moves it."""
    grid = np.mgrid[-4:6, -4:6].reshape(2, -1).T
    scores = grid @ [1, 2] - 2.5
    sides = [rng.permutation(grid[sign * scores > 1]) for sign in (-1, 1)]
    side = np.arange(n) % 2
    points = np.array([sides[k][i // 2 % len(sides[k])] for i, k in enumerate(side)])
    return labelled(rng.normal(points, 4 * noise).round() + 0.0, side)


def _xor_gate() -> pd.DataFrame:
    return pd.DataFrame({"x1": [0.0, 0.0, 1.0, 1.0], "x2": [0.0, 1.0, 0.0, 1.0], "class": ["0", "1", "1", "0"]})


DATASETS = (
    Dataset(
        id="spring",
        title=N_("A loaded spring (simulated)"),
        generate=_spring,
        n=20,
        noise=0.3,
        number_target="length (cm)",
        numbers=1,
        chinese={"force (N)": "拉力（牛）", "length (cm)": "长度（厘米）"},
    ),
    Dataset(
        id="two-sides",
        title=N_("Two sides of a line"),
        generate=_two_sides,
        n=12,
        noise=0.0,
        class_target="class",
        exact=True,
    ),
    Dataset(
        id="xor-gate",
        title=N_("XOR's four rows"),
        load=_xor_gate,
        class_target="class",
        drawn=("x1", "x2"),
        exact=True,
    ),
)

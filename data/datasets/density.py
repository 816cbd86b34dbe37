"""Points for DBSCAN and the kd-tree, with the books' examples."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset

_WATERMELONS = (
    (0.697, 0.460), (0.774, 0.376), (0.634, 0.264), (0.608, 0.318), (0.556, 0.215), (0.403, 0.237),
    (0.481, 0.149), (0.437, 0.211), (0.666, 0.091), (0.243, 0.267), (0.245, 0.057), (0.343, 0.099),
    (0.639, 0.161), (0.657, 0.198), (0.360, 0.370), (0.593, 0.042), (0.719, 0.103), (0.359, 0.188),
    (0.339, 0.241), (0.282, 0.257), (0.748, 0.232), (0.714, 0.346), (0.483, 0.312), (0.478, 0.437),
    (0.525, 0.369), (0.751, 0.489), (0.532, 0.472), (0.473, 0.376), (0.725, 0.445), (0.446, 0.459),
)  # fmt: skip


def _points(points: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(points, columns=["x1", "x2"], dtype=float)


def _hook(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """An arc round one blob, another blob beside it, and a few points anywhere."""
    part = np.array([0, 1, 0, 2, 0, 1, 0, 2, 0, 3])[np.arange(n) % 10]
    angles = np.linspace(0.3, 1.55, np.sum(part == 0)) * np.pi
    points = rng.normal(np.array([[0, 0], [0, 0], [4.2, -1.4], [0, 0]])[part], 2.4 * noise)
    points[part == 0] = rng.normal(3 * np.column_stack([np.cos(angles), np.sin(angles)]), noise)
    points[part == 3] = rng.uniform([-4.2, -4], [6, 4], (np.sum(part == 3), 2))
    return _points(points.round(2))


def _two_densities(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    blob = np.arange(n) % 3
    spread = noise * np.array([1, 1, 7])[blob, None]
    return _points(rng.normal(np.array([[-3, 0.75], [-3, -0.75], [2, 0]])[blob], spread).round(2))


def _rooks(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """No two share a coordinate, so no median is tied."""
    return _points(np.column_stack([rng.permutation(n), rng.permutation(n)]) + 1)


DATASETS = (
    Dataset(id="hook", title=N_("A hook, two blobs and noise"), generate=_hook, n=100),
    Dataset(id="two-densities", title=N_("Two tight blobs and a loose one"), generate=_two_densities, n=105),
    Dataset(id="rooks", title=N_("Scattered whole-number points"), generate=_rooks, n=15, noise=0.0, exact=True),
    Dataset(
        id="watermelon-4",
        title=N_("Thirty watermelons (Zhou 4.0)"),
        load=lambda: pd.DataFrame(_WATERMELONS, columns=["density", "sugar"]),
        chinese={"density": "密度", "sugar": "含糖率"},
        exact=True,
        credit=N_("Zhou Zhihua, Machine Learning, watermelon data 4.0. The cells agree with three public copies."),
    ),
    Dataset(
        id="six-points",
        title=N_("Six points (Li Hang 3.2)"),
        load=lambda: _points(np.array([[2, 3], [5, 4], [9, 6], [4, 7], [8, 1], [7, 2]])),
        exact=True,
        credit=N_("Li Hang, Statistical Learning Methods, 2nd edition."),
    ),
)

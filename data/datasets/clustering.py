"""Shapes that tell clustering methods apart, sequences for EM, and Li Hang's worked examples."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset
from .generators import labelled

_LI_HANG = N_("Li Hang, Statistical Learning Methods, 2nd edition.")


def _five_blobs(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    blob = np.arange(n) % 5
    return labelled(rng.normal(np.array([[-5, -2], [-2, -3], [-3, 3], [4, 2.5], [4.5, -1.5]])[blob], 3 * noise), blob)


def _stretched(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    blob = np.arange(n) % 3
    along, across = rng.normal(0, 2, n), rng.normal(1.3 * (blob - 1), noise)
    return labelled(np.column_stack([along - across, along + across]) / np.sqrt(2), blob)


def _ellipses(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    blob = np.arange(n) % 3
    shapes = np.array([[[1.2, 0], [0.95, 0.45]], [[1.1, 0], [-0.85, 0.55]], [[1.2, 0], [0, 0.45]]])
    offsets = np.einsum("nij,nj->ni", shapes[blob], rng.normal(0, 4 * noise, (n, 2)))
    return labelled(np.array([[-1.3, 0.7], [1.3, 0.7], [0, -0.9]])[blob] + offsets, blob)


def _unequal(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    blob = np.array([0, 1, 2, 0, 0, 0, 0, 0])[np.arange(n) % 8]
    spread = noise * np.array([6, 1.2, 1.2])[blob, None]
    return labelled(rng.normal(np.array([[0, 0], [3.8, 1], [3.8, -1]])[blob], spread), blob)


def _outliers(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    blob = np.arange(n) % 2
    points = rng.normal(np.array([[-2, 0], [2, 0]])[blob], 3 * noise)
    points[-2:] = np.array([[-6, 7], [7, 6]])[blob[-2:]]
    return labelled(points, blob)


def _bridge(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    points = rng.normal(np.array([[-3, 0], [3, 0]])[np.arange(n) % 2], 3 * noise)
    trail = np.linspace(-2.4, 2.4, n // 4)
    points[: len(trail)] = rng.normal(np.column_stack([trail, 0 * trail]), noise / 4)
    return labelled(points, (points[:, 0] > 0).astype(int))


def _uniform(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    return pd.DataFrame(rng.normal(rng.uniform(0, 10, (n, 2)), noise), columns=["x1", "x2"])


def _tilted(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    x = rng.normal(5, 1.5, n)
    return pd.DataFrame({"x1": x, "x2": rng.normal(1 + 0.8 * x, 3 * noise)})


def _bumps(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    bump = np.array([0, 1, 1, 0, 1])[np.arange(n) % 5]
    return pd.DataFrame({"x": rng.normal(np.array([2, 6])[bump], 5 * noise), "class": np.array(["A", "B"])[bump]})


def _spells(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """Three hidden states that last about eight days, each with its own usual weather."""
    state = np.cumsum((rng.random(n) < 0.12) * rng.integers(1, 3, n)) % 3
    seen = np.where(rng.random(n) < noise, rng.integers(3, size=n), state)
    return pd.DataFrame({"weather": np.array(["sun", "fog", "rain"])[seen]})


def _paper_tosses(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    return pd.DataFrame({"toss": rng.permutation(np.arange(n) < rng.integers(1, max(n, 2))).astype(int)})


def _coins() -> pd.DataFrame:
    return pd.DataFrame({"toss": [1, 1, 0, 1, 0, 0, 1, 0, 1, 1]})


def _balls() -> pd.DataFrame:
    return pd.DataFrame({"ball": ["red", "white", "red"]})


def _distances() -> pd.DataFrame:
    rows = [[0, 7, 2, 9, 3], [7, 0, 5, 4, 6], [2, 5, 0, 8, 1], [9, 4, 8, 0, 5], [3, 6, 1, 5, 0]]
    return pd.DataFrame(rows, columns=["x1", "x2", "x3", "x4", "x5"], dtype=float)


def _five_points() -> pd.DataFrame:
    return pd.DataFrame({"x1": [0.0, 0, 1, 5, 5], "x2": [2.0, 0, 0, 0, 2]})


DATASETS = (
    Dataset(id="five-blobs", title=N_("Five blobs"), generate=_five_blobs, class_target="class"),
    Dataset(id="stretched", title=N_("Stretched blobs"), generate=_stretched, class_target="class"),
    Dataset(id="ellipses", title=N_("Three ellipses"), generate=_ellipses, n=240, class_target="class"),
    Dataset(id="unequal", title=N_("Blobs of unequal size"), generate=_unequal, class_target="class"),
    Dataset(id="far-outliers", title=N_("Two blobs and two outliers"), generate=_outliers, n=80, class_target="class"),
    Dataset(id="bridge", title=N_("Two blobs joined by noise"), generate=_bridge, n=60, class_target="class"),
    Dataset(id="uniform", title=N_("Evenly scattered points"), generate=_uniform, noise=0.0),
    Dataset(id="tilted", title=N_("One tilted cloud"), generate=_tilted, n=80),
    Dataset(id="bumps", title=N_("Two bumps on a line"), generate=_bumps, n=150, class_target="class", numbers=1),
    Dataset(
        id="spells",
        title=N_("Spells of weather"),
        generate=_spells,
        numbers=0,
        chinese={"weather": "天气", "sun": "晴", "fog": "雾", "rain": "雨"},
    ),
    Dataset(
        id="paper-tosses",
        title=N_("A few coin tosses"),
        chinese={"toss": "掷币结果"},
        generate=_paper_tosses,
        n=10,
        numbers=0,
        exact=True,
    ),
    Dataset(
        id="three-coins",
        title=N_("Three coins (Li Hang 9.1)"),
        chinese={"toss": "掷币结果"},
        load=_coins,
        numbers=0,
        exact=True,
        credit=_LI_HANG,
    ),
    Dataset(
        id="boxes-and-balls",
        title=N_("Boxes and balls (Li Hang 10.2, 10.3)"),
        load=_balls,
        chinese={"ball": "球", "red": "红", "white": "白"},
        numbers=0,
        exact=True,
        credit=_LI_HANG,
    ),
    Dataset(
        id="five-distances",
        title=N_("A distance matrix (Li Hang 14.1)"),
        load=_distances,
        numbers=5,
        features=("x1", "x2", "x3", "x4", "x5"),
        exact=True,
        credit=_LI_HANG,
    ),
    Dataset(id="five-points", title=N_("Five points (Li Hang 14.2)"), load=_five_points, exact=True, credit=_LI_HANG),
)

"""Two normal classes, with one covariance or with one each."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset
from .generators import labelled


def _parallel(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """The clouds' length, the line between their means and the best direction all differ."""
    side = np.arange(n) % 2
    along, across = rng.normal(0, 1.8, n), rng.normal(0, 2 * noise, n)
    offsets = np.outer(along, [0.8, 0.6]) + np.outer(across, [-0.6, 0.8])
    return labelled(np.array([[5.0, 4.0], [5.0, 6.2]])[side] + offsets, side)


def _crossed(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    side = np.arange(n) % 2
    along, across = rng.normal(0, 1.5, n), rng.normal(0, 2 * noise, n)
    offsets = np.column_stack([along - across, (along + across) * (1 - 2 * side)]) / np.sqrt(2)
    return labelled(np.array([[4.4, 5.0], [5.6, 5.0]])[side] + offsets, side)


DATASETS = (
    Dataset(id="parallel", title=N_("Two parallel clouds"), generate=_parallel, n=100, class_target="class"),
    Dataset(id="crossed", title=N_("Two crossed clouds"), generate=_crossed, class_target="class"),
)

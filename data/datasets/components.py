"""Tables for principal components."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset

# A subject's mean mark, then what it gains from being able, and from leaning to the sciences.
_SUBJECTS = {
    "maths": (60, 10, 6),
    "physics": (55, 9, 4),
    "chemistry": (58, 9, 2),
    "biology": (63, 9, 1),
    "history": (61, 10, -5),
    "literature": (64, 9, -8),
}


def _marks(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    mean, *gains = np.array(list(_SUBJECTS.values())).T
    marks = rng.normal(mean + rng.normal(size=(n, 2)) @ np.array(gains), 15 * noise)
    return pd.DataFrame(marks.round().clip(0, 100), columns=list(_SUBJECTS))


def _six_points() -> pd.DataFrame:
    """Their eigenvalues are 12 and 2, and the first direction is (0.8, 0.6)."""
    return pd.DataFrame({"x1": [1.0, 2, 5, 7, 7, 8], "x2": [2.0, 3, 1, 6, 7, 5]})


DATASETS = (
    Dataset(
        id="marks",
        title=N_("Marks in six subjects"),
        generate=_marks,
        n=60,
        numbers=len(_SUBJECTS),
        chinese=dict(zip(_SUBJECTS, ("数学", "物理", "化学", "生物", "历史", "语文"), strict=True)),
    ),
    Dataset(id="six-points", title=N_("Six points along a slope"), load=_six_points, exact=True),
)

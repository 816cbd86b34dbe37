"""Li Hang's boosting examples, and the generators that the ensemble labs need."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset


def _adaboost_example() -> pd.DataFrame:
    return pd.DataFrame({"x": np.arange(10.0), "y": [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]})


def _boosting_tree_example() -> pd.DataFrame:
    return pd.DataFrame({"x": np.arange(1.0, 11), "y": [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9.0, 9.05]})


def _paper_signs(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """Three runs of labels along a line, so that no single stump is right."""
    cuts = np.sort(rng.choice(np.arange(1, n), 2, replace=False)) if n > 2 else [1]
    runs = np.searchsorted(cuts, np.arange(n), side="right") + rng.integers(2)
    return pd.DataFrame({"x": np.arange(1.0, n + 1), "y": np.where((runs % 2 == 1) ^ (rng.random(n) < noise), 1, -1)})


def _sine_readings(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """Related columns give a forest something to choose among."""
    x = rng.uniform(0, 2 * np.pi, n)
    readings = {f"reading {j}": rng.normal(x, 0.4) for j in (1, 2, 3)}
    return pd.DataFrame({"x": x, **readings, "y": rng.normal(np.sin(x), noise)})


def _gappy_sensor(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """The sensor fails mostly when it is hot, so a gap says something."""
    heat, load = rng.uniform(0, 100, n), rng.uniform(0, 10, n)
    wear = rng.normal(heat / 20 + load / 5, 2 * noise)
    return pd.DataFrame({"heat": np.where(rng.random(n) < (heat / 110) ** 3, np.nan, heat), "load": load, "wear": wear})


DATASETS = (
    Dataset(
        id="lihang-adaboost",
        title=N_("Ten labelled points (Li Hang, example 8.1)"),
        load=_adaboost_example,
        class_target="y",
        numbers=1,
        features=("x",),
        exact=True,
        credit=N_("Li Hang, Statistical Learning Methods, 2nd edition, example 8.1."),
    ),
    Dataset(
        id="lihang-boosting",
        title=N_("Ten measured points (Li Hang, example 8.2)"),
        load=_boosting_tree_example,
        number_target="y",
        numbers=1,
        features=("x",),
        exact=True,
        credit=N_("Li Hang, Statistical Learning Methods, 2nd edition, example 8.2."),
    ),
    Dataset(
        id="paper-signs",
        title=N_("A few labelled points on a line"),
        generate=_paper_signs,
        n=8,
        noise=0.0,
        class_target="y",
        numbers=1,
        features=("x",),
        exact=True,
    ),
    Dataset(
        id="sine-readings",
        title=N_("Sine wave, with rough readings of x"),
        generate=_sine_readings,
        n=300,
        noise=0.3,
        number_target="y",
        numbers=4,
        chinese={f"reading {j}": f"读数 {j}" for j in (1, 2, 3)},
    ),
    Dataset(
        id="gappy-sensor",
        title=N_("A sensor with gaps"),
        generate=_gappy_sensor,
        number_target="wear",
        chinese={"heat": "温度", "load": "负载", "wear": "磨损"},
    ),
)

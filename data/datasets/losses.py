"""Generated data for the labs on losses and information."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset


def _stray_point(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    x = np.sort(rng.uniform(0, 10, n))
    y = rng.normal(2 + 0.6 * x, 2 * noise)
    y[-2] += 12
    return pd.DataFrame({"x": x, "y": y})


def _waiting_times(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    minutes = rng.normal(10, 15 * noise, n).round().clip(1, None)
    minutes[-1] += rng.integers(30, 45)
    return pd.DataFrame({"minutes": minutes})


def _weather_diary(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    kind = rng.permutation(np.append(np.arange(4), rng.choice(4, n, p=[0.55, 0.25, 0.15, 0.05]))[:n])
    carried = (kind >= 2) != (rng.random(n) < noise)
    weather = np.array(["sunny", "cloudy", "rainy", "snowy"])[kind]
    return pd.DataFrame({"weather": weather, "umbrella": np.where(carried, "yes", "no")})


DATASETS = (
    Dataset(
        id="stray-point",
        title=N_("A line with one stray point"),
        generate=_stray_point,
        n=15,
        noise=0.3,
        number_target="y",
        numbers=1,
    ),
    Dataset(
        id="waiting-times",
        title=N_("Waiting times"),
        chinese={"minutes": "分钟"},
        generate=_waiting_times,
        n=9,
        numbers=1,
        exact=True,
    ),
    Dataset(
        id="weather-diary",
        title=N_("A short weather diary"),
        generate=_weather_diary,
        n=16,
        class_target="umbrella",
        numbers=0,
        exact=True,
        chinese={"weather": "天气", "umbrella": "带伞", "yes": "是", "no": "否"}
        | {"sunny": "晴", "cloudy": "多云", "rainy": "雨", "snowy": "雪"},
    ),
)

"""Two classic regression tables, and a generator in which one column changes another's effect."""

import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset

_LONGLEY_COLUMNS = ("price level", "GNP", "unemployed", "armed forces", "population", "year", "employed")
_LONGLEY = (
    (83.0, 234289, 2356, 1590, 107608, 1947, 60323),
    (88.5, 259426, 2325, 1456, 108632, 1948, 61122),
    (88.2, 258054, 3682, 1616, 109773, 1949, 60171),
    (89.5, 284599, 3351, 1650, 110929, 1950, 61187),
    (96.2, 328975, 2099, 3099, 112075, 1951, 63221),
    (98.1, 346999, 1932, 3594, 113270, 1952, 63639),
    (99.0, 365385, 1870, 3547, 115094, 1953, 64989),
    (100.0, 363112, 3578, 3350, 116219, 1954, 63761),
    (101.2, 397469, 2904, 3048, 117388, 1955, 66019),
    (104.6, 419180, 2822, 2857, 118734, 1956, 67857),
    (108.4, 442769, 2936, 2798, 120445, 1957, 68169),
    (110.8, 444546, 4681, 2637, 121950, 1958, 66513),
    (112.6, 482704, 3813, 2552, 123366, 1959, 68655),
    (114.2, 502601, 3931, 2514, 125368, 1960, 69564),
    (115.7, 518173, 4806, 2572, 127852, 1961, 69331),
    (116.9, 554894, 4007, 2827, 130081, 1962, 70551),
)
# The first three of the quartet, which share their x.
_ANSCOMBE = {
    "x": (10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5),
    "y1": (8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68),
    "y2": (9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74),
    "y3": (7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73),
}


def _crop(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    fertiliser, water = rng.uniform(0, 10, (2, n))
    harvest = 10 - 0.6 * fertiliser + 0.8 * water + 0.2 * fertiliser * water
    return pd.DataFrame({"fertiliser": fertiliser, "water": water, "harvest": rng.normal(harvest, 5 * noise)})


DATASETS = (
    Dataset(
        id="longley",
        title=N_("Longley's economic series"),
        chinese={
            "price level": "物价水平",
            "GNP": "国民生产总值",
            "unemployed": "失业人数",
            "armed forces": "军人人数",
            "population": "人口",
            "year": "年份",
            "employed": "就业人数",
        },
        load=lambda: pd.DataFrame(_LONGLEY, columns=list(_LONGLEY_COLUMNS)),
        number_target="employed",
        numbers=6,
        features=_LONGLEY_COLUMNS[:-1],
        exact=True,
        credit=N_("Longley (1967), from NIST's Statistical Reference Datasets (US government work)."),
    ),
    Dataset(
        id="anscombe",
        title=N_("Anscombe's look-alike lines"),
        load=lambda: pd.DataFrame(_ANSCOMBE),
        number_target="y1",
        numbers=1,
        features=("x",),
        exact=True,
        credit=N_(
            "Anscombe (1973), Graphs in Statistical Analysis: the first three of his four sets. A model checked each "
            "cell against two public copies."
        ),
    ),
    Dataset(
        id="crop",
        title=N_("Fertiliser and water (simulated)"),
        chinese={"fertiliser": "肥料", "water": "水量", "harvest": "收成"},
        generate=_crop,
        n=160,
        number_target="harvest",
    ),
)

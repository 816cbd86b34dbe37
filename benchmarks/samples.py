"""Tables for the benchmarks."""

import numpy as np
import pandas as pd


def large_table(rows, seed=0):
    """20 columns: 15 measurements, a count, two kinds of label, a class and a numeric target."""
    rng = np.random.default_rng(seed)
    group = rng.integers(3, size=rows)
    numbers = rng.normal(size=(rows, 15)) + rng.normal(size=(3, 15))[group]
    frame = pd.DataFrame(numbers.round(4)).add_prefix("x")
    frame["visits"] = rng.poisson(20, rows)
    frame["region"] = rng.choice(["north", "south", "east", "west"], rows)
    frame["plan"] = rng.choice(["basic", "full"], rows)
    frame["class"] = np.array(["A", "B", "C"])[group]
    frame["y"] = (numbers[:, :4].sum(axis=1) + rng.normal(size=rows)).round(4)
    return frame

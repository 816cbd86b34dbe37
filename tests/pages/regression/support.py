"""What the tests of several regression labs share."""

import numpy as np
import pandas as pd

from byhand.pages.regression.shared import least_squares


def noisy(n=30, **columns):
    a, b, e = np.random.default_rng(0).normal(size=(3, n))
    frame = pd.DataFrame({"a": a, "b": b}).assign(**columns)
    return frame if "y" in columns else frame.assign(y=a - b + e)


def trace(plot, name):
    return next(each for each in plot.traces + plot.clouds if each.get("name") == name)


def slope(run):
    return least_squares(run.problem).coef_[0]

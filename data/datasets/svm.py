"""Tables for the logistic regression and SVM labs."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset


def _three_points() -> pd.DataFrame:
    return pd.DataFrame({"x1": [3.0, 4.0, 1.0], "x2": [3.0, 3.0, 1.0], "class": ["positive", "positive", "negative"]})


def _exam(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """Passing truly follows a logistic model, in which height plays no part."""
    study, sleep = rng.uniform(0, 12, n).round(1), rng.normal(7, 1.2, n).round(1)
    missed, height = rng.poisson(3, n), rng.normal(170, 9, n).round()
    score = 0.7 * (study - 6) + 0.8 * (sleep - 7) - 0.4 * (missed - 3)
    result = np.where(rng.logistic(score, 4 * noise) > 0, "pass", "fail")
    columns = {"study (h)": study, "sleep (h)": sleep, "lessons missed": missed, "height (cm)": height}
    return pd.DataFrame(columns | {"exam": result})


DATASETS = (
    Dataset(
        id="three-points",
        title=N_("Li Hang's three points"),
        load=_three_points,
        class_target="class",
        drawn=("x1", "x2"),
        exact=True,
        credit=N_("Li Hang, Statistical Learning Methods, 2nd edition, examples 2.1, 2.2, 7.1 and 7.2."),
        chinese={"positive": "正例", "negative": "负例", "class": "类别"},
    ),
    Dataset(
        id="exam",
        title=N_("Passing an exam (simulated)"),
        generate=_exam,
        n=120,
        noise=0.25,
        class_target="exam",
        numbers=4,
        drawn=("study (h)", "sleep (h)"),
        chinese={
            "study (h)": "学习（小时）",
            "sleep (h)": "睡眠（小时）",
            "lessons missed": "缺课次数",
            "height (cm)": "身高（厘米）",
            "exam": "考试",
            "pass": "及格",
            "fail": "不及格",
        },
    ),
)

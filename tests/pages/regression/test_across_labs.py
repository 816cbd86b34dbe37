"""What holds in several of this topic's labs."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from byhand.engine import InputError
from byhand.i18n import fmt
from byhand.lab import DataChoice
from byhand.pages.regression import collinearity, diagnose, features, likelihood
from tests.pages.regression.support import noisy
from tests.support import build, opening


def test_a_constant_target_and_too_many_columns_name_the_cause():
    run = build(diagnose.LAB, noisy(y=3.0))
    run.setup = replace(run.setup, choice=DataChoice("upload", number_target="y"))
    with pytest.raises(InputError, match="target is constant"):
        opening(run)
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(8, 203))).add_prefix("w")
    with pytest.raises(InputError, match="20 coefficients fit 8 rows"):
        opening(build(diagnose.LAB, wide.iloc[:, :20]))
    assert len(build(diagnose.LAB, wide).problem.features) == 200
    assert "8 rows cannot fix 20 coefficients" in build(collinearity.LAB, wide.iloc[:, :20]).scene.notes[0]


@pytest.mark.parametrize(
    ("lab", "values", "name", "column"),
    [
        (diagnose.LAB, {"mode": "bands", "column": "year"}, "probe", "year"),
        *((features.LAB, {"mode": mode}, "probe", "x") for mode in ("polynomial", "spline", "piecewise")),
        (features.LAB, {"mode": "log"}, "probe", "horsepower"),
        (features.LAB, {"mode": "interaction"}, "held", "water"),
        (likelihood.LAB, {}, "probe", "x"),
    ],
)
def test_a_probe_out_of_range_says_where_it_stands(lab, values, name, column):
    plain = build(lab, **values)
    inside = plain.problem.X[:, plain.problem.features.index(column)].mean()
    assert build(lab, **values, **{name: inside}).scene.notes == plain.scene.notes
    for far in (-1e6, 1e6):
        run = build(lab, **values, **{name: far})
        (handle,) = (one for panel in opening(run).panels for one in panel.handles if one["control"] == name)
        assert f"{fmt(far)} is out of range, so the probe stands at {fmt(handle['x'])}." in run.scene.notes

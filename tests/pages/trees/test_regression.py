"""What the `regression` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest

from byhand.pages.trees import regression
from byhand.pages.trees.regression import fitting
from tests.pages.trees.support import fitted, shown
from tests.support import results


def test_li_hangs_ten_points():
    frame = shown(regression.LAB, "Li Hang's ten points")[1]
    fit = frame.panels[0]
    curve = next(trace for trace in fit.traces if trace.get("name") == "squared error of each threshold")
    labels = next(trace["text"] for trace in fit.traces if "text" in trace)
    wanted = [15.7230889, 12.0833875, 8.3656381, 5.775475, 3.91132, 1.9300083, 8.0098095, 11.7354, 15.7386]
    assert [*map(float, labels)] == pytest.approx(wanted, rel=5e-4) and curve["x"][5] == 6.5
    assert np.corrcoef(curve["y"], wanted)[0, 1] == pytest.approx(1, abs=1e-12)
    assert [line.result for line in frame.worked[:3]] == pytest.approx([6.2366667, 8.9125, 1.9300083])


def test_a_trend_stops_at_the_last_point():
    run, frame = shown(regression.LAB, "A trend that stops")
    x, y = run.problem.X[:, 0], run.problem.y
    leaf = fitted(run, fitting).apply(run.problem.X)
    assert np.corrcoef(x, y)[0, 1] > 0.9 and frame.panels[0].handles[0]["x"] > x.max()
    assert results(frame)["The probe's leaf"] == pytest.approx(y[leaf == leaf[x.argmax()]].mean())


def test_a_step_for_every_point():
    assert "40 leaves, with a squared error of 0." in shown(regression.LAB, "A step for every point")[1].caption

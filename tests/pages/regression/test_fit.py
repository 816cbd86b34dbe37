"""What the `fit` lab claims, checked on the data that it claims it of."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.engine import InputError
from byhand.lab import DataChoice
from byhand.pages.regression import fit
from byhand.pages.regression.fit import projection, trial
from byhand.pages.regression.fit.working import Working
from byhand.pages.regression.shared import least_squares
from tests.pages.regression.support import noisy, slope, trace
from tests.support import build, check_scene, opening, preset, results, script_result

PLANE = DataChoice("crop", drawn=("fertiliser", "water"))


def test_fit_presets():
    close = results(opening(preset(fit.LAB, "Try to beat it")))
    assert 0 < close["Above the least"] < close["Your RSS"] / 2
    far = preset(fit.LAB, "One far point")
    solution = least_squares(far.problem).solution_
    assert solution.residuals[-1] ** 2 > solution.rss / 2 and slope(far) < 0.8 * slope(build(fit.LAB))
    assert round(slope(preset(fit.LAB, "A plane"))) == 48
    run = preset(fit.LAB, "The right angle")
    lines = results(opening(run))
    assert_allclose([lines["Xᵀr, entry 1"], lines["Xᵀr, entry 2"]], 0, atol=1e-12)
    assert lines["Pythagoras"] == pytest.approx(run.problem.y @ run.problem.y)


@pytest.mark.parametrize("data", [None, PLANE])
def test_fit_agrees_with_its_script_and_a_jump_ties(data):
    run = build(fit.LAB, data)
    check_scene(run, every_frame=True, strict=True)
    expected = script_result(run)
    assert_allclose([row[1] for row in run.scene.frame(4).panels[1].rows], expected["coefficients"])
    assert_allclose(results(opening(run))["Residual sum of squares"], expected["rss"])
    jump = build(fit.LAB, data, mode="guess").scene.actions[0].settings["guess"]
    tied = build(fit.LAB, data, mode="guess", guess=fit.LAB.control("guess").parse(jump))
    check_scene(tied, strict=True)
    assert "a tie" in opening(tied).caption


def test_the_squares_are_square_on_screen():
    run = build(fit.LAB)
    plot = opening(run).panels[0]
    x, y = (trace(plot, "squared residual")[axis].reshape(-1, 6)[:, :4] for axis in "xy")
    assert_allclose(np.ptp(y, axis=1), np.abs(least_squares(run.problem).solution_.residuals))
    assert_allclose(np.ptp(x, axis=1), np.ptp(y, axis=1) * plot.layout["yaxis"]["scaleratio"])


def test_dropping_a_ring_moves_that_end_of_the_line_alone():
    run = build(fit.LAB, mode="guess", guess=(1.0, 0.5))
    left, right = opening(run).panels[0].handles
    beta = trial.coefficients(run.problem, fit.LAB.control("guess").parse(left["value"].replace("{y}", "4")))
    assert_allclose(beta[0] + beta[1] * np.array([left["x"], right["x"]]), [4, right["y"]])
    with pytest.raises(InputError, match="needs 2 numbers"):
        opening(build(fit.LAB, mode="guess", guess=(1.0, 2.0, 3.0)))


@pytest.mark.parametrize(("data", "sizes"), [(None, {1, 2, 4}), (PLANE, {2, 3})])
def test_a_guess_declares_the_sizes_that_its_scene_takes(data, sizes):
    for size in range(1, 6):
        numbers = tuple(map(float, range(size)))
        run = build(fit.LAB, data, mode="guess", guess=numbers)
        if size in sizes:
            fit.LAB.control("guess").check(numbers, run.problem)
            check_scene(run)
            continue
        with pytest.raises(InputError, match=f"Given: {size}"):
            fit.LAB.control("guess").check(numbers, run.problem)
        with pytest.raises(InputError, match="Your fit needs"):
            opening(run)


@pytest.mark.parametrize("data", [None, PLANE])
def test_the_projection_keeps_every_length_and_angle(data):
    run = build(fit.LAB, data, mode="projection")
    check_scene(run, strict=True)
    working = Working.of(run.problem)
    vectors = np.column_stack([working.equations.design, working.solution.fitted])
    vectors = vectors if data is None else (vectors - vectors.mean(axis=0))[:, 1:]
    drawn = np.vstack(projection.coordinates(working))
    assert_allclose(drawn @ drawn.T, vectors.T @ vectors)


@pytest.mark.parametrize("mode", [view.id for view in fit.LAB.views])
@pytest.mark.parametrize(
    "frame", [noisy(b=lambda f: 2 * f.a), noisy(b=5.0), noisy(2), noisy(y=3.0), noisy() + 1e12, noisy() * 1e-12]
)
def test_a_plane_on_awkward_tables(mode, frame):
    run = build(fit.LAB, frame, mode=mode)
    run.setup = replace(run.setup, choice=DataChoice("upload", number_target="y", drawn=("a", "b")))
    check_scene(run, every_frame=True)

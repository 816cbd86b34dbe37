"""What the `gbdt` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest

from byhand.pages.ensembles import gbdt
from byhand.pages.ensembles.common import probe_of
from byhand.pages.ensembles.gbdt import fit as gbdt_fit
from tests.pages.ensembles.support import over_steps, step_of, worksheet
from tests.support import build, opening, preset, results, script_result


def boosted(run):
    return gbdt_fit.fit(run.problem, gbdt_fit.parameters(run.settings))


def test_gbdt_overfits():
    fitted = boosted(preset(gbdt.LAB, "Overfit it"))
    assert fitted.training[-1] < 0.001 * fitted.training[0] and fitted.held.argmin() <= 10


def test_gbdt_shows_li_hangs_example():
    run = preset(gbdt.LAB, "Li Hang's example 8.2")
    assert over_steps(run, "Sum of squared residuals") == pytest.approx(
        [1.93, 0.8007, 0.478, 0.3056, 0.2289, 0.1722], abs=5e-5
    )
    assert results(run.scene.frame(1))["Leaf of tree 1 at x = 5"] == pytest.approx(6.236666666666667)
    assert "0.79" in run.scene.notes[0]


def test_gbdt_works_out_its_start_for_three_classes():
    (start, _residual) = build(gbdt.LAB, "penguins").scene.frame(0).worked
    assert start.numbers.value() == pytest.approx(start.result) != 0


def test_gbdt_with_absolute_error_fits_signs():
    assert {abs(g) for step in boosted(preset(gbdt.LAB, "Only the sign counts")).rounds for g in step.g[0]} == {1}


def test_gbdt_draws_the_misclassified_rows_largest():
    run = preset(gbdt.LAB, "Boost the log odds")
    m = step_of(gbdt.LAB, "Boost the log odds")
    wrong = (boosted(run).rounds[m - 1].before[0] > 0) != run.problem.y
    sizes = next(c["marker"]["size"] for c in run.scene.frame(m).panels[0].clouds if len(c["x"]) == len(wrong))
    assert sizes[wrong].min() > sizes[~wrong].max()


@pytest.mark.parametrize(("data", "values"), [("sine", {}), ("sine", {"init": "zero"}), ("moons", {"max_depth": 1})])
def test_gbdts_script_and_probe_agree_with_the_lab(data, values):
    run = build(gbdt.LAB, data, **values)
    model, probe = boosted(run).model, probe_of(run.problem, run.settings)
    np.testing.assert_allclose(script_result(run), model.response(run.problem.X), atol=1e-9)
    assert results(opening(run))["The sum at the probe"] == pytest.approx(model.total([probe])[0, 0])


@pytest.mark.parametrize("student", range(1, 9))
def test_gbdts_worksheet_follows_from_its_instructions(student):
    x, y, (start, *lines) = worksheet(gbdt.LAB, student)
    F = np.full(len(y), y.mean())
    assert start.result == pytest.approx(y.mean()) and len(lines) == 3
    for line in lines:
        r = y - F
        stumps = [np.where(x <= cut, r[x <= cut].mean(), r[x > cut].mean()) for cut in x[:-1]]
        stump = min(stumps, key=lambda fit: round(np.sum((r - fit) ** 2), 9))
        assert line.result == pytest.approx(stump[x == float(line.label.split()[-1])][0])
        F += 0.5 * stump

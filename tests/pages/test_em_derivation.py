"""Each line of EM's derivation, against the same quantities worked from SciPy's densities."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import entr, logsumexp, rel_entr, softmax
from scipy.stats import norm

from byhand.engine import InputError
from byhand.pages.clustering import em
from byhand.pages.clustering.em.elbo import Elbo
from tests.support import build, check_scene, script_result

LONE_OUTLIER = pd.DataFrame({"x": np.append(np.linspace(0, 1, 1500), 1e6)})
CASES = {
    "bumps": (None, {}),
    "moved": (None, {"theta": 1.0, "trial": 0.9, "probe": (7.5,)}),
    "penguins": ("penguins", {"trial": 0.5}),
    "three rows": (pd.DataFrame({"x": [1.5, 2.5, 9.5]}), {"trial": 0.01}),
}


def derived(data=None, **values):
    return build(em.LAB, data, mode="derivation", **values)


def numbers(run, step):
    """What a calculator gives for each worked line."""
    return [line.numbers.value() for line in run.scene.frame(step).worked]


@pytest.mark.parametrize("case", CASES)
def test_both_sides_of_every_line_of_the_clustering_derivation(case):
    run = derived(CASES[case][0], **CASES[case][1])
    check_scene(run, every_frame=True)
    x, ours = run.problem.X[:, 0], Elbo.of(run.problem, run.settings)
    old, row, q = ours.theta(0), ours.row, np.array([run.settings.trial, 1 - run.settings.trial])

    def logs(theta):
        return np.log(0.5) + norm.logpdf(x, [[theta], [x.mean()]], [[0.4 * x.std()], [x.std()]])

    def likelihood(theta):
        return logsumexp(logs(theta), axis=0).sum()

    def expected(theta):
        return (gamma * logs(theta)).sum()

    gamma, joint = softmax(logs(old), axis=0), np.exp(logs(old)[:, row])
    evidence, under, gap = np.log(joint.sum()), q @ np.log(joint / q), rel_entr(q, gamma[:, row]).sum()
    loose = (q[:, None] * logs(old) + entr(q)[:, None]).sum()
    new = minimize_scalar(lambda theta: -expected(theta), (x.min(), x.max())).x
    top, nudge = expected(new) + entr(gamma).sum(), 1e-3 * x.std()
    lines = [
        [*joint, evidence],
        [*joint / q, evidence],
        [evidence, under],
        [likelihood(old), loose],
        [evidence, under, gap],
        [gamma[0, row], evidence - under],
        gamma[:, row],
        [likelihood(old), likelihood(old)],
        [expected(old), likelihood(old)],
        [(expected(old + nudge) - expected(old - nudge)) / (2 * nudge)],
        [new],
        [likelihood(old), top],
        [top, likelihood(new)],
        [likelihood(new) - likelihood(old)],
    ]
    for step, sides in zip(run.scene.steps, lines, strict=True):
        assert numbers(run, step) == pytest.approx(sides, rel=1e-5), step
    assert under < evidence and loose < likelihood(old) < top < likelihood(new)
    theirs = script_result(run)
    assert [theirs["ELBO with the trial q"], theirs["ln L after"]] == pytest.approx([loose, likelihood(new)])


def test_the_clustering_derivation_draws_each_bound_under_the_likelihood():
    scene = derived().scene
    for step, name, touches in ((4, "ELBO with the trial q", False), (8, "ELBO after the E-step", True)):
        curves = {trace.get("name"): trace["y"] for trace in scene.frame(step).panels[0].traces}
        least = (curves["ln L"] - curves[name]).min()
        assert least > -1e-9 and (least < 0.01) == touches


def test_the_clustering_derivation_uses_the_trial_q_until_the_e_step_and_never_after():
    one, other = derived(trial=0.1), derived(trial=0.6)
    moved = [step for step in one.scene.steps if not np.allclose(numbers(one, step), numbers(other, step))]
    assert moved == [2, 3, 4, 5, 6]


def test_the_clustering_derivation_works_a_row_that_does_not_underflow():
    check_scene(derived(LONE_OUTLIER, probe=(1e6,)), every_frame=True)
    with pytest.raises(InputError, match="Move θ nearer"):
        derived(LONE_OUTLIER, theta=1e6).scene.frame(1)

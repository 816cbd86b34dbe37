"""What the two views of Gaussians on one column share."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.figures import Plot
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.i18n import N_
from byhand.lab import DataChoice, Frame, Needs, Problem

from ..mixture.working import Working
from .climb import Climb, frame_of

NEEDS = Needs(task="none", features=1, max_rows=2000)
EXAMPLE = DataChoice("bumps")


def bumps_frame(working: Working, climb: Climb, index: int, curve: Plot) -> Frame:
    step = climb.steps[index]
    gamma: Floats = step.posterior.responsibilities
    plot = MixturePlot(working.model.problem, "")
    if step.kind == "M":
        plot.components(climb.steps[index - 1].params, before=True)
    plot.components(step.params)
    plot.blended(gamma)
    own = []
    if step.kind == "M" and gamma[0].sum() > 1e-100:
        own = [replace(working.estimates.mean(step.iteration, 0), ask=True)]
    return frame_of(climb, index, [curve, plot], own, working)


def varying_variance(problem: Problem) -> float:
    if not np.ptp(problem.X):
        raise InputError(
            N_("“{column}” is constant, so no Gaussian fits it. Choose another column."), column=problem.features[0]
        )
    return float(problem.X.var())

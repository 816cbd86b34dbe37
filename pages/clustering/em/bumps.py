"""What the two views of Gaussians on one column share."""

from dataclasses import replace

import numpy as np

from byhand.engine.errors import InputError
from byhand.figures import Plot
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.i18n import N_
from byhand.lab import DataChoice, Needs, Problem, Worked

from ..mixture.working import Working
from .climb import Climb, Step

NEEDS = Needs(task="none", features=1, max_rows=2000)
EXAMPLE = DataChoice("bumps")
_NO_WEIGHT = 1e-100


def bumps_plot(problem: Problem, climb: Climb, index: int) -> Plot:
    step = climb.steps[index]
    plot = MixturePlot(problem, "")
    if step.kind == "M":
        plot.components(climb.steps[index - 1].params, before=True)
    plot.components(step.params)
    plot.blended(step.posterior.responsibilities)
    return plot


def bumps_lines(working: Working, step: Step) -> list[Worked]:
    if step.kind == "M" and step.posterior.responsibilities[0].sum() > _NO_WEIGHT:
        return [replace(working.estimates.mean(step.iteration, 0), ask=True)]
    return []


def varying_variance(problem: Problem) -> float:
    if not np.ptp(problem.X):
        raise InputError(
            N_("“{column}” is constant, so no Gaussian fits it. Choose another column."), column=problem.features[0]
        )
    return float(problem.X.var())

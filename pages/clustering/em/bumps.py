"""What the two views of Gaussians on one column share."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.em import expected_log
from byhand.engine.clustering.gaussians import log_joint
from byhand.engine.errors import InputError
from byhand.figures import Plot
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Needs, Problem, Worked
from byhand.lab.arithmetic import frac, total

from .climb import Climb, frame_of

NEEDS = Needs(task="none", features=1, max_rows=2000)
EXAMPLE = DataChoice("bumps")


def bumps_frame(problem: Problem, climb: Climb, index: int, curve: Plot) -> Frame:
    step = climb.steps[index]
    gamma: Floats = step.posterior.responsibilities
    plot = MixturePlot(problem, "")
    if step.kind == "M":
        plot.components(climb.steps[index - 1].params, before=True)
    plot.components(step.params)
    plot.blended(gamma)
    own = []
    if step.kind == "M" and gamma[0].sum() > 1e-100:
        numbers = frac(float(gamma[0] @ problem.X[:, 0]), gamma[0].sum())
        label = _("Mean of component 1 after M-step {t}", t=step.iteration)
        own = [Worked(label, r"\sum_i \gamma_i x_i \,/ \sum_i \gamma_i", numbers, step.params.means[0, 0], ask=True)]
    parts = map(expected_log, gamma, log_joint(problem.X.T, step.params))
    return frame_of(climb, index, [curve, plot], own, total(parts) if len(gamma) > 1 else None)


def column_variance(problem: Problem) -> float:
    if not np.ptp(problem.X):
        raise InputError(
            N_("“{column}” is constant, so no Gaussian fits it. Choose another column."), column=problem.features[0]
        )
    return float(problem.X.var())

"""Two number columns: a bell curve for each class and column, and the posterior at a probe."""

import numpy as np

from byhand.engine.bayes import GaussianNB
from byhand.i18n import N_, fmt
from byhand.lab import DataChoice, Needs, Problem, Scene, Settings, View, probe_control

from .. import algorithms
from .account import Account, Query
from .controls import VARIANCE, ddof
from .panels import plane
from .prediction import prediction_scene, prediction_script


def account_of(problem: Problem, settings: Settings) -> Account:
    model = problem.cached(
        ("gaussian", settings.variance), lambda: GaussianNB(ddof=ddof(settings)).fit(problem.X, problem.y)
    )
    in_doubt = problem.cached(
        ("doubt", settings.variance), lambda: np.abs(model.predict_proba(problem.X).max(axis=1) - 0.7).argmin()
    )
    probe = problem.probe(settings.probe, problem.X[in_doubt])
    return Account(problem, model, Query(probe, [fmt(value) for value in probe], "probe"))


def scene(problem: Problem, settings: Settings) -> Scene:
    return prediction_scene(account_of(problem, settings), plane)


def code(problem: Problem, settings: Settings) -> str:
    return prediction_script(account_of(problem, settings))


VIEW = View(
    id="gaussian",
    title=N_("Gaussian naive Bayes"),
    question=N_("How does Gaussian naive Bayes classify a point with continuous features?"),
    needs=Needs(task="classification", max_rows=20_000),
    default_data=DataChoice("iris", drawn=("sepal length (cm)", "sepal width (cm)")),
    controls=(probe_control(), VARIANCE),
    scene=scene,
    code=code,
    algorithm=algorithms.NAIVE_BAYES,
    explanation=N_(
        "It fits one normal curve to each feature within each class, from that class's mean and variance. A point's "
        "**likelihood** is the curve's height at its value, a density that can exceed 1. **Gaussian naive Bayes** "
        "multiplies the prior by one such height for each feature, and the largest product wins.\n\n"
        "The curves stand along the two axes, and the shading is the **posterior**. The border is quadratic in "
        "general, and straight where the classes share their variances. Correlation between the features is ignored."
    ),
)

"""A Gaussian with missing cells: EM beside filling in the mean."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.incomplete import IncompleteGaussian
from byhand.figures import DataPlot
from byhand.figures.clustering.clusters import ellipse, x_and_y
from byhand.figures.theme import BLUE, GREEN, GREY, PINK, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Needs, Number, Problem, Scene, Settings, View, Worked
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from .. import algorithms
from .climb import Climb, Step, frame_of, limits_source, path_plot, scene_of
from .completion import Working


def hidden_rows(problem: Problem, share: float) -> Ints:
    """The complete rows whose first column is largest: their second goes missing, for a reason that is seen."""
    whole = np.flatnonzero(~np.isnan(problem.X).any(axis=1))
    return np.sort(whole[np.argsort(-problem.X[whole, 0], kind="stable")[: int(share * len(whole))]])


def scene(problem: Problem, settings: Settings) -> Scene:
    X, hidden = problem.X.copy(), hidden_rows(problem, settings.hidden)
    X[hidden, 1] = np.nan
    model = IncompleteGaussian(X)
    naive = model.mean_filled()
    climb = problem.cached(("missing", settings.hidden), lambda: Climb.of(model, naive))
    working = Working(problem, model.missing, climb)
    lacking = model.missing.sum(axis=1)
    gaps = np.flatnonzero(lacking == 1)

    def frame(index: int) -> Frame:
        step = climb.steps[index]
        plot, filled = DataPlot(problem), step.posterior.filled[gaps]
        doubt, size = np.sqrt(np.maximum(step.posterior.variances[gaps], 0)), 0.85 * plot.point_size
        plot.markers(*x_and_y(X[lacking == 0]), BLUE, _("complete rows"), size=size, under=True)
        if len(hidden):
            plot.markers(
                *x_and_y(problem.X[hidden]), GREY, _("hidden truth"), symbol="circle-open", size=size - 1, under=True
            )
        flat = np.where(model.missing, naive.mean, X)[gaps]
        plot.markers(*x_and_y(flat), PINK, symbol="square", size=size - 1, under=True)
        plot.segments((filled - doubt)[:200], (filled + doubt)[:200], faded(GREEN, 0.4), width=1)
        plot.markers(*x_and_y(filled), GREEN, symbol="diamond", size=size, under=True)
        plot.mark(problem.rows[gaps], *x_and_y(filled))
        plot.line(*x_and_y(ellipse(*naive)), PINK, _("mean filled in"), dash="dash")
        plot.line(*x_and_y(ellipse(*step.params)), GREEN, "EM", width=3)
        return frame_of(climb, index, [path_plot(climb, index), plot], _lines(working, step, gaps), working)

    end = climb.steps[-1].params
    note = _(
        "Missing cells: {m}. Mean of {column}: {em} by EM, {naive} by filling in. Correlation: {r_em} and {r_naive}.",
        m=int(model.missing.sum()),
        column=problem.features[1],
        em=end.mean[1],
        naive=naive.mean[1],
        r_em=_correlation(end.covariance),
        r_naive=_correlation(naive.covariance),
    )
    return scene_of(frame, climb, notes=[note], layout=ABREAST)


def _correlation(covariance: Floats) -> float:
    return round(float(covariance[0, 1] / np.sqrt(covariance.diagonal()).prod()), 2)


def _lines(working: Working, step: Step, gaps: Ints) -> list[Worked]:
    if step.kind == "M":
        j = int(working.missing.sum(axis=0).argmax())
        return [replace(working.covariance(step.iteration, j, j), ask=True)]
    first = ((row, int(working.missing[row].argmax())) for row in gaps[:1].tolist())
    return [replace(working.expectation(step.iteration - 1, *cell), ask=True) for cell in first]


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine.clustering.em import em_steps
        from byhand.engine.clustering.incomplete import IncompleteGaussian

        X[{literal(hidden_rows(problem, settings.hidden))}, 1] = np.nan
        model = IncompleteGaussian(X)
        *_, last = em_steps(model, model.mean_filled(), {limits_source()})
        result = {{"log-likelihood": last.log_likelihood, **last.params._asdict()}}
        print(result)
    """


VIEW = View(
    id="missing",
    title=N_("Missing cells"),
    question=N_("Does EM handle missing values better than filling in the mean?"),
    needs=Needs(task="none", features=2, keep_missing=True, editable=False, max_rows=2000),
    default_data=DataChoice("tilted"),
    controls=(
        Number(
            "hidden",
            N_("Share of rows to hide a cell in"),
            0.4,
            0,
            0.7,
            0.05,
            help=N_("The second column is hidden where the first is largest. Cells that were already missing stay so."),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.EM,
)

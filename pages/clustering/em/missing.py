"""A Gaussian with missing cells: EM beside filling in the mean."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.incomplete import IncompleteGaussian
from byhand.figures import DataPlot, Plot
from byhand.figures.clustering.clusters import ellipse, x_and_y
from byhand.figures.theme import BLUE, GREY, INK, ORANGE, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Needs, Number, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.brevity import short
from byhand.lab.script import literal

from .. import algorithms
from .climb import Climb, Step, frame_of, limits_source, path_plot, scene_of
from .completion import Working

_MOST_BARS = 200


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
    gaps = np.flatnonzero(model.missing.sum(axis=1) == 1)

    def frame(index: int) -> Frame:
        step = climb.steps[index]
        fits = {_("Mean imputation"): naive, _("EM so far"): step.params}
        panels = [_plot(problem, model, hidden, step), _compared(problem, hidden, fits), path_plot(climb, index)]
        return frame_of(climb, index, panels, _lines(working, step, gaps), working)

    return scene_of(frame, climb, notes=[_("Missing values: {m}.", m=int(model.missing.sum()))])


def _plot(problem: Problem, model: IncompleteGaussian, hidden: Ints, step: Step) -> Plot:
    lacking, naive = model.missing.sum(axis=1), model.mean_filled()
    gaps = np.flatnonzero(lacking == 1)
    plot, filled = DataPlot(problem), step.posterior.filled[gaps]
    doubt, size = np.sqrt(np.maximum(step.posterior.variances[gaps], 0)), 0.85 * plot.point_size
    plot.markers(*x_and_y(problem.X[lacking == 0]), GREY, _("complete rows"), size=size, under=True)
    if len(hidden):
        assert plot.x.range and plot.y.range
        first = problem.X[hidden, 0].min()
        plot.boxes(first, plot.x.range[1], *plot.y.range, faded(GREY, 0.1))
        said = _("values hidden here")
        plot.text(plot.x.range[1], np.interp(0.04, [0, 1], plot.y.range), [said + "\u2003"], position="middle left")
        plot.markers(*x_and_y(problem.X[hidden]), INK, _("true value"), symbol="circle-open", size=size - 1, under=True)
    flat = np.where(model.missing, naive.mean, problem.X)[gaps]
    plot.markers(*x_and_y(flat), ORANGE, _("filled by the mean"), symbol="square", size=size - 1, under=True)
    plot.segments((filled - doubt)[:_MOST_BARS], (filled + doubt)[:_MOST_BARS], faded(BLUE, 0.35), width=1)
    plot.markers(*x_and_y(filled), BLUE, _("filled by EM"), symbol="diamond", size=size + 1, under=True)
    plot.mark(problem.rows[gaps], *x_and_y(filled))
    plot.line(*x_and_y(ellipse(*naive)), ORANGE, dash="dash", width=2)
    plot.line(*x_and_y(ellipse(*step.params)), BLUE, width=2.5)
    return plot


def _compared(problem: Problem, hidden: Ints, fits: dict[str, tuple[Floats, Floats]]) -> Sheet:
    """Each fit's mean and covariance, and those of the whole table where nothing was missing before the lab hid it."""
    if len(hidden) and not np.isnan(problem.X).any():
        fits = fits | {_("With nothing hidden"): (problem.X.mean(axis=0), np.cov(problem.X.T, bias=True))}
    rows = [
        [name, mean[1], np.sqrt(covariance[1, 1]), _correlation(covariance)]
        for name, (mean, covariance) in fits.items()
    ]
    header = ["", _("mean"), _("standard deviation"), _("correlation")]
    tints = {(0, 0): faded(ORANGE, 0.3), (1, 0): faded(BLUE, 0.3)}
    return Sheet(_("What each says of {column}", column=short(problem.features[1])), header, rows, tints=tints)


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
    title=N_("Missing values"),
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
    explanation=N_(
        "Yes, when the data is near one tilted Gaussian. **Mean imputation** puts every missing value on one flat "
        "line, which shrinks the variance and the correlation, and biases the mean if the missing rows are "
        "unusual.\n\n"
        "EM treats the missing values as hidden variables. The **E-step** predicts each from the other column, "
        "with a variance for the doubt, drawn as a bar of one standard deviation. The **M-step** refits the mean "
        "and covariance, with that variance added. This needs the values to be **missing at random**: whether one "
        "is missing may depend on what is seen, but not on the value itself."
    ),
    algorithm=algorithms.EM,
)

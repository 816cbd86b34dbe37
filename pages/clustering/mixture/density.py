"""A fitted mixture is a density, so it can score how unusual a point is."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot, shading
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.figures.theme import ERROR, GREY, INK, MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import Frame, Number, Problem, Scene, Settings, View, Worked, probe_control
from byhand.lab.script import joined, literal

from ..common import COVARIANCE
from .controls import EXAMPLE, FLOOR, N_COMPONENTS, NEEDS, SCALING, START
from .fit import fitted, in_user_units, working_of
from .script import code as mixture_script


def scene(problem: Problem, settings: Settings) -> Scene:
    fit, notes = fitted(problem, settings)
    scores = -in_user_units(problem, fit.steps[-1].posterior.log_densities)
    threshold = float(np.quantile(scores, 1 - settings.contamination))
    flagged, at = np.flatnonzero(scores > threshold), problem.probe(settings.probe, problem.X[scores.argmax()])
    score = -float(in_user_units(problem, fit.model.score_samples(problem.scaler.apply(at[None]))[0]))

    plot = MixturePlot(problem, _("The fitted density"))
    plot.points(colors=[GREY] * len(scores))
    if plot.flat:
        plot.components(fit.model.params_)
        plot.hline(float(np.exp(-threshold)), ERROR, _("anomaly threshold"))
    else:
        xs, ys = plot.xs[::2], plot.ys[::2]
        grid = problem.scaler.apply(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
        logs = in_user_units(problem, fit.model.score_samples(grid)).reshape(len(ys), len(xs))
        peak = -np.quantile(scores, 0.02)
        plot.paint(shading.value_image(np.exp(np.minimum(logs - peak, 0)), 0, 1, MODEL), xs, ys)
        plot.contour(
            xs,
            ys,
            logs,
            (-np.quantile(scores, [0.25, 0.5, 0.75])).tolist(),
            MODEL,
            _("holds 25, 50, 75% of the rows"),
            width=1.5,
        )
        plot.contour(xs, ys, logs, [-threshold], ERROR, _("anomaly threshold"), dash="dash")
    plot.ring(flagged, _("anomaly"), ERROR)
    plot.probe(at, 0.5 * plot.top if plot.flat else None)

    point = working_of(problem, settings, fit).probe(fit.model.n_iter_, at)
    worked = [Worked(_("Anomaly score"), r"-\ln p(x)", -point.log_density(), score, ask=True, marks=["probe"])]
    if not point.underflows:
        worked.insert(0, replace(point.mixed(), label=_("Density at the probe")))
    caption = _(
        "Rows that score above {threshold}: {m} of {n}. The probe scores {score}.",
        threshold=threshold,
        m=len(flagged),
        n=len(scores),
        score=score,
    )
    return Scene.still(Frame([plot, _scores(scores, threshold, score)], caption, worked), notes=notes)


def _scores(scores: Floats, threshold: float, probe: float) -> Plot:
    x = Axis.over(_("anomaly score"), scores.round(9))
    counts, edges = np.histogram(scores, 30, x.range)
    plot = Plot(_("Scores of the rows"), x, Axis(_("number of rows"), (0, 1.1 * counts.max()), whole=True))
    plot.boxes(edges[:-1], edges[1:], 0, counts, faded(GREY, 0.6))
    plot.vline(threshold, ERROR, _("anomaly threshold"), width=2.5)
    plot.vline(float(np.clip(probe, edges[0], edges[-1])), INK, _("probe"), dash="solid")
    return plot


def code(problem: Problem, settings: Settings) -> str:
    flagging = f"""
        threshold = np.quantile(anomaly_scores, 1 - {literal(settings.contamination)})
        print("rows that score above", threshold, ":", np.sum(anomaly_scores > threshold))
    """
    return joined(mixture_script(problem, settings), flagging)


VIEW = View(
    id="density",
    title=N_("Anomaly detection"),
    question=N_("Which points are anomalies under the fitted density?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(
        N_COMPONENTS,
        COVARIANCE,
        Number("contamination", N_("Share of rows to flag"), 0.05, 0.01, 0.25),
        FLOOR,
        *START,
        SCALING,
        probe_control(),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Those where the density is lowest. A fitted Gaussian mixture gives a density $p(x)$ at every point, "
        "which k-means does not. The **anomaly score** is $-\\ln p(x)$, and a point is flagged when its score "
        "passes a threshold. A point in the hollow between the clusters can be an anomaly too, though it is near "
        "the overall mean.\n\n"
        "The threshold here is a quantile of the rows' own scores, so the chosen share is flagged whether or not "
        "anything is wrong. Outliers also take part in the fit, and may get a component of their own."
    ),
)

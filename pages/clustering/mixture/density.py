"""A fitted mixture is a density: it can score how unusual a point is, and draw new points."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot, shading
from byhand.figures.clustering.clusters import x_and_y
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.figures.theme import ERROR, GREY, INK, MODEL, class_color, faded
from byhand.i18n import _
from byhand.lab import Frame, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import frac, ln, matrix, num

from ..common import plain, vector
from .fit import Fit, bayes_lines, fitted, in_user_units

_SAMPLES = [*range(1, 11), 15, 20, 30, 50, 75, 100, 150, 200, 300, 400, 500]


def anomaly_scene(problem: Problem, settings: Settings) -> Scene:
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

    density = bayes_lines(problem, fit.model.params_, at, fit.steps[-1].iteration)[0]
    numbers = None if density.ask else -ln(density.result)  # far out, the density itself underflows
    worked = [density] * (not density.ask) + [Worked(_("Anomaly score"), r"-\ln p(x)", numbers, score, ask=True)]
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


def sample_scene(problem: Problem, settings: Settings) -> Scene:
    fit, notes = fitted(problem, settings)
    drawn, labels = fit.model.sample(_SAMPLES[-1])
    weights, K = fit.model.weights_, settings.n_components

    def frame(count: int) -> Frame:
        plot = MixturePlot(problem, _("New points over the data"))
        plot.points(colors=[GREY] * len(problem.X), opacity=0.35)
        plot.components(fit.model.params_)
        xy = plot.place(drawn[:count])
        if plot.flat:  # stacked up in the order drawn, so that they do not hide one another
            xy[:, 1] = plot.top * (0.95 - 0.2 * (np.arange(count) * 0.618 % 1))
        colors = [class_color(k) for k in labels[:count].tolist()]
        plot.markers([], [], INK, _("new point"), symbol="star", under=True)
        plot.markers(*x_and_y(xy), colors, symbol="star", size=13 if count <= 50 else 9, under=True)
        plot.markers(*x_and_y(xy[-1]), INK, _("just drawn"), symbol="circle-open", size=26)
        ticks = [str(k + 1) for k in range(K)]
        bars = Plot(
            _("How often each is drawn"),
            Axis(_("mixture component"), (-0.6, K - 0.4), ticks=ticks),
            Axis(_("share of the new points"), (0, 1.05)),
        )
        bars.bars(range(K), np.bincount(labels[:count], minlength=K) / count, [class_color(k) for k in range(K)])
        bars.lines(np.arange(K)[:, None] + [-0.45, 0.45], weights[:, None], INK, "π")
        k = int(labels[count - 1])
        caption = _(
            "New point {m}: component {k} is drawn by its weight, then a point from its Gaussian.", m=count, k=k + 1
        )
        share = int(np.sum(labels[:count] == k))
        tally = Worked(
            _("Share drawn from component {k}", k=k + 1),
            rf"\hat\pi_{k + 1}",
            frac(share, count),
            share / count,
            ask=True,
        )
        return Frame([plot, bars], caption, [_draw_line(problem, fit, drawn[count - 1], k), tally])

    return Scene(_SAMPLES, frame, start=100, notes=notes)


def _draw_line(problem: Problem, fit: Fit, z: Floats, k: int) -> Worked:
    params, scaler = fit.model.params_, problem.scaler
    root = np.linalg.cholesky(params.matrices[k])
    noise, scaled = np.linalg.solve(root, z - params.means[k]), scaler.sd[:, None] * root
    offset = matrix(scaled) @ matrix(noise) if len(z) > 1 else num(scaled.item()) * noise[0]
    numbers = vector(scaler.undo(params.means)[k]) + offset
    return Worked(_("The new point"), rf"x = \mu_{k + 1} + L_{k + 1} u", numbers, plain(scaler.undo(z)))

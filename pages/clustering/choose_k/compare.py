"""Four rules over one sweep of K."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.scores import agreement
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import ClusterPlot
from byhand.figures.theme import GREEN, GREY, INK, MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.layouts import ABREAST

from ..common import COVARIANCE, SHOW_TARGET, target_notes, target_plot
from ..flat import Flat
from ..rand import rand_line
from .controls import EXAMPLE, MAX_CLUSTERS, NEEDS, SEED
from .script import code
from .sweep import Sweep, common_notes
from .working import Working

_WEAK = 0.25  # below it, a mean silhouette is commonly read as no real structure
_RULES = {
    "elbow": (N_("Elbow: K = {k}"), N_("inertia W")),
    "silhouette": (N_("Silhouette: K = {k}"), N_("mean s, higher is better")),
    "gap": (N_("Gap statistic: K = {k}"), N_("gap, higher is better")),
    "bic": (N_("BIC: K = {k}"), N_("BIC, lower is better")),
}


def scene(problem: Problem, settings: Settings) -> Scene:
    sweep, drawn = Sweep.of(problem, settings), Flat.of(problem).drawn
    working = Working(problem, sweep)
    values = {"elbow": np.array(sweep.inertias), "silhouette": sweep.widths, "gap": sweep.gap.values, "bic": sweep.bics}

    def frame(k: int) -> Frame:
        labels = sweep.kmeans[k - 1].labels_
        plot: Plot = (clusters := ClusterPlot(drawn, _("k-means with K = {k}", k=k), aspect=1.45))
        clusters.clusters(labels)
        worked = [working.gap(k)] if np.isnan(sweep.bics[k - 1]) else [working.gap(k), working.bic(k)]
        if settings.show_target and problem.classes:
            pairs = agreement(problem.y, labels)
            plot = target_plot(drawn, pairs, 1.45)
            worked[1:] = [rand_line(_("Adjusted Rand index"), pairs, problem.y, labels, problem.cells)]
        return Frame([*(_curve(sweep, rule, values[rule], k) for rule in _RULES), plot], verdict(sweep), worked)

    notes = [*target_notes(problem, settings.show_target), *common_notes(problem, settings, sweep)]
    if np.isnan(sweep.bics).any():
        notes.append(
            _("No BIC for K = {k}: a component collapsed.", k=(np.flatnonzero(np.isnan(sweep.bics)) + 1).tolist())
        )
    if sweep.gap.best == sweep.most:
        notes.append(_("The gap is still rising at the largest K tried."))
    if sweep.covariance_type != settings.covariance_type:
        notes.append(_("With this many columns, BIC uses diagonal covariances."))
    return Scene(range(1, sweep.most + 1), frame, start=sweep.favourite, layout=ABREAST, notes=notes)


def verdict(sweep: Sweep) -> str:
    picks = sorted(set(sweep.picks.values()))
    if sweep.gap.best == 1 < sweep.picks.get("bic", 1):
        return _(
            "The rules disagree: the gap statistic sees no round clusters at all, and BIC prefers {k} Gaussians.",
            k=sweep.picks["bic"],
        )
    if sweep.gap.best == 1:
        return _("No sign of clusters: by the gap statistic, no K does clearly better than on evenly scattered points.")
    if np.nanmax(sweep.widths) < _WEAK:
        return _("Any clusters are weak: the best mean silhouette is only {s:.2f}.", s=np.nanmax(sweep.widths))
    if len(picks) == 1:
        return _("The rules agree: K = {k}.", k=picks[0])
    return _("The rules disagree: they pick K = {k}. Each asks a different question of the data.", k=picks)


def _curve(sweep: Sweep, rule: str, values: Floats, k: int) -> Plot:
    ks, pick, (title, measure) = np.arange(1, sweep.most + 1), sweep.picks.get(rule), _RULES[rule]
    error = sweep.gap.errors if rule == "gap" else 0 * ks
    x, y = (
        Axis("K", (0.5, sweep.most + 0.5), whole=True),
        Axis.over(_(measure), values - error, values + error, pad=0.12),
    )
    plot = Plot(_(title, k=pick) if pick else _("BIC: undefined"), x, y)
    if rule == "elbow":
        plot.line(ks[[0, -1]], values[[0, -1]], GREY, width=1, dash="dot")
    if rule == "gap":
        plot.band(ks, values - error, values + error, faded(MODEL, 0.2))
    plot.line(ks, values, MODEL)
    # The marks that move are on the canvas, so that stepping redraws none of the four figures.
    plot.markers(ks, values, MODEL, size=6, under=True)
    if pick:
        plot.markers(pick, values[pick - 1], GREEN, symbol="star", size=17, under=True)
    plot.markers(k, values[k - 1], INK, symbol="circle-open", size=24, under=True)
    return plot


VIEW = View(
    id="compare",
    title=N_("Four rules"),
    question=N_("How many clusters are there, if any?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(
        MAX_CLUSTERS,
        SCALE,
        SHOW_TARGET,
        replace(COVARIANCE, label=N_("Covariance for BIC"), advanced=True),
        SEED,
    ),
    tries=(
        Try(
            N_("No clusters at all"),
            N_("The elbow and the silhouette still pick a K above 1. The gap statistic and BIC both say 1."),
            data=DataChoice("tilted", n=150),
        ),
        Try(
            N_("The rules disagree"),
            N_("BIC, whose clusters can be long and thin, finds the three. The silhouette of k-means does not."),
            data=DataChoice("stretched"),
        ),
    ),
    scene=scene,
    code=code,
)

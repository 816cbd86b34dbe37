"""Four rules over one sweep of K."""

from dataclasses import replace

import numpy as np

from byhand.engine.clustering.scores import agreement
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import ClusterPlot
from byhand.figures.clustering.strips import Strips
from byhand.figures.theme import GREY, INK, MUTED, faded
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Problem, Scene, Settings, Try, View

from ..common import COVARIANCE, SHOW_TARGET, target_notes, target_plot
from ..flat import Flat
from ..rand import rand_line
from .controls import CLUSTERS, EXAMPLE, MAX_CLUSTERS, NEEDS, SEED
from .script import code
from .sweep import Sweep, common_notes
from .working import Working

_WEAK = 0.25  # below it, a mean silhouette is commonly read as no real structure
_ASPECT = 1.3
_HEADINGS = {
    "elbow": N_("Elbow: where the inertia bends. K = {k}"),
    "silhouette": N_("Silhouette: higher is better. K = {k}"),
    "gap": N_("Gap statistic: no clear rise after it. K = {k}"),
    "bic": N_("BIC: lower is better. K = {k}"),
}


def scene(problem: Problem, settings: Settings) -> Scene:
    sweep, drawn = Sweep.of(problem, settings), Flat.of(problem).drawn
    working = Working(problem, sweep)

    def frame(k: int) -> Frame:
        labels = sweep.kmeans[k - 1].labels_
        clusters = ClusterPlot(drawn, _("k-means with K = {k}", k=k), aspect=_ASPECT)
        clusters.clusters(labels)
        panels: list[Plot] = [_rules(sweep, k), clusters]
        worked = [working.gap(k)] if np.isnan(sweep.bics[k - 1]) else [working.gap(k), working.bic(k)]
        if settings.show_target and problem.classes:
            pairs = agreement(problem.y, labels)
            panels[1] = target_plot(drawn, pairs, _ASPECT)
            worked[1:] = [rand_line(_("Adjusted Rand index"), pairs, problem.y, labels, problem.cells)]
        return Frame(panels, verdict(sweep), worked, unsolved=lambda: [clusters])

    notes = [*target_notes(problem, settings.show_target), *common_notes(problem, settings, sweep)]
    if np.isnan(sweep.bics).any():
        notes.append(
            _("No BIC for K = {k}: a component collapsed.", k=(np.flatnonzero(np.isnan(sweep.bics)) + 1).tolist())
        )
    if sweep.gap.best == sweep.most:
        notes.append(_("The gap is still rising at the largest K tried."))
    if sweep.covariance_type != settings.covariance_type:
        notes.append(_("With this many columns, BIC uses diagonal covariances."))
    return Scene(range(1, sweep.most + 1), frame, start=sweep.favourite, counter=CLUSTERS, notes=notes)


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


def _rules(sweep: Sweep, k: int) -> Plot:
    """One above another, so that rules that agree have their stars in a column."""
    ks, picks = np.arange(1, sweep.most + 1), sweep.picks
    curves = {"elbow": np.array(sweep.inertias), "silhouette": sweep.widths, "gap": sweep.gap.values, "bic": sweep.bics}
    headings = [_(_HEADINGS[rule], k=picks[rule]) if rule in picks else _("BIC: undefined") for rule in curves]
    gap_band = sweep.gap.values + np.outer([-1, 1], sweep.gap.errors)
    x = Axis(_("K, the number of clusters"), (0.5, sweep.most + 0.5), ticks={float(one): str(one) for one in ks})
    plot = Strips(_("Four rules"), x, headings, [gap_band if rule == "gap" else curves[rule] for rule in curves])
    heights = np.array([plot.height(strip, values) for strip, values in enumerate(curves.values())])
    plot.line(ks[[0, -1]], heights[0, [0, -1]], GREY, width=1, dash="dot")
    low, high = plot.height(list(curves).index("gap"), gap_band)
    plot.band(ks, low, high, faded(GREY, 0.25))
    plot.lines(ks, heights, MUTED, width=2)
    # The marks that move are on the canvas, so that stepping does not redraw the figure.
    plot.markers(np.tile(ks, len(curves)), heights, MUTED, size=6, under=True)
    plot.markers(
        np.full(len(curves), k), heights[:, k - 1], INK, _("K on show"), symbol="circle-open", size=24, under=True
    )
    chosen = [heights[strip, picks[rule] - 1] for strip, rule in enumerate(curves) if rule in picks]
    plot.markers(list(picks.values()), chosen, INK, _("the rule's pick"), symbol="star", size=17)
    return plot


VIEW = View(
    id="compare",
    title=N_("Elbow, silhouette, gap and BIC"),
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
    explanation=N_(
        "Fit each $K$ and compare them by a rule, since the best inertia only falls as $K$ grows. The **elbow** "
        "is where it stops falling fast: here, the point farthest below the dotted line. The **silhouette** takes "
        "the $K$ whose clusters are tightest and best separated. Neither can answer “one”.\n\n"
        "The **gap statistic** compares the inertia with that of evenly scattered points. It takes 1 unless a "
        "later gap is clearly higher, and otherwise the first $K$ whose next gap is at most one standard error "
        "higher. **BIC** fits a Gaussian mixture and charges for each parameter. When the rules disagree, look at "
        "the picture."
    ),
)

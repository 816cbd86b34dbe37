"""The k-distance plot, and what each ε makes of the data."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.figures import Axis, Plot
from byhand.figures.clustering.density import NOISE_SYMBOL
from byhand.figures.theme import GREY, INK, MODEL, RED
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.layouts import ABREAST

from ..flat import Flat
from .controls import EPS, EXAMPLE, METRIC, MIN_SAMPLES, NEEDS
from .pictures import Pictures
from .points import unseeded
from .run import at_the_knee, chosen_eps, k_distances, script, two_digits
from .working import Working

_STOPS = 24
_PAST_THE_LAST = 1.1  # the sweep ends this far above the largest k-distance


def scene(problem: Problem, settings: Settings) -> Scene:
    k, flat = settings.min_samples, Flat.of(problem)
    if k > len(problem.Z):
        raise InputError(N_("MinPts is {m}, but there are only {n} points, so all are noise."), m=k, n=len(problem.Z))
    distances, knee = k_distances(problem, k, settings.metric), at_the_knee(problem, k, settings.metric)
    eps = chosen_eps(problem, settings.eps, k, settings.metric)
    top = _PAST_THE_LAST * max(distances.max(), knee)
    least = min(distances[distances > 0].min(initial=knee), knee / 2)
    values = sorted({eps, knee, *map(two_digits, np.geomspace(max(least, knee / 10), top, _STOPS))})

    def frame(step: int) -> Frame:
        working = Working(problem, unseeded(problem, Settings(settings, eps=values[step - 1])))
        pictures, run = Pictures(flat, working.run), working.run
        # The row that this ε has only just made a core point, or else the first that will be one.
        i = int(np.where(run.cores.is_core, distances, -1).argmax() if run.count else distances.argmin())
        plot = pictures.around(pictures.after(len(run.order) + 1, _("The clusters, and the noise")), i)
        plot.ring([i], color=RED)
        return Frame(
            [_curve(working, distances, knee, top, i), plot],
            working.outcome(),
            [replace(working.k_distance(i), ask=True), working.noise()],
        )

    return Scene.sweeping("eps", values, eps, frame, layout=ABREAST)


def _curve(working: Working, distances: Floats, knee: float, top: float, worked: int) -> Plot:
    run, rows = working.run, np.argsort(distances, kind="stable")
    places, rising, eps = np.arange(1, len(rows) + 1), distances[rows], run.model.eps
    x = Axis.over(_("points, in rising order"), places, whole=True)
    y = Axis(_("k-distance, with k = {k}", k=run.model.min_samples), (0, 1.1 * max(top, eps)))
    plot = Plot(_("Points under ε are core points"), x, y)
    size = 8 if len(rows) < 200 else 5
    for which, color, symbol in (
        (run.cores.is_core, INK, "circle"),
        (run.is_border, INK, "circle-open"),
        (run.is_noise, GREY, NOISE_SYMBOL),
    ):
        plot.markers(places[which[rows]], rising[which[rows]], color, symbol=symbol, size=size, under=True)
    plot.mark(working.problem.rows[rows], places, rising)
    plot.hline(knee, MODEL, _("the knee: {eps}", eps=knee), dash="dot")
    plot.hline(eps, INK, dash="solid")
    plot.markers(places[rows == worked], distances[worked], RED, working.name(worked), symbol="circle-open", size=16)
    plot.handle("eps", 1 + 0.1 * len(rows), eps, value="{y}", label="ε")
    return plot


VIEW = View(
    id="radius",
    title=N_("Choosing ε"),
    question=N_("How does the k-distance plot help to choose ε?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(EPS, MIN_SAMPLES, SCALE, METRIC),
    tries=(
        Try(
            N_("Two densities, a small ε"),
            N_("ε = 0.3 parts the two tight blobs, and calls the whole loose one noise."),
            {"eps": 0.3, "scale": False},
            data=DataChoice("two-densities"),
        ),
        Try(
            N_("Two densities, a large ε"),
            N_("ε = 1.3 finds the loose blob, but joins the two tight ones. No ε gets all three whole."),
            {"eps": 1.3, "scale": False},
            data=DataChoice("two-densities"),
        ),
    ),
    scene=scene,
    code=lambda problem, settings: script(unseeded(problem, settings)),
    explanation=N_(
        "It shows what every $\\varepsilon$ would do. A point's **k-distance** is the distance to its $k$-th nearest "
        "point, with itself as the first and $k$ = MinPts. It is a core point exactly when that is at most "
        "$\\varepsilon$.\n\n"
        "Sorted, the k-distances stay low through the clusters, and rise steeply among the outliers. Try "
        "$\\varepsilon$ at the **knee**, taken here as the point farthest below the line between the curve's ends. "
        "A smaller one breaks clusters up, and a larger one joins them.\n\n"
        "The knee is only a first guess. Clusters of different densities give the curve several bends, and one "
        "$\\varepsilon$ may not suit them all. OPTICS and HDBSCAN are made for that."
    ),
)

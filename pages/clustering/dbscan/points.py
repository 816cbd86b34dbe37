"""One point's neighbourhood, and the three kinds of point."""

from dataclasses import replace

import numpy as np

from byhand.figures import Axis, Plot
from byhand.figures.clustering.density import NOISE_SYMBOL
from byhand.figures.theme import BLUE, GREY, INK, ORANGE, faded
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Pick, Problem, Scene, Settings, Try, View, probe_control
from byhand.lab.brevity import short

from ..flat import Flat
from .controls import EPS, EXAMPLE, METRIC, MIN_SAMPLES, NEEDS, WATERMELONS, ZHOU
from .pictures import Pictures
from .run import Density, chosen_run, notes_on, script
from .solution import outline
from .working import Working

_FEWEST_BARS = 10
_MOST_BARS = 60
_MOST_NAMED = 12
_BEYOND = 3  # rows that are shown outside the neighbourhood


def unseeded(problem: Problem, settings: Settings) -> Density:
    return chosen_run(problem, Settings(settings, seeds=""))


def scene(problem: Problem, settings: Settings) -> Scene:
    run = unseeded(problem, settings)
    working, pictures = Working(problem, run), Pictures(Flat.of(problem), run)
    i = _probed(problem, settings, run)
    plot = pictures.blank(_("Shaded: within ε of a core point"))
    plot.shade_regions(pictures.near_a_core)
    plot.some(run.cores.is_core, BLUE, "circle", _("core point"))
    plot.some(run.is_border, ORANGE, "circle-open", _("border point"))
    plot.some(run.is_noise, GREY, NOISE_SYMBOL, _("noise point"))
    pictures.around(plot, i, run.neighbours(i))
    plot.probe(problem.X[i], 0.5)
    plot.handles[-1]["label"] = ""  # it would hide the neighbours
    prompt = _(
        "With ε = {eps} and MinPts = {m}, is {name} a core point?",
        eps=run.model.eps,
        m=run.model.min_samples,
        name=working.name(i),
    )
    frame = Frame(
        [plot, _ranking(working, i)],
        _caption(working, i),
        [working.k_distance(i), replace(working.size(i), ask=True)],
        Pick(prompt, [_("Yes"), _("No")], [int(not run.cores.is_core[i])]),
        unsolved=lambda: [pictures.uncounted(i)],
    )
    return Scene.still(
        frame,
        in_effect={"eps": run.model.eps},
        notes=[*notes_on(problem, settings, run), *([] if run.count else [working.outcome()])],
        outline=lambda: outline(working, pictures),
    )


def code(problem: Problem, settings: Settings) -> str:
    run = unseeded(problem, settings)
    return script(run, _probed(problem, settings, run))


def _probed(problem: Problem, settings: Settings, run: Density) -> int:
    """At first a border point, whose kind takes both rules to tell."""
    return problem.nearest_row(settings.probe, int((run.is_border * run.cores.sizes).argmax()))


def _caption(working: Working, i: int) -> str:
    run = working.run
    if run.cores.is_core[i]:
        template = N_("Around {name}, |N| = {size} reaches MinPts = {m}, so it is a core point.")
    elif run.is_border[i]:
        template = N_(
            "Around {name}, |N| = {size} is below MinPts = {m}, but a core point is within ε: a border point."
        )
    else:
        template = N_("Around {name}, |N| = {size} is below MinPts = {m}, and no core point is within ε: noise.")
    return _(template, name=working.name(i), size=int(run.cores.sizes[i]), m=run.model.min_samples)


def _ranking(working: Working, i: int) -> Plot:
    """Row i is a core point if the bar at MinPts stays under ε."""
    problem, run = working.problem, working.run
    eps, needed, size = run.model.eps, run.model.min_samples, int(run.cores.sizes[i])
    rows = run.nearest_first(i)[: np.clip(max(size, needed) + _BEYOND, _FEWEST_BARS, _MOST_BARS)]
    distances, places = run.distances(i)[rows], np.arange(1, len(rows) + 1)
    x = Axis(_("nearest first"), (0.4, len(rows) + 0.6), whole=True)
    if len(rows) <= _MOST_NAMED:
        names = {float(place): short(problem.cells.name(row), 5) for place, row in zip(places, rows, strict=True)}
        x = replace(x, title=_("{rows}, nearest first", rows=problem.row_heading), ticks=names)
    y = Axis(_("distance"), (0, 1.15 * max(eps, distances.max())))
    plot = Plot(_("Distances from {name}", name=working.name(i)), x, y)
    colors = np.select([run.cores.is_core[rows], run.is_border[rows]], [BLUE, ORANGE], GREY).tolist()
    colors = [faded(color, 1 if place < size else 0.35) for place, color in enumerate(colors)]
    plot.bars(places, distances, colors, marks=problem.rows[rows])
    plot.markers(1, 0, colors[0], size=10)
    plot.hline(eps, INK)
    if needed <= len(rows):
        plot.vline(needed, name=f"MinPts = {needed}", dash="dot")
    plot.handle("eps", 1, eps, value="{y}", label="ε")
    return plot


VIEW = View(
    id="points",
    title=N_("Core, border and noise"),
    question=N_("What makes a point a core point, a border point or noise?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(EPS, MIN_SAMPLES, SCALE, METRIC, probe_control()),
    tries=(
        Try(
            N_("It counts itself"),
            N_("Row 8 has four others within ε. With itself that makes 5, so it is one of Zhou's 13 core points."),
            {**ZHOU, "probe": (0.437, 0.211)},
            data=WATERMELONS,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The count of points near it. Its **ε-neighbourhood** is every point at distance $\\varepsilon$ or less, "
        "itself included. With at least **MinPts** of them, it is a **core point**: it lies in a dense region.\n\n"
        "A point with fewer is a **border point** if it lies in some core point's neighbourhood, which is the shaded "
        "ground. Any other point is **noise**, and gets no cluster.\n\n"
        "Drag the ring to another point, or drag $\\varepsilon$ in the bar chart. A larger $\\varepsilon$ or a smaller "
        "MinPts never takes a core point away. Some courses count only the other points, and their MinPts is then "
        "one less than here."
    ),
    paper=Try("", "", {"eps": 2.5, "min_samples": 3, "scale": False}, data=DataChoice("paper-points")),
)

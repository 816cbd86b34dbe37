"""A tree on two numeric columns, with its rectangles and the gain of every threshold."""

from byhand.figures import DataPlot
from byhand.figures.theme import INK, MUTED
from byhand.figures.trees import BRANCH
from byhand.figures.trees.margins import Margin
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Needs, Panel, Problem, Scene, Settings, Try, View, probe_control

from .. import algorithms
from ..common.cart import CRITERION
from ..common.pictures import regions, undrawn
from .growth import MAX_DEPTH, MIN_SAMPLES_LEAF, Stage, code, growing

_MOST_DOTS = 30
_MARGIN = 0.24  # of the data's extent
_HEADROOM = 2.0  # over the best gain, for its label
_LABEL_AT = (1.45, 1.55)  # times the best gain, above the data and on its right


def scene(problem: Problem, settings: Settings) -> Scene:
    probe = problem.probe(settings.probe, problem.bounds[:2] @ [0.42, 0.58])

    def panels(stage: Stage) -> list[Panel]:
        picture = regions(problem, stage.tree, stage.names, stage.split, stage.current)
        picture.probe(probe)
        _draw_gains(picture, stage)
        return [picture, stage.diagram]

    title = _("The tree, with the probe's path lit")
    return growing(problem, settings, probe, panels, lead=3, size=(490, 228), title=title, notes=undrawn(problem))


def _draw_gains(plot: DataPlot, stage: Stage) -> None:
    """Along each column's own axis, so that the highest peak stands in line with the cut."""
    most = max((cuts.best_gain for cuts in stage.cuts), default=0) or 1
    margins = [Margin.added_to(plot, column, _HEADROOM * most, _MARGIN) for column in range(2)]
    for cuts in stage.cuts:
        margin, won = margins[cuts.column], stage.tree.feature[stage.node] == cuts.column
        at = cuts.found.thresholds.clip(max=plot.problem.bounds[cuts.column, 1])
        plot.line(*margin.xy(at, cuts.found.gain), MUTED, _("gain of each threshold") if won else "", width=1.8)
        if len(cuts) <= _MOST_DOTS:
            plot.markers(*margin.xy(at, cuts.found.gain), MUTED, size=5)
        color, best = INK if won else MUTED, at[cuts.found.best]
        plot.markers(
            *margin.xy(best, cuts.best_gain), color, _("best") if won else "", symbol="star", size=15 if won else 9
        )
        place = margin.xy(best, _LABEL_AT[cuts.column] * most)
        plot.text(*place, [fmt(round(cuts.best_gain, 12), 2)], color, size=12.5)


VIEW = View(
    id="regions",
    title=N_("Two numeric columns"),
    question=N_("How does a tree cut up the data, one question at a time?"),
    needs=Needs(task="classification", keep_missing=True),
    default_data=DataChoice("moons"),
    controls=(CRITERION, MAX_DEPTH, MIN_SAMPLES_LEAF, probe_control(), BRANCH),
    tries=(
        Try(
            N_("One question finds setosa"),
            N_("The first split leaves a pure leaf of 50 setosa. Both columns gain 1/3, and the first wins the tie."),
            data=DataChoice("iris"),
            step=1,
        ),
        Try(
            N_("Greed is blind to XOR"),
            N_("No first split gains even 0.03, so the tree misses the cross that two levels could draw."),
            {"max_depth": 2},
            data=DataChoice("xor"),
        ),
        Try(
            N_("Grow until pure"),
            N_("Every training row ends up right, at the price of leaves that hold a single row."),
            {"max_depth": 30},
        ),
    ),
    explanation=N_(
        "Each question tests one column against a threshold, so it cuts one rectangle in two. **CART** starts with all "
        "rows in one leaf, tries every threshold of every column, and keeps the one with the highest **gain**: the "
        "curves along the edges show that search. Then it treats each child in the same way, until a leaf is pure or a "
        "limit stops it.\n\nA leaf predicts its commonest class, and its class shares are the probabilities. The "
        "counts in a box follow the legend's order. The search is **greedy**: it never looks ahead or takes a split "
        "back."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.CART,
    paper=Try("", "", data=DataChoice("paper-points", n=10, noise=0.45)),
)

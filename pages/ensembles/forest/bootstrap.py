"""Each tree's bootstrap sample, and the error on the rows that it left out."""

import numpy as np

from byhand.figures import Plot
from byhand.figures.ensembles import error_name, progress_plot
from byhand.figures.theme import ERROR, GREY, INK, MUTED, class_color, class_symbol, ramp
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.counters import TREE
from byhand.lab.layouts import ABREAST
from byhand.lab.problem import spread

from .. import algorithms
from ..common import probe_of
from .controls import DRAWN_CONTROLS, DRAWN_EXAMPLE, DRAWN_NEEDS
from .drawn import answer_lines, forest_plot, widened
from .fit import code, forest_of
from .gallery import Gallery, Tile

_ACROSS = 3
_DOWN = 4
_LARGE = 2  # cells along the side of the newest tree
_MOST_POINTS = 200


def scene(problem: Problem, settings: Settings) -> Scene:
    forest, probe = forest_of(problem, settings), probe_of(problem, settings)
    view = widened(problem) if settings.beyond else problem
    answers = forest.model.sum_.terms(probe[None])[:, 0]
    gallery = Gallery(forest, view, _ACROSS, _DOWN, pixels=64, strip=13)

    def frame(m: int) -> Frame:
        counts, n = forest.trees[m - 1].counts, len(problem.y)
        curves = [(_("out of bag"), ERROR, forest.out_of_bag), (_("held out"), GREY, forest.held_out)]
        errors = progress_plot(_("Its error"), _("number of trees"), error_name(problem), curves, m)
        panels = [_trees_plot(gallery, m), forest_plot(forest, view, m, probe, answers), errors]
        left_out, error = int(np.sum(counts == 0)), forest.out_of_bag[m - 1]
        caption = _("Tree {m} drew every row, so none is out of bag yet.", m=m)
        if not np.isnan(error):
            caption = _(
                "Tree {m} left out {k} of the {n} rows. The forest's out-of-bag error is now {error}.",
                m=m,
                k=left_out,
                n=n,
                error=error,
            )
        never, rows = problem.cells.count(counts == 0, _("Rows that tree {m} never drew", m=m)), problem.cells.n
        worked = [
            Worked(
                _("Share out of bag, tree {m}", m=m),
                r"\frac{n_0}{n}",
                frac(never, rows),
                left_out / n,
                marks=problem.rows[counts == 0],
            ),
            Worked(
                _("Chance that a row is never drawn"),
                r"\left(1 - \frac1n\right)^n",
                (1 - frac(1, rows)) ** rows,
                (1 - 1 / n) ** n,
            ),
            answer_lines(forest, probe, answers[:m])[-1],
        ]
        return Frame(panels, caption, worked)

    return Scene(range(1, len(forest.trees) + 1), frame, counter=TREE, layout=ABREAST)


def _trees_plot(gallery: Gallery, m: int) -> Plot:
    """The latest trees, with the newest large and on its own sample."""
    places = [(left, bottom) for bottom in range(_DOWN)[::-1] for left in range(_ACROSS)]
    places = [(left, bottom) for left, bottom in places if left < _ACROSS - _LARGE or bottom >= _LARGE]
    earlier = range(max(0, m - 1 - len(places)), m - 1)
    newest = Tile(m - 1, _ACROSS - _LARGE, 0, _LARGE)
    tiles = [*(Tile(tree, *place) for tree, place in zip(earlier, places, strict=False)), newest]
    plot = gallery.plot(_("Each tree has its own sample"), tiles)
    texts = [*(_("tree {m}", m=tree + 1) for tree in earlier), _("tree {m}, on the rows that it drew", m=m)]
    gallery.label(plot, tiles, texts, [MUTED] * len(earlier) + [INK])
    _draw_sample(plot, gallery, newest)
    return plot


def _draw_sample(plot: Plot, gallery: Gallery, tile: Tile) -> None:
    view = gallery.view
    rows = view.shown[spread(len(view.shown), _MOST_POINTS)]
    counts, y = gallery.forest.trees[tile.tree].counts[rows], view.y[rows]
    xy, size = gallery.placed(tile, gallery.source.xy[rows]), 0.62 * gallery.source.point_size
    plot.mark(view.rows[rows], *xy.T)
    for k in range(len(view.classes) or 1):
        own = (counts > 0) & (y == k) if view.classes else counts > 0
        is_ramped = not view.classes and not gallery.source.flat
        color = ramp(y[own], *view.bounds[-1]) if is_ramped else class_color(k)
        plot.markers(xy[own, 0], xy[own, 1], color, symbol=class_symbol(k), size=size * np.sqrt(counts[own]))
    plot.markers(xy[counts == 0, 0], xy[counts == 0, 1], ERROR, _("out of bag"), symbol="circle-open", size=size + 1)


VIEW = View(
    id="bootstrap",
    title=N_("Bagging"),
    question=N_("Why does averaging many noisy trees make a better model?"),
    needs=DRAWN_NEEDS,
    default_data=DRAWN_EXAMPLE,
    controls=DRAWN_CONTROLS,
    tries=(
        Try(
            N_("More trees do not overfit"),
            N_("The out-of-bag error falls at first, then levels off: after 100 trees it moves by less than 0.03."),
            {"n_estimators": 200},
        ),
        Try(
            N_("Shallow trees underfit"),
            N_("No stump can see XOR, and nor can their average: it is no better than a guess."),
            {"max_depth": "1"},
            data=DataChoice("xor"),
        ),
        Try(
            N_("Off the end of the data"),
            N_(
                "The points follow a rising line, but beyond them the forest is flat: it never predicts above the "
                "largest y."
            ),
            {"beyond": True},
            data=DataChoice("line", n=60),
        ),
    ),
    explanation=N_(
        "Because each tree is wrong in its own way, so much of the noise cancels: averaging lowers **variance**. Each "
        "tree of a **random forest** gets a **bootstrap sample**, $n$ rows drawn with replacement. That alone is "
        "**bagging**. A forest also offers each split only a few random columns.\n\nIn the large tile, a larger point "
        "was drawn more often. About 37% of the rows are never drawn. Predicting each row with only the trees that "
        "left it out gives the **out-of-bag error**, a test that costs no data. Averaging does little for **bias**, so "
        "the trees are grown deep."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.FOREST,
)

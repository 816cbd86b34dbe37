"""Each tree's bootstrap sample, and the error on the rows that it left out."""

import numpy as np

from byhand.figures import Plot
from byhand.figures.ensembles import SumPlot, error_name, progress_plot
from byhand.figures.theme import GREEN, HELD_OUT
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac

from ..common import probe_of
from .controls import DRAWN_CONTROLS, DRAWN_EXAMPLE, DRAWN_NEEDS
from .drawn import answer_lines, forest_plot, widened
from .fit import Forest, code, forest_of


def scene(problem: Problem, settings: Settings) -> Scene:
    forest, probe = forest_of(problem, settings), probe_of(problem, settings)
    view = widened(problem) if settings.beyond else problem
    answers = forest.model.sum_.terms(probe[None])[:, 0]

    def frame(m: int) -> Frame:
        counts, n = forest.trees[m - 1].counts, len(problem.y)
        curves = [(_("out of bag"), GREEN, forest.out_of_bag), (_("held out"), HELD_OUT, forest.held_out)]
        errors = progress_plot("", _("number of trees"), error_name(problem), curves, m)
        panels = [_tree_plot(forest, view, m), forest_plot(forest, view, m, probe, answers), errors]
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

    return Scene(range(1, len(forest.trees) + 1), frame)


def _tree_plot(forest: Forest, view: Problem, m: int) -> Plot:
    model, counts = forest.model, forest.trees[m - 1].counts
    plot = SumPlot(view, _("Tree {m} and how often it drew each row", m=m))
    plot.model(model.link(plot.values(model.sum_, slice(m - 1, m)), 1), forest.classes, _("tree {m}", m=m))
    size, shown = plot.point_size, view.shown
    plot.points(size=np.where(counts, size * np.sqrt(counts), size - 2), opacity=np.where(counts, 0.9, 0.3))
    x, y = plot.xy[shown[counts[shown] == 0]].T
    plot.markers(x, y, GREEN, _("out of bag"), symbol="circle-open", size=size + 1, under=True)
    if len(counts) <= 160:
        again = np.flatnonzero(counts > (len(counts) > 40))
        texts = [f"\u2002×{count}" for count in counts[again]]
        plot.text(plot.xy[again, 0], plot.xy[again, 1], texts, size=12, position="middle right")
    return plot


VIEW = View(
    id="bootstrap",
    title=N_("The bootstrap"),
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
            N_("Off the end of the data"),
            N_(
                "The points follow a rising line, but beyond them the forest is flat: it never predicts above the "
                "largest y."
            ),
            {"beyond": True},
            data=DataChoice("line", n=60),
        ),
    ),
    scene=scene,
    code=code,
)

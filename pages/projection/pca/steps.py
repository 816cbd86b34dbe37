"""PCA as it is done on paper: centre, covariance, eigenvalues, directions, scores, and back again."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.figures import DataPlot, Plot
from byhand.figures.theme import BLUE, INK, MODEL, ORANGE, faded
from byhand.i18n import N_, _
from byhand.lab import Count, DataChoice, Frame, FromData, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.layouts import ABREAST
from byhand.lab.problem import spread

from ..algorithms import PCA_STEPS
from . import pictures, plane
from .analysis import Analysis
from .controls import CONVENTIONS, MOST_COMPONENTS, TABLE, row_at, row_names
from .eigen import MOST_STACKED
from .methods import FROM_TABLE
from .solution import table_outline

KEPT = Count("kept", N_("Components kept"), 1, 1, MOST_COMPONENTS)
ROW = FromData("row", N_("Row that is worked"), None, row_names)

_STAGES = (N_("centring"), N_("covariance"), N_("eigenvalues"), N_("directions"), N_("scores"), N_("reconstruction"))
_MOST_BOXES = 40


@dataclass(frozen=True, eq=False)
class _Stages:
    analysis: Analysis
    row: int
    kept: int

    def centring(self) -> Frame:
        analysis, plot = self.analysis, self._crossed()
        plot.ring([self.row])
        worked = [] if analysis.problem.scaled else [analysis.mean_line(0), analysis.mean_line(1)]
        worked += [analysis.centring(self.row, 0), replace(analysis.centring(self.row, 1), ask=True)]
        caption = _("Each column has its mean taken off, which moves the origin to the middle of the points.")
        return Frame([plot], caption, worked)

    def covariance(self) -> Frame:
        analysis, plot = self.analysis, self._crossed()
        rows, middle = spread(len(analysis.centred), _MOST_BOXES), analysis.problem.X[:, :2].mean(axis=0)
        agree = analysis.centred[rows, 0] * analysis.centred[rows, 1] >= 0
        for mine, color, name in ((agree, ORANGE, _("positive product")), (~agree, BLUE, _("negative product"))):
            x, y = analysis.problem.X[rows[mine], :2].T
            if len(x):
                plot.boxes(middle[0], x, middle[1], y, faded(color, 0.16), name, outline=faded(color, 0.6))
        worked = [analysis.covariance(0, 0), replace(analysis.covariance(0, 1), ask=True), analysis.covariance(1, 1)]
        caption = _("Each row's product is the area of its box, with a sign. The covariance rests on their sum.")
        return Frame([plot, pictures.matrix_plot(analysis.eigen)], caption, worked)

    def eigenvalues(self) -> Frame:
        eigen = self.analysis.eigen
        first, second = eigen.eigenvalue(0), eigen.eigenvalue(1)
        if eigen.d > 2:
            caption = _("The matrix has {d} eigenvalues, which add up to the total variance.", d=eigen.d)
            worked = [eigen.trace, first, second, replace(eigen.share(0), ask=True)]
            return Frame([pictures.scree(eigen), pictures.matrix_plot(eigen)], caption, worked)
        caption = _("The characteristic equation has the roots {a} and {b}.", a=first.result, b=second.result)
        worked = [
            eigen.equation(),
            eigen.trace,
            eigen.determinant,
            eigen.discriminant,
            replace(first, ask=True),
            second,
        ]
        return Frame([pictures.polynomial(eigen)], caption, worked)

    def directions(self) -> Frame:
        eigen = self.analysis.eigen
        caption = _(
            "Each eigenvector is a direction, and its eigenvalue is the variance along it. PC1 has {share:.1%}.",
            share=eigen.components[0].share,
        )
        worked = [eigen.direction(k) for k in range(2)] if eigen.d <= MOST_STACKED else []
        worked.append(eigen.share(0))
        if eigen.d == 2:
            return Frame([plane.with_directions(self.analysis)], caption, [replace(worked[0], ask=True), *worked[1:]])
        bars = [
            pictures.column_bars(_("Direction {k}", k=one.k), _("weight"), eigen.names, one.direction)
            for one in eigen.components[:2]
        ]
        return Frame(bars, caption, worked, layout=ABREAST)

    def scores(self) -> Frame:
        plot = pictures.scores_plot(self.analysis, _("The rows on the new axes"))
        plot.points()
        plot.ring([self.row])
        worked = [replace(self.analysis.score(self.row, 0), ask=True), self.analysis.score(self.row, 1)]
        caption = _("A score is a centred row's coordinate along a direction. The scores are uncorrelated.")
        return Frame([plot], caption, worked)

    def reconstruction(self) -> Frame:
        analysis, eigen = self.analysis, self.analysis.eigen
        plot: Plot
        if (eigen.d, self.kept) == (2, 1):
            plot = plane.dropped(analysis, eigen.components[0].direction, _("rebuilt on PC1")).plot
            plot.ring([self.row])
        else:
            plot = pictures.profile(analysis, self.row, self.kept)
        cells = [analysis.rebuilding(self.row, j, self.kept) for j in range(2)]
        worked: list[Worked] = [
            replace(cells[0], ask=True),
            cells[1],
            eigen.cumulative(self.kept),
            eigen.lost(self.kept),
        ]
        template = N_("With {k} of {d} components, the rebuilt rows keep {share:.1%} of the variance.")
        caption = _(template, k=self.kept, d=eigen.d, share=eigen.components[self.kept - 1].cumulative)
        return Frame([plot, pictures.scree(eigen, self.kept)], caption, worked)

    def _crossed(self) -> DataPlot:
        """The first two columns, with the axes through their mean."""
        d = self.analysis.eigen.d
        plot = plane.cloud(self.analysis, _("The first 2 of {d} columns", d=d) if d > 2 else "")
        x, y = np.mean(self.analysis.problem.X[:, :2], axis=0)
        plot.vline(x, INK)
        plot.hline(y, INK)
        plot.markers(x, y, MODEL, _("mean"), symbol="x", size=13)
        return plot


def scene(problem: Problem, settings: Settings) -> Scene:
    analysis = Analysis.of(problem, settings)
    kept = min(settings.kept, analysis.most)
    stages = _Stages(analysis, row_at(problem, settings.row), kept)
    frames = (
        *(stages.centring, stages.covariance, stages.eigenvalues),
        *(stages.directions, stages.scores, stages.reconstruction),
    )
    return Scene(
        range(1, len(frames) + 1),
        lambda step: frames[step - 1](),
        lead=4,
        counter=lambda step: _("{step} of {last}: {name}", step=step, last=len(frames), name=_(_STAGES[step - 1])),
        in_effect={KEPT.name: kept} if kept != settings.kept else {},
        notes=analysis.notes,
        works=lambda i: {ROW.name: problem.cells.name(i)},
        outline=lambda: table_outline(analysis, kept, settings.sign, lambda: stages.directions().panels[0]),
    )


def code(problem: Problem, settings: Settings) -> str:
    analysis = Analysis.of(problem, settings)
    body = f"""
        k = {min(settings.kept, analysis.most)}
        V = model.components_[:k]
        result = (X - model.mean_) @ V.T  # the scores
        print("eigenvalues", model.explained_variance_, "directions", V, sep="\\n")
        print("share kept", model.explained_variance_ratio_[:k].sum())
        print("rebuilt", result @ V + model.mean_, sep="\\n")
    """
    return analysis.script(settings.sign, body)


VIEW = View(
    id="steps",
    title=N_("Step by step"),
    question=N_("How are principal components worked out by hand?"),
    needs=replace(TABLE, beside=False),
    default_data=DataChoice("six-points"),
    controls=(KEPT, ROW, *CONVENTIONS),
    tries=(
        Try(
            N_("Two standardised columns"),
            N_("This is now the correlation matrix. Its eigenvalues are 1 ± r, and every weight has size 0.7071."),
            {"scale": True},
            step=4,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "**Centre** each column, and form the **covariance matrix** $S$. Its **eigenvalues** solve "
        "$\\det(S - \\lambda I) = 0$, which for two columns is a quadratic. For each of them, solve "
        "$(S - \\lambda I) v = 0$ and scale $v$ to length 1. These directions are at right angles, and the variance "
        "along each is its $\\lambda$.\n\n"
        "A row's **score** is $v^\\top (x - \\bar x)$. Keeping the first few scores reduces the dimension. To "
        "**reconstruct** the row, go that far along each direction from the mean. The variance that is lost is the sum "
        "of the eigenvalues left out.\n\n"
        "With more than two columns, the eigenvalues come from a numerical routine, as they do in practice."
    ),
    algorithm=PCA_STEPS,
    methods=(FROM_TABLE,),
)

"""How many components to keep: the scree plot, beside one row as it is rebuilt."""

from dataclasses import replace

import numpy as np

from byhand.data.prepare import Scaler
from byhand.i18n import N_, _
from byhand.lab import Frame, FromData, Problem, Scene, Settings, View

from ..algorithms import COMPONENTS
from . import pictures
from .analysis import Analysis
from .controls import CONVENTIONS, MARKS, N_COMPONENTS, TABLE, row_at, row_names

_ENOUGH = 0.95


def uneven_first(problem: Problem) -> list[str]:
    """The row that differs most from one column to the next has the most shape to rebuild."""
    X = problem.X[problem.shown]
    uneven = problem.shown[Scaler.fit(X).apply(X).var(axis=1).round(9).argmax()]
    return [*dict.fromkeys([problem.cells.name(uneven), *row_names(problem)])]


REBUILT = FromData("rebuilt", N_("Row that is worked"), None, uneven_first)


def scene(problem: Problem, settings: Settings) -> Scene:
    analysis = Analysis.of(problem, settings)
    eigen, row = analysis.eigen, row_at(problem, settings.rebuilt)
    chosen, column = min(settings.n_components, analysis.most), int(np.abs(analysis.centred[row]).argmax())
    needed = next(one.k for one in eigen.components if one.cumulative >= _ENOUGH)

    def frame(kept: int) -> Frame:
        template = N_("With {k} of {d} components, the rebuilt rows keep {share:.1%} of the variance.")
        caption = _(template, k=kept, d=eigen.d, share=eigen.components[kept - 1].cumulative)
        worked = [replace(eigen.cumulative(kept), ask=True), analysis.rebuilding(row, column, kept)]
        return Frame([pictures.scree(eigen, kept), pictures.profile(analysis, row, kept)], caption, worked)

    return Scene.sweeping(
        N_COMPONENTS.name,
        range(1, analysis.most + 1),
        chosen,
        frame,
        in_effect={N_COMPONENTS.name: chosen} if chosen != settings.n_components else {},
        notes=[_("Components needed for {share:.0%} of the variance: {k}.", share=_ENOUGH, k=needed), *analysis.notes],
    )


def code(problem: Problem, settings: Settings) -> str:
    analysis = Analysis.of(problem, settings)
    body = f"""
        result = model.explained_variance_ratio_.cumsum()
        print("shares", model.explained_variance_ratio_)
        print("share kept", result[{min(settings.n_components, analysis.most) - 1}])
    """
    return analysis.script(settings.sign, body)


VIEW = View(
    id="variance",
    title=N_("How many to keep"),
    question=N_("How many components does it take to rebuild the table?"),
    needs=TABLE,
    default_data=MARKS,
    controls=(N_COMPONENTS, REBUILT, *CONVENTIONS),
    scene=scene,
    code=code,
    explanation=N_(
        "As many as hold most of the variance. Component $k$ holds the share $\\lambda_k / \\sum_j \\lambda_j$, its "
        "**explained variance ratio**. Common rules keep enough for 80% to 95%, or stop where the bars of this "
        "**scree plot** level off. If a model follows, choose the number by cross-validation.\n\n"
        "Each further score brings the rebuilt row closer to the real one, and with all of them it is exact. Over all "
        "rows, the variance of what is lost is the sum of the eigenvalues left out.\n\n"
        "The example's marks are made from two hidden traits plus noise, so the bars level off after two."
    ),
    algorithm=COMPONENTS,
)

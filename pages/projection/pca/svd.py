"""The centred table as a sum of layers σ u vᵀ, whose v are the principal directions."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.components import PCA
from byhand.figures import Axis, Plot
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import Expr, frac
from byhand.lab.brevity import long_sum
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import solved
from byhand.lab.problem import spread

from . import pictures
from .analysis import Analysis
from .controls import CONVENTIONS, MARKS, N_COMPONENTS, TABLE

_MOST_ROWS = 60  # that are drawn
_LETTERS_ACROSS = 36


def scene(problem: Problem, settings: Settings) -> Scene:
    analysis = Analysis.of(problem, settings)
    sigma = problem.cached("singular", lambda: PCA(svd_solver="full").fit(analysis.problem.Z).singular_values_)
    chosen, rows = min(settings.n_components, analysis.most), spread(len(problem.X), _MOST_ROWS)
    rows = rows[np.argsort(-analysis.scores[rows, 0], kind="stable")]
    table = analysis.centred[rows]

    def drawn(title: str, values: np.ndarray) -> Plot:
        across = pictures.columns_axis(analysis.problem.features, _LETTERS_ACROSS)
        down = Axis(_("{n} rows, in order of PC1", n=len(rows)), (0.5 - len(rows), 0.5), ticks={})
        return pictures.heat(title, values, across, down, float(np.quantile(np.abs(table), 0.97)) or 1)

    def singular(k: int) -> Expr:
        return solved(sigma[k], partial(_, N_("A singular value of the centred table, from LAPACK.")))

    whole = drawn(_("The centred table"), table)
    listed = pictures.listing(_("Singular values, from {n} rows", n=len(problem.X)), ["σ"], sigma)

    def frame(kept: int) -> Frame:
        layers = analysis.scores[rows, :kept] @ analysis.spectrum.vectors[:kept]
        variance = Worked(
            _("Eigenvalue {k}", k=kept),
            rf"\lambda_{{{kept}}} = \frac{{\sigma_{{{kept}}}^2}}{{{analysis.written_divisor}}}",
            frac(singular(kept - 1) ** 2, analysis.divisor),
            float(sigma[kept - 1] ** 2 / analysis.divisor.value()),
            ask=True,
        )
        rest = sigma[kept:] ** 2
        error = Worked(
            _("Sum of squares left over"),
            rf"\|\tilde X - \tilde X_{{{kept}}}\|^2 = \sum_{{k > {kept}}} \sigma_k^2",
            long_sum(rest, lambda k: singular(kept + k) ** 2),
            float(rest.sum()),
        )
        layered = Worked(_("Layers"), rf"\tilde X_{{{kept}}} = \sum_{{k \le {kept}}} \sigma_k u_k v_k^\top")
        caption = _(
            "No table of rank {k} is closer: it leaves {share:.1%} of the sum of squares. Orange is above the mean.",
            k=kept,
            share=float(rest.sum() / (sigma @ sigma)),
        )
        panels = [whole, drawn(_("= rank {k}", k=kept), layers), drawn(_("+ what is left over"), table - layers)]
        return Frame(panels, caption, [layered, variance, error], unsolved=lambda: [whole, listed])

    return Scene.sweeping(
        N_COMPONENTS.name,
        range(1, analysis.most + 1),
        chosen,
        frame,
        layout=ABREAST,
        in_effect={N_COMPONENTS.name: chosen} if chosen != settings.n_components else {},
        notes=analysis.notes,
    )


def code(problem: Problem, settings: Settings) -> str:
    analysis = Analysis.of(problem, settings)
    body = f"""
        k, centred = {min(settings.n_components, analysis.most)}, X - model.mean_
        U, sigma, Vt = np.linalg.svd(centred, full_matrices=False)
        result = U[:, :k] * sigma[:k] @ Vt[:k]
        print("from the SVD", sigma[:k] ** 2 / (len(X) - {analysis.ddof}), "from PCA", model.explained_variance_[:k])
        print("sum of squares left over", ((centred - result) ** 2).sum())
    """
    return analysis.script(settings.sign, body)


VIEW = View(
    id="svd",
    title=N_("The SVD"),
    question=N_("What has the singular value decomposition to do with PCA?"),
    needs=replace(TABLE, max_rows=1000),
    default_data=MARKS,
    controls=(N_COMPONENTS, *CONVENTIONS),
    scene=scene,
    code=code,
    explanation=N_(
        "On a centred table they are one calculation. The **SVD** writes it as $\\tilde X = U \\Sigma V^\\top$, a sum "
        "of layers $\\sigma_k u_k v_k^\\top$: a pattern over the rows times a pattern over the columns. Then "
        "$S = V \\Sigma^2 V^\\top / (n - 1)$. So the $v_k$ are the principal directions, "
        "$\\lambda_k = \\sigma_k^2 / (n - 1)$, and the scores are $\\sigma_k u_k$.\n\n"
        "The first $k$ layers are the closest table of rank $k$ in squared error, by the **Eckart–Young theorem**. "
        "They are the rows as PCA rebuilds them.\n\n"
        "The SVD never forms $S$, so it keeps more digits of the small eigenvalues, and suits a table with more "
        "columns than rows."
    ),
)

"""Components and loadings from a covariance or correlation matrix alone."""

from dataclasses import replace

import numpy as np

from byhand.engine.components import as_covariance, eigenpairs
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Frame, Matrix, Panel, Problem, Scene, Settings, Switch, Text, Try, View
from byhand.lab.arithmetic import Expr
from byhand.lab.origins import setting
from byhand.lab.script import literal
from byhand.lab.typed import cells_of

from ..algorithms import COMPONENTS
from . import pictures
from .controls import N_COMPONENTS, SIGN
from .eigen import MOST_STACKED, Eigen
from .methods import FROM_MATRIX
from .solution import matrix_outline

LI_HANG = ((1.0, 0.44, 0.29, 0.33), (0.44, 1.0, 0.35, 0.32), (0.29, 0.35, 1.0, 0.6), (0.33, 0.32, 0.6, 1.0))


def matrices(settings: Settings) -> tuple[Eigen, Eigen]:
    """The one that was typed, and the one whose components are wanted."""
    if not settings.matrix:
        raise InputError(N_("Type the matrix, with one row on each line."))
    S = as_covariance(settings.matrix)
    if len(S) < 2 or not S.any():
        raise InputError(N_("The matrix needs at least 2 rows, and a variance above 0."))
    names = cells_of(settings.labels) or [f"x{j + 1}" for j in range(len(S))]
    if len(names) != len(S):
        raise InputError(N_("The matrix has {n} rows, and there are {k} names."), n=len(S), k=len(names))

    def entry(i: int, j: int) -> Expr:
        return setting("matrix", S[i, j], marks=[f"entry {min(i, j)} {max(i, j)}"])

    given = Eigen(names, S, eigenpairs(S, settings.sign), entry, "R" if (S.diagonal() == 1).all() else "S")
    return given, given.of_correlations(settings.sign) if settings.correlate and given.letter == "S" else given


def scene(problem: Problem, settings: Settings) -> Scene:
    given, eigen = matrices(settings)
    kept = min(settings.n_components, eigen.d)
    shares = eigen.components[kept - 1].cumulative

    def eigenvalues() -> Frame:
        caption = _(
            "The eigenvalues add up to the total variance. The first {k} hold {share:.1%}.", k=kept, share=shares
        )
        if eigen.d == 2:
            worked = [eigen.trace, eigen.determinant, eigen.discriminant, eigen.eigenvalue(0), eigen.eigenvalue(1)]
            return Frame([pictures.polynomial(eigen), pictures.matrix_plot(eigen)], caption, worked)
        worked = [eigen.trace, eigen.eigenvalue(0), eigen.eigenvalue(1), replace(eigen.cumulative(kept), ask=True)]
        return Frame([pictures.matrix_plot(eigen), pictures.scree(eigen, kept)], caption, worked)

    def component(k: int) -> Frame:
        one, j = eigen.components[k], int(np.abs(eigen.loadings[k]).round(9).argmax())
        bars = pictures.column_bars(_("Loadings on PC{k}", k=one.k), _("correlation"), eigen.names, eigen.loadings[k])
        template = N_("PC{k} has the eigenvalue {value}, which is {share:.1%} of the total.")
        worked = [eigen.direction(k)] if eigen.d <= MOST_STACKED else []
        worked += [eigen.cumulative(one.k), replace(eigen.loading(k, j), ask=True)]
        caption = _(template, k=one.k, value=one.variance, share=one.share)
        return Frame([bars, pictures.scree(eigen, kept)], caption, worked, unsolved=lambda: given_for(j))

    def given_for(j: int) -> list[Panel]:
        return [pictures.matrix_plot(eigen), pictures.weights_of(eigen, j)]

    return Scene(
        range(kept + 1),
        lambda step: component(step - 1) if step else eigenvalues(),
        lead=0,
        counter=lambda step: _("component {step} of {last}", step=step, last=kept) if step else _("eigenvalues"),
        in_effect={N_COMPONENTS.name: kept} if kept != settings.n_components else {},
        notes=eigen.notes,
        outline=lambda: matrix_outline(given, eigen, kept, settings.sign),
    )


def code(problem: Problem, settings: Settings) -> str:
    S = f"as_covariance({literal(settings.matrix)})"
    return f"""
        from byhand.engine.components import as_covariance, correlation_of, eigenpairs

        S = {f"correlation_of({S})" if settings.correlate else S}
        result = eigenpairs(S, sign={settings.sign!r})
        for lam, v in zip(result.values, result.vectors):
            print("eigenvalue", lam, "share", lam / S.trace(), "direction", v)
    """


VIEW = View(
    id="matrix",
    title=N_("A typed matrix"),
    question=N_("What can be read from a covariance or correlation matrix alone?"),
    needs=None,
    default_data=None,
    controls=(
        Matrix("matrix", N_("Covariance or correlation matrix"), LI_HANG, most=20, help=N_("One row on each line.")),
        N_COMPONENTS,
        Switch("correlate", N_("Turn it into correlations"), False),
        SIGN,
        Text("labels", N_("Names of the rows"), "", advanced=True, help=N_("With commas between them.")),
    ),
    tries=(
        Try(
            N_("Li Hang, example 16.1"),
            N_(
                "Two languages, maths and physics. The eigenvalues 2.17 and 0.87 hold 76%: PC1 is the overall mark, "
                "and PC2 sets the languages against the sciences. The book's vectors differ by up to 0.006."
            ),
            {"sign": "first"},
            step=2,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Everything but the scores, which need the rows. The eigenvalues are the components' variances, and each one "
        "over the trace is a **share of the variance**. The unit eigenvectors are the directions.\n\n"
        "The **loading** $\\sqrt{\\lambda_k}\\, v_{kj} / \\sqrt{s_{jj}}$ is the correlation of column $j$ with "
        "component $k$. In a correlation matrix every $s_{jj}$ is 1, and the eigenvalues add up to the number of "
        "columns. A column's squared loadings on the kept components add up to its **communality**, the share of its "
        "own variance that they hold.\n\n"
        "The matrix must be symmetric, with no negative eigenvalue."
    ),
    algorithm=COMPONENTS,
    methods=(FROM_MATRIX,),
)

"""Covariance against correlation: change one column's unit, and see which first component moves."""

from dataclasses import replace

import numpy as np

from byhand.data.prepare import Scaler
from byhand.engine.components import eigenpairs
from byhand.figures import Plot
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, FromData, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting
from byhand.lab.script import joined

from ..matrices import indices
from . import pictures
from .analysis import Analysis
from .controls import DIVISOR, SIGN, TABLE
from .eigen import Eigen


def by_variance(problem: Problem) -> list[str]:
    return [problem.features[j] for j in np.argsort(-problem.X.var(axis=0), kind="stable")]


RESCALED = FromData("rescaled", N_("Column whose unit changes"), None, by_variance)
FACTOR = LogScale("factor", N_("Factor on that column"), 1, 0.001, 1000)


def unscaled(problem: Problem, settings: Settings) -> Analysis:
    """The switch that standardises holds for the whole lab, and this view shows both sides of it."""
    plain = problem.cached(
        "plain", lambda: replace(problem, scaler=Scaler.identity(len(problem.features)), scaled=False)
    )
    return Analysis.of(plain, settings)


def rescaled(plain: Eigen, column: int, factor: float, sign: str) -> Eigen:
    if factor == 1:
        return plain
    units = np.where(np.arange(plain.d) == column, factor, 1)
    S, c = plain.S * np.outer(units, units), setting(FACTOR.name, factor)

    def line(i: int, j: int) -> Worked:
        times, written = (c**2, "c^2") if i == j else (c, "c")
        formula = rf"s'_{{{indices(i, j)}}} = {written} s_{{{indices(i, j)}}}"
        return Worked(_("In the new unit"), formula, times * plain.entry(i, j), float(S[i, j]))

    def entry(i: int, j: int) -> Expr:
        return operand(S[i, j], lambda: line(i, j)) if column in (i, j) else plain.entry(i, j)

    return Eigen(plain.names, S, eigenpairs(S, sign), entry)


def scene(problem: Problem, settings: Settings) -> Scene:
    analysis = unscaled(problem, settings)
    plain, j = analysis.eigen, problem.features.index(settings.rescaled)
    fixed, factors = plain.of_correlations(settings.sign), FACTOR.ladder(settings.factor)
    shown = np.union1d(pictures.largest(plain.S.diagonal(), pictures.MOST_NAMED - 1), [j])

    def bars(title: str, eigen: Eigen) -> Plot:
        first = eigen.components[0]
        return pictures.column_bars(
            _(title, share=first.share), _("weight in PC1"), eigen.names, first.direction, shown
        )

    still = bars(N_("From correlations: PC1 holds {share:.2%}"), fixed)

    def frame(step: int) -> Frame:
        moved = rescaled(plain, j, factors[step - 1], settings.sign)
        top = int(np.abs(moved.components[0].direction).argmax())
        caption = _(
            "With “{column}” × {factor}, the covariances' PC1 leans most on “{top}”. The correlations ignore the unit.",
            column=settings.rescaled,
            factor=factors[step - 1],
            top=plain.names[top],
        )
        worked = [
            replace(moved.share(0), label=_("PC1's share, from covariances"), ask=True),
            replace(fixed.share(0), label=_("PC1's share, from correlations")),
        ]
        panels = [bars(N_("From covariances: PC1 holds {share:.2%}"), moved), still]
        header, values = [moved.title, fixed.title], (moved.spectrum.values, fixed.spectrum.values)
        return Frame(panels, caption, worked, unsolved=lambda: [pictures.listing(_("Eigenvalues"), header, *values)])

    return Scene.sweeping(FACTOR.name, factors, settings.factor, frame, layout=ABREAST)


def code(problem: Problem, settings: Settings) -> str:
    change = f"X[:, {problem.features.index(settings.rescaled)}] *= {settings.factor}"
    body = f"""
        sd = X.std(axis=0)
        result = {{"covariances": model, "correlations": PCA(sign={settings.sign!r}).fit(X / np.where(sd > 0, sd, 1))}}
        for name, fitted in result.items():
            print(name, fitted.components_[0], "share", fitted.explained_variance_ratio_[0])
    """
    return joined(
        "X = X * sd + mean" if problem.scaled else "", change, unscaled(problem, settings).script(settings.sign, body)
    )


VIEW = View(
    id="scaling",
    title=N_("Covariance or correlation"),
    question=N_("Do the components depend on the columns' units?"),
    needs=TABLE,
    default_data=DataChoice("penguins"),
    controls=(RESCALED, FACTOR, DIVISOR, SIGN),
    tries=(
        Try(
            N_("Grams to kilograms"),
            N_("In grams, PC1 is body mass alone. In kilograms it is flipper length, though no penguin has changed."),
            {"factor": 0.001},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "From the **covariance matrix** they do. Multiplying a column by $c$ multiplies its variance by $c^2$, and the "
        "first component follows the variance. So the column with the largest numbers takes it over, and a share "
        "near 100% says only that.\n\n"
        "**Standardising** the columns first is the same as using the **correlation matrix**. Every column then has "
        "variance 1, and no change of unit matters.\n\n"
        "Standardise when the units differ. When they are the same, as with pixels or marks, a larger variance may "
        "be real, and standardising would blow up the columns that hold only noise."
    ),
)

"""Simulated samples with two correlated columns: their controls, their fits' picture and their script."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from byhand.engine.linear.remedies import COMBINED, TRUTH, Samples, Swing, direction
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL, MUTED
from byhand.i18n import N_, _
from byhand.lab import Count, Number, Settings, Worked
from byhand.lab.arithmetic import Expr, const, frac, inv, matrix, operand, sqrt, transpose
from byhand.lab.brevity import long_sum
from byhand.lab.origins import drawn, setting, solved

from ..resamples import RESAMPLES, mean_line, resamples

RHO = Number("rho", N_("ρ, the correlation of x₁ and x₂"), 0.97, 0, 0.99)
ROWS = Count("rows", N_("Rows in each sample"), 30, 10, 200)
ALIKE, BROKEN = N_("still correlated"), N_("no longer correlated")
_BETAS = ("β₁", "β₂")


@lru_cache(maxsize=4)
def samples(n: int, random_state: int) -> Samples:
    return Samples.draw(n, RESAMPLES, random_state)


@dataclass(frozen=True, eq=False)
class Spread:
    """The lines behind one remedy's fits at one ρ. j is 0 for β₁ and 1 for β₂."""

    swing: Swing
    settings: Settings
    rho: float
    remedy: str = "none"

    def mean(self, j: int) -> Expr:
        label = _("Mean of {x} over the samples", x=_BETAS[j])
        return operand(self.swing.mean[j], lambda: mean_line(label, self.swing.coefs[:, j], self._fit))

    def bias(self, j: int) -> Expr:
        label, bias = _("Bias of {x}", x=_BETAS[j]), self.swing.mean[j] - TRUTH[j]
        return operand(
            bias,
            lambda: Worked(label, rf"\bar\beta_{j + 1} - {TRUTH[j]:g}", self.mean(j) - const(TRUTH[j]), bias),
        )

    def variance(self, j: int) -> Expr:
        values, variance = self.swing.coefs[:, j], self.swing.variance[j]

        def term(k: int) -> Expr:
            return (operand(values[k], partial(self._fit, k)) - self.mean(j)) ** 2

        def line() -> Worked:
            numbers = frac(long_sum((values - self.swing.mean[j]) ** 2, term), resamples())
            return Worked(_("Variance of {x} over the samples", x=_BETAS[j]), "", numbers, variance)

        return operand(variance, line)

    def sd_line(self) -> Worked:
        return Worked(_("SD of β₁ in these samples"), "", sqrt(self.variance(0)), self.swing.spread[0])

    def _fit(self, k: int) -> Worked:
        settings = self.settings
        grams, moments = samples(settings.rows, settings.random_state).sums(self.rho, self.remedy)
        what = _(
            "A sum of products over the rows of sample {k}, drawn with seed {seed}.",
            k=k + 1,
            seed=settings.random_state,
        )
        gram, moment = drawn(grams[k], what), drawn(moments[k], what)
        if self.remedy in COMBINED:
            formula = r"\beta = v (v^\top X^\top X v)^{-1} v^\top X^\top y"
            v = matrix([1, int(self.remedy == "merge")])
            if self.remedy == "pca":
                v = solved(direction(grams[k], "pca"), _("The main eigenvector of this XᵀX, from LAPACK."))
            numbers = v @ inv(transpose(v) @ gram @ v) @ transpose(v) @ moment
        elif self.remedy == "ridge":
            formula = r"\beta = (X^\top X + \alpha I)^{-1} X^\top y"
            numbers = inv(gram + setting("ridge_alpha", settings.ridge_alpha) * matrix([[1, 0], [0, 1]])) @ moment
        else:
            formula, numbers = r"\beta = (X^\top X)^{-1} X^\top y", inv(gram) @ moment
        return Worked(_("Fit to sample {k}", k=k + 1), formula, numbers, self.swing.coefs[k])


def simulation_notes(settings: Settings) -> list[str]:
    template = N_("Simulated: {k} samples of {n} rows of y = 2x₁ + x₂ + noise. RMSE is measured from 2x₁ + x₂.")
    return [_(template, k=RESAMPLES, n=settings.rows)]


def fits_plot(now: Swing, widest: Swing, name: str = "", behind: bool = False) -> Plot:
    reach = max(3.2 * widest.spread[0], 1.5)
    titles = (_("{beta}, the coefficient of {x}", beta=beta, x=x) for beta, x in zip(_BETAS, ("x₁", "x₂"), strict=True))
    axes = (Axis(title, (true - reach, true + reach)) for title, true in zip(titles, TRUTH, strict=True))
    plot = Plot(_("One dot for each sample's fit"), *axes, equal=True)
    if behind:
        plot.markers(widest.coefs[:, 0], widest.coefs[:, 1], GREY, _("No remedy"), size=4, opacity=0.3, under=True)
    plot.markers(now.coefs[:, 0], now.coefs[:, 1], MODEL, name, size=5, opacity=0.6, under=True)
    assert plot.x.range
    plot.line(plot.x.range, TRUTH.sum() - np.array(plot.x.range), MUTED, "β₁ + β₂ = 3", width=1.5, dash="dash")
    plot.markers(TRUTH[:1], TRUTH[1:], INK, _("true coefficients"), symbol="star", size=15)
    return plot


def simulation_script(settings: Settings, fit_arguments: str) -> str:
    return f"""
        from byhand.engine.linear.remedies import Samples

        samples = Samples.draw({settings.rows}, {RESAMPLES}, {settings.random_state})
        swing = samples.fit({fit_arguments})
        result = {{"mean": swing.mean, "spread": swing.spread, "same": swing.alike**0.5, "broken": swing.broken**0.5}}
        print(result)
    """

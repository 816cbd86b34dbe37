"""Simulated samples with two correlated columns: their controls, their fits' picture and their script."""

from functools import lru_cache

from byhand.engine.linear.remedies import TRUTH, Samples, Swing
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL
from byhand.i18n import N_, _
from byhand.lab import Count, Number, Settings

from ..shared import RESAMPLES

RHO = Number("rho", N_("ρ, the correlation of x₁ and x₂"), 0.97, 0, 0.99)
ROWS = Count("rows", N_("Rows in each sample"), 30, 10, 200)
SEED = Count("random_state", N_("Seed of the samples"), 0, 0, 99, advanced=True)


@lru_cache(maxsize=4)
def samples(n: int, random_state: int) -> Samples:
    return Samples.draw(n, RESAMPLES, random_state)


def simulation_notes(settings: Settings) -> list[str]:
    template = N_("Simulated: {k} samples of {n} rows of y = 2x₁ + x₂ + noise. RMSE is measured from 2x₁ + x₂.")
    return [_(template, k=RESAMPLES, n=settings.rows)]


def fits_plot(now: Swing, widest: Swing, name: str = "", behind: bool = False) -> Plot:
    reach = max(3.2 * widest.spread[0], 1.5)
    axes = (Axis(title, (true - reach, true + reach)) for title, true in zip(("β₁", "β₂"), TRUTH, strict=True))
    plot = Plot(_("One dot for each sample's fit"), *axes, equal=True)
    if behind:
        plot.markers(widest.coefs[:, 0], widest.coefs[:, 1], GREY, _("No remedy"), size=4, opacity=0.3, under=True)
    plot.markers(now.coefs[:, 0], now.coefs[:, 1], MODEL, name, size=5, opacity=0.6, under=True)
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

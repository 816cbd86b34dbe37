"""How the coefficients swing from sample to sample as two columns grow alike."""

import numpy as np

from byhand.engine.linear.remedies import Samples
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, TRAINING
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import const, frac, sqrt
from byhand.lab.origins import setting
from byhand.lab.script import literal

from ..resamples import SEED
from .simulation import ALIKE, BROKEN, RHO, ROWS, Spread, fits_plot, samples, simulation_notes, simulation_script

STOPS = (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99)


def scene(problem: Problem, settings: Settings) -> Scene:
    drawn, rhos = samples(settings.rows, settings.random_state), sorted({*STOPS, settings.rho})
    swings = [drawn.fit(rho) for rho in rhos]
    errors = np.sqrt([[each.alike, each.broken] for each in swings])

    def frame(step: int) -> Frame:
        rho, now, (alike, broken) = rhos[step - 1], swings[step - 1], errors[step - 1]
        curves = Plot(
            _("Error on new rows"),
            Axis(_("ρ in the training rows"), (-0.02, 1.02)),
            Axis("RMSE", (0, 1.08 * errors.max())),
        )
        curves.line(rhos, errors[:, 0], GREEN, _(ALIKE))
        curves.line(rhos, errors[:, 1], ERROR, _(BROKEN))
        curves.markers([rho, rho], [alike, broken], [GREEN, ERROR], size=12)
        vif = 1 / (1 - rho**2)
        inflation = Worked("VIF", r"\frac{1}{1 - \rho^2}", frac(1, 1 - setting("rho", rho) ** 2), vif, ask=True)
        expected = sqrt(frac(inflation.ref, setting("rows", settings.rows) - const(3)))
        worked = [
            inflation,
            Worked(
                _("SD of β₁ in theory"),
                r"\sqrt{\frac{\mathrm{VIF}}{n - 3}}",
                expected,
                np.sqrt(vif / (settings.rows - 3)),
            ),
            Spread(now, settings, rho).sd_line(),
        ]
        caption = _(
            "At ρ = {rho}, the error is {alike} on rows like these, and {broken} once the correlation breaks.",
            rho=rho,
            alike=fmt(alike, 2),
            broken=fmt(broken, 2),
        )
        return Frame([fits_plot(now, swings[-1]), _rows(drawn, rho), curves], caption, worked)

    return Scene.sweeping("rho", rhos, settings.rho, frame, notes=simulation_notes(settings))


def _rows(drawn: Samples, rho: float) -> Plot:
    plot = Plot(_("One sample"), Axis("x₁", (-3.2, 3.2)), Axis("x₂", (-3.2, 3.2)))
    rows = drawn.example(rho)
    plot.markers(rows[:, 0], rows[:, 1], TRAINING, size=7, under=True)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return simulation_script(settings, literal(settings.rho))


VIEW = View(
    id="swing",
    title=N_("Unstable coefficients"),
    question=N_("When columns move together, which one gets the credit?"),
    needs=None,
    default_data=None,
    controls=(RHO, ROWS, SEED),
    tries=(
        Try(
            N_("Wild coefficients, good fit"),
            N_("From ρ = 0 to 0.99, the SD of β₁ grows about sevenfold, while the error on similar rows stays put."),
            {"rho": 0.99},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Either one, by the luck of the sample. When $x_1$ and $x_2$ are nearly equal, the data fixes $\\beta_1 + "
        "\\beta_2$ but hardly their difference, so the fits spread along a line. Each coefficient is still "
        "**unbiased**, but its variance is multiplied by the **VIF**, $1/(1 - \\rho^2)$, and its sign can flip.\n\n"
        "Predictions stay good as long as new rows keep the same correlation. Once the columns stop moving together, "
        "the errors in the coefficients no longer cancel, and the prediction error jumps."
    ),
)

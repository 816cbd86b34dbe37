"""Why squared error? Each loss is the negative log-likelihood of a kind of noise."""

from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.base import without_noise
from byhand.engine.linear.factors import EPS
from byhand.engine.linear.likelihood import Candidate, Gaussian, Laplace, Noise, candidate, leftovers
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import ERROR, GREEN, INK, MODEL, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import (
    Choice,
    DataChoice,
    Edit,
    Frame,
    Lab,
    Needs,
    Number,
    Position,
    Problem,
    Scene,
    Settings,
    Try,
    View,
    Worked,
)
from byhand.lab.arithmetic import PI, exp, frac, ln, operand, sqrt
from byhand.lab.brevity import long_sum, short
from byhand.lab.script import literal

from .noise_working import REACH, SIDE, STAND_IN, Sweep, SweepLines
from .shared import equation, least_squares, not_unique, probe_notes

NOISES: dict[str, Noise] = {"gaussian": Gaussian(), "laplace": Laplace()}
_BELLS = 4
_ASKED_EVERY = 5  # steps, so that the first few questions reach the likeliest line


def sweep_of(problem: Problem, settings: Settings) -> Sweep:
    noise, x, y = NOISES[settings.distribution], problem.X[:, 0], problem.y
    best = problem.cached(("slope", settings.distribution), lambda: noise.likeliest_slope(x, y))
    scale = noise.likeliest_scale(leftovers(noise, x, y, best)[0])
    exact = not least_squares(problem).solution_.rss or scale <= EPS * np.ptp(y)
    scale = (float(np.ptp(y)) / STAND_IN or 1.0) if exact else scale
    slopes = best + np.arange(-SIDE, SIDE + 1) / SIDE * REACH * scale / (x.std() if np.ptp(x) else 1)
    slopes = without_noise(slopes, abs(best))
    scale *= settings.width
    return Sweep(scale, bool(exact), [candidate(noise, x, y, slope, scale) for slope in slopes])


def scene(problem: Problem, settings: Settings) -> Scene:
    noise, sweep, x = NOISES[settings.distribution], sweep_of(problem, settings), problem.X[:, 0]
    best = sweep.lines[SIDE]
    typical = np.abs(np.abs(best.residuals) - sweep.scale / settings.width).argmin()
    row = int(typical if settings.probe is None else np.abs(x - settings.probe).argmin())
    lines = SweepLines(problem, noise, sweep, settings.width)

    def frame(step: int) -> Frame:
        line = sweep.lines[step - 1]
        panels = [
            _noise_around(problem, noise, line, sweep.scale, row),
            _curves(noise, sweep, line),
        ]
        template = (
            N_("Slope {slope} is the likeliest: both the NLL and the {loss} are lowest here.")
            if line is best
            else N_("Slope {slope} has an NLL {more} above the lowest, and the rescaled {loss} moves with it.")
        )
        caption = _(template, slope=line.slope, more=max(line.nll - best.nll, 0.0), loss=_loss_name(noise))
        return Frame(panels, caption, _worked(lines, step - 1, row, step % _ASKED_EVERY == 1))

    def place(step: int) -> str:
        return _("slope {slope}", slope=sweep.lines[step - 1].slope)

    notes = [_("Each slope gets its likeliest intercept."), *not_unique(problem, least_squares(problem))]
    if settings.probe is not None and not x.min() <= settings.probe <= x.max():
        notes += probe_notes(settings.probe, x[row])
    if sweep.exact:
        notes.append(_("The points lie exactly on a line, so the width of the noise is a stand-in."))
    return Scene(range(1, len(sweep.lines) + 1), frame, start=SIDE + 1, counter=place, notes=notes)


def _loss_name(noise: Noise) -> str:
    return "MSE" if isinstance(noise, Gaussian) else "MAE"


def _noise_around(problem: Problem, noise: Noise, line: Candidate, scale: float, row: int) -> Plot:
    """The density stands sideways on the line, at a few places and at the probed row."""
    plot = DataPlot(
        problem, equation(short(problem.target), line.intercept, [line.slope], [short(problem.features[0])])
    )
    x, y, span = problem.X[row, 0], problem.y[row], float(np.ptp(plot.xs))
    r = np.linspace(-3.5, 3.5, 71) * scale

    def height(residuals: Floats) -> Floats:
        relative = noise.log_density(residuals, scale) - noise.log_density(np.zeros(1), scale)
        return np.asarray(0.12 * span * np.exp(relative))

    def bells(places: Floats, fill: str, outline: str, name: str = "") -> None:
        at = places[:, None]
        outlines = at + np.r_[0, height(r), 0], line.intercept + line.slope * at + np.r_[r[0], r, r[-1]]
        plot.polygons(*outlines, fill, name, outline=outline)

    places = plot.xs[0] + span * np.linspace(0.08, 0.84, _BELLS)
    bells(places[np.abs(places - x) > 0.12 * span], faded(MODEL, 0.14), faded(MODEL, 0.5), _("density of the noise"))
    bells(np.array([x]), faded(MODEL, 0.3), MODEL)
    plot.line(plot.xs[[0, -1]], line.intercept + line.slope * plot.xs[[0, -1]], MODEL, width=3.5)
    plot.line([x, x + height(line.residuals[[row]])[0]], [y, y], ERROR, _("this row's density"), width=4)
    plot.points()
    plot.ring([row], color=ERROR)
    plot.probe(problem.X[row], plot.ys[6])
    return plot


def _curves(noise: Noise, sweep: Sweep, now: Candidate) -> Plot:
    slopes, nll, rescaled = np.array([[line.slope, line.nll, line.rescaled] for line in sweep.lines]).T
    plot = Plot(_("Negative log-likelihood"), Axis.over(_("slope"), slopes), Axis.over("NLL", nll, pad=0.12))
    plot.line(slopes, rescaled, GREEN, _("rescaled {loss}", loss=_loss_name(noise)), width=4)
    plot.markers(slopes, nll, INK, "NLL", size=6)
    plot.markers([now.slope], [now.nll], MODEL, size=15)
    return plot


def _worked(lines: SweepLines, k: int, row: int, ask: bool) -> list[Worked]:
    problem, noise, line, scale = lines.problem, lines.noise, lines.sweep.lines[k], lines.sweep.scale
    n, r, s, logs = problem.cells.n, lines.predictions(k).residual(row), lines.scale, line.log_densities
    loss = lines.loss(k)
    if isinstance(noise, Gaussian):
        formulas = (
            r"\frac{e^{-r^2/2\sigma^2}}{\sigma\sqrt{2\pi}}",
            r"\frac{n}{2\sigma^2}\mathrm{MSE} + n\,\ln(\sigma\sqrt{2\pi})",
        )
        density = frac(exp(-frac(r**2, 2 * s**2)), s * sqrt(2 * PI))
        rescaled = frac(n, 2 * s**2) * loss + n * ln(s * sqrt(2 * PI))
    else:
        formulas = r"\frac{e^{-\lvert r \rvert/s}}{2s}", r"\frac{n}{s}\mathrm{MAE} + n\,\ln(2s)"
        density, rescaled = frac(exp(-frac(abs(r), s)), 2 * s), frac(n, s) * loss + n * ln(2 * s)
    width = f"{'σ' if isinstance(noise, Gaussian) else 's'} = {fmt(scale)}"
    label = _("NLL of {line}, {width}", line=equation("ŷ", line.intercept, [line.slope], ["x"]), width=width)
    terms = long_sum(-logs, lambda i: operand(-logs[i], partial(lines.surprise_line, k, i)), marks=problem.rows)
    name = _("Density of row {row}", row=problem.cells.name(row))
    return [
        Worked(name, formulas[0], density, np.exp(logs[row]), marks=[problem.rows[row]]),
        Worked(_("Negative log-likelihood"), r"\sum \ln(1/p)", terms, line.nll, marks=problem.rows),
        Worked(label, formulas[1], rescaled, line.rescaled, ask=ask),
    ]


def code(problem: Problem, settings: Settings) -> str:
    model, arguments, family = {
        "gaussian": ("LinearRegression", "", "norm"),
        "laplace": ("QuantileRegressor", "quantile=0.5, alpha=0", "laplace"),
    }[settings.distribution]
    return f"""
        from scipy.stats import {family}
        from sklearn.linear_model import {model}

        model = {model}({arguments}).fit(X, y)
        nll = -{family}.logpdf(y, model.predict(X), {literal(sweep_of(problem, settings).scale)}).sum()
        result = {{"slope": model.coef_[0], "nll": nll}}
        print(result)
    """


_FAR_POINT = (Edit("add", at=(9.5,), target=-4.0),)


VIEW = View(
    needs=Needs(task="regression", features=1, max_rows=2000),
    default_data=DataChoice("line"),
    controls=(
        Choice(
            "distribution",
            N_("Kind of noise"),
            "gaussian",
            {"gaussian": N_("Gaussian noise"), "laplace": N_("Laplace noise")},
        ),
        Number("width", N_("Noise width, × the likeliest"), 1.0, 0.25, 3, 0.05),
        Position("probe", N_("Probe")),
    ),
    tries=(
        Try(
            N_("A far point, Gaussian noise"),
            N_("Gaussian noise finds the added point so unlikely that the slope falls by more than a quarter."),
            edits=_FAR_POINT,
        ),
        Try(
            N_("A far point, Laplace noise"),
            N_("Laplace noise has heavier tails: the same point changes the slope by less than a tenth."),
            {"distribution": "laplace"},
            edits=_FAR_POINT,
        ),
        Try(
            N_("Twice the width"),
            N_("Wider noise raises the lowest NLL and flattens the curve, but the likeliest slope stays the same."),
            {"width": 2.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Squared error assumes **Gaussian noise**, and absolute error assumes **Laplace noise**. The noise gives each "
        "point a density: high near the line, low far from it. **Maximum likelihood** picks the line that makes the "
        "product of those densities largest.\n\n"
        "A logarithm turns the product into a sum, the **negative log-likelihood** (NLL). For Gaussian noise each term "
        "is a squared residual, stretched and shifted, and that does not move the minimum. For Laplace noise it is an "
        "absolute residual. So choosing a loss is choosing how rare you believe large errors to be."
    ),
    paper=Try("", "", {"distribution": "laplace"}, data=DataChoice("paper-line", n=5)),
)

LAB = Lab(
    id="likelihood",
    order=5,
    title=N_("Likelihood"),
    question=N_("Why square the errors? Which noise does each loss assume?"),
    views=(VIEW,),
    derivation=N_(
        "With Gaussian noise, $p(r) = e^{-r^2/2\\sigma^2}/(\\sigma\\sqrt{2\\pi})$, so\n\n"
        "$$-\\sum_i \\ln p(r_i) = \\frac{n}{2\\sigma^2}\\,\\mathrm{MSE} + n\\ln(\\sigma\\sqrt{2\\pi})$$\n\n"
        "With Laplace noise, $p(r) = e^{-|r|/s}/2s$, so\n\n"
        "$$-\\sum_i \\ln p(r_i) = \\frac{n}{s}\\,\\mathrm{MAE} + n\\ln 2s$$\n\n"
        "Only the MSE or the MAE depends on the line. Setting the derivative in the width to zero gives the likeliest "
        "widths, $\\sigma^2 = \\mathrm{MSE}$ and $s = \\mathrm{MAE}$. The lab takes them at the likeliest line, and "
        "holds them fixed while the slope sweeps."
    ),
    symbols={
        "r": N_("the residuals"),
        "p(r)": N_("the density of the noise at a residual"),
        r"\sigma": N_("the standard deviation of Gaussian noise"),
        "s": N_("the width of Laplace noise: its mean absolute size"),
        r"\mathrm{NLL}": N_("the negative log-likelihood"),
    },
    related=("regression/fit", "losses/outliers", "losses/kl", "svm/logistic"),
)

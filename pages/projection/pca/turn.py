"""Turn a line through the points, and try to keep more variance than the first component does."""

from dataclasses import replace

from byhand.figures.projection import degrees_of
from byhand.i18n import N_, _
from byhand.lab import Action, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.controls import format_number

from .analysis import Analysis
from .controls import ANGLE, CLOUD, CONVENTIONS, PLANE, TOWARDS
from .pictures import matrix_plot
from .plane import Trial, angle_of, dropped, variance_curve

_STOPS = range(0, 181, 5)
_AS_GOOD = 1 - 1e-7  # of λ₁: the best angle is rounded to two decimals


def scene(problem: Problem, settings: Settings) -> Scene:
    analysis = Analysis.of(problem, settings)
    first, chosen = analysis.eigen.components[0], angle_of(analysis, settings)
    best = round(degrees_of(first.direction), 2)
    angles = sorted({*map(float, _STOPS), best, chosen})

    def frame(step: int) -> Frame:
        trial = Trial(analysis, angles[step - 1])
        rail = dropped(analysis, trial.u, _("your line"))
        rail.handle(TOWARDS.name, _("turn"))
        kept = trial.kept()
        template = N_("At {angle}° the line keeps {share:.1%} of the variance. The best line keeps {best:.1%}.")
        if kept.result >= _AS_GOOD * first.variance:
            template = N_("At {angle}° the line keeps {share:.1%} of the variance. No line keeps more: this is PC1.")
        caption = _(template, angle=trial.angle, share=kept.result / analysis.S.trace(), best=first.share)
        worked = [replace(kept, ask=True), trial.lost(), analysis.eigen.eigenvalue(0)]
        panels = [rail.plot, variance_curve(analysis, trial.angle)]
        return Frame(panels, caption, worked, unsolved=lambda: [rail.plot, matrix_plot(analysis.eigen)])

    return Scene.sweeping(
        ANGLE.name,
        angles,
        chosen,
        frame,
        holding={TOWARDS.name: None},
        in_effect={ANGLE.name: chosen} if settings.towards else {},
        actions=[Action(_("Turn to the best line"), settings={ANGLE.name: format_number(best)})],
        notes=analysis.notes,
    )


def code(problem: Problem, settings: Settings) -> str:
    analysis = Analysis.of(problem, settings)
    body = f"""
        angle = np.radians({angle_of(analysis, settings)})
        u = np.array([np.cos(angle), np.sin(angle)])
        result = ((X - model.mean_) @ u).var(ddof={analysis.ddof})
        print("variance along the line", result)
        print("along PC1", model.explained_variance_[0])
    """
    return analysis.script(settings.sign, body)


VIEW = View(
    id="turn",
    title=N_("Turn a line"),
    question=N_("Which line through the points keeps the most of their spread?"),
    needs=PLANE,
    default_data=CLOUD,
    controls=(ANGLE, *CONVENTIONS, TOWARDS),
    tries=(
        Try(
            N_("A ring has no best line"),
            N_(
                "The curve is almost flat: every line keeps about half of the variance, so none can stand for the rest."
            ),
            data=replace(CLOUD, data="circles", n=600, noise=0.05),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The **first principal component**. Drop each point onto a line through the mean: where it lands is its "
        "**score**, and the red thread is what the score forgets. By Pythagoras, the variance of the scores and the "
        "variance along the threads add up to the same total at every angle. So the line that keeps the most "
        "also passes closest to the points.\n\n"
        "Drag the ring and try to beat $\\lambda_1$, the largest eigenvalue of the covariance matrix. No line can. "
        "The worst line is at right angles to the best, and keeps $\\lambda_2$.\n\n"
        "This is not the regression line, whose threads are vertical because it treats one column as the target."
    ),
)

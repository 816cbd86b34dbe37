"""Turn a line, and watch the classes part: Fisher's direction beside PCA's."""

from byhand.engine import PCA
from byhand.figures.projection import degrees_of, heading
from byhand.figures.theme import GREEN, INK
from byhand.i18n import N_, _, fmt
from byhand.lab import SCALE, Action, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.controls import format_number
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from ...svm.common import scale_notes
from .controls import ANGLE, PARALLEL, TWO_CLASSES
from .panels import along_line, criterion_plot, dropped, rail_of
from .working import Fisher, Trial

_STRIDE = 5  # degrees


def angle_of(settings: Settings, otherwise: float) -> float:
    """A line is the same after half a turn."""
    return otherwise if settings.angle is None else round(float(settings.angle) % 180, 10) % 180


def scene(problem: Problem, settings: Settings) -> Scene:
    fisher = Fisher.of(problem)
    widest = PCA().fit(problem.Z).components_[0]
    of_fisher, of_pca = degrees_of(fisher.direction), degrees_of(widest)
    at = angle_of(settings, of_fisher)
    angles = sorted({*map(float, range(0, 180, _STRIDE)), of_fisher, of_pca, at})
    rivals = {"best": fisher.best.J, "pca": fisher.J(widest[:, None])[0]}

    def frame(step: int) -> Frame:
        trial = Trial(fisher, angles[step - 1])
        plot, curve = dropped(fisher, trial.direction, _("your line")), criterion_plot(fisher, trial.angle)
        for angle, color, name in ((of_fisher, INK, _("Fisher")), (of_pca, GREEN, _("PCA"))):
            rail_of(plot, heading(angle)).draw(color, name, width=1.8, dash="dash")
            curve.vline(angle, color, name)
        said = {"angle": fmt(trial.angle, 3), "J": trial.ratio.result, **rivals}
        if trial.angle == of_fisher:
            caption = _("This is Fisher's line: no other reaches J = {J}. PCA's line has J = {pca}.", **said)
        elif trial.angle == of_pca:
            caption = _("PCA's line keeps the most variance, and has J = {J}. Fisher's has J = {best}.", **said)
        else:
            caption = _("At {angle}°, J = {J}. Fisher's line has J = {best}, and PCA's has {pca}.", **said)
        panels = [plot, along_line(fisher, trial.direction, _("The classes along the line")), curve]
        return Frame(panels, caption, [trial.between, trial.within, trial.ratio])

    actions = [
        Action(label, settings={"angle": format_number(angle)})
        for label, angle in ((_("Fisher's line"), of_fisher), (_("PCA's line"), of_pca))
    ]
    return Scene.sweeping(
        "angle",
        angles,
        at,
        frame,
        counter=lambda step: f"{fmt(angles[step - 1], 3)}°",
        layout=ABREAST,
        notes=scale_notes(problem),
        actions=actions,
    )


def code(problem: Problem, settings: Settings) -> str:
    angle = angle_of(settings, degrees_of(Fisher.of(problem).direction))
    return f"""
        from sklearn.decomposition import PCA
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        def J(w):
            first, second = X[y == 0] @ w, X[y == 1] @ w
            within = len(first) * first.var() + len(second) * second.var()
            return (second.mean() - first.mean()) ** 2 / within

        angle = np.radians({literal(angle)})
        result = {{
            "your line": J([np.cos(angle), np.sin(angle)]),
            "Fisher": J(LinearDiscriminantAnalysis().fit(X, y).coef_[0]),
            "PCA": J(PCA().fit(X).components_[0]),
        }}
        print(result)
    """


VIEW = View(
    id="turn",
    title=N_("Turn a line"),
    question=N_("On which line do two classes overlap least?"),
    needs=TWO_CLASSES,
    default_data=PARALLEL,
    controls=(ANGLE, SCALE),
    tries=(
        Try(
            N_("Where PCA goes wrong"),
            N_("Along the clouds, near PCA's line, the points spread most, but J is below a tenth of Fisher's."),
            {"angle": 45.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "On the line where the classes' means land far apart and each class lands close together. **Fisher's "
        "criterion** $J$ is the first over the second: the squared gap between the projected means, divided by the "
        "scatter of the projected points about their own means. **Linear discriminant analysis** (LDA) takes the line "
        "with the largest $J$.\n\n"
        "**PCA** never sees the labels. It takes the line along which all the points vary most, and that may be just "
        "where the classes mix. Play to turn the line, or drag the ring on the curve."
    ),
)

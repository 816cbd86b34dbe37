"""The same descent on a column as it is, and standardised."""

from dataclasses import replace

from byhand.data.prepare import Scaler
from byhand.figures.theme import GREEN, MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View
from byhand.lab.layouts import ABREAST

from ...descent.bowl import Bowl
from .controls import N_STEPS, ONE_NUMBER, SPRING
from .curvature import Curvature
from .pictures import Curve, heights_of, heights_plot
from .runs import from_handle, lowest, optimised
from .working import Optimised

_COLORS = (MODEL, GREEN)
_SHARE = 0.5  # of the rate at which descent diverges


def both(problem: Problem, settings: Settings) -> list[Optimised]:
    """From 0, at the same share of each one's limit."""
    raw = replace(problem, scaler=Scaler.identity(1), scaled=False)
    standardised = replace(problem, scaler=Scaler.fit(problem.X), scaled=True)
    rates = {one: _SHARE * 2 / float(Curvature(one).steepest.result) for one in (raw, standardised)}
    return [
        optimised(one, from_handle(settings, optimiser="batch", eta=eta, weights=None)) for one, eta in rates.items()
    ]


def scene(problem: Problem, settings: Settings) -> Scene:
    runs, names = both(problem, settings), (_("As it is"), _("Standardised"))
    bottoms = [lowest(run.problem, run.settings) for run in runs]
    bowls = [Bowl(run, bottom, aspect=0.8) for run, bottom in zip(runs, bottoms, strict=True)]
    curves = [*map(Curve, map(heights_of, runs, bottoms), _COLORS, names)]
    raw, standardised = (Curvature(run.problem).condition for run in runs)

    def frame(t: int) -> Frame:
        titles = (
            _("{name}, η = {eta}", name=name, eta=run.settings.eta) for name, run in zip(names, runs, strict=True)
        )
        panels = [bowl.plot(t, color, title) for bowl, color, title in zip(bowls, _COLORS, titles, strict=True)]
        caption = _(
            "After step {t}, the loss is {raw} on the column as it is, and {standardised} on the standardised one.",
            t=t,
            raw=runs[0].steps[t].objective,
            standardised=runs[1].steps[t].objective,
        )
        return Frame(
            [*panels, heights_plot(curves, t, settings.n_steps)], caption, [replace(raw, ask=True), standardised]
        )

    return Scene(range(settings.n_steps + 1), frame, lead=min(10, settings.n_steps), layout=ABREAST)


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        x = {"(X * sd + mean)" if problem.scaled else "X"}[:, 0]
        result = {{}}
        for name, column in (("as it is", x), ("standardised", (x - x.mean()) / x.std())):
            A = np.c_[np.ones(len(x)), column]
            flattest, steepest = np.linalg.eigvalsh(A.T @ A / len(A))
            theta = np.zeros(2)
            for t in range({settings.n_steps}):
                theta -= {_SHARE} * 2 / steepest * A.T @ (A @ theta - y) / len(A)
            result[name] = {{"condition number": steepest / flattest, "loss": np.mean((A @ theta - y) ** 2) / 2}}
        print(result)
    """


VIEW = View(
    id="scaling",
    title=N_("Why standardise?"),
    question=N_("Why does standardising a column speed descent up?"),
    needs=ONE_NUMBER,
    default_data=SPRING,
    controls=(N_STEPS,),
    scene=scene,
    code=code,
    explanation=N_(
        "It makes the valley round. A column far from 0, or in large or small units, makes the loss much steeper one "
        "way than the other. The ratio of the two curvatures is the **condition number** $\\kappa$. The rate has to "
        "suit the steep way, so the steps needed along the flat way grow in proportion to $\\kappa$.\n\n"
        "With one standardised column, $\\kappa = 1$, and downhill is straight towards the bottom. Both runs here "
        "use half of their own largest rate, and are heading for the same fitted line. With several columns, "
        "correlation between them still leaves a valley."
    ),
)

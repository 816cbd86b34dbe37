"""One optimiser on every column, with the arithmetic of each step."""

from dataclasses import replace

from byhand.figures import Plot
from byhand.figures.theme import ERROR, INK
from byhand.i18n import N_, _
from byhand.lab import Control, Frame, Method, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.layouts import ABREAST, BESIDE

from ...descent.algorithms import GRADIENT_DESCENT
from ...descent.bowl import EARLY, Bowl
from ...descent.controls import CONVENTIONS, HALVED, LABELS, NAMED
from ...descent.links import Logistic
from ...descent.pictures import loss_plot, model_plot
from ...descent.solution import outline, verdict
from ...descent.start import read
from ...regression.rows import CASE, new_case
from .controls import ADAMS, BETA, COLORS, ETA, N_STEPS, NESTEROV, ONE_COLUMN, OPTIMISER, SHUFFLE, SPRING, UNSCALED
from .runs import lowest, optimised, script, troubles
from .working import Optimised

_LONG_RUN = 10  # steps. A shorter run is an exercise, whose last step is the answer
_SAYS = {
    "batch": N_("Step {t} goes against the gradient, and takes the loss from {before} to {J}."),
    "stochastic": N_("Step {t} follows row {row} alone, and takes the loss over all rows from {before} to {J}."),
    "momentum": N_("Step {t} keeps a share β of the last step, and takes the loss from {before} to {J}."),
    "adam": N_("Step {t} scales each weight's gradient by its usual size, and takes the loss from {before} to {J}."),
    "newton": N_(
        "Step {t} goes to the bottom of the parabola that fits here, and takes the loss from {before} to {J}."
    ),
}


def scene(problem: Problem, settings: Settings) -> Scene:
    working, case = optimised(problem, settings), new_case(problem, settings)
    steps = working.steps
    bowl = Bowl(working, lowest(problem, settings), aspect=1.15) if len(working.entries) == 2 else None

    def frame(t: int) -> Frame:
        row = steps[max(t - 1, 0)].batch[0]
        lines, caption = _lines(working, t), _("At the start, the loss is {J}.", J=steps[0].objective)
        if t:
            said = {"t": t, "row": problem.cells.name(row), "before": steps[t - 1].objective, "J": steps[t].objective}
            caption = _(_SAYS[settings.optimiser], **said)
        if case:
            lines = [*lines[1:], working.case_lines(t, case)[-1]]
            caption += " " + verdict(working, lines[-1]) if isinstance(working.link, Logistic) else ""
        model = model_plot(working, t, row, case)
        panels = [_surface(bowl, t), model] if bowl else [model, loss_plot(working, t)]
        return Frame(panels, caption, lines)

    in_effect = {} if settings.optimiser == "newton" else {"eta": working.settings.eta}
    if len(settings.weights or ()) > len(problem.features):
        in_effect["bias"] = float(steps[0].theta[0])
    early = 1 if settings.optimiser == "newton" else EARLY
    return Scene(
        range(len(steps)),
        frame,
        lead=early if len(steps) > _LONG_RUN and not case else None,
        layout=BESIDE if bowl else ABREAST,
        notes=troubles(working),
        in_effect=in_effect,
        outline=lambda: outline(working, case, frame),
    )


def _surface(bowl: Bowl, t: int) -> Plot:
    """Momentum's step is drawn as its two parts."""
    settings, steps = bowl.working.settings, bowl.working.steps
    plot = bowl.plot(t, COLORS[settings.optimiser])
    if settings.optimiser == "momentum" and 0 < t < len(bowl.path(bowl.working)):
        corner = steps[t].theta + settings.eta * steps[t - 1].gradient
        plot.segments(steps[t - 1].theta, corner, INK, _("kept: βv"), width=2, dash="dash")
        plot.segments(corner, steps[t].theta, ERROR, _("downhill: −ηg"), width=2, dash="dash")
    return plot


def _lines(working: Optimised, t: int) -> list[Worked]:
    """For the first weight."""
    if not t:
        return [working.objective_line(0)]
    k = int(working.settings.fit_intercept)
    gradient, memory = working.gradient_line(t - 1, k), working.memory_lines(t, k)[:2]
    return [gradient, *memory, replace(working.update_line(t, k), ask=True)][-3:]


def _only(optimiser: str, *controls: Control) -> list[Control]:
    return [replace(control, when={"optimiser": optimiser}) for control in controls]


def _code(problem: Problem, settings: Settings) -> str:
    return script(optimised(problem, settings))


_ASKS = ("optimiser", "eta", "beta", "n_steps", "weights", "bias", "case", "nesterov", "beta_1", "beta_2", "epsilon")
_OWN_NAMES = {
    "optimiser": ("optimiser", "optimizer", "method", "优化器", "方法"),
    "beta": ("beta", "β", "momentum", "gamma", "γ", "mu", "μ", "动量"),
    "beta_1": ("beta1", "β1"),
    "beta_2": ("beta2", "β2"),
    "epsilon": ("epsilon", "ε", "eps"),
    "weights": tuple(name for name in NAMED["weights"] if name not in ("beta", "β")),
}
LINEAR = Method(
    id="linear-optimiser",
    title=N_("Momentum, Adam or Newton for linear regression"),
    hint=N_("Type the table, with the target last. You can add the optimiser, η, β, the steps and the start."),
    example=N_("x y\n1 3\n2 4\n3 7\noptimiser = momentum\neta = 0.1\nbeta = 0.9\nsteps = 2"),
    task="regression",
    settings={"eta": 0.1, "beta": 0.9, "n_steps": 2, "shuffle": False},
    asks=(*_ASKS, "average", "halved", "fit_intercept", "scale"),
    named=NAMED | _OWN_NAMES,
    read=read,
)
LOGISTIC = replace(
    LINEAR,
    id="logistic-optimiser",
    title=N_("Momentum, Adam or Newton for logistic regression"),
    hint=N_("Type the table, with the class last. You can add the optimiser, η, β, the steps and the start."),
    example=N_("x y\n1 0\n2 1\n3 0\n4 1\noptimiser = newton\nsteps = 2"),
    task="classification",
    asks=(*_ASKS, "average", "labels", "fit_intercept", "scale"),
)
_WITH_RATE = tuple(name for name in OPTIMISER.options if name != "newton")

VIEW = View(
    id="steps",
    title=N_("Step by step"),
    question=N_("What does each optimiser work out in one step?"),
    needs=replace(ONE_COLUMN, features=None, text="dummies", max_width=200),
    default_data=SPRING,
    controls=(
        OPTIMISER,
        replace(ETA, when={"optimiser": _WITH_RATE}),
        *_only("momentum", BETA, NESTEROV),
        *_only("adam", *ADAMS),
        *_only("stochastic", SHUFFLE),
        N_STEPS,
        UNSCALED,
        replace(CASE, advanced=True),
        *CONVENTIONS,
        replace(HALVED, when={"task": "regression"}),
        replace(LABELS, when={"task": "classification"}),
    ),
    tries=(
        Try(
            N_("Adam's first step"),
            N_("Both weights move by η, though their gradients differ."),
            {"optimiser": "adam"},
            step=1,
        ),
        Try(
            N_("Newton in one step"),
            N_("The squared error is a parabola, so one step lands on the least-squares fit."),
            {"optimiser": "newton"},
            step=1,
        ),
    ),
    scene=scene,
    code=_code,
    algorithm=GRADIENT_DESCENT,
    explanation=N_(
        "All begin with the gradient $g$, and differ in what they make of it. Plain descent moves by $-\\eta g$. "
        "**Momentum** moves by a **velocity** $v \\leftarrow \\beta v - \\eta g$, which on a steady slope grows to "
        "$1/(1 - \\beta)$ times the plain step.\n\n"
        "**Adam** keeps running means of $g$ and $g^2$. Both start at 0, so they are divided by $1 - \\beta^t$, which "
        "is the **bias correction**. It then moves by $\\eta$ times the first over the root of the second. "
        "**Newton's method** moves by $-H^{-1} g$, where the **Hessian** $H$ holds the second derivatives. The "
        "working here is for one weight, and “Solution” has all of them."
    ),
    methods=(LINEAR, LOGISTIC),
)

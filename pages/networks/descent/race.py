"""Five optimisers from one start, on the loss of a model with one weight and an intercept."""

from byhand.i18n import N_, _
from byhand.lab import Action, DataChoice, Frame, Problem, Scene, Settings, Try, View

from ...descent.bowl import Bowl
from .controls import ADAMS, BETA, COLORS, ETA, N_STEPS, NAMES, NESTEROV, ONE_COLUMN, SHUFFLE, SPRING, START, UNSCALED
from .pictures import NEAR, Curve, heights_of, heights_plot, start_handle
from .runs import from_handle, lowest, optimised, script, troubles
from .working import Optimised

_APART = 12  # a step at which the runs have drawn apart, and their paths are not yet a tangle


def runners(problem: Problem, settings: Settings) -> dict[str, Optimised]:
    return {name: optimised(problem, from_handle(settings, optimiser=name)) for name in NAMES}


def scene(problem: Problem, settings: Settings) -> Scene:
    runs, bottom = runners(problem, settings), lowest(problem, from_handle(settings))
    # A run that goes astray must not shrink the picture of the others.
    held = [run for name, run in runs.items() if not troubles(run) and (bottom is not None or name != "newton")]
    bowl = Bowl(next(iter(held), runs["batch"]), bottom, held, aspect=1.15)
    heights = {name: heights_of(run, bottom) for name, run in runs.items()}

    def frame(t: int) -> Frame:
        plot = bowl.empty()
        for name, run in runs.items():
            label = (
                _(NAMES[name])
                if name == "newton"
                else _("{name}, η = {eta}", name=_(NAMES[name]), eta=run.settings.eta)
            )
            bowl.draw(plot, run, t, COLORS[name], label)
        start_handle(plot, runs["batch"])
        chart = heights_plot([Curve(heights[name], COLORS[name]) for name in runs], t, settings.n_steps)
        now = {name: own[t] for name, own in heights.items() if t < len(own)}
        best = min(now.keys() - {"newton"} or now, key=lambda name: (now[name], name), default="batch")
        at = min(t, len(runs[best].steps) - 1)
        line = runs[best].objective_line(at)
        if not t:
            return Frame(
                [plot, chart], _("All five start from the same point, where the loss is {J}.", J=line.result), [line]
            )
        said = {"t": t, "name": _(NAMES[best]), "J": line.result}
        caption = _("After step {t}, the lowest of those that use only the gradient is {name}, at {J}.", **said)
        if bottom is not None and now.get("newton", 1e300) <= NEAR**3 * heights["newton"][0]:
            caption = _("Newton has arrived. After step {t}, the lowest of the rest is {name}, at {J}.", **said)
        if lost := [_(NAMES[name]) for name, own in heights.items() if len(own) <= t]:
            caption += " " + _("Diverged: {names}.", names=lost)
        return Frame([plot, chart], caption, [line])

    notes = [note for run in runs.values() for note in troubles(run)]
    if bottom is None:
        notes.append(_("This column separates the classes, so the loss has no least point: it falls towards 0."))
    is_stuck = not problem.scaled and heights["batch"][-1] > NEAR * heights["batch"][0]
    actions = [Action(_("Standardise the column"), settings={"scale": "1"})] * bool(is_stuck)
    steps = range(max(len(run.steps) for run in runs.values()))
    return Scene(steps, frame, lead=min(_APART, steps[-1]), notes=notes, actions=actions)


VIEW = View(
    id="race",
    title=N_("Five ways down"),
    question=N_("How do five optimisers go down the same valley?"),
    needs=ONE_COLUMN,
    default_data=SPRING,
    controls=(ETA, BETA, N_STEPS, UNSCALED, START, NESTEROV, *ADAMS, SHUFFLE),
    tries=(
        Try(
            N_("Too much momentum"),
            N_("With β = 0.95, momentum swings far past the bottom, and ends higher than batch descent."),
            {"beta": 0.95},
        ),
        Try(
            N_("A logistic loss"),
            N_("This loss is no parabola, so Newton's method needs several steps. It still arrives first."),
            data=DataChoice("exam", task="classification"),
        ),
    ),
    scene=scene,
    code=lambda problem, settings: script(*runners(problem, settings).values()),
    explanation=N_(
        "**Batch** descent steps straight across the contours, so it zigzags over the valley and then creeps along "
        "it. **Stochastic** descent follows one row at a time: each step is cheap and noisy, and at a fixed rate it "
        "never settles. **Momentum** keeps part of its last step, so zigzags cancel and progress along the valley "
        "adds up. **Adam** also divides each weight's step by the usual size of its gradient, and so moves up to about "
        "$\\eta$ in each, whatever the slope.\n\n"
        "**Newton's method** uses the curvature too, and lands on a parabola's bottom in one step. But with $d$ "
        "weights it solves $d$ equations for each step, which is too dear for a large network."
    ),
)

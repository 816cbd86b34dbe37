"""The primal form: each mistake moves the line."""

from byhand.i18n import N_
from byhand.lab import Problem, Scene, Settings, Try, View

from .algorithms import CORRECTIONS
from .controls import BOOK, PLANE, POINTS, RULE, START
from .frames import run_scene
from .walk import Plan, walk_of
from .working import Working


def scene(problem: Problem, settings: Settings) -> Scene:
    return run_scene(Working(problem, walk_of(problem, Plan.of(problem, settings))), short_run=2)


VIEW = View(
    id="primal",
    title=N_("One mistake at a time"),
    question=N_("How does each mistake move the line?"),
    needs=PLANE,
    default_data=POINTS,
    controls=(*RULE, *START),
    tries=(
        Try(N_("Li Hang's example 2.1"), N_("Seven corrections end at w = (1, 1) and b = −3."), data=BOOK),
        Try(
            N_("Another order"),
            N_("The same points in Li Hang's other order give another line: w = (2, 1) and b = −5."),
            {"order": "1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3"},
            data=BOOK,
        ),
    ),
    scene=scene,
    code=lambda problem, settings: Plan.of(problem, settings).script(),
    algorithm=CORRECTIONS,
    explanation=N_(
        "It turns $w$ towards the row if its class is $+1$, and away from it if its class is $-1$. The "
        "**perceptron** predicts the sign of $w \\cdot x + b$. A row is a **mistake** if its **margin** "
        "$y(w \\cdot x + b)$ is 0 or less. Pick one, add $\\eta y x$ to $w$ and $\\eta y$ to $b$, and repeat until "
        "none is left.\n\n"
        "A correction raises that row's margin by $\\eta(\\|x\\|^2 + 1)$. That may not be enough, and it may spoil "
        "other rows, so the count of mistakes goes up as well as down. From a start at 0, $\\eta$ only scales $w$ "
        "and $b$: the lines are the same. The order of the rows does change them."
    ),
)

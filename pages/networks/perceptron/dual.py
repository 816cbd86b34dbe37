"""The dual form: each mistake is counted against its row."""

from byhand.i18n import N_
from byhand.lab import Problem, Scene, Settings, Try, View

from .algorithms import CORRECTIONS
from .controls import BOOK, PLANE, POINTS, RULE
from .frames import run_scene
from .walk import Plan, walk_of
from .working import Working


def scene(problem: Problem, settings: Settings) -> Scene:
    return run_scene(Working(problem, walk_of(problem, Plan.of(problem, settings, dual=True))))


VIEW = View(
    id="dual",
    title=N_("The dual form"),
    question=N_("How can it learn by only counting each row's mistakes?"),
    needs=PLANE,
    default_data=POINTS,
    controls=RULE,
    tries=(
        Try(
            N_("Li Hang's example 2.2"),
            N_("The counts end at α = (2, 0, 5), which is the line of example 2.1."),
            data=BOOK,
        ),
    ),
    scene=scene,
    code=lambda problem, settings: Plan.of(problem, settings, dual=True).script(),
    algorithm=CORRECTIONS,
    explanation=N_(
        "From a start at 0, $w$ is only ever a sum of the rows that were corrected: $w = \\sum \\alpha_i y_i x_i$, "
        "where $\\alpha_i$ is $\\eta$ times the mistakes on row $i$. So the **dual form** keeps $\\alpha$ in place "
        "of $w$. It makes the same mistakes and draws the same lines.\n\n"
        "A margin then needs only the rows' inner products, which the **Gram matrix** $G$ holds and which are worked "
        "out once. A row that was never corrected has $\\alpha = 0$ and plays no part. Put a kernel in place of the "
        "inner product, and the boundary can curve, as an SVM's does."
    ),
)

"""Either form on any number of columns, with a new case to classify."""

from dataclasses import replace

from byhand.i18n import N_, _
from byhand.lab import Choice, Method, Problem, Scene, Settings, View

from ...descent.controls import NAMED
from ...regression.rows import new_case
from ...regression.shared import own_intercept
from ...svm.dual.posed import CASE
from .algorithms import CORRECTIONS
from .controls import BOOK, PLANE, RULE, START
from .frames import run_scene
from .walk import Plan, walk_of
from .working import Working

_FORM = Choice("form", N_("Form"), "primal", {"primal": N_("The primal form"), "dual": N_("The dual form")})
_CONVENTIONS = ("case", "pick", "order", "max_iter", "positive", "fit_intercept")
_NAMED = {
    "eta": NAMED["eta"],
    "case": NAMED["case"],
    "order": ("order", "顺序"),
    "max_iter": ("corrections", *NAMED["n_steps"]),
}


def plan_of(problem: Problem, settings: Settings) -> Plan:
    return Plan.of(problem, settings, dual=settings.form == "dual")


def scene(problem: Problem, settings: Settings) -> Scene:
    working, given = Working(problem, walk_of(problem, plan_of(problem, settings))), new_case(problem, settings)
    case = [problem.cells.scaled(x, j, _("the new case"), ["case"]) for j, x in enumerate(given)]
    return run_scene(working, case=case)


PRIMAL = Method(
    id="perceptron",
    title=N_("Perceptron"),
    hint=N_("Type each point with its class, such as +1 or −1. You can add η, the start and an order of the rows."),
    example="x1 x2 y\n3 3 +1\n4 3 +1\n1 1 -1\nη = 1",
    asks=("eta", "weights", "bias", *_CONVENTIONS),
    named=_NAMED | {"weights": NAMED["weights"], "bias": NAMED["bias"]},
    read=own_intercept,
)
DUAL = replace(
    PRIMAL,
    id="perceptron-dual",
    title=N_("Perceptron, in its dual form"),
    hint=N_("Type each point with its class, such as +1 or −1. You can add η and an order of the rows."),
    settings={"form": "dual"},
    asks=("eta", *_CONVENTIONS),
    named=_NAMED | {"eta": tuple(name for name in NAMED["eta"] if name not in ("alpha", "α"))},
)

VIEW = View(
    id="exercise",
    title=N_("An exercise"),
    question=N_("How is a perceptron trained on paper, with any number of columns?"),
    needs=replace(PLANE, features=None, text="dummies", editable=False, max_width=200),
    default_data=BOOK,
    controls=(_FORM, *RULE, CASE, *(replace(one, when={**one.when, "form": "primal"}) for one in START)),
    scene=scene,
    code=lambda problem, settings: plan_of(problem, settings).script(),
    algorithm=CORRECTIONS,
    explanation=N_(
        "Write the classes as $+1$ and $-1$, and start from $w = 0$ and $b = 0$. Work out margins until you meet one "
        "that is 0 or less, correct that row, and begin again. Stop when every margin is above 0. Keep a table of "
        "the row, $w$ and $b$.\n\n"
        "Books differ in which mistake they take: the first in the table, or the next in turn. Both answers are "
        "right, so say which you used. “Solution” writes out every step."
    ),
    methods=(PRIMAL, DUAL),
)

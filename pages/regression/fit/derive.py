"""The normal equations, derived: from the residuals to the proof that no other coefficients do better."""

from byhand.i18n import N_, _
from byhand.lab import Problem, Scene, Settings, View
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import joined, literal

from .derive_frames import TRIAL, Frames
from .example import EXAMPLE, NEEDS
from .picture import square_notes
from .script import code as fit_script

_GRAM, _MOMENT = r"X^\top X", r"X^\top y"


def scene(problem: Problem, settings: Settings) -> Scene:
    frames = Frames.of(problem, settings.trial)
    lines = [
        Line(
            "residuals",
            r"r = y - X\beta",
            N_("X has a column of ones, then the data's columns. So Xβ holds every row's prediction."),
            frames.residuals,
        ),
        Line(
            "loss",
            r"L(\beta) = \textstyle\sum r_i^2 \allowbreak = (y - X\beta)^\top (y - X\beta)",
            N_("Square the residuals of {residuals} and add them up. This is the RSS, to be made least."),
            frames.loss,
        ),
        Line(
            "expanded",
            rf"L = y^\top y - y^\top X\beta - \beta^\top {_MOMENT} + \beta^\top {_GRAM}\beta",
            N_("Multiply out {loss}, using (Xβ)ᵀ = βᵀXᵀ."),
            frames.expanded,
        ),
        Line(
            "quadratic",
            rf"L = y^\top y - 2\beta^\top {_MOMENT} + \beta^\top {_GRAM}\beta",
            N_("The middle terms of {expanded} are equal: a single number is its own transpose."),
            frames.quadratic,
        ),
        Line(
            "rules",
            rf"\nabla(\beta^\top {_MOMENT}) = {_MOMENT},\quad \allowbreak"
            rf"\nabla(\beta^\top {_GRAM}\beta) = 2{_GRAM}\beta",
            N_("As the slope of cβ is c, and that of aβ² is 2aβ. The second rule holds because XᵀX is symmetric."),
            frames.rules,
        ),
        Line(
            "gradient",
            rf"\nabla L = 2{_GRAM}\beta - 2{_MOMENT}",
            N_("Apply {rules} to {quadratic}. The term yᵀy has no β, so it drops out."),
            frames.gradient,
        ),
        Line(
            "normal",
            rf"{_GRAM}\hat\beta = {_MOMENT}",
            N_("At a minimum the gradient {gradient} is 0. These are the normal equations, one for each coefficient."),
            frames.normal,
        ),
        Line(
            "solution",
            rf"\hat\beta = ({_GRAM})^{{-1}} {_MOMENT}",
            N_("Multiply {normal} by the inverse. It exists if no column of X is a combination of the others."),
            frames.solution,
        ),
        Line(
            "perpendicular",
            r"X^\top (y - X\hat\beta) = 0",
            N_("Rearrange {normal}. The residuals are normal, or perpendicular, to every column: hence the name."),
            frames.perpendicular,
        ),
        Line(
            "split",
            r"y - X\beta = (y - X\hat\beta) + X(\hat\beta - \beta)",
            N_("Is it a minimum? Take any other β, and in {residuals} add and subtract the fitted values."),
            frames.split,
        ),
        Line(
            "least",
            r"L(\beta) = L(\hat\beta) + \|X(\hat\beta - \beta)\|^2 \allowbreak \ge L(\hat\beta)",
            N_("Square {split}. The cross term is 0 by {perpendicular}, and a square is never negative."),
            frames.least,
        ),
    ]
    notes = square_notes(problem)
    if frames.moved:
        notes.append(_("Here {columns} is measured from its first row, to keep its digits.", columns=frames.moved))
    return derivation(lines, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    frames = Frames.of(problem, settings.trial)
    origin = frames.working.origin
    moved = f"X, y = X - np.array({literal(origin[:-1])}), y - {literal(origin[-1])}" if frames.moved else ""
    derived = f"""
        A = np.c_[np.ones(len(X)), X]
        beta = np.array({literal(frames.trial.beta)})
        r = y - A @ beta
        print("largest residual:", r[np.abs(r).argmax()], "loss:", r @ r)
        print("gradient:", 2 * A.T @ A @ beta - 2 * A.T @ y)
    """
    return joined(moved, derived, fit_script(problem, settings))


VIEW = View(
    id="derive",
    title=N_("Derivation"),
    question=N_("Where do the normal equations come from?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(TRIAL,),
    scene=scene,
    code=code,
    explanation=N_(
        "From setting the gradient of the squared error to 0. Write the loss as $\\|y - X\\beta\\|^2$ and multiply it "
        "out. It is a quadratic in $\\beta$, whose gradient is $2X^\\top X\\beta - 2X^\\top y$. That is 0 exactly "
        "where $X^\\top X\\beta = X^\\top y$: the **normal equations**. If the columns are independent, the inverse "
        "gives the **closed-form solution**.\n\n"
        "A zero gradient alone does not prove a minimum. The last two lines do: any other $\\beta$ adds a square to "
        "the loss. Until line 8, the numbers use a trial $\\beta$ that you can drag."
    ),
)

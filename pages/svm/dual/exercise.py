"""The dual of a small problem, solved as on paper: any number of columns, any kernel, and a new case."""

import math
from dataclasses import replace

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.svm.exact import exact_optimum, kkt_matrix
from byhand.i18n import N_, _
from byhand.lab import Choice, DataChoice, Frame, Method, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import frac, sqrt
from byhand.lab.outline import Block, Outline, Section
from byhand.lab.script import arguments, joined, literal

from ..common import named_steps, scale_notes
from . import algebra, exhibits
from .posed import ASKS, CASE, NAMED, NEEDS, POSING, Exercise, Posed, or_hulls

_KKT_TOLERANCE = 1e-6
_MOST_ON_STAGE = 4  # points whose dual is written out beside the picture
_MOST_WEIGHTS = 12
_WHOLE = 8  # terms


class Solved(Exercise):
    """At the optimum every free support vector gives the same b, so the first is used."""

    def intercept_line(self) -> Worked:
        free = np.flatnonzero(self.step.free)
        return replace(self.intercept_from(free[0]), result=self.b) if len(free) else super().intercept_line()

    def width_line(self) -> Worked:
        width = 2 / math.sqrt(self.norm_squared) if self.norm_squared else math.inf
        return Worked(_("Margin width"), r"2 / \|w\|", frac(2, sqrt(self.norm)), width)

    def value_line(self, form: str) -> Worked:
        line = self.dual_line(r"W = \sum_i \alpha_i - \tfrac12 \|w\|^2", _WHOLE)
        if form == "min":
            numbers = frac(1, 2) * self.norm - self.alpha_sum(_WHOLE)
            line = Worked("", r"W = \tfrac12 \|w\|^2 - \sum_i \alpha_i", numbers, -self.dual)
        return replace(line, label=_("The dual's optimal value"))

    def model_lines(self) -> list[Worked]:
        return [*(self.weights_lines()[:_MOST_WEIGHTS] if self.is_linear else []), self.intercept_line()]

    @property
    def is_unique(self) -> bool:
        on_margin = self.points[np.abs(self.margins - 1) < _KKT_TOLERANCE] - self.centre
        gram = self.kernel(on_margin, on_margin)
        equations = kkt_matrix(gram / (np.abs(gram).max(initial=0) or 1))
        return not len(gram) or bool(np.linalg.matrix_rank(equations) == len(equations))


def solved(problem: Problem, settings: Settings) -> Solved:
    posed = Posed.of(problem, settings)
    machine = posed.machine()
    if machine.solution.stop != "converged":
        raise InputError(N_("SMO stopped short of the optimum. Lower C, or standardise the columns."))
    points = problem.Z - machine.centre
    step = exact_optimum(machine.kernel(points, points), machine.solution)
    return Solved(problem, step, machine.kernel, machine.centre, posed=posed)


def scene(problem: Problem, settings: Settings) -> Scene:
    state, form = solved(problem, settings), settings.form
    plot = exhibits.picture(state, np.flatnonzero(state.step.alpha).tolist(), _("support vector"))

    def frame(step: int) -> Frame:
        if step == 1:
            worked = [replace(state.kernel_line(0, 1), ask=True), *algebra.problem_lines(state, form, _MOST_ON_STAGE)]
            caption = _("The dual problem needs only the classes and the Gram matrix.")
            return Frame([plot, exhibits.gram_sheet(state)], caption, worked)
        panels, caption = [plot, exhibits.kkt_sheet(state, _KKT_TOLERANCE)], exhibits.support_sentence(state)
        if step == 2:
            margin = replace(state.margin_line(int(state.step.alpha.argmin())), ask=True)
            return Frame(panels, caption, [state.balance_line(_("The constraint")), margin, state.value_line(form)])
        *weights, intercept = state.model_lines()
        worked = [*weights[:2], replace(intercept, ask=True), state.width_line(), *(case := state.case_lines())]
        return Frame(panels, state.verdict(case[0]) if case else caption, worked)

    def outline() -> Outline:
        sections = [
            Section(_("The Gram matrix"), lambda: exhibits.gram_blocks(state)),
            Section(_("The dual problem"), lambda: algebra.problem_blocks(state, form)),
            Section(_("The optimal α"), lambda: [*algebra.optimum_blocks(state, form), *_alpha(state)]),
            Section(_("w and b") if state.is_linear else _("The intercept b"), lambda: _model(state)),
            Section(_("Check that it is optimal"), lambda: _check(state, form)),
            Section(_("The margin"), lambda: [state.width_line(), plot]),
        ]
        form_said = _("The dual is minimised, as in Li Hang.") if form == "min" else _("The dual is maximised.")
        return Outline(sections, lambda: _answer(state), conventions=[*state.posed.conventions(), form_said])

    counter = named_steps([_("The Gram matrix"), _("The optimal α"), _("The classifier")])
    return Scene([1, 2, 3], frame, counter=counter, notes=scale_notes(problem), outline=outline)


def _alpha(state: Solved) -> list[Block]:
    others = [] if state.is_unique else [_("Other α may be optimal too. They all give the same w.")]
    return [*exhibits.alpha_blocks(state), exhibits.support_sentence(state), *others]


def _model(state: Solved) -> list[Block]:
    *weights, intercept = state.model_lines()
    if state.step.free.any():
        return [*weights, _("A support vector with α below its bound lies on the margin, so it gives b."), intercept]
    why = _("No α lies between 0 and C, so b is the middle of its optimal range.")
    return [*weights, why, _("Each point bounds b by the value that would put it on its margin."), intercept]


def _check(state: Solved, form: str) -> list[Block]:
    return [
        state.balance_line(_("The constraint"), _WHOLE),
        exhibits.kkt_table(state, _KKT_TOLERANCE),
        _("The problem is convex, and α meets its constraints and the KKT conditions, so it is optimal."),
        state.value_line(form),
        state.primal_line(),
        _("The primal value equals −W, so there is no duality gap.")
        if form == "min"
        else _("The primal value equals W, so there is no duality gap."),
    ]


def _answer(state: Solved) -> list[Block]:
    return [
        *exhibits.alpha_blocks(state),
        exhibits.support_sentence(state),
        *state.model_lines(),
        *algebra.classifier_lines(state),
        state.width_line(),
        *state.prediction(),
    ]


def code(problem: Problem, settings: Settings) -> str:
    posed = Posed.of(problem, settings)
    own = {"C": posed.C, **vars(posed.kernel), "kernel": posed.kernel.name}
    fit = f"""
        from {"byhand.engine" if math.isinf(posed.C) else "sklearn.svm"} import SVC

        model = SVC({arguments(own, "C", "kernel", "gamma", "degree", "coef0")}, tol=1e-9)
        model.fit(X, np.where(y == {posed.plus}, 1, -1))
        alpha = np.zeros(len(y))
        alpha[model.support_] = np.abs(model.dual_coef_[0])
        result = {{"alpha": alpha, "b": model.intercept_[0]}}
    """
    weights = 'result |= {"w": model.coef_[0], "width": 2 / np.linalg.norm(model.coef_)}' * (
        posed.kernel.name == "linear"
    )
    case = (
        ""
        if posed.case is None
        else f'result["score"] = model.decision_function([{literal(problem.scaler.apply(posed.case))}])[0]'
    )
    return joined(fit, weights, case, "print(result)")


METHOD = Method(
    id="svm-dual",
    title=N_("SVM, by its dual"),
    hint=N_("Type each point with its class, such as +1 or −1. Add C for a soft margin."),
    example="x1 x2 y\n3 3 +1\n4 3 +1\n1 1 -1",
    settings={"C": math.inf},
    asks=("C", "case", *ASKS, "form"),
    named=NAMED,
)

VIEW = View(
    id="exercise",
    title=N_("An exercise"),
    question=N_("How is a small SVM solved on paper, with any kernel?"),
    needs=NEEDS,
    default_data=DataChoice("three-points"),
    controls=(
        *POSING,
        CASE,
        Choice(
            "form", N_("The dual is"), "min", {"min": N_("minimised (Li Hang)"), "max": N_("maximised")}, advanced=True
        ),
    ),
    scene=or_hulls(scene),
    code=code,
    explanation=N_(
        "Through its **dual**. Work out the **Gram matrix** of kernel values, and write the dual's objective. Use "
        "$\\sum \\alpha_i y_i = 0$ to remove one unknown, and set the derivatives to 0. If that puts an $\\alpha$ "
        "outside $[0, C]$, the optimum is on the boundary, so fix an $\\alpha$ there and solve again.\n\n"
        "The points with $\\alpha > 0$ are the **support vectors**. They give $w = \\sum \\alpha_i y_i x_i$ for "
        "the linear kernel, and any one with $\\alpha < C$ gives $b$. Check the **KKT conditions** last. "
        "“Solution” writes out every step."
    ),
    methods=(METHOD,),
)

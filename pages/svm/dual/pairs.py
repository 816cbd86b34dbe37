"""SMO as an exercise asks for it: in the book's symbols, on pairs that the student may name, from any start."""

import re
from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.svm.gram import Gram
from byhand.engine.svm.smo import intercepts, smo_steps
from byhand.i18n import N_, _
from byhand.lab import Count, DataChoice, Frame, LogScale, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.controls import Point, Position, Text
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from .. import algorithms
from ..common import scale_notes
from . import algebra, exhibits
from . import book_solution as said
from .book import BookStep
from .box import box_plot
from .posed import CASE, NEEDS, POSING, Posed, or_hulls
from .solving import TOO_LARGE

_MOST_STEPS = 30
_STAGES = 3  # frames for each pair: choose it, move it, and mend b
_BALANCED = 1e-12  # Σαy, beside Σα


def named_pairs(problem: Problem, text: str) -> list[tuple[int, int]]:
    """Rows by their names or numbers, two at a time."""
    rows = {str(row + 1): i for i, row in enumerate(problem.rows.tolist())}
    rows |= {problem.cells.name(i): i for i in range(len(problem.rows))}
    parts = (part.strip() for part in re.split(r"[,;，；、()（）\n]", text))
    words = [word for part in parts for word in ([part] if part in rows else part.split())]
    if unknown := [word for word in words if word not in rows]:
        raise InputError(N_("The pairs name “{name}”, which is no row's name or number."), name=unknown[0][:40])
    if len(words) % 2 or len(words) > 2 * _MOST_STEPS:
        raise InputError(N_("Give two rows for each pair, as in “1,3; 2,3”, and at most {n} pairs."), n=_MOST_STEPS)
    pairs = [(rows[first], rows[second]) for first, second in zip(words[::2], words[1::2], strict=True)]
    if twice := [i for i, j in pairs if i == j]:
        raise InputError(
            N_("A pair needs two different rows, and one has row {row} twice."), row=problem.cells.name(twice[0])
        )
    return pairs


def starting_alpha(posed: Posed, typed: tuple[float, ...] | None) -> Floats:
    n = len(posed.y)
    if typed is None or typed == (0,):
        return np.zeros(n)
    if len(typed) != n:
        raise InputError(
            N_("The starting α needs one number for each of the {n} points, and has {k}."), n=n, k=len(typed)
        )
    alpha = np.array(typed)
    if alpha.min() < 0 or alpha.max() > posed.C:
        raise InputError(N_("Every starting α must be between 0 and C."))
    if abs(alpha @ posed.y) > _BALANCED * alpha.sum():
        raise InputError(N_("The starting α must have Σαy = 0, and it has {sum}."), sum=float(alpha @ posed.y))
    return alpha


def last_step(problem: Problem, settings: Settings) -> BookStep:
    posed, pairs = Posed.of(problem, settings), named_pairs(problem, settings.pairs)
    if np.isinf(posed.C):
        posed.machine()  # refuses classes that have no hard margin
    K, y, alpha = Gram(posed.kernel, problem.Z), posed.y, starting_alpha(posed, settings.alpha)
    cap = len(pairs) or settings.max_iter
    steps = list(smo_steps(K, y, posed.C, alpha, K @ (alpha * y) - y, settings.tol, cap, by_hand=pairs))
    if steps[-1].stop == "rounding":
        raise InputError(TOO_LARGE)
    bs, centre = intercepts(steps, settings.b or 0.0), np.zeros(problem.Z.shape[1])
    return BookStep(problem, steps[-1], posed.kernel, centre, posed=posed, steps=steps, intercepts=bs)


def scene(problem: Problem, settings: Settings) -> Scene:
    last, is_named = last_step(problem, settings), bool(named_pairs(problem, settings.pairs))
    end, largest = _STAGES * last.step.number + 1, max(float(step.alpha.max()) for step in last.steps) or 1.0

    def frame(number: int) -> Frame:
        if number == end:
            return _last_frame(said.finished(last, settings.tol), settings.tol)
        done, stage = divmod(number - 1, _STAGES)
        now = last.at(done + 1)
        before, pair = now.before, now.pair[:2]
        shown = now if stage == 2 else before
        plot = exhibits.picture(shown, pair, _("the pair"))
        if stage == 0:
            worked = [*map(before.error_line, pair), replace(now.curvature_line(), ask=True)]
            return Frame([plot, _sheet(before, pair)], said.choice_sentence(now, is_named), worked)
        if stage == 1:
            *others, second, first = said.move_lines(now)
            box = box_plot(before.step, now.step, [*map(now.name, pair)], largest)
            return Frame([plot, box], said.move_sentence(now), [*others, replace(second, ask=True), first])
        worked = [replace(line, ask=k == 2) for k, line in enumerate(said.intercept_lines(now))]
        return Frame([plot, _sheet(now, pair)], said.intercept_sentence(now), worked)

    def place(number: int) -> str:
        if number == end:
            return _("the result")
        done, stage = divmod(number - 1, _STAGES)
        return (_("pair {k}: E and η", k=done + 1), _("pair {k}: new α", k=done + 1), _("pair {k}: new b", k=done + 1))[
            stage
        ]

    return Scene(
        range(1, end + 1),
        frame,
        start=end if last.posed.case is not None else min(2, end),
        counter=place,
        layout=ABREAST,
        notes=scale_notes(problem),
        outline=lambda: said.outline(last, settings.tol, is_named),
    )


def _last_frame(end: BookStep, tol: float) -> Frame:
    plot = exhibits.picture(end, np.flatnonzero(end.step.alpha).tolist(), _("support vector"))
    weights, case = end.weights_lines()[:3] if end.is_linear else [], end.case_lines()
    worked = [*weights, Worked(_("Intercept"), "b", end.intercept, end.b), *algebra.classifier_lines(end), *case]
    caption = " ".join([said.stop_sentence(end, tol), *map(end.verdict, case)])
    return Frame([plot, exhibits.kkt_sheet(end, tol)], caption, worked)


def _sheet(state: BookStep, pair: tuple[int, int]) -> Sheet:
    columns = zip(state.step.y.astype(int).tolist(), state.step.alpha.tolist(), state.errors.tolist(), strict=True)
    rows = [[state.name(i), *row] for i, row in enumerate(columns)]
    return Sheet(
        _("Each point's error"), [state.problem.row_heading, "y", "α", "E"], rows, highlight=pair, marks=state.marks
    )


def code(problem: Problem, settings: Settings) -> str:
    last, pairs = last_step(problem, settings), named_pairs(problem, settings.pairs)
    return f"""
        from byhand.engine.svm import Kernel
        from byhand.engine.svm.gram import Gram
        from byhand.engine.svm.smo import intercepts, smo_steps

        K, signs = Gram({last.kernel!r}, X), np.where(y == {last.posed.plus}, 1.0, -1.0)
        alpha, C = np.array({literal(last.steps[0].alpha)}), {literal(settings.C)}
        E = K @ (alpha * signs) - signs
        tol, cap = {settings.tol}, {len(pairs) or settings.max_iter}
        steps = list(smo_steps(K, signs, C, alpha, E, tol, cap, by_hand={pairs}))
        result = [(step.alpha, b) for step, b in zip(steps, intercepts(steps, {literal(last.intercepts[0])}))]
        for step, (alpha, b) in zip(steps, result):
            print(step, "b:", b)
    """


VIEW = View(
    id="pairs",
    title=N_("SMO on paper"),
    question=N_("How is a step of SMO worked on paper, with E, η, L, H and b?"),
    needs=NEEDS,
    default_data=DataChoice("three-points"),
    controls=(
        Text(
            "pairs",
            N_("The pairs to take"),
            "",
            on_data=True,
            help=N_("Rows by name or number, as in “1,3; 2,3”. The second of each is clipped. If blank, SMO chooses."),
        ),
        *POSING,
        CASE,
        Count("max_iter", N_("Most steps, where SMO chooses the pairs"), 10, 1, _MOST_STEPS, advanced=True),
        LogScale("tol", N_("Tolerance ε of the KKT conditions"), 0.001, 1e-6, 0.5, advanced=True),
        Point("alpha", N_("Starting α (0 if blank)"), sizes=lambda problem: sorted({1, len(problem.y)}), advanced=True),
        Position("b", N_("Starting b (0 if blank)"), advanced=True),
    ),
    scene=or_hulls(scene),
    code=code,
    algorithm=algorithms.SMO_BY_STAGES,
    explanation=N_(
        "In three stages. First work out the pair's **errors** $E = f(x) - y$ and the curvature $\\eta = K_{11} + "
        "K_{22} - 2K_{12}$. Then move the second multiplier by $y_2 (E_1 - E_2) / \\eta$, **clip** it to $[L, H]$, "
        "and move the first so that $\\sum \\alpha_i y_i$ stays 0.\n\n"
        "Last, update $b$ so that a point of the pair with $0 < \\alpha < C$ lies on its margin. If neither "
        "qualifies, take the mean of their two values. $L$ and $H$ are where the pair's line leaves the box. The "
        "symbols are Li Hang's."
    ),
    methods=(said.METHOD,),
)

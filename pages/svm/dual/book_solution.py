"""SMO as it is handed in: for each pair, every point's E, then η, L, H, the two α and b, with each decision."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.svm.dual import can_fall, can_rise
from byhand.i18n import N_, _
from byhand.lab import Method, Worked
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section

from . import algebra, exhibits
from .book import BookStep
from .posed import ASKS, NAMED

METHOD = Method(
    id="smo",
    title=N_("SVM, by SMO"),
    hint=N_("Type each point with its class, such as +1 or −1. You can add C, the pairs, and a starting α and b."),
    example=N_("x1 x2 y\n3 3 +1\n4 3 +1\n1 1 -1\nC = 1\npairs = (2,3), (1,2), (1,3)"),
    asks=("C", "pairs", "max_iter", "tol", "alpha", "b", "case", *ASKS),
    named=NAMED
    | {
        "pairs": ("pairs", "pair", "变量对"),
        "alpha": ("alpha", "α"),
        "b": ("b",),
        "tol": ("tol", "ε", "epsilon", "精度"),
    },
)


def choice_sentence(now: BookStep, is_named: bool) -> str:
    names = {"k": now.step.number, "i": now.name(now.pair.i), "j": now.name(now.pair.j)}
    if is_named:
        return _("Step {k} takes rows {i} and {j}, as given.", **names)
    return _(
        "Step {k}: row {i} has the least E where αy can rise, and row {j} the largest where αy can fall.",
        **names,
    )


def move_lines(now: BookStep) -> list[Worked]:
    unclipped = [] if now.coincide else [now.unclipped_line()]
    return [*unclipped, *now.bound_lines(), now.alpha_line(now.pair.j), now.alpha_line(now.pair.i)]


def move_sentence(now: BookStep) -> str:
    pair, row = now.pair, now.name(now.pair.j)
    if now.coincide:
        return _("The two points coincide, so η = 0. The dual is a straight line, and α goes to its better end.")
    best = now.unclipped_line().result
    if np.isclose(best, now.step.alpha[pair.j], rtol=1e-9, atol=now.NOISE * now.before.step.alpha[pair.j]):
        return _("The best α of row {row} lies in [L, H], so it is not clipped.", row=row)
    if best > pair.H:
        return _("The best α of row {row} is above H, so it is clipped to H.", row=row)
    return _("The best α of row {row} is below L, so it is clipped to L.", row=row)


def intercept_lines(now: BookStep) -> list[Worked]:
    return [*map(now.candidate_line, now.pair[:2]), now.new_intercept_line()] if now.pair.move else []


def intercept_sentence(now: BookStep) -> str:
    if not now.pair.move:
        return _("Neither α has moved, so b stays as it was.")
    free = [k for k in now.pair[:2] if now.step.free[k]]
    if len(free) == 2:
        return _("Both new α lie strictly between 0 and C, so both rows give the same b.")
    if free:
        return _("Only row {row} has its new α strictly between 0 and C, so it gives b.", row=now.name(free[0]))
    return _("Both new α are at a bound, so b is the midpoint of their two values.")


def stop_sentence(end: BookStep, tol: float) -> str:
    if end.step.stop == "converged":
        return _("No pair breaks the KKT conditions by {tol} or more, so SMO is done.", tol=tol)
    return _(
        "Some pair still breaks the KKT conditions, by {gap}, so this is not the optimum yet.", gap=end.step.violation
    )


def finished(last: BookStep, tol: float) -> BookStep:
    """The last pair's b may not suit every point, although α is optimal."""
    return replace(last, refits_b=last.step.stop == "converged" and not last.kkt_holds(tol).all())


def outline(last: BookStep, tol: float, is_named: bool) -> Outline:
    start, end = last.at(0), finished(last, tol)

    def beginning() -> list[Block]:
        return [*exhibits.alpha_blocks(start), Worked(_("Intercept"), "b", start.intercept, start.b)]

    def check() -> list[Block]:
        refit = [_("α is optimal, but the last pair's b does not suit every point. So b is taken from all of them.")]
        lines: list[Block] = [*refit, end.intercept_line()] if end.refits_b else []
        plot = exhibits.picture(end, np.flatnonzero(end.step.alpha).tolist(), _("support vector"))
        return [_errors_table(last, ()), stop_sentence(end, tol), *lines, exhibits.kkt_table(end, tol), plot]

    def answer() -> list[Block]:
        weights = end.weights_lines() if end.is_linear else []
        model = [*weights, Worked(_("Intercept"), "b", end.intercept, end.b), *algebra.classifier_lines(end)]
        return [*exhibits.alpha_blocks(end), *model, stop_sentence(end, tol), *end.prediction()]

    sections = [
        Section(_("The Gram matrix"), lambda: exhibits.gram_blocks(start)),
        Section(_("The start"), beginning),
        *(Section(_("Step {step}", step=k), partial(_step, last.at(k), is_named)) for k in range(1, len(last.steps))),
        Section(_("Is it optimal?"), check),
    ]
    choice = _(
        "Each step takes the pair that breaks the KKT conditions the most, which has the largest |Eᵢ − Eⱼ| of all "
        "pairs that can improve. A tie goes to the first row."
    )
    conventions = [
        *last.posed.conventions(),
        _("Eᵢ = f(xᵢ) − yᵢ, and η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. Some notes give η the other sign, and subtract its term."),
        _("The pairs are taken as given.") if is_named else choice,
        _("A pair's second α is clipped to [L, H], and the first follows from Σαy = 0."),
    ]
    return Outline(sections, answer, conventions=conventions)


def _step(now: BookStep, is_named: bool) -> list[Block]:
    i, j = now.pair[:2]
    *bounds, second, first = move_lines(now)
    classes = (
        _("The two are of the same class.")
        if now.step.y[i] == now.step.y[j]
        else _("The two are of different classes.")
    )
    return [
        _errors_table(now.before, (i, j)),
        choice_sentence(now, is_named) + " " + classes,
        now.curvature_line(),
        *bounds,
        move_sentence(now),
        second,
        first,
        *intercept_lines(now)[:2],
        intercept_sentence(now),
        *intercept_lines(now)[2:],
    ]


def _errors_table(state: BookStep, pair: tuple[int, ...]) -> RowByRow:
    """Of many rows, the pair comes first."""
    step, n = state.step, len(state.rows)
    rises, falls = can_rise(step.y, step.C, step.alpha), can_fall(step.y, step.C, step.alpha)

    def row(i: int) -> list[Entry]:
        way = _("rise or fall") if rises[i] and falls[i] else _("only rise") if rises[i] else _("only fall")
        return [state.y(i), state.alpha(i), state.error_line(i), way]

    header: list[Entry] = [Math("y_i"), Math(r"\alpha_i"), Math("E_i = f(x_i) - y_i"), _("αy can")]
    order = sorted(range(n), key=lambda i: n > exhibits.MOST_LISTED and i not in pair)
    return RowByRow(
        _("Each point's error"), header, state.problem.cells, row, only=order, chosen=lambda i: [2] * (i in pair)
    )

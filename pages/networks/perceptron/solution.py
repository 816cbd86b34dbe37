"""A run as it is handed in: for each correction, every row's margin, the row that is chosen, and the update."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from byhand.i18n import _
from byhand.lab import Panel
from byhand.lab.arithmetic import Expr
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section, Tabulated, Undrawn

from ...regression.shared import equation
from .working import Working, when

_MOST_MARGINS = 120  # rows times corrections that are written out in full
_FEWEST_WRITTEN = 2  # corrections
_MOST_WRITTEN = 20
_MOST_LISTED = 100
_MOST_GRAM = 8  # rows. Of more, an inner product is worked where it is first used


def outline(working: Working, case: Sequence[Expr], picture: Callable[[], Panel]) -> Outline:
    walk = working.walk
    written = min(walk.last, _MOST_WRITTEN, max(_MOST_MARGINS // len(walk.y), _FEWEST_WRITTEN))
    working = replace(working, written=written)
    sections = [Section(_("The Gram matrix"), lambda: [_gram(working)])] * _has_gram(working)
    sections += [Section(_("Correction {k}", k=k), partial(_correction, working, k)) for k in range(1, written + 1)]
    if walk.last > 1:
        sections.append(Section(_("All the corrections"), partial(_path, working, written)))
    sections.append(Section(_("Where it ends"), lambda: [*_margins(working, walk.last), Undrawn(picture)]))
    givens: list[Block] = [_("Learning rate η = {eta}.", eta=walk.plan.eta)]
    if walk.plan.dual:
        givens.append(_("It starts from α = 0 and b = 0."))
    else:
        givens.append(_("It starts from w = ({w}) and b = {b}.", w=walk.W[0].tolist(), b=walk.b[0]))
    return Outline(sections, partial(_answer, working, case), givens=givens, conventions=_conventions(working))


def ending(working: Working) -> str:
    """Why the run stopped."""
    walk = working.walk
    if walk.stop == "converged":
        return _("No row is a mistake, so it stops. Corrections made: {k}.", k=walk.last)
    if walk.stop == "cycle":
        said = {"k": walk.last, "when": when(walk.cycle_start or 0)}
        if walk.bound:
            return _("After correction {k} it stands as it did {when}. These classes need an intercept.", **said)
        return _("After correction {k} it stands as it did {when}, so it cycles: no line parts the classes.", **said)
    if walk.bound:
        return _("It was stopped after correction {k}, though a line does part the classes.", k=walk.last)
    return _("It was stopped after correction {k}. No line parts the classes, so it would never end.", k=walk.last)


def verdict(working: Working, score: float) -> str:
    plus = working.walk.plan.plus
    name = working.problem.classes[plus if score >= 0 else 1 - plus]
    return _("The new case is predicted to be of class “{name}”.", name=name)


def _has_gram(working: Working) -> bool:
    return working.walk.plan.dual and len(working.walk.y) <= _MOST_GRAM


def _gram(working: Working) -> Tabulated:
    every = range(len(working.walk.y))
    lines = {(i, j): working.gram_line(i, j) for i in every for j in every[i:]}
    rows: list[list[Entry]] = [
        [working.name(i), *(lines[i, j] if i <= j else lines[j, i].ref for j in every)] for i in every
    ]
    return Tabulated("", [Math("G"), *map(working.name, every)], rows)


def _margins(working: Working, k: int) -> list[Block]:
    header, title = [Math(working.margin_line(k, 0).formula)], _("Each row {when}", when=when(k))
    table = RowByRow(title, header, working.problem.cells, lambda i: [working.margin_line(k, i)])
    return [table, working.mistakes_line(k)]


def _correction(working: Working, k: int) -> list[Block]:
    walk = working.walk
    row = working.name(walk.corrected[k - 1])
    chosen = _("The next mistake in turn is row {row}.", row=row)
    if not walk.plan.order:
        chosen = _("The first mistake is row {row}.", row=row)
    updates = [working.alpha_line(k)] if walk.plan.dual else [working.weight_line(k, j) for j in working.columns]
    return [*_margins(working, k - 1), chosen, *updates, *[working.intercept_line(k)] * walk.plan.fit_intercept]


def _state(working: Working, k: int, *, is_opened: bool = True) -> dict[str, Entry]:
    """By symbol: w or α, then b."""
    walk = working.walk
    state: dict[str, Expr]
    if walk.plan.dual:
        used = range(len(walk.y)) if _has_gram(working) else np.flatnonzero(walk.alpha[-1])[:_MOST_GRAM].tolist()
        state = {rf"\alpha_{{{working.problem.rows[i] + 1}}}": working.alpha(k, i) for i in used}
    else:
        state = {f"w_{{{j + 1}}}": weight for j, weight in enumerate(working.w(k))}
    state["b"] = working.b(k)
    return {symbol: one if is_opened and one.opens else float(one.value()) for symbol, one in state.items()}


def _path(working: Working, written: int) -> list[Block]:
    walk = working.walk
    listed = sorted({*range(min(walk.last, _MOST_LISTED)), walk.last})
    header: list[Entry] = [Math("k"), working.problem.row_heading, *map(Math, _state(working, 0))]
    rows: list[list[Entry]] = [
        [k, working.name(walk.corrected[k - 1]) if k else "", *_state(working, k, is_opened=k <= written).values()]
        for k in listed
    ]
    later = _("Those after correction {k} go in the same way, and only their results are listed.", k=written)
    skipped = _("The list skips from correction {k} to the last.", k=_MOST_LISTED - 1)
    return [later * (written < walk.last), skipped * (walk.last > _MOST_LISTED), Tabulated("", header, rows)]


def _answer(working: Working, case: Sequence[Expr]) -> list[Block]:
    walk, problem, k = working.walk, working.problem, working.walk.last
    state = _state(working, k)
    blocks: list[Block] = [ending(working), Tabulated("", [*map(Math, state)], [[*state.values()]])]
    if walk.plan.dual:
        blocks += [working.weight_line(k, j) for j in working.columns]
    names = [f"z({name})" if problem.scaled else f"[{name}]" if " = " in name else name for name in working.names]
    blocks.append(_("The model is the sign of {equation}.", equation=equation("f", walk.b[k], walk.W[k], names)))
    if case:
        score = working.case_line(k, case)
        blocks += [score, verdict(working, score.settled)]
    return blocks


def _conventions(working: Working) -> list[str]:
    plan, classes = working.walk.plan, working.problem.classes
    if not plan.order:
        order = _("Each time, the first mistake in the table is corrected.")
    elif plan.order == tuple(range(len(working.walk.y))):
        order = _("The rows are tried in turn, going on from the one that was corrected last.")
    else:
        order = _(
            "The rows are tried in the order {rows}, round and round. If none is a mistake, the first that is one "
            "is corrected.",
            rows=[*map(working.name, plan.order)],
        )
    return [
        _("Class “{plus}” is y = +1, and “{minus}” is y = −1.", plus=classes[plan.plus], minus=classes[1 - plan.plus]),
        _("The weights w are those of {columns}, in that order.", columns=working.names),
        _("b is the intercept.") if plan.fit_intercept else _("No intercept is added."),
        _("A row is a mistake if its margin is 0 or less."),
        order,
        _("A new case whose score is exactly 0 goes to the +1 class."),
    ]

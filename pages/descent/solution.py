"""A descent as it is handed in: for each step, every row's error, every entry of the gradient, and the update."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from byhand.i18n import _
from byhand.lab import Frame, Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section, Tabulated

from ..regression.shared import equation
from .links import Logistic
from .working import Working, when

_MOST_ROW_STEPS = 120  # rows times steps that are written out in full
_FEWEST_WRITTEN = 2  # steps
_MOST_WRITTEN = 30
_MOST_TABLED = 6  # entries of θ


def outline(working: Working, case: Sequence[Expr], frame_at: Callable[[int], Frame]) -> Outline:
    last, problem = len(working.steps) - 1, working.problem
    affordable = _MOST_ROW_STEPS // len(working.steps[0].batch)
    written = min(last, _MOST_WRITTEN, max(affordable, _FEWEST_WRITTEN))
    working = replace(working, tabled=len(working.entries) <= _MOST_TABLED, written=written)

    def title(t: int) -> str:
        batch = working.steps[t - 1].batch
        if len(batch) > 1:
            return _("Step {step}", step=t)
        return _("Step {t}, on row {row}", t=t, row=problem.cells.name(batch[0]))

    def end() -> list[Block]:
        return [_rows(working, last, with_errors=False), working.objective_line(last), *frame_at(last).panels]

    def answer() -> list[Block]:
        weights = [working.theta(last, k) for k in working.entries]
        final = Tabulated("", _header(working), [[last, *weights, working.objective_line(last).ref]])
        blocks: list[Block] = [_model(working, last), final, *(working.case_lines(last, case) if case else ())]
        if case and isinstance(working.link, Logistic):
            blocks.append(verdict(working, working.case_lines(last, case)[-1]))
        return blocks

    sections = [Section(title(t), partial(_step, working, t)) for t in range(1, written + 1)]
    if last > 1:
        later = _("Steps after step {t} go in the same way, and only their results are listed.", t=written)
        sections.append(Section(_("All the steps"), lambda: [later * (written < last), _path(working, written)]))
    sections.append(Section(_("Where it ends"), end))
    givens: list[Block] = [
        _("Learning rate η = {eta}. Steps: {n}.", eta=working.settings.eta, n=working.settings.n_steps)
    ]
    return Outline(sections, answer, givens=[*givens, working.start_line()], conventions=_conventions(working))


def _model(working: Working, t: int) -> str:
    problem, theta = working.problem, working.steps[t].theta
    d = len(problem.features)
    names = [f"z({name})" if problem.scaled else f"[{name}]" if " = " in name else name for name in problem.features]
    left = _("score") if isinstance(working.link, Logistic) else "ŷ"
    fitted = equation(left, float(theta[:-d].sum()), theta[-d:], names)
    if problem.scaled:
        return _("After step {t}, the model is {equation}, where z standardises a column.", t=t, equation=fitted)
    return _("After step {t}, the model is {equation}.", t=t, equation=fitted)


def verdict(working: Working, probability: Worked) -> str:
    name = working.problem.classes[int(probability.result >= 0.5)]
    return _("The new case is predicted to be of class “{name}”.", name=name)


def _conventions(working: Working) -> list[str]:
    settings, features = working.settings, working.problem.features
    sentences = [
        _("The weights w are those of {columns}, in that order.", columns=features),
        _("b is the intercept.") if settings.fit_intercept else _("No intercept is added."),
        *working.link.conventions(working.problem),
        _("J is the mean of the rows' losses.")
        if settings.average == "mean"
        else _("J is the sum of the rows' losses."),
    ]
    return [*sentences, *working.rule_conventions(), _("All of the gradient is found before any weight changes.")]


def _step(working: Working, t: int) -> list[Block]:
    before, entries = t - 1, working.entries
    batch = working.steps[before].batch
    blocks: list[Block]
    if len(batch) == 1:
        blocks = [*_row_lines(working, before, batch[0], with_errors=True)]
    else:
        blocks = [_rows(working, before, with_errors=True), working.objective_line(before)]
        blocks += [_terms(working, before)] if working.tabled else []
    blocks += [working.gradient_line(before, k) for k in entries]
    return [*blocks, *working.rule_blocks(t), *(working.update_line(t, k) for k in entries)]


def _row_lines(working: Working, t: int, i: int, with_errors: bool) -> list[Worked]:
    lines = [working.score_line(t, i)]
    is_logistic = isinstance(working.link, Logistic)
    if is_logistic:
        lines.append(working.prediction_line(t, i))
    if with_errors or not is_logistic:
        lines.append(working.error_line(t, i))
    return [*lines, working.loss_line(t, i)]


def _rows(working: Working, t: int, with_errors: bool) -> RowByRow:
    header = [Math(line.formula.partition(" = ")[0]) for line in _row_lines(working, t, 0, with_errors)]
    title = _("Each row {when}", when=when(t))
    return RowByRow(title, header, working.problem.cells, lambda i: _row_lines(working, t, i, with_errors))


def _terms(working: Working, t: int) -> RowByRow:
    columns = range(len(working.problem.features))
    header = [Math(working.term_line(t, 0, j).formula) for j in columns]
    title = _("Each row's error, times each of its columns")
    return RowByRow(title, header, working.problem.cells, lambda i: [working.term_line(t, i, j) for j in columns])


def _header(working: Working) -> list[Entry]:
    return [_("step"), *(Math(working.symbol(k)) for k in working.entries), Math("J")]


def _path(working: Working, written: int) -> Tabulated:
    rows: list[list[Entry]] = [[step.number, *step.theta.tolist(), step.objective] for step in working.steps]
    for t in range(written + 1):
        rows[t][1:-1] = [working.theta(t, k) for k in working.entries]
    for t in range(written):
        rows[t][-1] = working.objective_line(t).ref
    return Tabulated("", _header(working), rows)

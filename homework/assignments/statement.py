"""The givens and conventions of a sheet. A solution's own take some things as read, and tell others too soon."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from byhand.engine.errors import InputError
from byhand.i18n import N_, _, fmt, say
from byhand.lab import SCALE, Case, Choice, Control, Switch, Worked
from byhand.lab.outline import Tabulated
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.summary import value_in_words
from byhand.lab.typed import cells_of

from ..checking import Question
from ..solution import MOST_COLUMNS, MOST_ROWS, Part
from .kinds import Blank
from .recipes import Recipe
from .stepwise import Start, starts_of
from .working import Working

_SENTENCES = {
    "n_estimators": N_("The number of rounds is M = {value}."),
    "n_neighbors": N_("The number of neighbours is k = {value}."),
    "alpha": N_("Take α = {value}."),
    "ccp_alpha": N_("The tree that predicts is the best one at α = {value}."),
    "b": N_("Start from b = {value}."),
}
_WHILE_BLANK = {"alpha": N_("Every α starts at 0."), "b": N_("Start from b = 0.")}


def check_fits(run: Run) -> None:
    problem = run.problem
    if max(len(problem.y), len(problem.y_test)) > MOST_ROWS:
        raise InputError(N_("A sheet holds at most {n} rows. Give each student a sample of them."), n=MOST_ROWS)
    if len(problem.features) > MOST_COLUMNS:
        raise InputError(N_("A sheet holds at most {n} columns. Choose fewer."), n=MOST_COLUMNS)


def givens_of(working: Working, recipe: Recipe | None, blanks: Sequence[Blank]) -> list[Part]:
    stated = next((one.parts for one in working.solution.chapters if one.title == _("Givens")), ())
    givens: list[Part] = [replace(part, chosen=()) if isinstance(part, Tabulated) else part for part in stated]
    if recipe is None:
        handed = {start.line.label: start.line for start in _starts(blanks) if start.is_out_of_reach and start.line}
        return [*givens, *handed.values()]
    if recipe.states_start:
        starts = ([part for part in step.parts if isinstance(part, Worked) and part.is_bare] for step in working.steps)
        givens += next(filter(None, starts), [])
    controls = {control.name: control for control in working.run.view.controls}
    return givens + [said for name in recipe.states if (said := _stated(working, controls[name]))]


def conventions_in(working: Working, recipe: Recipe | None, blanks: Sequence[Blank], idle: set[str]) -> list[str]:
    """A scene's notes are left out, since they speak of results."""
    run, said = working.run, [*map(say, working.run.problem.notes)]
    if run.problem.scaled and SCALE.name in (control.name for control in run.view.controls):
        template = N_("First standardise each column, with a standard deviation that divides by {n}.")
        said.append(_(template, n="n − 1" if run.problem.scaler.ddof else "n"))
    if working.outline:
        said += working.outline.conventions
    paper = run.view.paper
    if recipe is None and paper and all(run.settings[name] == value for name, value in paper.settings.items()):
        said.append(_(paper.notice))
    if recipe is None and (settings := _settings(run, blanks, idle)):
        said.append(_("Use these settings: {settings}.", settings=_("; ").join(settings)))
    return [sentence for sentence in said if sentence]


def idle_controls(working: Working) -> set[str]:
    """The choices that change only the picture: with every other option, each step has the same numbers."""

    def numbers(one: Working) -> str:
        return repr([(frame.pick, [line.result for line in frame.worked]) for frame in one.frames.values()])

    def is_idle(name: str, options: Iterable[object]) -> bool:
        setup = working.run.setup
        others = (replace(setup, values={**setup.values, name: option}) for option in options)
        try:
            return all(numbers(Working(replace(working.run, setup=one), "")) == numbers(working) for one in others)
        except USER_ERRORS:
            return False

    controls = [
        one for one in working.run.view.controls if isinstance(one, Choice | Switch) and _shows(working.run, one)
    ]
    return {
        one.name for one in controls if is_idle(one.name, one.options if isinstance(one, Choice) else (False, True))
    }


def _stated(working: Working, control: Control) -> str:
    run, value = working.run, working.run.settings[control.name]
    if control.name == "query" and not value:  # naive Bayes then takes one of the rows, and its answer says which
        return str(working.answer.parts[0])
    if value is None or value == "":
        return _(_WHILE_BLANK.get(control.name, ""))
    if isinstance(control, Case):
        cells = zip(run.problem.features, map(run.word, cells_of(value)), strict=False)
        return _("The new case has {values}.", values=[f"{name} = {cell}" for name, cell in cells])
    if control.name == "pairs":
        rows = value.replace(",", " ").split()
        return _(
            "Take the pairs of rows {pairs}.",
            pairs=[f"({a}, {b})" for a, b in zip(rows[::2], rows[1::2], strict=False)],
        )
    return _(_SENTENCES[control.name], value=value_in_words(control, value))


def _settings(run: Run, blanks: Sequence[Blank], idle: set[str]) -> list[str]:
    """With what the lab chose for a blank one that the questions use."""
    used: dict[str, dict[float, None]] = defaultdict(dict)
    for start in _starts(blanks):
        if start.origin.kind == "setting":
            used[start.origin.control][start.value] = None
    said = []
    for control in run.view.controls:
        words = value_in_words(control, run.settings[control.name])
        words = words or _("{items}", items=[*map(fmt, used.get(control.name, ()))])
        if words and (control.name in used or (_shows(run, control) and control.name not in idle)):
            said.append(f"{_(control.label)} = {words}")
    return said


def _shows(run: Run, control: Control) -> bool:
    is_folded = control.advanced and run.settings[control.name] == control.default
    return control.applies(run.settings) and not is_folded and control.name != SCALE.name


def _starts(blanks: Sequence[Blank]) -> Iterator[Start]:
    return (start for blank in blanks if isinstance(blank.question, Question) for start in starts_of(blank.question))

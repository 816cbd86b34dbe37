"""The full solution that a visitor has before them, and what the page is told about it."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from byhand.engine.errors import InputError
from byhand.homework.checking import Paper
from byhand.homework.fitting import Band, Breaking, bands, cell_text, cropped, shortened
from byhand.homework.solution import Chapter, Part, Solution, rows_named
from byhand.i18n import N_, language
from byhand.lab import Panel, Text, Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.notation import MathML
from byhand.lab.outline import Entry, Math, Tabulated
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.trail import Working
from byhand.lazy import lazy

from . import exercise, labs
from .blanks import Blanks
from .state import SOLVE, State

CHECK = "check"  # while this fold is open, a solution is shown with its numbers left out
ROWS = Text("solution-rows", N_("Rows to write out"), "")


class _Fitted(Breaking, MathML):
    pass


@dataclass(eq=False)
class _Typeset:
    """One chapter for the page. A line bears its place in `lines`, by which its numbers are opened."""

    chapter: Chapter
    lines: list[Worked] = field(default_factory=list)

    @lazy
    def wire(self) -> dict[str, Any]:
        parts = [wire for part in self.chapter.parts for wire in self._part(part)]
        return {"title": self.chapter.title, "parts": parts}

    def _part(self, part: Part) -> list[dict[str, Any]]:
        if isinstance(part, str):
            return [{"text": self.chapter.sentence(part)}]
        if isinstance(part, Worked):
            return [self._line(part, in_table=False)]
        if isinstance(part, Tabulated):
            return [self._table(part, band) for band in bands(part, self.chapter.digits)]
        return [{"picture": cropped(part)}]

    def _line(self, entry: Worked | Expr, in_table: bool) -> dict[str, Any]:
        line = entry if isinstance(entry, Worked) else Worked("", "", entry)
        notation = _Fitted(self.chapter.digits, line.numbers.operands() if line.numbers else [])
        written = notation.entry(line) if in_table else notation.line(line)
        self.lines.append(line)
        return {
            "line": {"label": line.label, "unit": shortened(line.unit), **written._asdict()},
            "at": len(self.lines) - 1,
        }

    def _table(self, table: Tabulated, band: Band) -> dict[str, Any]:
        header, *rows = ([self._entry(entry) for entry in band.of(row)] for row in (table.header, *table.rows))
        chosen = [f"{i},{band.columns.index(j)}" for i, j in table.chosen if j in band.columns]
        return {"table": {"title": band.title, "header": header, "rows": rows, "chosen": chosen}}

    def _entry(self, entry: Entry) -> dict[str, Any]:
        if isinstance(entry, Worked | Expr):
            return self._line(entry, in_table=True)
        if isinstance(entry, Math):
            return {"math": _Fitted().formula(entry.latex, entry.names)}
        return {"text": cell_text(entry, self.chapter.digits)}


@dataclass(eq=False)
class Solved:
    run: Run
    solution: Solution
    language: str = field(default_factory=language.get)
    token: str = field(default_factory=secrets.token_hex)

    def __post_init__(self) -> None:
        self._chapters = [_Typeset(chapter) for chapter in self.solution.chapters]

    @property
    def wire(self) -> dict[str, Any]:
        return {"token": self.token, "title": self.solution.title, "chapters": [one.wire for one in self._chapters]}

    @lazy
    def paper(self) -> Paper:
        return Paper.of_solution(self.run, self.solution)

    @lazy
    def blank_wire(self) -> dict[str, Any]:
        """The exercise as it is stated, and then its working with the numbers left out."""
        blanks = Blanks(self.paper)
        chapters = [one.wire if one.chapter.is_given else blanks.chapter(one.chapter) for one in self._chapters]
        return {"token": self.token, "title": self.solution.title, "chapters": chapters}

    @property
    def steps(self) -> range:
        return range(len(self._chapters))

    def working(self, step: int) -> Working:
        typeset = self._chapters[step]
        pictures = [part for part in typeset.chapter.parts if isinstance(part, Panel)]
        return Working(self.run, typeset.lines, pictures, typeset.chapter.digits)


def subject_of(state: State) -> tuple[Run, str]:
    """The run to solve, and the title where that is not the view's own question."""
    if state.page == SOLVE:
        return exercise.run_of(state), exercise.title_of(state)
    if lab := labs.open_lab(state):
        return labs.run_of(state, lab), ""
    raise InputError(N_("There is nothing to download here now."))


def solved(state: State) -> Solved:
    """Raises one of USER_ERRORS where the lab refuses its data."""
    run, title = subject_of(state)
    try:
        rows = rows_named(run.problem, state.picked(ROWS))
    except USER_ERRORS:
        rows = frozenset()  # the box says why
    return state.fits.latest("solution", (run, rows, title), lambda: Solved(run, Solution.of(run, rows, title)))


def on_page(state: State, token: str) -> Solved | None:
    kept: Solved | None = state.fits.kept("solution")
    return kept if kept and kept.token == token else None

"""A solution's own lines and tables, with a blank for each number that is worked out."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.homework.checking import Paper, Question
from byhand.homework.fitting import cell_text, shortened
from byhand.homework.solution import Chapter
from byhand.i18n import fmt
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.notation import MathML
from byhand.lab.outline import Entry, Math, Tabulated
from byhand.lazy import lazy

_LEFT_OUT = "…"


@dataclass(eq=False)
class Blanks:
    paper: Paper

    def chapter(self, chapter: Chapter) -> dict[str, Any]:
        """Sentences, pictures and summaries would give the results away."""
        parts = []
        for part in chapter.parts:
            if isinstance(part, Tabulated) and not self._repeats_results(part, chapter):
                header, *rows = ([self._entry(entry, chapter) for entry in row] for row in (part.header, *part.rows))
                parts.append({"table": {"title": part.title, "header": header, "rows": rows, "chosen": []}})
            elif isinstance(part, Worked) and part.result is not None:
                parts.append({"blank": self.line(part)})
        return {"title": chapter.title, "parts": parts}

    def line(self, entry: Worked | Expr) -> dict[str, Any]:
        """Its result is a row of cells, or for a matrix several. A cell is a question, or a number that is given."""
        cells = [_cell(one) for one in self.paper.blanks(entry)]
        if isinstance(entry, Expr):
            return {
                "label": "",
                "name": "",
                "unit": "",
                "rows": _rows(cells, entry.size if entry.op == "matrix" else 1),
            }
        columns = np.shape(entry.settled)[1] if np.ndim(entry.settled) else 1
        name = MathML().line(Worked("", entry.formula, names=entry.names)).name
        return {"label": entry.label, "name": name, "unit": shortened(entry.unit), "rows": _rows(cells, columns)}

    def _entry(self, entry: Entry, chapter: Chapter) -> dict[str, Any]:
        if isinstance(entry, Worked | Expr):
            return {"blank": self.line(entry)}
        if isinstance(entry, Math):
            return {"math": MathML().formula(entry.latex, entry.names)}
        if isinstance(entry, float) and (question := self._by_answer.get(f"{entry:.9g}")):
            return {"blank": {"label": "", "name": "", "unit": "", "rows": [[_cell(question)]]}}
        return {"text": _LEFT_OUT if self._is_answer(entry, chapter) else cell_text(entry, chapter.digits)}

    @lazy
    def _by_answer(self) -> dict[str, Question]:
        """For a table that repeats a result as a plain number. A short one may be the same by chance."""
        long = (one for one in self.paper.questions if abs(round(one.answer, 3) - one.answer) > 1e-9)
        return {f"{question.answer:.9g}": question for question in long}

    def _repeats_results(self, table: Tabulated, chapter: Chapter) -> bool:
        entries = [entry for row in table.rows for entry in row]
        has_blanks = any(isinstance(entry, Worked | Expr) for entry in entries)
        return not has_blanks and any(self._is_answer(entry, chapter) for entry in entries)

    def _is_answer(self, entry: Entry, chapter: Chapter) -> bool:
        return isinstance(entry, float) and not chapter.is_given and f"{entry:.9g}" in self._answers

    @lazy
    def _answers(self) -> set[str]:
        return {f"{question.answer:.9g}" for question in self.paper.questions}


def _cell(found: Question | float) -> dict[str, str]:
    return {"id": found.id, "label": found.label} if isinstance(found, Question) else {"text": fmt(found)}


def _rows(cells: list[dict[str, str]], columns: int) -> list[list[dict[str, str]]]:
    """A vector lies down, to save height."""
    width = len(cells) if columns == 1 else columns
    return [cells[start : start + width] for start in range(0, len(cells), width or 1)]

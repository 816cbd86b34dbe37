"""One step of a run for a reader that runs nothing: its sentence, its pictures and its working."""

from collections.abc import Sequence

from byhand.i18n import _
from byhand.lab import Panel
from byhand.lab.derivation import Proof
from byhand.lab.outline import Block, Entry, Math, Section, Tabulated
from byhand.lab.run import Run

from . import documents
from .handouts import html_of
from .handouts.content import Handout
from .solution import Chapter, Solution, parts_of


def still_of(run: Run, step: int, notes: Sequence[str] = ()) -> tuple[str, str]:
    """As Markdown, and as HTML. A notebook that is not trusted strips MathML, and would show ½ as 12."""
    frame, title = run.scene.frame(step), _(run.view.question or run.setup.lab.question)
    section = Section("", lambda: [*notes, frame.caption, *map(_on_paper, frame.panels), *frame.worked])
    chapter = Chapter("", [*parts_of(section)])
    return documents.markdown(Solution(title, [chapter]), level=3), html_of(Handout(title, "", [chapter]))


def _on_paper(panel: Panel) -> Block:
    if not isinstance(panel, Proof):
        return panel
    lines: list[list[Entry]] = [
        [f"({i + 1})", Math(line.formula), panel.reason(i)] for i, line in enumerate(panel.lines)
    ]
    return Tabulated(panel.title, ["", "", ""], lines)

"""Printable worksheets, each on a student's own small dataset, and one answer key for them all."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape

from byhand.i18n import _, fmt, language

from .declaration import Lab, Try
from .run import USER_ERRORS, Run, Setup
from .summary import controls_in_words
from .wire import worked_wire

_MOST_QUESTIONS = 4
_STYLE = """body { font: 12pt/1.45 system-ui, sans-serif; max-width: 46em; margin: 1em auto; }
section.sheet { break-after: page; } section { break-inside: avoid; } h2 { font-size: 1.2em; }
table { border-collapse: collapse; } th, td { border: 1px solid #888; padding: 0.1em 0.7em; text-align: right; }
.sheet li { min-height: 6.5em; } li { margin-bottom: 0.4em; } math { font-size: 1.1em; }"""


def student_preset(lab: Lab, student: int) -> Try:
    """The student's number is the seed of their data."""
    assert lab.paper and lab.paper.data
    return replace(lab.paper, data=replace(lab.paper.data, seed=student))


def worksheets(lab: Lab, students: Iterable[int]) -> str:
    sheets = []
    for student in students:
        run = Run(Setup.of(lab, student_preset(lab, student)))
        givens = "; ".join(f"{label}: {value}" for label, value in controls_in_words(run).items() if value)
        questions = "".join(f"<li>{question}</li>" for question, _answer in _questions(run))
        conventions = escape(_(student_preset(lab, student).notice))
        body = f"<p>{escape(_(lab.question))}</p>{_table(run)}<p>{escape(givens)}</p><p>{conventions}</p>"
        body += f"<ol>{questions}</ol>"
        sheets.append(f'<section class="sheet">{_heading(lab, student)}{body}</section>')
    return _document(_("Worksheets"), sheets)


def answer_key(lab: Lab, students: Iterable[int]) -> str:
    keys = []
    for student in students:
        answers = _questions(Run(Setup.of(lab, student_preset(lab, student))))
        keys.append(
            f"<section>{_heading(lab, student)}<ol>{''.join(f'<li>{a}</li>' for _q, a in answers)}</ol></section>"
        )
    return _document(_("Answer key"), keys)


def _questions(run: Run) -> list[tuple[str, str]]:
    """The first few as (question, answer), in HTML."""
    found: list[tuple[str, str]] = []
    try:
        for question in _asked(run):
            if question[1] not in (answer for _question, answer in found):
                found.append(question)
            if len(found) == _MOST_QUESTIONS:
                break
    except USER_ERRORS:
        found.append((escape(_("This data cannot be worked. Take another student number.")),) * 2)
    return found


def _asked(run: Run) -> Iterator[tuple[str, str]]:
    scene = run.scene
    # A sweep's other frames have other settings than those that the sheet states.
    steps = [scene.opening] if scene.sweep else scene.playlist
    for step in steps:
        frame = scene.frame(step)
        at = escape(_("Step {step}. ", step=step)) if len(steps) > 1 else ""
        if pick := frame.pick:
            options = " &emsp; ".join(f"☐ {escape(option)}" for option in pick.options)
            right = " / ".join(escape(pick.options[i]) for i in pick.right)
            yield f"{at}{escape(pick.prompt)}<br>{options}", f"{at}{escape(pick.prompt)} <b>{right}</b>"
        for line in (worked_wire(line) for line in frame.worked if line.ask):
            start, unit = f"{at}{escape(line['label'])}: ", escape(line["unit"])
            formula = " = ".join(filter(None, [line["name"] and _math([line["name"]]), _math(line["formula"])]))
            result = " ≈ ".join(_math([form]) for form in (line["exact"], line["result"]) if form)
            working = " = ".join(filter(None, [formula, _math(line["numbers"]), f"<b>{result}</b>"]))
            yield f"{start}{formula} = ________ {unit}", f"{start}{working} {unit}"


def _math(pieces: list[str]) -> str:
    return "<wbr>".join(f"<math>{piece}</math>" for piece in pieces)


def _heading(lab: Lab, student: int) -> str:
    heading = _("{lab}: student {n}", lab=_(lab.title), n=student)  # Python 3.11 hides an f-string's text from gettext
    return f"<h2>{escape(heading)}</h2>"


def _table(run: Run) -> str:
    problem = run.problem
    used = {*problem.sources, *problem.features, problem.target if problem.task != "none" else ""}
    frame = run.table.spelled.rename(columns=run.word)
    frame = frame[[name for name in frame if name in used]] if set(problem.sources) <= set(frame) else frame
    rows = [[_("row"), *frame], *([i + 1, *cells] for i, cells in enumerate(frame.to_numpy(dtype=object)))]
    cells = ([run.word(cell) if isinstance(cell, str) else fmt(cell, 15) for cell in row] for row in rows)
    return (
        "<table>"
        + "".join("<tr>" + "".join(f"<td>{escape(c)}</td>" for c in row) + "</tr>" for row in cells)
        + "</table>"
    )


def _document(title: str, sections: list[str]) -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    return f'<!doctype html><html lang="{language.get()}"><head>{head}</head><body>{"".join(sections)}</body></html>'

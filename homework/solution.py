"""The full solution of a run: the givens, the conventions, each step and the answer. Every format is made from it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd

from byhand.engine.errors import InputError
from byhand.figures import Plot
from byhand.i18n import N_, _, fmt, say
from byhand.lab import SCALE, Panel, Problem, Sheet, Worked
from byhand.lab.digits import Digits
from byhand.lab.outline import Block, Entry, Outline, RowByRow, Section, Tabulated, Undrawn
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.summary import controls_in_words
from byhand.lazy import lazy

from .ordering import MOST_TERMS, Written, lines_in

Part = str | Worked | Tabulated | Panel  # a sentence, a line, a table or a picture

MOST_ROWS = 30  # of the user's that are worked one by one
_CHOSEN_ROWS = 10  # of more than that
MOST_COLUMNS = 12
_MOST_SECTIONS = 40
_MOST_FRAMES = 12  # for a view that declares no outline
_LAST_SECTIONS = 2


@dataclass(frozen=True, eq=False)
class Chapter:
    title: str
    parts: Sequence[Part]
    is_given: bool = False  # it states the exercise

    @lazy
    def lines(self) -> list[Worked]:
        """In reading order, with those in tables. An expression in a table counts as a line with no result."""
        return list(lines_in(self.parts))

    @lazy
    def digits(self) -> Digits:
        return Digits(self.lines)

    def sentence(self, text: str) -> str:
        """With the digits that the lines have."""
        return self.digits.in_sentence(text, self.lines) if "." in text[:-1] else text


@dataclass(frozen=True, eq=False)
class Solution:
    title: str
    chapters: Sequence[Chapter]  # the answer is the last

    @property
    def steps(self) -> list[Chapter]:
        """What is worked out, with the answer."""
        return [chapter for chapter in self.chapters if not chapter.is_given]

    @classmethod
    def of(cls, run: Run, rows: Collection[int] = (), title: str = "", *, draws_later: bool = False) -> "Solution":
        """`rows`, by their place in the table, are those to work where there are too many to work them all.

        With `draws_later`, a picture that a view leaves `Undrawn` stays so until a document needs it.
        """
        scene = run.scene
        outline = scene.outline() if scene.outline else _from_frames(run)
        stating = [
            Section(_("Givens"), lambda: [*_table(run.problem), *outline.givens]),
            Section(_("Conventions"), lambda: _conventions(run, outline)),
        ]
        sections = [
            *stating,
            *_standardising(run),
            *_within(outline.sections, _MOST_SECTIONS if scene.outline else _MOST_FRAMES),
            Section(_("Answer"), outline.answer),
        ]
        written = Written(most_terms(run.problem))
        chapters = []
        for section in sections:
            parts = written.in_order([*parts_of(section, rows, draws_later)])
            chapters.append(Chapter(section.title, parts, is_given=section in stating))
            written.has_gap |= isinstance(section, _LeftOut)
        return cls(title or _(run.view.question or run.setup.lab.question), [one for one in chapters if one.parts])


class _LeftOut(Section):
    """In place of steps that are not written out."""


def most_terms(problem: Problem) -> int:
    """Of a sum that is written out. In a large table, a longer one would bring in rows that were not chosen."""
    return MOST_COLUMNS if len(problem.y) > MOST_ROWS else MOST_TERMS


def rows_named(problem: Problem, text: str) -> frozenset[int]:
    """The places in the table of rows such as "1-5, 12, A": numbers from 1, ranges of them, and the points' names."""
    used = {*problem.cells.rows.tolist(), *problem.held_out.rows.tolist()} if text.strip() else set()
    by_name = {problem.row_name(row): row for row in used}
    rows: set[int] = set()
    for item in filter(None, map(str.strip, re.split("[,;，；、]", text))):
        words = [item] if item in by_name else re.sub(r"\s*[-–~]\s*", "-", item).split()
        for word in words:
            span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", word)
            if word in by_name:
                rows.add(by_name[word])
            elif span and (found := {row for row in used if int(span[1]) <= row + 1 <= int(span[2] or span[1])}):
                rows |= found
            else:
                raise InputError(N_("“{text}” names no row that is used here."), text=word[:40])
    if len(rows) > MOST_ROWS:
        raise InputError(N_("At most {most} rows can be written out, and these are {n}."), most=MOST_ROWS, n=len(rows))
    return frozenset(rows)


def _from_frames(run: Run) -> Outline:
    """Each step as the lab shows it."""
    scene = run.scene

    def blocks(step: int) -> list[Block]:
        frame = scene.frame(step)
        tables = [panel for panel in frame.panels if isinstance(panel, Sheet)]
        picture = [panel for panel in frame.panels[:1] if not isinstance(panel, Sheet)]
        return [frame.caption, *tables, *frame.worked, *picture]

    def answer() -> list[Block]:
        frame = scene.frame(scene.opening)
        return [frame.caption, *(line for line in frame.worked if line.ask)]

    # A sweep's other frames have other settings than those that are stated.
    steps = [scene.opening] if scene.sweep else scene.playlist
    titles = [_("Step {step}", step=step) if len(steps) > 1 else _("Working") for step in steps]
    settings = [
        _("{name}: {value}.", name=name, value=value) for name, value in controls_in_words(run).items() if value
    ]
    sections = [Section(title, partial(blocks, step)) for title, step in zip(titles, steps, strict=True)]
    return Outline(sections, answer, conventions=settings)


def _within(sections: Sequence[Section], most: int) -> list[Section]:
    if len(sections) <= most:
        return list(sections)
    first, last = most - _LAST_SECTIONS, len(sections) - _LAST_SECTIONS
    title = _("From “{first}” to “{last}”", first=sections[first].title, last=sections[last - 1].title)
    folded = _LeftOut(
        title, lambda: [_("Steps that go in the same way, and are not written out: {n}.", n=last - first)]
    )
    return [*sections[:first], folded, *sections[last:]]


def _table(problem: Problem) -> list[Block]:
    if not problem.features:
        return []
    shown = range(min(len(problem.features), MOST_COLUMNS))

    def table(title: str, is_held_out: bool) -> RowByRow:
        cells = problem.held_out if is_held_out else problem.cells
        documents = problem.documents_test if is_held_out else problem.documents

        def row(i: int) -> list[Entry]:
            values = [documents[i]] if documents else problem.named(cells.X[i : i + 1])[0, shown].tolist()
            if problem.target:
                values.append(problem.classes[int(cells.Y[i])] if problem.classes else cells.Y[i])
            return [cell if isinstance(cell, str) else "?" if pd.isna(cell) else fmt(cell, 10) for cell in values]

        return RowByRow(title, [*problem.features[: len(shown)], *filter(None, [problem.target])], cells, row)

    blocks: list[Block] = [table(_("Training rows") if len(problem.y_test) else "", is_held_out=False)]
    if len(problem.y_test):
        blocks.append(table(_("Held-out rows"), is_held_out=True))
    if len(shown) < len(problem.features):
        blocks.append(_("Columns that are used and not shown: {n}.", n=len(problem.features) - len(shown)))
    return blocks


def _conventions(run: Run, outline: Outline) -> list[Block]:
    return [*map(say, run.problem.notes), *outline.conventions, *run.scene.notes]


def _standardising(run: Run) -> list[Section]:
    """The switch holds for a whole lab, though a view that lacks it, such as one on distances, takes no notice."""
    problem = run.problem
    if not (problem.scaled and problem.X.size and any(control.name == SCALE.name for control in run.view.controls)):
        return []
    cells, shown = problem.cells, range(min(len(problem.features), MOST_COLUMNS))

    def row(i: int) -> list[Entry]:
        opened = (z.opens() for j in shown if (z := cells.z(i, j)).opens)
        return [line if isinstance(line, Worked) and line.result == line.result else None for line in opened]

    sentence = _("Each column has its mean taken off, and is divided by its standard deviation.")
    table = RowByRow("", problem.features[: len(shown)], cells, row)
    return [Section(_("Standardising"), lambda: [sentence, table])]


def parts_of(section: Section, rows: Collection[int] = (), draws_later: bool = False) -> Iterator[Part]:
    try:
        blocks = section.blocks()
    except USER_ERRORS as error:  # one step may have a refusal of its own
        blocks = [say(error)]
    for block in blocks:
        if isinstance(block, RowByRow):
            yield from _chosen_rows(block, rows)
        elif isinstance(block, Sheet):
            yield from _sheet(block)
        elif isinstance(block, Undrawn) and draws_later:
            yield Undrawn(partial(_for_paper, block))
        elif isinstance(block, Panel):
            yield _for_paper(block)
        elif block != "":
            yield block


def _for_paper(picture: Panel) -> Panel:
    drawn = picture.drawn if isinstance(picture, Undrawn) else picture
    return drawn.still() if isinstance(drawn, Plot) else drawn


def _chosen_rows(table: RowByRow, wanted: Collection[int]) -> Iterator[Part]:
    every = range(len(table.cells.rows)) if table.only is None else table.only
    worked = list(every[:MOST_ROWS])
    if len(every) > MOST_ROWS:
        worked = [i for i in every if table.cells.rows[i] in wanted][:MOST_ROWS] if wanted else []
        worked = worked or list(every[:_CHOSEN_ROWS])
    body = [[table.cells.name(i), *table.row(i)] for i in worked]
    chosen = {(place, j + 1) for place, i in enumerate(worked) for j in table.chosen(i)}
    if table.totals:
        body.append(["Σ", *table.totals])
    yield Tabulated(table.title, [table.cells.problem.row_heading, *table.header], body, chosen=chosen)
    if len(worked) < len(every):
        yield _("{k} of the {n} rows are written out. Every total is over all of them.", k=len(worked), n=len(every))


def _sheet(sheet: Sheet) -> Iterator[Part]:
    chosen = {(i, j) for i in sheet.highlight for j in range(len(sheet.header))}
    yield Tabulated(sheet.title, sheet.header, sheet.rows[:MOST_ROWS], chosen=chosen)
    if len(sheet.rows) > MOST_ROWS:
        yield _("{k} of this table's {n} rows are written out.", k=MOST_ROWS, n=len(sheet.rows))

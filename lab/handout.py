"""A lesson as it is handed out: its tables hold the columns that its pages use, and no names or IDs besides."""

from collections import defaultdict
from dataclasses import replace

from byhand.data import Table

from .choice import DataChoice
from .run import USER_ERRORS, Run
from .saved import Experiment, Lesson


def handout(lesson: Lesson) -> Lesson:
    """Every row stays, and every choice is written out, so the pages show what they did."""
    choices = {half: _stated(half) for page in lesson.experiments for half in page.halves if half.table}
    used: dict[Table | None, set[str | None]] = defaultdict(set)
    for half, choice in choices.items():
        used[half.table] |= {choice.target, choice.names, *(choice.columns or ()), *(choice.drawn or ())}
    narrow = {table: _only(table, names) for table, names in used.items() if table}

    def narrowed(page: Experiment) -> Experiment:
        page_itself = replace(page, pinned=page.pinned and narrowed(page.pinned))
        if page.table is None:
            return page_itself
        return replace(page_itself, setup=replace(page.setup, choice=choices[page]), table=narrow[page.table])

    return replace(lesson, experiments=[narrowed(page) for page in lesson.experiments])


def _stated(page: Experiment) -> DataChoice:
    """The page's choice, with nothing left to be guessed from a table that will have other columns."""
    run = Run(page.setup, page.table)
    try:
        choice = run.choice
    except USER_ERRORS:
        choice = run.wish  # the page shows a refusal
    assert choice
    if not choice.drawn:
        return choice
    return replace(choice, drawn=(*choice.drawn, ""), columns=choice.columns if choice.pca else None)


def _only(table: Table, names: set[str | None]) -> Table | None:
    kept = [name for name in table.frame if name in names]
    return Table(table.spelled[kept]) if kept else None

"""`byhand.work`: a lab on some data, worked from Python."""

import os
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from byhand.homework import documents
from byhand.homework.calls import Data, lab_called, run_called
from byhand.homework.cell import settings_of
from byhand.homework.checking import Paper, Question, Verdict
from byhand.homework.keys import not_among
from byhand.homework.models import taken
from byhand.homework.solution import Solution, rows_named
from byhand.homework.still import still_of
from byhand.i18n import LANGUAGES, _, say, speaking
from byhand.lab import saved
from byhand.lab.run import USER_ERRORS, Run
from byhand.pages import key_of
from byhand.stage import labs
from byhand.stage.changing import Change, state_for
from byhand.stage.offline import offline_page
from byhand.stage.show import Show
from byhand.stage.visit import Visit

if TYPE_CHECKING:
    from byhand.notebook import Cell

Rows = str | Iterable[int | str]

_SUFFIXES = (".docx", ".md", ".tex", ".html", ".json")


def work(lab: Any, data: Data = None, y: Any = None, *, lang: str = "en", **settings: Any) -> "Work":
    """Work the lab with this id on `data`: a DataFrame, a path, a dataset's id, typed text, or its own example.

    Or work a model, ours or scikit-learn's or XGBoost's, in the lab that matches it: `work(model, X, y)`.
    `settings` are a link's keys, as Python values or as the link's text. Raises ValueError, which names the cause.
    """
    if lang not in LANGUAGES:
        raise not_among("language", lang, LANGUAGES)
    with speaking(lang):
        if hasattr(lab, "get_params"):
            from byhand.homework.models.given import run_for_model

            run, step, notes = run_for_model(lab, data, y, settings)
        elif not isinstance(lab, str):
            raise ValueError(f"First give a lab's id or a model, not a {type(lab).__name__}: byhand.work('grow', df).")
        elif y is not None:
            raise ValueError("y goes with a model. For a lab, give one table and name its column: target='species'.")
        else:
            (run, step), notes = run_called(lab_called(lab), data, settings), []
        name = Path(data).name if isinstance(data, str | os.PathLike) and os.path.isfile(data) else _("My table")
        return Work(Visit(state_for(run, step, lang, name, " ".join(notes))), notes)


class Settings(dict[str, Any]):
    def __init__(self, work: "Work", values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self._work = work

    def __setitem__(self, name: str, value: Any) -> None:
        self.update({name: value})

    def update(self, *others: Any, **named: Any) -> None:
        changes = dict(*others, **named)
        self._work.set(**changes)
        super().update(changes)


class Work:
    """A lab as it stands. As a notebook cell's value it is the live lab, and all here follows what is done there.

    Where a table has more than 30 rows, `rows` chooses those to write out, by number from 1 or by name.
    """

    def __init__(self, visit: Visit, notes: Sequence[str] = ()) -> None:
        self._visit = visit
        self._notes = tuple(notes)
        self._cell: Cell | None = None
        self._run.scene  # noqa: B018 - a lab that refuses its data says so now

    @property
    def lang(self) -> str:
        return self._visit.state.language

    @property
    def notes(self) -> tuple[str, ...]:
        """How the lab differs from the model that it was opened for. They hold, and stay, until it is changed."""
        return self._notes if self._visit.state.of(self._run.setup.lab).has_bare_notice else ()

    @property
    def settings(self) -> "Settings":
        """The keys that decide the picture. Assigning to one sets it."""
        with speaking(self.lang):
            run = self._run
            step = {} if run.scene.sweep or len(run.scene.playlist) < 2 else {"step": self.step}
            return Settings(self, settings_of(run) | step)

    @property
    def step(self) -> int:
        with speaking(self.lang):
            return self._run.scene.nearest(labs.step_of(self._visit.state, self._run))

    def set(self, **settings: Any) -> None:
        """Change these and nothing else, here and in the cell. If one is refused, none is changed."""
        change = Change(settings)
        with speaking(self.lang):
            change.apply(self._visit.state)  # the visit would put a refusal on the page, and not raise it
        self._visit.handle(change)
        if self._cell:
            self._cell.changed()

    @property
    def table(self) -> pd.DataFrame:
        """The whole table, with the points that were added, moved and removed."""
        with speaking(self.lang):
            return taken.edited_table(self._run)

    @property
    def X(self) -> pd.DataFrame:
        """The rows and columns that the lab trains on, in the table's own units."""
        with speaking(self.lang):
            return taken.training_rows(self._run)[0]

    @property
    def y(self) -> "pd.Series[Any] | None":
        with speaking(self.lang):
            return taken.training_rows(self._run)[1]

    @property
    def model(self) -> Any:
        """The finished model, fitted on `X` and `y`. Where the lab standardises, so does this."""
        from byhand.homework.models.shown import model_shown

        with speaking(self.lang):
            return taken.refitted(self._run, model_shown(self._run))

    def solution(self, rows: Rows = ()) -> str:
        """The full solution, as Markdown with $LaTeX$. It says where a picture is left out: `save` keeps them."""
        with speaking(self.lang):
            return documents.markdown(self._solution(rows), with_pictures=False)

    def save(self, path: str | os.PathLike[str], rows: Rows = ()) -> Path:
        """By its suffix: the solution (.docx, .md, .tex), the offline page (.html) or a saved experiment (.json)."""
        path = Path(path).expanduser()
        if path.suffix.lower() not in _SUFFIXES:
            raise ValueError(f"{path.name!r} cannot be saved: its name must end in one of {', '.join(_SUFFIXES)}.")
        with speaking(self.lang):
            (_name, main), *pictures = self._files(path, rows).items()
        path.write_bytes(main)
        for name, picture in pictures:
            (path.parent / name).parent.mkdir(exist_ok=True)
            (path.parent / name).write_bytes(picture)
        return path

    @property
    def questions(self) -> list[Question]:
        """Each number of the solution that is worked out, in order."""
        return list(self._paper.questions)

    def check(self, answers: Mapping[Question | int | str, str | float]) -> dict[Question, Verdict]:
        """Mark several at once, each named as a question, by its place or by its label. Verdicts come in order."""
        if not isinstance(answers, Mapping):
            raise TypeError("Give a dict from each question, its place or its label, to your answer.")
        return self._paper.check({self._question(key): answer for key, answer in answers.items()})

    def _question(self, key: Question | int | str) -> Question:
        questions = self._paper.questions
        if isinstance(key, Question):
            if key.paper is not self._paper:
                raise ValueError("These questions belong to another piece of work.")
            return key
        if isinstance(key, str):
            labelled = [question for question in questions if question.label == key]
            if not labelled:
                raise not_among("question", key, [question.label for question in questions])
            if len(labelled) > 1:
                raise ValueError(f"{len(labelled)} questions have the label {key!r}. Name one by its place.")
            return labelled[0]
        if not -len(questions) <= key < len(questions):
            raise ValueError(f"There is no question {key}: they run from 0 to {len(questions) - 1}.")
        return questions[key]

    @property
    def _paper(self) -> Paper:
        with speaking(self.lang):
            run = self._run
            return self._visit.state.fits.latest("to check", run, lambda: Paper.of_solution(run, self._solution(())))

    def __repr__(self) -> str:
        return f"<byhand.Work: {self._run.setup.lab.id}>"

    def _repr_mimebundle_(self, **_wanted: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and the same step as Markdown for where no widget can run."""
        cell, markdown = self._shown()
        formats, about = cell._repr_mimebundle_() or ({}, {})
        return formats | {"text/plain": repr(self), "text/markdown": markdown}, about

    def _display_(self) -> "Cell":
        """marimo asks for this."""
        return self._shown()[0]

    def _shown(self) -> tuple["Cell", str]:
        from byhand.notebook import Cell

        self._cell = self._cell or Cell(self._visit)  # first, so that the browser gets ready while the still is drawn
        with speaking(self.lang):
            try:
                markdown, self._cell.still = still_of(self._run, self.step, self.notes)
            except USER_ERRORS as error:
                markdown, self._cell.still = "", escape(say(error))
        return self._cell, markdown

    @property
    def _run(self) -> Run:
        state = self._visit.state
        lab = labs.open_lab(state)
        assert lab
        with speaking(state.language):
            return labs.run_of(state, lab)

    def _solution(self, rows: Rows) -> Solution:
        text = rows if isinstance(rows, str) else ",".join(map(str, rows))
        return Solution.of(self._run, rows_named(self._run.problem, text))

    def _files(self, path: Path, rows: Rows) -> dict[str, bytes]:
        match path.suffix.lower():
            case ".tex":
                return documents.latex_files(self._solution(rows), path.stem)
            case ".docx":
                content = documents.word(self._solution(rows))
            case ".md":
                content = documents.markdown(self._solution(rows)).encode()
            case ".html":
                content = offline_page(Show(self._run, self._run.scene), self.step, None)
            case _:
                setup, step = self._run.settled_at(self.step)
                experiment = saved.Experiment(setup, step, self._run.upload, path.stem if self._run.upload else "")
                content = saved.file_of(saved.Lesson("", [experiment]), key_of)
        return {path.name: content}

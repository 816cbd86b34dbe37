"""`byhand.work`: a lab on some data, worked from Python."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from byhand.homework import documents
from byhand.homework.calls import Data, lab_called, run_called
from byhand.homework.checking import Paper, Question, Verdict
from byhand.homework.keys import not_among
from byhand.homework.solution import Solution, rows_named
from byhand.i18n import LANGUAGES, speaking
from byhand.lab import Lab, saved
from byhand.lab.run import Run
from byhand.lazy import lazy
from byhand.pages import key_of
from byhand.stage.offline import offline_page
from byhand.stage.show import Show

Rows = str | Iterable[int | str]

_SUFFIXES = (".docx", ".md", ".tex", ".html", ".json")


def work(lab: str, data: Data = None, *, lang: str = "en", **settings: Any) -> "Work":
    """Work the lab with this id on `data`: a DataFrame, a path, a dataset's id, typed text, or its own example.

    `settings` are a link's keys, as Python values or as the link's text. Raises ValueError, which names the cause.
    """
    if lang not in LANGUAGES:
        raise not_among("language", lang, LANGUAGES)
    with speaking(lang):
        run, step = run_called(lab_called(lab), data, settings)
        return Work(run, lang, run.scene.nearest(step))


@dataclass(frozen=True, eq=False, repr=False)
class Work:
    """Where a table has more than 30 rows, `rows` chooses those to write out, by number from 1 or by name."""

    _run: Run
    lang: str
    _step: int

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

    @lazy
    def _paper(self) -> Paper:
        with speaking(self.lang):
            return Paper.of_solution(self._run, self._solution(()))

    def __repr__(self) -> str:
        return f"<byhand.Work: {self._lab.id}>"

    def _repr_markdown_(self) -> str:
        return self.solution()

    @property
    def _lab(self) -> Lab:
        return self._run.setup.lab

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
                content = offline_page(Show(self._run, self._run.scene), self._step, None)
            case _:
                setup, step = self._run.settled_at(self._step)
                experiment = saved.Experiment(setup, step, self._run.upload, path.stem if self._run.upload else "")
                content = saved.file_of(saved.Lesson("", [experiment]), key_of)
        return {path.name: content}

"""A step as a question: its own lines with blanks, its choice, and a picture that shows neither's answer."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

import numpy as np

from byhand.homework.checking import Paper, Question
from byhand.homework.checking.hints import RESULT, hinted
from byhand.homework.checking.shortening import intervals_for
from byhand.i18n import _
from byhand.lab import Frame, Lab, Pick, Worked
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.trail import marks_of
from byhand.lazy import lazy

from .blanks import Blanks
from .covering import Cover
from .state import Attempt, State
from .unsolved import Unsolved

PICK = "pick"  # the choice's id on the paper

_MOST_NAMED = 4  # rows of one line
_MOST_GIVEN = 400  # cells. No one reads a number off a larger table.
_STEPS_TRIED = 12
_FOLLOWED_AHEAD = 60  # lines behind a number whose slips and rounding a key allows for, shared among the steps


def papers_of(state: State, lab: Lab) -> list[str]:
    """The keys of those that have been written on."""
    return [key for key in state.attempts if key.startswith(f"quiz {lab.id} ")]


def first_asking(run: Run) -> int | None:
    """The first step whose view has marked a question, or else the first with anything to work out."""
    scene = run.scene
    steps = [scene.opening] if scene.sweep else [*scene.playlist[:_STEPS_TRIED], scene.opening]
    fallback = None
    for step in steps:
        with suppress(*USER_ERRORS):
            quiz = Quiz(run, step, scene.frame(step))
            if quiz.pick or (quiz.line and quiz.line.ask):
                return step
            if fallback is None and quiz.line:
                fallback = step
    return fallback


@dataclass(eq=False)
class Quiz:
    run: Run
    step: int
    frame: Frame

    @lazy
    def paper(self) -> Paper:
        return Paper.of_lines(self.run, self.frame.worked)

    @lazy
    def line(self) -> Worked | None:
        """The one marked `ask`, or else the last that works out what the step before has not.

        Beside a choice it is none that the picture shows, since a gap there would point at the winner.
        """
        lines = [line for line in self.frame.worked[::-1] if self._questions(line)]
        if self.pick:
            lines = [line for line in lines if not self._cover(self._questions(line)).finds(self._picture.uncovered)]
        if marked := next((line for line in lines if line.ask), None):
            return marked
        earlier = self._picture.before.worked if lines and self._picture.before else ()
        known = {_result(line) for line in earlier if line.result is not None}
        return next((line for line in lines if _result(line) not in known), None)

    @property
    def asked(self) -> list[Question]:
        return self._questions(self.line) if self.line else []

    @property
    def pick(self) -> Pick | None:
        """A choice with no wrong option is no question."""
        pick = self.frame.pick
        return pick if pick and len(set(pick.right)) < len(pick.options) else None

    @lazy
    def key(self) -> str:
        """What was written stays for as long as the step has the same answers. A sweep's steps go by their values."""
        scene, wish = self.run.scene, self.run.wish
        place = scene.sweep.values[self.step] if scene.sweep else self.step
        answers = [f"{question.answer:.9g}" for question in self.paper.questions]
        right = self.pick and [int(option) for option in self.pick.right]
        facts = f"{self.run.view.id} {wish and (wish.data, wish.seed)} {place} {answers} {right}"
        return f"quiz {self.run.setup.lab.id} {blake2b(facts.encode(), digest_size=8).hexdigest()}"

    def wire(self) -> dict[str, Any] | None:
        """None where there is nothing to ask."""
        if not (self.line or self.pick):
            return None
        cover, blanks = self._cover(self.asked), Blanks(self.paper)
        words = cover.text
        # An earlier frame's results are known by now. The step's own are not, nor is what a probability leaves of 1.
        if self._picture.has_results and not self.pick:
            rests = [1 - secret for secret in cover.secrets if 0 < secret < 1]
            cover = replace(cover, others=[*self._cover(self.paper.questions).secrets, *rests])
        lines = [blanks.line(line) for line in self.frame.worked if line.result is not None] if self.line else []
        pick = self.pick
        return {
            "paper": self.key,
            "layout": self._picture.layout,
            "panels": self._picture.wires(cover, self._rows),
            "choosing": self._picture.wires(cover, [*filter(self._is_in_prompt, self._rows)]) if pick else [],
            "worked": [_reworded(line, words) for line in lines],
            "asked": [question.id for question in self.asked],
            "task": words(_("Work out “{label}”.", label=self.line.label or self.asked[0].label)) if self.line else "",
            "pick": pick and {"prompt": words(pick.prompt), "options": list(pick.options)},
            "notes": [words(note) for note in self.run.scene.notes],
        }

    def choice_marked(self, attempt: Attempt) -> dict[str, dict[str, str]]:
        """Among the paper's marks. Its text is an option's place."""
        if self.pick and PICK in attempt.hints:
            return {PICK: {"text": str(min(self.pick.right)), "kind": "revealed"}}
        if self.pick and (chosen := attempt.answers.get(PICK)):
            return {PICK: {"text": chosen, "kind": "right" if chosen in map(str, self.pick.right) else "wrong"}}
        return {}

    def answer_key(self) -> dict[str, Any]:
        """For a page that has no Python, and can only compare."""
        self.paper.graph.most_followed = _FOLLOWED_AHEAD // len(self.run.scene.playlist)
        entries = {question.id: _entry(question) for question in self.paper.questions}
        return {"questions": entries, "right": [int(option) for option in self.pick.right] if self.pick else []}

    def _questions(self, line: Worked) -> list[Question]:
        return list(dict.fromkeys(one for one in self.paper.blanks(line) if isinstance(one, Question)))

    @lazy
    def _picture(self) -> Unsolved:
        return Unsolved(self.run, self.step, self.frame)

    def _cover(self, questions: Sequence[Question]) -> Cover:
        return replace(self._known, secrets={one.answer for one in questions if math.isfinite(one.answer)})

    @lazy
    def _known(self) -> Cover:
        """With a small table's cells, and the numbers that the lines take as given."""
        problem, link = self.run.problem, self.paper.graph.link
        leaves = (leaf for line in self.frame.worked if line.numbers for leaf in line.numbers.operands())
        columns = [problem.X, problem.y] if problem.task == "regression" else [problem.X]
        cells = {cell for part in columns for cell in part.flat} if problem.X.size <= _MOST_GIVEN else ()
        givens = {float(leaf.args[0]) for leaf in leaves if not link(leaf)}
        return Cover(cells=cells, givens=givens)

    @lazy
    def _rows(self) -> list[int]:
        """Those that the lines speak of."""
        by_line = ([mark for mark in marks_of(line) if isinstance(mark, int)] for line in self.frame.worked)
        return sorted({row for rows in by_line if len(rows) <= _MOST_NAMED for row in rows})

    def _is_in_prompt(self, row: int) -> bool:
        """Any other row that the lines speak of may be the choice's answer."""
        name = re.escape(self.run.problem.row_name(row))
        return bool(self.pick and re.search(rf"(?<!= )(?<![\w.]){name}(?!\w)", self.pick.prompt, re.A))


def _result(line: Worked) -> str:
    return " ".join(f"{number:.9g}" for number in np.ravel(line.settled))


def _reworded(line: dict[str, Any], words: Callable[[str], str]) -> dict[str, Any]:
    rows = [[cell | {"label": words(cell["label"])} if "id" in cell else cell for cell in row] for row in line["rows"]]
    return line | {"label": words(line["label"]), "unit": words(line["unit"]), "rows": rows}


def _entry(question: Question) -> dict[str, Any]:
    slips = [{"says": _(slip.says), "within": _bounded(intervals_for([value]))} for slip, value in question.slipped]
    hints = [hinted(question, level) for level in range(1, RESULT + 1)]
    return {"label": question.label, "accepted": _bounded(question.accepted), "slips": slips, "hints": hints}


def _bounded(intervals: Sequence[tuple[float, float]]) -> Any:
    """JSON has no infinity."""
    return np.nan_to_num(intervals).tolist()

"""One candidate for a student's exercise, worked out, with ways to find things in its solution."""

import re
from dataclasses import dataclass
from functools import cache

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Frame, Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.outline import Outline
from byhand.lab.run import Run
from byhand.lazy import lazy

from ..checking import Paper, Question
from ..solution import Chapter, Solution
from .contests import Contest, contests_in

# How a line's formula begins, which is the same in every language. # is any digits, $ the end, and ¦ parts several.
Start = str

_MOST_FRAMES = 8


@dataclass(frozen=True, eq=False)
class Working:
    run: Run
    title: str

    @lazy
    def solution(self) -> Solution:
        return Solution.of(self.run, title=self.title, draws_later=True)

    @lazy
    def outline(self) -> Outline | None:
        return self.run.scene.outline() if self.run.scene.outline else None

    @lazy
    def frames(self) -> dict[int, Frame]:
        """The first few, by step. A sweep's other frames have other settings than those that the sheet states."""
        scene = self.run.scene
        return {step: scene.frame(step) for step in ([scene.opening] if scene.sweep else scene.playlist[:_MOST_FRAMES])}

    @lazy
    def paper(self) -> Paper:
        """All of it, since what is accepted for a number, and its slips, rest on the lines before it."""
        if self.outline:
            return Paper.of_solution(self.run, self.solution)
        return Paper.of_lines(self.run, (line for frame in self.frames.values() for line in frame.worked))

    @property
    def steps(self) -> list[Chapter]:
        return self.solution.steps[:-1]

    @property
    def answer(self) -> Chapter:
        return self.solution.steps[-1]

    def steps_with(self, start: Start) -> list[Chapter]:
        return [step for step in self.steps if lines_of(step, start)]

    @lazy
    def contests(self) -> dict[Chapter, list[Contest]]:
        """Of the steps that have any. A matrix of distances holds the first one among the givens."""
        found = {step: contests_in(step.parts, self.run.problem.features) for step in self.solution.chapters[:-1]}
        return {step: contests for step, contests in found.items() if contests}

    def questions(self, entry: Worked | Expr | float, label: str) -> list[Question]:
        """One for each of its numbers. One that is only picked out of the givens is a question too."""
        found = self.paper.blanks(entry, label) if isinstance(entry, Worked | Expr) else [entry]
        return [one if isinstance(one, Question) else self._picked(one, label) for one in found]

    def _picked(self, value: float, label: str) -> Question:
        (question,) = self.paper.blanks(Worked(label, "", None, float(value)))
        if not isinstance(question, Question):
            raise InputError(N_("Nothing here can be worked out on paper, so there is nothing to ask."))
        return question


def lines_of(chapter: Chapter, start: Start) -> list[Worked]:
    begins = _pattern(start).match
    return [line for line in chapter.lines if line.result is not None and begins(line.formula)]


@cache
def _pattern(start: Start) -> re.Pattern[str]:
    return re.compile(re.escape(start).replace(r"\#", r"\d+").replace(r"\$", "$").replace("¦", "|"))

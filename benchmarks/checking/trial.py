"""One random exercise: typed as on /solve, worked by a student, and marked."""

import math
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from byhand.homework.checking import Paper
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers
from byhand.homework.solution import Solution

from .rule import CAREFUL, is_short_for, kept_to, to_digits, to_places
from .students import EXERCISES
from .students.sheet import Sheet

_ONCE = ("sign", "upside-down")  # slips of the pen. The others are habits, made at every chance
_CELLS_GUESSED = 5


def paper_for(method, exercise):
    offer = offers()[method]
    run = Exercise(offer, read_givens(exercise.text, offer.method, offer.view), exercise.settings).run
    return Paper.of_solution(run, Solution.of(run, ()))


def worked(exercise, **how):
    """A student whose slip leads to a division by 0, say, stops there."""
    sheet = Sheet(**how)
    with suppress(ArithmeticError, ValueError):
        exercise.work(sheet)
    return sheet


def questions_for(cells, paper):
    """By label. Where a label recurs, or the student broke a tie another way, the right answer must agree as well."""
    free, found = {}, {}
    for question in paper.questions:
        label = question.label
        for end in [len(label), *(i for i in range(len(label)) if label.startswith(" (", i))]:
            free.setdefault(label[:end], []).append(question)
    for cell, value in cells.items():
        for question in free.get(cell[0], ()):
            if question not in found and math.isclose(question.answer, value, rel_tol=1e-6, abs_tol=1e-9):
                found[question] = cell
                break
    return {found[question]: question for question in paper.questions if question in found}


def typed(value):
    return "undefined" if math.isnan(value) else repr(value)


@dataclass
class Trial:
    method: str
    seed: int
    counts: Counter = field(default_factory=Counter)
    times: dict = field(default_factory=dict)  # seconds of processor time
    slip: str = ""
    misses: list = field(default_factory=list)

    def run(self):
        self._rng = rng = random.Random(f"{self.method} {self.seed}")
        self._exercise = exercise = EXERCISES[self.method](rng)
        self._paper = paper_for(self.method, exercise)
        self._right = worked(exercise)
        self._questions = questions_for(self._right.cells, self._paper)
        self.counts.update(exercises=1, cells=len(self._paper.questions), known=len(self._questions))
        self._digits = rng.choice([3, 4])
        self._kept = rng.choice([float, kept_to(self._digits)])
        self._fill = "all" if self.seed % 2 else "part"
        share = 1 if self._fill == "all" else rng.uniform(0.2, 0.8)
        self._filled = [cell for cell in self._questions if rng.random() < share]
        self._with_a_slip()
        self._without_a_slip()
        self._guessing()
        return self

    def _count(self, name, holds, *details):
        self.counts.update({f"{name} of": 1, name: bool(holds)})
        if not holds and details:
            self.misses.append((name, *details))

    def _mark(self, written):
        began = time.process_time()
        verdicts = self._paper.check({self._questions[cell]: typed(value) for cell, value in written.items()})
        self.times.setdefault(self._fill, time.process_time() - began)
        return {cell: verdicts[self._questions[cell]] for cell in written}

    def _written(self, sheet):
        return {cell: to_digits(sheet.cells[cell], self._digits) for cell in self._filled if cell in sheet.cells}

    def _slipping(self):
        """Each slip that the exercise allows is as likely as any other."""
        rng, chances = self._rng, self._right.chances
        self.slip = rng.choice(sorted({"rounding", *(one.partition(":")[0] for one in chances)}))
        if self.slip == "rounding":
            return worked(self._exercise, kept=partial(to_places, places=1))
        way = rng.choice([one for one in chances if one.partition(":")[0] == self.slip])
        once = rng.randint(1, chances[way]) if self.slip in _ONCE else None
        return worked(self._exercise, slip=way, once=once, kept=self._kept)

    def _with_a_slip(self):
        sheet = self._slipping()
        written = self._written(sheet)
        careful = [worked(self._exercise, kept=kept).cells for kept in CAREFUL]
        changed = [
            cell
            for cell, value in written.items()
            if not any(is_short_for(value, cells[cell]) for cells in careful if cell in cells)
        ]
        if not changed:
            self.counts["unchanged"] += 1
            return
        verdicts = self._mark(written)
        first = next((cell for cell, verdict in verdicts.items() if verdict.kind == "wrong"), None)
        is_named = first == changed[0] and self.slip in verdicts[first].slips
        details = (
            self.slip,
            self._fill,
            changed[0],
            written[changed[0]],
            self._right.cells[changed[0]],
            first,
            verdicts[changed[0]],
        )
        for suffix in ("", f" {self._fill}"):
            self._count(f"located{suffix}", first == changed[0])
            self._count(f"named{suffix}", is_named, *details * (not suffix))
        self._count("misnamed", first and verdicts[first].slips and self.slip not in verdicts[first].slips)
        # A later cell follows if a student who made no slip would get it from the numbers that are filled in.
        taken = {cell: sheet.kept(sheet.cells[cell]) for cell in written}
        following = worked(self._exercise, kept=self._kept, taken=taken).cells
        for cell in changed[1:] if self.slip != "rounding" else ():
            if cell in following and typed(to_digits(following[cell], self._digits)) == typed(written[cell]):
                self._count(
                    "carried", verdicts[cell].carried, self.slip, self._fill, cell, written[cell], verdicts[cell].kind
                )

    def _without_a_slip(self):
        for cell, question in self._questions.items():
            self._count("accepted", question.check(typed(to_digits(self._right.cells[cell], 3))).right, cell)
        written = self._written(worked(self._exercise, kept=kept_to(self._digits)))
        for cell, verdict in self._mark(written).items():
            self._count("careful", verdict.right, self._fill, cell, written[cell], self._right.cells[cell])

    def _guessing(self):
        rng = self._rng
        for question in rng.choices(self._paper.questions, k=_CELLS_GUESSED):
            size = question.answer if question.answer and math.isfinite(question.answer) else rng.uniform(0.1, 1)
            guesses = {"whole": rng.randint(0, 9)}
            for digits in (2, 3, 4):
                guesses[f"near {digits}"] = to_digits(size * rng.uniform(0.8, 1.2), digits)
                guesses[f"far {digits}"] = to_digits(
                    size * 10 ** rng.uniform(-1, 1) * rng.choice([1, 1, 1, -1]), digits
                )
            for kind, guess in guesses.items():
                began = time.process_time()
                verdict = question.check(typed(guess))
                self.times["one"] = max(self.times.get("one", 0), time.process_time() - began)
                if not verdict.right:
                    self._count(f"guess {kind}", verdict.slip)
                    if verdict.slip:
                        self.misses.append(("guess", kind, question.label, guess, question.answer, verdict.slips))


def trials(seeds):
    return [Trial(method, seed).run() for method in EXERCISES for seed in seeds]

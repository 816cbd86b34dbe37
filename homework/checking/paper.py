"""A piece of working as questions: each number that a student would work out, once."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from byhand.engine.errors import InputError
from byhand.i18n import N_, _, language, say, speaking
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.notation import Plain
from byhand.lab.outline import Entry, Math, Tabulated
from byhand.lab.run import Run

from ..collector import seldom_collecting
from ..ordering import MOST_TERMS
from ..solution import Solution, most_terms
from .answers import is_undefined, number_typed
from .chain import Chain
from .graph import Graph, Quantity
from .marking import Marking, Verdict
from .shortening import Interval, intervals_for
from .slips import Slip, Slips
from .tolerance import careful_results

Answer = str | float

_MOST_OFFERED = 12  # operands under a wrong number
_NEAREST = 8  # lines followed back where no one starts from the givens: in a lab's step, or on a large table


@dataclass(frozen=True, eq=False, repr=False)
class Question:
    """One number of the working. Its id is its place on the paper, or for an operand, that of its line and its own."""

    id: str
    label: str
    quantity: Quantity
    paper: "Paper"

    @property
    def answer(self) -> float:
        return self.quantity.exact

    @property
    def line(self) -> Worked:
        """The line that works it out."""
        return self.quantity.node.line

    def check(self, answer: Answer) -> Verdict:
        """A number, or text such as "2/3" or "1 − (2/5)^2"."""
        return self.paper.check({self: answer})[self]

    @property
    def operands(self) -> list["Question"]:
        """The numbers one level down that are worked out, and not given."""
        inputs = self.paper.graph.inputs(self.quantity.node)[:_MOST_OFFERED]
        return [self.paper.asking(one, f"{self.id}.{place}") for place, one in enumerate(inputs)]

    @property
    def accepted(self) -> list[Interval]:
        """What is right, for a page or a system that can only compare."""
        return intervals_for(set(careful_results(Chain.behind(self.paper.graph, self.quantity))))

    @property
    def slipped(self) -> list[tuple[Slip, float]]:
        """What each known slip would give in place of the answer, the most specific first."""
        results = self.paper.slips.results(Chain.behind(self.paper.graph, self.quantity))
        return list(dict.fromkeys(found for found in results if math.isfinite(found[1])))

    def __repr__(self) -> str:
        return f"<byhand.Question: {self.label}>"


@dataclass(eq=False)
class Paper:
    run: Run
    language: str = field(default_factory=language.get)
    questions: list[Question] = field(default_factory=list)  # in reading order
    _asked: dict[Quantity, Question] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.graph = Graph(most_terms(self.run.problem))
        if len(self.run.problem.y) > MOST_TERMS:
            self.graph.most_followed = _NEAREST
        self.slips = Slips(self.graph, self.run)

    @classmethod
    def of_lines(cls, run: Run, lines: Iterable[Worked]) -> "Paper":
        """Such as those of one step."""
        paper = cls(run)
        paper.graph.most_followed = _NEAREST
        for line in lines:
            paper.blanks(line)
        return paper

    @classmethod
    def of_solution(cls, run: Run, solution: Solution) -> "Paper":
        paper = cls(run)
        settings: list[Sequence[str]] = []
        for chapter in solution.steps:
            for entry, table, place in _entries(chapter.parts):
                paper.blanks(entry, ", ".join(filter(None, [table, place])))
                settings += [(chapter.title, table, place)] * (len(paper.questions) - len(settings))
        paper._tell_apart(settings)
        return paper

    def blanks(self, entry: Worked | Expr, label: str = "") -> list[Question | float]:
        """For each number of its result, row by row, the question that asks for it, or the number if it is given."""
        line = entry if isinstance(entry, Worked) else Worked("", "", entry, _value_of(entry))
        if line.result is None:
            return []
        found: list[Question | float] = []
        for quantity, value in zip(self.graph.show(line), line.entries, strict=True):
            if quantity and quantity not in self._asked and not math.isnan(value):
                called = self._called(quantity, line, label)
                self.questions.append(self.asking(quantity, str(len(self.questions)), called))
            found.append(self._asked.get(quantity, value) if quantity else value)
        return found

    def asking(self, quantity: Quantity, question_id: str, label: str = "") -> Question:
        """A number has one question, wherever it stands."""
        if quantity not in self._asked:
            with speaking(self.language):
                self._asked[quantity] = Question(question_id, _label(quantity, label), quantity, self)
        return self._asked[quantity]

    def question(self, question_id: str) -> Question:
        """Raises KeyError if there is none."""
        try:
            first, *places = map(int, question_id.split("."))
            found = self.questions[first]
            for place in places:
                found = found.operands[place]
        except (ValueError, IndexError):
            raise KeyError(question_id) from None
        return found

    def check(self, answers: Mapping[Question, Answer]) -> dict[Question, Verdict]:
        """In the order of the working, so the first wrong one is where it went astray."""
        with speaking(self.language), seldom_collecting():
            typed, unread, ordered = {}, {}, sorted(answers, key=_place)
            for question in ordered:
                try:
                    typed[question.quantity] = _number(answers[question])
                except InputError as error:
                    unread[question] = Verdict("unread", fault=say(error))
            verdicts = Marking(self.graph, self.slips, typed).verdicts()
            return {one: unread[one] if one in unread else verdicts[one.quantity] for one in ordered}

    def _called(self, quantity: Quantity, shown: Worked, in_table: str) -> str:
        """A count is called by the line that shows it alone, or else by what was counted."""
        own = quantity.node.line
        if own.numbers is None and not (shown.label and np.size(shown.settled) == 1):
            return own.label
        return shown.label or in_table

    def _tell_apart(self, settings: Sequence[Sequence[str]]) -> None:
        """A label such as "A to centre 1" recurs in every round. Each gets as much of its setting as it needs."""
        labels = [question.label for question in self.questions]
        for part in zip(*settings, strict=True):
            found_in: dict[str, set[str]] = {}
            for label, words in zip(labels, part, strict=True):
                found_in.setdefault(label, set()).add(words)
            labels = [
                _("{label} ({where})", label=label, where=words) if words and len(found_in[label]) > 1 else label
                for label, words in zip(labels, part, strict=True)
            ]
        totals, seen = Counter(labels), Counter[str]()
        for place, label in enumerate(labels):
            if totals[label] > 1:
                seen[label] += 1
                labels[place] = _("{label} ({where})", label=label, where=seen[label])
        self.questions = [replace(one, label=label) for one, label in zip(self.questions, labels, strict=True)]
        self._asked = {question.quantity: question for question in self.questions}


def _place(question: Question) -> list[float]:
    """An operand comes before its line."""
    return [*map(int, question.id.split(".")), math.inf]


def _number(answer: Answer) -> float:
    if isinstance(answer, str):
        return math.nan if is_undefined(answer) else number_typed(answer)
    try:
        return float(answer)
    except (TypeError, ValueError, OverflowError):
        raise InputError(N_("An answer is one number, or text such as “2/3”.")) from None


def _value_of(numbers: Expr) -> Any:
    with np.errstate(all="ignore"):
        return numbers.value()


def _entries(parts: Sequence[Any]) -> Iterator[tuple[Worked | Expr, str, str]]:
    """Each with the title of its table, and its row and column there."""
    for part in parts:
        if isinstance(part, Worked):
            yield part, "", ""
        elif isinstance(part, Tabulated):
            for row in (part.header, *part.rows):
                for heading, entry in zip(part.header, row, strict=False):
                    if isinstance(entry, Worked | Expr):
                        yield entry, part.title, ", ".join(filter(None, map(_words, (row[0], heading))))


def _words(entry: Entry) -> str:
    if isinstance(entry, Math):
        return Plain().formula(entry.latex, entry.names)
    return entry if isinstance(entry, str) else ""


def _label(quantity: Quantity, in_table: str) -> str:
    line = quantity.node.line
    is_count = line.numbers is None
    label = (in_table if is_count else "") or line.label or in_table or Plain().formula(line.formula, line.names)
    if len(quantity.node.values) == 1:
        return label
    shape = np.shape(line.settled)
    row, column = divmod(quantity.entry, shape[1])
    if 1 in shape:
        return _("{label}, entry {n}", label=label, n=quantity.entry + 1)
    return _("{label}, row {row}, column {column}", label=label, row=row + 1, column=column + 1)

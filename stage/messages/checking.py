"""Messages about a paper that a student fills in, which each names by its key."""

from typing import ClassVar

from byhand.homework.checking.hints import RESULT

from ..attempts import with_attempt
from ..state import Attempt, State, without
from .base import Message

_LONGEST_KEPT = 1000


class Write(Message, frozen=True):
    """Empty text takes an answer back."""

    quiet: ClassVar[bool] = True
    paper: str
    question: str
    text: str

    def apply(self, state: State) -> State:
        answers = without(state.attempts.get(self.paper, Attempt()).answers, self.question)
        if self.text.strip():
            answers[self.question] = self.text[:_LONGEST_KEPT]
        return with_attempt(state, self.paper, answers=answers)


class Hint(Message, frozen=True):
    """Show the hints up to this one. 0 hides them."""

    quiet: ClassVar[bool] = True
    paper: str
    question: str
    level: int

    def apply(self, state: State) -> State:
        hints = without(state.attempts.get(self.paper, Attempt()).hints, self.question)
        if self.level > 0:
            hints[self.question] = min(self.level, RESULT)
        return with_attempt(state, self.paper, hints=hints)


class ClearPaper(Message, frozen=True):
    paper: str

    def apply(self, state: State) -> State:
        return with_attempt(state, self.paper, answers={}, hints={})

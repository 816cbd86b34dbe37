"""Messages that walk through a lesson, and put one together."""

import sys
from dataclasses import replace
from pathlib import Path

from byhand.homework.handouts import assignment_in
from byhand.lab import saved
from byhand.pages import TOPICS

from .. import labs, opening
from ..state import State, without
from .assignment import with_assignment
from .base import Message, lab_at

SHIPPED = {topic.path: Path(__file__).parents[2] / "lessons" / f"{topic.path}.json" for topic in TOPICS}


def with_lesson(state: State, raw: bytes) -> State:
    lesson = saved.loads(raw, lab_at)
    if lesson.assignment:
        return with_assignment(state, assignment_in(lesson))
    return TurnTo(0).apply(replace(state, lesson=lesson))


def _drafted(state: State, lesson: saved.Lesson) -> State:
    saved.check_pages(len(state.draft) + len(lesson.experiments))
    pages = dict(enumerate(lesson.experiments, state.pages_drafted))
    title = state.draft_title or saved.in_language(lesson.title)
    return replace(state, draft={**state.draft, **pages}, draft_title=title, pages_drafted=max(pages) + 1)


class OpenLesson(Message, frozen=True):
    topic: str

    def apply(self, state: State) -> State:
        return with_lesson(state, SHIPPED[self.topic].read_bytes())


class TurnTo(Message, frozen=True):
    """A clicker that goes back a page goes to its end, so that one press too many can be taken back."""

    index: int
    at_end: bool = False

    def apply(self, state: State) -> State:
        if not (state.lesson and 0 <= self.index < len(state.lesson.experiments)):
            return state
        page = state.lesson.experiments[self.index]
        page = replace(page, step=sys.maxsize) if self.at_end else page
        return replace(opening.with_saved_page(state, page), lesson_at=self.index)


class CloseLesson(Message, frozen=True):
    def apply(self, state: State) -> State:
        return replace(state, lesson=None)


class AddPage(Message, frozen=True):
    lab: str

    def apply(self, state: State) -> State:
        return _drafted(state, saved.Lesson("", [labs.experiment_of(state, lab_at(self.lab))]))


class EditLesson(Message, frozen=True):
    def apply(self, state: State) -> State:
        return _drafted(state, state.lesson) if state.lesson else state


class RestoreDraft(Message, frozen=True):
    """From the copy that the browser kept. The pages get their numbers back, for messages that still wait."""

    raw: bytes
    numbers: tuple[int, ...]

    def apply(self, state: State) -> State:
        lesson = saved.loads(self.raw, lab_at)
        draft = dict(zip(self.numbers, lesson.experiments, strict=True))
        return replace(state, draft=draft, draft_title=saved.in_language(lesson.title), pages_drafted=max(draft) + 1)


class SetTitle(Message, frozen=True):
    text: str

    def apply(self, state: State) -> State:
        return replace(state, draft_title=self.text)


class SetNotes(Message, frozen=True):
    """Notes in several languages change in the visitor's alone."""

    page: int
    text: str

    def apply(self, state: State) -> State:
        if not (page := state.draft.get(self.page)):
            return state
        notes = self.text if isinstance(page.notes, str) else {**page.notes, state.language: self.text}
        return replace(state, draft={**state.draft, self.page: replace(page, notes=notes)})


class MovePageUp(Message, frozen=True):
    page: int

    def apply(self, state: State) -> State:
        order = list(state.draft)
        if self.page not in order[1:]:
            return state
        place = order.index(self.page)
        order.insert(place - 1, order.pop(place))
        return replace(state, draft={number: state.draft[number] for number in order})


class RemovePage(Message, frozen=True):
    page: int

    def apply(self, state: State) -> State:
        return replace(state, draft=without(state.draft, self.page))

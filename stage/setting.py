"""The assignment that a visitor is setting."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from byhand.data import Table
from byhand.engine.errors import InputError
from byhand.homework.assignments import Assignment, Shown, Task, Typed
from byhand.i18n import N_
from byhand.lab.saved import Experiment
from byhand.lazy import lazy

ASSIGNMENTS = "assignments"  # the page
MOST_TASKS = 20


@dataclass(frozen=True)
class Removed:
    place: int
    number: int
    task: Task


@dataclass(frozen=True)
class Setting:
    """A task is known by its number, which no other ever has, so that a late message cannot land on a neighbour."""

    assignment: Assignment = field(default_factory=Assignment)
    numbers: tuple[int, ...] = ()
    count: int = 0  # of the numbers given out
    typed: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by box, as it was typed
    removed: Removed | None = None
    aside: Assignment | None = None  # the one that an opened file took the place of

    @property
    def tasks(self) -> dict[int, Task]:
        return dict(zip(self.numbers, self.assignment.tasks, strict=True))

    @lazy
    def stamp(self) -> str:
        """No other setting has it."""
        return secrets.token_hex(8)

    @property
    def is_begun(self) -> bool:
        return bool(self.assignment.tasks or self.assignment.title)

    @property
    def every_task(self) -> list[Task]:
        """With those that can be brought back."""
        removed = [self.removed.task] if self.removed else []
        return [*self.assignment.tasks, *removed, *(self.aside.tasks if self.aside else ())]

    def with_tasks(self, tasks: Mapping[int, Task]) -> Self:
        if len(tasks) > MOST_TASKS:
            raise InputError(N_("An assignment can have at most {n} exercises."), n=MOST_TASKS)
        assignment = replace(self.assignment, tasks=tuple(tasks.values()))
        return replace(
            self, assignment=assignment, numbers=tuple(tasks), count=max([self.count, *(n + 1 for n in tasks)])
        )

    def adding(self, task: Task) -> Self:
        return self.with_tasks(self.tasks | {self.count: task})

    def opening(self, assignment: Assignment) -> "Setting":
        """The one that was here is set aside."""
        opened = Setting(assignment, count=self.count, aside=self.assignment if self.is_begun else self.aside)
        return opened.with_tasks(dict(enumerate(assignment.tasks, self.count)))

    def without_data(self) -> Self:
        kept = self.with_tasks({number: task for number, task in self.tasks.items() if not is_private(task)})
        owners = {ASSIGNMENTS, *map(owner_of, kept.numbers)}
        aside = self.aside and replace(self.aside, tasks=tuple(t for t in self.aside.tasks if not is_private(t)))
        removed = None if self.removed and is_private(self.removed.task) else self.removed
        typed = {box: text for box, text in self.typed.items() if box[0] in owners}
        return replace(kept, typed=typed, removed=removed, aside=aside)


def owner_of(number: int) -> str:
    """What a task's boxes belong to."""
    return f"{ASSIGNMENTS} {number}"


def is_private(task: Task) -> bool:
    """Whether it is on the visitor's own table or givens."""
    source = task.source
    return isinstance(source, Typed) or (isinstance(source, Shown) and Experiment(source.setup).lacks_table)


def tables_of(tasks: Iterable[Task]) -> set[Table]:
    return {task.source.table for task in tasks if isinstance(task.source, Shown) and task.source.table}

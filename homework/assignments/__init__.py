"""Homework that can be marked: what the teacher sets, and each student's own variant of it."""

from .model import MOST_STUDENTS, Ask, Assignment, Generated, Shown, Source, Task, Typed
from .variants import Asked, Kind, Variant, default_wording, kinds_of, sizes_of, title_of, usual_asks, variants

__all__ = [
    "MOST_STUDENTS",
    "Ask",
    "Asked",
    "Assignment",
    "Generated",
    "Kind",
    "Shown",
    "Source",
    "Task",
    "Typed",
    "Variant",
    "default_wording",
    "kinds_of",
    "sizes_of",
    "title_of",
    "usual_asks",
    "variants",
]


def variants_of(assignment, place):
    from dataclasses import replace

    return (row[0] for row in variants(replace(assignment, tasks=(assignment.tasks[place],))))


def conventions_of(source):
    return {}

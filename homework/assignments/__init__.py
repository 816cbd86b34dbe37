"""Homework that can be marked: what the teacher sets, and each student's own variant of it."""

from .kinds import Kind
from .model import MOST_STUDENTS, Ask, Assignment, Generated, Shown, Source, Task, Typed
from .questions import kinds_of, usual_asks
from .sources import can_tie, conventions_of, default_wording, sizes_of, title_of
from .variants import Asked, Variant, variants, variants_of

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
    "can_tie",
    "conventions_of",
    "default_wording",
    "kinds_of",
    "sizes_of",
    "title_of",
    "usual_asks",
    "variants",
    "variants_of",
]

"""What a teacher sets. None of it depends on the language, apart from the teacher's own words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from byhand.data import Table
from byhand.lab import DataChoice
from byhand.lab.run import Setup

from ..exercise import UNDECIDED

MOST_STUDENTS = 500


@dataclass(frozen=True)
class Generated:
    """One of `/solve`'s methods, on givens that are made up for each student.

    conventions: values of the method's controls, in place of the usual ones.
    size: out of `sizes_of`. None is the usual one.
    """

    method: str
    conventions: Mapping[str, Any] = field(default_factory=dict)
    size: int | None = None


@dataclass(frozen=True)
class Typed:
    """An exercise from `/solve`: the text in its box, with the `answers` and `wish` of an `Exercise`.

    size: how many of its table's rows each student gets. None gives everyone the whole exercise.
    """

    method: str
    text: str
    conventions: Mapping[str, Any] = field(default_factory=dict)
    wish: DataChoice = UNDECIDED
    size: int | None = None


@dataclass(frozen=True)
class Shown:
    """A lab's view as it stands, on a built-in dataset or on the teacher's `table`.

    size: how many rows each student gets. None gives everyone the same.
    """

    setup: Setup
    table: Table | None = None
    size: int | None = None


Source = Generated | Typed | Shown


@dataclass(frozen=True)
class Ask:
    """`kind` is the id of one of `kinds_of(source)`. Where that is several numbers, they share the marks equally."""

    kind: str
    marks: float = 1


@dataclass(frozen=True)
class Task:
    """wording: plain text, or "" for `default_wording`.

    asks: none for `usual_asks`.
    ties: whether each variant is to have a tie, for the conventions to break. Otherwise none has one.
    """

    source: Source
    wording: str = ""
    asks: tuple[Ask, ...] = ()
    ties: bool = False


@dataclass(frozen=True)
class Assignment:
    title: str = ""
    seed: int = 1
    students: int = 30
    tasks: tuple[Task, ...] = ()

"""The settings of a lab. Each control reads and writes its own value as text, for links and for typing."""

import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from byhand.engine.errors import InputError
from byhand.i18n import N_

if TYPE_CHECKING:
    from .problem import Problem

Rows = tuple[tuple[float, ...], ...]


class Settings(dict[str, Any]):
    """Every control's value by name, also as attributes. `task` says how the target is taken."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


@dataclass(frozen=True)
class Control:
    """`name` is the input's name, the key in the address and, where there is one, the engine's parameter."""

    name: str
    label: str
    default: Any
    _: KW_ONLY
    when: Mapping[str, Any] = field(default_factory=dict)  # shown only for these values: {"kernel": ("rbf", "poly")}
    help: str = ""
    advanced: bool = False  # folded under "More controls"
    on_data: bool = False  # in the data's own terms, so a handle holds only for the data that it was placed on
    replaces_data: bool = False  # while it has a value, the view takes no data
    clears: tuple[str, ...] = ()  # controls that would overrule this one, and go back to their defaults when it is set
    rewinds: bool = False  # setting it goes back to the step that the scene opens on

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def format(self, value: Any) -> str:
        return "" if value is None else str(value)

    def check(self, value: Any, problem: "Problem") -> None:
        """Raises InputError where a value that can be read does not fit the data, so that the scene leaves it out."""

    def reads_like(self, other: "Control") -> bool:
        """Whether the two differ only in how and when they are shown."""
        return replace(self, label=other.label, help=other.help, when=other.when, advanced=other.advanced) == other

    def applies(self, settings: Settings) -> bool:
        return all(settings[key] in (ok if isinstance(ok, tuple) else (ok,)) for key, ok in self.when.items())


@dataclass(frozen=True)
class Number(Control):
    """A slider from `low` to `high`. Any value between them can be typed."""

    low: float
    high: float
    step: float = 0.01

    def parse(self, text: str) -> float:
        return self._within(parse_number(text))

    def format(self, value: float) -> str:
        return format_number(value)

    def _within(self, value: float) -> float:
        if not self.low <= value <= self.high:
            raise InputError(N_("It must be between {low} and {high}."), low=self.low, high=self.high)
        return value


@dataclass(frozen=True)
class Count(Number):
    """`room` gives the most that the budget allows on an upload. A scene is given no more, and the page says so."""

    step: float = 1
    room: Callable[["Problem", Settings], int] | None = field(default=None, kw_only=True, compare=False)

    def parse(self, text: str) -> int:
        value = super().parse(text)
        if not value.is_integer():
            raise InputError(N_("It must be a whole number."))
        return int(value)


@dataclass(frozen=True)
class LogScale(Number):
    """A slider over 1, 2, 5, 10, … `also` adds the ends that a log scale lacks: 0, or infinity."""

    also: tuple[float, ...] = ()

    def parse(self, text: str) -> float:
        value = math.inf if text.strip().lower() in ("inf", "∞") and math.inf in self.also else parse_number(text)
        return value if value in self.also else self._within(value)

    def ladder(self, current: float) -> list[float]:
        """The slider's stops, with `current` among them. A sweep of this control has one frame for each."""
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        stops = (float(f"{lead}e{power}") for power in powers for lead in (1, 2, 5))
        inner = (stop for stop in stops if self.low < stop < self.high)
        return sorted(map(float, {self.low, self.high, current, *self.also, *inner}))


@dataclass(frozen=True)
class Choice(Control):
    options: Mapping[str, str]  # id to label

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise InputError(N_("It must be one of {options}."), options=", ".join(self.options))
        return text


@dataclass(frozen=True)
class Switch(Control):
    def parse(self, text: str) -> bool:
        if text.lower() not in ("1", "true", "on", "0", "false", "off"):
            raise InputError(N_("It must be one of {options}."), options="0, 1")
        return text.lower() in ("1", "true", "on")

    def format(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Text(Control):
    longest: int = 2000

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(N_("It can have at most {n} characters."), n=self.longest)
        return text


@dataclass(frozen=True)
class Case(Text):
    """A new row to predict, with a field for each feature. Its text is one line of CSV, which `typed.case_of` reads."""

    default: Any = ""
    on_data: bool = field(default=True, kw_only=True)


@dataclass(frozen=True)
class Matrix(Control):
    """Typed rows of numbers, such as starting centres or a transition matrix. Left empty, its value is None."""

    columns: int | None = None
    most: int = 30  # rows, and columns

    def parse(self, text: str) -> Rows | None:
        lines = [line.strip(" \t\r,[]()") for line in re.split(r"[;；\n]", text)]
        rows = tuple(tuple(map(parse_number, re.split(r"[\s,，]+", line))) for line in lines if line)
        if any(len(row) != (self.columns or len(rows[0])) for row in rows):
            raise InputError(N_("Every row needs {n} numbers."), n=self.columns or len(rows[0]))
        if rows and max(len(rows), len(rows[0])) > self.most:
            raise InputError(N_("It can have at most {n} rows and columns."), n=self.most)
        return rows or None

    def format(self, value: Sequence[Sequence[float]] | None) -> str:
        return ";".join(",".join(map(format_number, row)) for row in value or ())


@dataclass(frozen=True)
class Point(Control):
    """A handle on the picture, such as a probe, as a tuple of coordinates. None leaves the place to the lab."""

    default: Any = None
    on_data: bool = field(default=True, kw_only=True)
    # How many numbers it takes, where that is not one for each feature.
    sizes: Callable[["Problem"], Collection[int]] | None = field(default=None, kw_only=True)

    def parse(self, text: str) -> tuple[float, ...] | None:
        return tuple(map(parse_number, re.findall(r"[^\s,，()（）]+", text))) or None

    def check(self, value: tuple[float, ...] | None, problem: "Problem") -> None:
        sizes = self.sizes(problem) if self.sizes else [len(problem.features)]
        if value is not None and len(value) not in sizes:
            raise InputError(N_("Numbers needed: {k}. Given: {n}."), k=" / ".join(map(str, sizes)), n=len(value))

    def format(self, value: Sequence[float] | None) -> str:
        return ",".join(map(format_number, value or ()))


@dataclass(frozen=True)
class Position(Control):
    """A handle that slides along one axis, such as a threshold. None leaves the place to the lab."""

    default: Any = None
    on_data: bool = field(default=True, kw_only=True)
    is_main: bool = field(default=False, kw_only=True)  # its box stands with the main controls, unlike most handles'

    def parse(self, text: str) -> float | None:
        return parse_number(text) if text.strip() else None

    def format(self, value: float | None) -> str:
        return "" if value is None else format_number(value)


@dataclass(frozen=True)
class FromData(Control):
    """One of a list that the data decides, such as a feature or a row. The scene always gets one of the list."""

    options: Callable[["Problem"], Sequence[str]]
    on_data: bool = field(default=True, kw_only=True)

    def parse(self, text: str) -> str | None:
        return text or None


@dataclass(frozen=True)
class Grid(Control):
    """A small editable table. Each row is a name followed by numbers: (("sun", 0.5, 0.25), …)."""

    headers: tuple[str, ...]
    most: int = 16

    def cells(self, text: str) -> list[list[str]]:
        return [[_unescaped(cell) for cell in line.split(",")] for line in text.split(";") if line.strip(" ,")]

    def parse(self, text: str) -> tuple[tuple[Any, ...], ...]:
        """A cell that is still blank counts as 0."""
        rows = []
        for name, *cells in self.cells(text):
            if len(cells) != len(self.headers) - 1:
                raise InputError(N_("Every row needs a name and {n} numbers."), n=len(self.headers) - 1)
            rows.append((name, *(parse_number(cell or "0") for cell in cells)))
        if not 1 <= len(rows) <= self.most:
            raise InputError(N_("It needs 1 to {n} rows."), n=self.most)
        return tuple(rows)

    def format(self, value: Sequence[Sequence[Any]]) -> str:
        """A cell may be text already, such as "1/3", or the "{y}" of a handle."""
        names = (str(row[0]).replace("%", "%25").replace(",", "%2C").replace(";", "%3B") for row in value)
        cells = ([cell if isinstance(cell, str) else format_number(cell) for cell in row[1:]] for row in value)
        return ";".join(",".join([name, *row]) for name, row in zip(names, cells, strict=True))


SCALE = Switch(
    "scale",
    N_("Standardise the columns"),
    True,
    help=N_("The model sees z = (x − mean) / standard deviation, both taken from the training rows."),
)
SPREAD = Choice(
    "spread",
    N_("Standard deviation divides by"),
    "n",
    {"n": "n", "n-1": "n − 1"},
    when={"scale": True},
    advanced=True,
)


def probe_control(**options: Any) -> Point:
    """The handle that picks the point whose prediction is explained."""
    return Point("probe", N_("Probe"), **options)


def parse_number(text: str) -> float:
    """A finite decimal or a fraction such as 1/3."""
    top, slash, bottom = text.replace("−", "-").partition("/")
    try:
        value = float(top) / (float(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not abs(value) < 1e100:
        raise InputError(N_("“{text}” is not a number that can be used here."), text=text[:40])
    return value


def format_number(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0")


def _unescaped(cell: str) -> str:
    return cell.replace("%2C", ",").replace("%3B", ";").replace("%25", "%")

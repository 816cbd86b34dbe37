"""What a traced run leaves behind, and the moments in it at which a step can end. Counts start at 1."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from byhand.lab.controls import Settings

from .source import Function, Source, Statement
from .values import Value

Values = dict[str, dict[str, Value]]  # by name, then by the name itself or each of its parts


class NotTracedError(LookupError):
    """The run was given up before this moment, or never came to it."""


class Entry(NamedTuple):
    """A statement that has run, and what the names that it may have changed then held."""

    statement: Statement
    values: Values


@dataclass(frozen=True)
class Moment:
    """Just after the entry `end`. A step runs from the end of the step before, unless it has a `begin`."""

    call: "Call"
    end: int
    begin: int | None = None
    record: int | None = None  # the yield whose record is shown beside the names
    is_past_end: bool = False  # the view goes on, where the function has returned

    def since(self, name: str) -> "Moment":
        """Beginning where `name` was last set."""
        return replace(self, begin=max(at for at in self.call.settings_of[name] if at <= self.end))

    def alone(self) -> "Moment":
        """With the statement that it ends on, and no other."""
        return replace(self, begin=self.end)

    def with_record(self, count: int) -> "Moment":
        return replace(self, record=count) if 0 < count <= len(self.call.records) else self


@dataclass(eq=False)
class Call:
    """One call of a watched function. The first entry is its `def`, with the arguments."""

    source: Source
    entries: list[Entry] = field(default_factory=list)
    settings_of: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # the entries that set a name
    yields: list[int] = field(default_factory=list)  # entries
    records: list[dict[str, Value]] = field(default_factory=list)
    cut_short: bool = False

    def argument(self, name: str) -> Value:
        """By name, or `name.part`."""
        return self.entries[0].values[name.partition(".")[0]][name]

    def values_of(self, name: str) -> list[Value]:
        """Each that it was set to."""
        return [self.entries[at].values[name][name] for at in self.settings_of.get(name, ())]

    @property
    def start(self) -> Moment:
        """What comes before the first loop or yield."""
        stops = (at for at, entry in enumerate(self.entries) if entry.statement.is_loop or entry.statement.yields)
        return Moment(self, next(stops, 1) - 1)

    @property
    def end(self) -> Moment:
        if self.cut_short:
            raise NotTracedError
        return Moment(self, len(self.entries) - 1)

    def set(self, name: str, count: int = 1) -> Moment:
        """When `name` is set for that time. An argument is set once by the call itself."""
        return self._counted(self.settings_of.get(name, []), count)

    def yielded(self, count: int) -> Moment:
        return self._counted(self.yields, count).with_record(count)

    def round(self, count: int) -> Moment:
        """The end of the pass through its loop that made this yield, or the yield itself if the pass has another."""
        moment = self.yielded(count)
        loop = self.entries[moment.end].statement.loop
        if loop is None or moment.record is None:
            return moment
        for at in range(moment.end + 1, len(self.entries)):
            statement = self.entries[at].statement
            if statement.yields:
                return moment
            if statement.lines.start == loop:
                return replace(moment, end=at - 1)
        return replace(moment, end=len(self.entries) - 1)

    def _counted(self, places: list[int], count: int) -> Moment:
        """Before the first is the start, and after the last the end."""
        if count < 1:
            return self.start
        return Moment(self, places[count - 1]) if count <= len(places) else replace(self.end, is_past_end=True)


@dataclass(eq=False)
class Trace:
    settings: Settings
    calls: list[Call] = field(default_factory=list)

    def all_of(self, function: Function) -> list[Call]:
        return [call for call in self.calls if call.source.function is function]

    def of(self, *functions: Function, call: int = 0) -> Call:
        """Of the first of these functions that ran. `call` indexes its calls."""
        calls = next(filter(None, map(self.all_of, functions)), [])
        if not -len(calls) <= call < len(calls):
            raise NotTracedError
        return calls[call]

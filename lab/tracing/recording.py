"""Running something under `sys.settrace`, on this thread alone, with only the named functions watched."""

import sys
import time
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import lru_cache, wraps
from types import CodeType, FrameType
from typing import Any, ParamSpec, TypeVar

from .calls import Call, Entry, Values
from .source import Function, Source, source_of
from .values import Value, copied

P = ParamSpec("P")
T = TypeVar("T")

MOST_SECONDS = 8.0  # of this thread's own time
MOST_BYTES = 48 * 2**20
_OVERHEAD = 400  # bytes that an entry or a value takes besides its numbers

_is_tracing = ContextVar("is_tracing", default=False)


class _Spent(BaseException):
    """Ends the traced run. It is no Exception, so that nothing on the way can catch it."""


def shared_cache(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for a fit that all visitors share. A traced run goes past it, since it has to run the code."""

    def decorated(compute: Callable[P, T]) -> Callable[P, T]:
        cached: Any = lru_cache(most)(compute)

        @wraps(compute)
        def either(*arguments: P.args, **options: P.kwargs) -> T:
            chosen: Callable[P, T] = compute if _is_tracing.get() else cached
            return chosen(*arguments, **options)

        return either

    return decorated


def recorded(functions: Iterable[Function], work: Callable[[], object]) -> list[Call]:
    """Every call of these functions that `work` makes, as far as the bounds on time and memory allow."""
    recorder = _Recorder(functions)
    other, token = sys.gettrace(), _is_tracing.set(True)
    sys.settrace(recorder.entered)
    try:
        work()
    except _Spent:
        for call in recorder.unfinished:
            call.cut_short = True
    finally:
        sys.settrace(other)
        _is_tracing.reset(token)
    return recorder.calls


class _Recorder:
    def __init__(self, functions: Iterable[Function]) -> None:
        self.calls: list[Call] = []
        self.unfinished: set[Call] = set()
        self._sources: dict[int, Source] = {}  # by the id of the code, since code is slow to hash
        for source in map(source_of, functions):
            named = (one for one in source.code.co_consts if isinstance(one, CodeType) and one.co_name[0] != "<")
            self._sources |= {id(code): source for code in (source.code, *named)}
        self._latest: dict[Source, _Watcher] = {}
        self._bytes = 0
        self._deadline = time.thread_time() + MOST_SECONDS

    def entered(self, frame: FrameType, event: str, argument: Any) -> Any:
        source = self._sources.get(id(frame.f_code))
        if source is None:
            return None
        if frame.f_trace:  # a generator goes on
            return frame.f_trace
        if frame.f_code is not source.code:  # a function within it, whose lines are among its own
            outer = self._latest[source]
            outer.call.entries.append(Entry(outer.running, {}))
            return _Watcher(self, outer.call, frame)
        call = Call(source)
        self.calls.append(call)
        self.unfinished.add(call)
        self._latest[source] = _Watcher(self, call, frame)
        return self._latest[source]

    def charge(self, values: Iterable[Value]) -> None:
        self._bytes += _OVERHEAD + sum(_OVERHEAD + value.entries.nbytes for value in values)
        if self._bytes > MOST_BYTES or time.thread_time() > self._deadline:
            raise _Spent


class _Watcher:
    """Of one frame. A statement is noted when it is over, which the next line, a yield or the return shows."""

    def __init__(self, recorder: _Recorder, call: Call, frame: FrameType) -> None:
        self._recorder = recorder
        self.call = call
        self.running = call.source.statements.get(frame.f_code.co_firstlineno, call.source.head)  # past any decorator
        self._note(frame, self.running.sets)
        self._is_noted = True

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            statement = self.call.source.statements[frame.f_lineno]
            if statement is not self.running:
                self._finish(frame)
                self.running, self._is_noted = statement, False
        elif event == "return":
            self._returned(frame, argument)
        return self

    def _returned(self, frame: FrameType, argument: Any) -> None:
        self._finish(frame)
        if self.running.yields and argument is not None:
            record = copied("yield", argument)
            self._recorder.charge(record.values())
            self.call.yields.append(len(self.call.entries) - 1)
            self.call.records.append(record)
        elif frame.f_code is self.call.source.code:
            self._recorder.unfinished.discard(self.call)

    def _finish(self, frame: FrameType) -> None:
        if not self._is_noted:
            self._note(frame, () if self.running.is_def else self.running.sets)
            self._is_noted = True

    def _note(self, frame: FrameType, sets: tuple[str, ...]) -> None:
        held, call = frame.f_locals, self.call
        names = (name for name in (*sets, *self.running.calls_on) if name in held and name != "_")
        values: Values = {name: copied(name, held[name], call.source.parts) for name in names}
        self._recorder.charge(value for parts in values.values() for value in parts.values())
        for name in sets:
            call.settings_of[name].append(len(call.entries))
        call.entries.append(Entry(self.running, values))

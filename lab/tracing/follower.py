"""Each step of a scene as a stretch of the traced run: the lines that ran in it, and the names on those lines."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import partial

from byhand.lab.run import Run
from byhand.lab.scene import Scene
from byhand.lazy import lazy

from .algorithm import Algorithm
from .calls import Call, Moment, NotTracedError, Trace
from .recording import recorded
from .source import Source, source_of
from .values import Value


@dataclass(frozen=True)
class Held:
    """A name, or a part of what it holds, at the end of a step."""

    label: str
    value: Value
    before: Value | None  # at the step's beginning
    is_set: bool  # by this step
    is_updated: bool  # the step used the value from before, and then replaced it


@dataclass(frozen=True)
class Stretch:
    """It has no lines where the trace was given up before this step."""

    source: Source
    lines: tuple[int, ...] = ()
    held: tuple[Held, ...] = ()
    is_past_end: bool = False


@dataclass(eq=False)
class Follower:
    """It runs the view again when first asked, on a problem that has no fits in its cache."""

    run: Run
    algorithm: Algorithm

    def stretch(self, step: int) -> Stretch:
        trace = self._of_frame(step) if self.algorithm.in_frames else self._of_scene
        try:
            moment = self.algorithm.at(trace, step)
        except NotTracedError:
            return Stretch(trace.calls[-1].source if trace.calls else source_of(self.algorithm.functions[0]))
        begin = self._begin(trace, step, moment) if moment.begin is None else moment.begin
        entries = moment.call.entries[begin : moment.end + 1]
        lines = sorted({line for entry in entries for line in entry.statement.lines})
        held = _held(moment, begin, self.algorithm.hiding)
        return Stretch(moment.call.source, tuple(lines), tuple(held), moment.is_past_end)

    @lazy
    def _of_scene(self) -> Trace:
        return Trace(self.run.settings, recorded(self.algorithm.functions, self._scene_afresh))

    def _of_frame(self, step: int) -> Trace:
        work = partial(self.run.scene.frame, step)
        return Trace(self.run.settings, recorded(self.algorithm.functions, work))

    def _scene_afresh(self) -> Scene:
        return self.run.view.scene(replace(self.run.problem), self.run.settings)

    def _begin(self, trace: Trace, step: int, moment: Moment) -> int:
        """After the nearest earlier step that ended sooner. Steps that end together share their lines."""
        steps = self.run.scene.steps
        for place in reversed(range(bisect_left(steps, step))):
            earlier = self.algorithm.at(trace, int(steps[place]))
            if earlier.call is not moment.call:
                break
            if earlier.end < moment.end:
                return earlier.end + 1
        return 0


def _held(moment: Moment, begin: int, hiding: tuple[str, ...]) -> list[Held]:
    """What the step set, in the order in which it did, then its record, then what it only read."""
    call, head = moment.call, moment.call.source.head
    first_read: dict[str, int] = {}
    last_set: dict[str, int] = {}
    parts: set[str] = set()
    for at in range(max(begin, 1), moment.end + 1):
        statement, values = call.entries[at]
        first_read = dict.fromkeys(statement.reads, at) | first_read
        last_set |= {name: at for name in values if name in statement.sets}
        parts |= statement.parts
    named = []
    for name in dict.fromkeys([*last_set, *sorted(first_read, key=first_read.__getitem__)] or head.sets):
        is_updated = name in first_read and first_read[name] <= last_set.get(name, moment.end)
        before = _latest(call, name, (first_read[name] if is_updated else max(begin, 1)) - 1)
        is_given = len(call.settings_of.get(name, ())) == 1 and name in head.sets
        for label, value in _latest(call, name, moment.end).items():
            if "." in label and is_given and label not in parts:
                continue  # the inner workings of a helper, such as a learner
            was = before.get(label)
            is_set = name in last_set or (was is not None and value.differences(was) != [])
            named.append(Held(label, value, was, is_set, is_set and is_updated))
    record = call.records[moment.record - 1] if moment.record else {}
    yielded = (Held(label, value, None, True, False) for label, value in record.items())
    found = [*(held for held in named if held.is_set), *yielded, *(held for held in named if not held.is_set)]
    found = [held for held in found if not {held.label, held.label.partition(".")[0]} & set(hiding)]
    plain = [held for held in found if "." not in held.label]
    return [held for place, held in enumerate(found) if not _is_repeated(held, [*plain, *found[:place]])]


def _latest(call: Call, name: str, end: int) -> dict[str, Value]:
    if name not in call.settings_of:
        return {}
    entries = (call.entries[at] for at in range(end, -1, -1))
    return next((entry.values[name] for entry in entries if name in entry.values), {})


def _is_repeated(held: Held, others: list[Held]) -> bool:
    """Whether it is a part of a record that only holds what is on show already."""
    if "." not in held.label:
        return False
    alike = [other for other in others if held.value.differences(other.value) == []]
    if held.value.shape or held.label.startswith("yield."):
        return any(other.is_set or not held.is_set for other in alike)
    return any(other.label.rpartition(".")[2] == held.label.rpartition(".")[2] for other in alike)

"""The questions of a view that has no recipe: the choices and lines of its first steps."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

from byhand.i18n import _, fmt
from byhand.lab import Frame, Pick, Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.notation import Plain
from byhand.lab.origins import Origin

from ..checking import Question
from .kinds import Blank, Kind, blanks_for
from .working import Working

_PICK = "pick"
_MOST_ENTRIES = 4  # of a line that is asked
_MOST_HANDED = 8  # lines among the givens
_MOST_LINES = 150  # behind a number that is worked on paper
_WORDS = re.compile(r"[−-]?\d+(?:\.\d+)?|[^\W\d]\w*")


def kinds_in(working: Working) -> Iterator[Kind]:
    """Those that a quiz would ask are marked as usual."""
    for place, frame in enumerate(working.frames.values()):
        named = [(_PICK, True)] if frame.pick else []
        named += [(name, line.ask) for name, line in _lines(frame.worked).items()]
        for name, is_usual in named:
            find = partial(_found, place, name)
            if blanks := find(working):
                yield Kind(f"{place}/{name}", blanks[0].label, find, is_usual)


def kind_called(kind_id: str) -> Kind | None:
    parts = re.fullmatch(r"(\d{1,3})/(\S+)", kind_id)
    return Kind(kind_id, kind_id, partial(_found, int(parts[1]), parts[2])) if parts else None


class Start(NamedTuple):
    """A number that a question's working starts from, with the line that names it, if one does."""

    origin: Origin
    value: float
    line: Worked | None

    @property
    def is_out_of_reach(self) -> bool:
        """A solver's result or a random draw cannot be had on paper."""
        return self.origin.kind in ("solver", "draw")


class _TooLong(Exception):
    pass


def starts_of(question: Question) -> Iterator[Start]:
    """The working is not followed past a number that the question's label tells."""
    graph = question.paper.graph

    def behind(numbers: Expr | None, line: Worked | None) -> Iterator[Start]:
        for leaf in numbers.operands() if numbers else ():
            source = graph.source(leaf)
            if isinstance(source, Origin):
                yield Start(source, leaf.args[0], line)
            elif source and source.is_bare:
                yield from behind(source.numbers, source)

    def is_told(value: float) -> bool:
        return not float(value).is_integer() and _is_named(fmt(abs(value)), [question.label.replace("−", " ")])

    waiting, seen = [question.quantity.node], {question.quantity.node}
    while waiting:
        node = waiting.pop()
        yield from (
            start for start in behind(node.line.numbers, None) if not (start.is_out_of_reach and is_told(start.value))
        )
        earlier = [
            *dict.fromkeys(one.node for one in graph.inputs(node) if one.node not in seen and not is_told(one.exact))
        ]
        seen.update(earlier)
        waiting += earlier
        if len(seen) > _MOST_LINES:
            raise _TooLong


def gives_away(blanks: Sequence[Blank]) -> bool:
    """Whether one's words name another's answer: its number, or its right option and not all of the wrong ones."""
    for blank in blanks:
        others = [other for other in blanks if other is not blank]
        said, question = [other.label for other in others], blank.question
        if isinstance(question, Question):
            if not round(question.answer, 9).is_integer() and _is_named(fmt(question.answer), said):
                return True
            continue
        picks = (other.question for other in others if isinstance(other.question, Pick))
        new_options = [option for pick in picks for option in pick.options if option not in question.options]
        for right in (question.options[i] for i in question.right):
            is_singled_out = _is_named(right, said) and not all(_is_named(one, said) for one in question.options)
            if not right.isdecimal() and (is_singled_out or _is_named(right, new_options)):
                return True
    return False


def _is_named(name: str, texts: Sequence[str]) -> bool:
    """By its words alone, so that “x > 3” names “x ≤ 3”, and “{C,E}” names “C + E”."""
    wanted = " ".join(_WORDS.findall(name))
    return any(f" {wanted} " in f" {' '.join(_WORDS.findall(text))} " for text in texts)


def _lines(lines: Sequence[Worked]) -> dict[str, Worked]:
    """Each by its formula, whatever rows that names, and by how many such came before it."""
    seen: Counter[int] = Counter()
    named = {}
    for line in lines:
        formula = crc32(re.sub(r"\d+|\s", "", line.formula).encode())
        named[f"{formula:08x}.{seen[formula]}"] = line
        seen[formula] += 1
    return named


def _labels(frame: Frame) -> list[str]:
    return [*(line.label for line in frame.worked), *([frame.pick.prompt] if frame.pick else [])]


def _found(place: int, name: str, working: Working) -> list[Blank]:
    if place >= len(working.frames):
        return []
    step, frame = [*working.frames.items()][place]

    def placed(label: str) -> str:
        others = (other for other in working.frames.values() if other is not frame)
        if not any(label in _labels(other) for other in others):
            return label
        return _("{label} ({where})", label=label, where=working.run.scene.place_of(step))

    if name == _PICK:
        pick = frame.pick
        return [Blank(placed(pick.prompt), pick)] if pick and 0 < len(pick.right) < len(pick.options) else []
    line = _lines(frame.worked).get(name)
    if line is None or line.result is None or line.numbers is None:
        return []
    asked = working.paper.blanks(line)
    if len(asked) > _MOST_ENTRIES or not all(isinstance(one, Question) and _is_workable(one) for one in asked):
        return []
    label, formula = placed(line.label), Plain().formula(line.formula.replace(r"\allowbreak", ""), line.names)
    return blanks_for(working, line, _("{label}: {formula}", label=label, formula=formula) if formula else label)


def _is_workable(question: Question) -> bool:
    """What is out of reach is put among the givens, which takes a name for it and room."""
    handed = set()
    try:
        for start in (start for start in starts_of(question) if start.is_out_of_reach):
            if start.line is None:
                return False
            handed.add(start.line.label)
    except _TooLong:
        return False
    return len(handed) <= _MOST_HANDED

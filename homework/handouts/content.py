"""What one student's sheet and mark scheme say, in any format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from itertools import groupby
from string import ascii_lowercase
from typing import Literal, NamedTuple

from byhand.i18n import _, fmt
from byhand.lab import Panel, Pick
from byhand.lab.outline import Tabulated

from ..assignments import Asked, Variant
from ..checking.shortening import LEAST_DIGITS, Interval, digits_of
from ..solution import Chapter

_DIGITS = 6  # of an answer, which is more than any student gives
_BOUND_DIGITS = 4
_MARK_DIGITS = 3
_PAGE_LINES = 26.5  # as high as a blank's, that a page has below its headings and conventions
_ROW_LINES = 0.75  # of a table's row
_MOST_LINES = 6


class Heading(NamedTuple):
    """Of an exercise. It names the student again, since pages come apart."""

    text: str
    aside: str


class Blank(NamedTuple):
    """A line for a number, or options to tick."""

    label: str
    unit: str = ""
    options: Sequence[str] = ()


class Lettered(NamedTuple):
    """A part of an exercise, with room to work above its blanks."""

    letter: str
    text: str
    marks: str
    blanks: Sequence[Blank]
    lines: int  # of room, those of its blanks among them


Block = Heading | Lettered | Chapter
Detail = Literal["answers", "solutions", "pictures"]  # how far a mark scheme goes


class Handout(NamedTuple):
    """It begins a page. All text is plain."""

    title: str
    student: str
    blocks: Sequence[Block]


def sheet_of(title: str, variants: Sequence[Variant]) -> Handout:
    blocks: list[Block] = [Chapter("", [_("Show your working. Give each number exactly, or to 3 significant digits.")])]
    for number, variant in enumerate(variants, 1):
        parts, stated = list(_parts(variant)), _stated(variant)
        rows = sum(len(part.rows) + 1 if isinstance(part, Tabulated) else 1 for part in stated.parts)
        lines = _room(rows, [len(part) for _letter, part in parts])
        blocks += [_heading(number, variant), stated]
        blocks += [_lettered(letter, part, lines) for letter, part in parts]
    name = _("Name:") + " " + "_" * 24
    return Handout(title or _("Assignment"), f"{_whose(variants)} · {name}", blocks)


def scheme_of(title: str, variants: Sequence[Variant], detail: Detail = "solutions") -> Handout:
    """Every exercise's answers come first, so that a sheet can be marked from one page."""
    rule = _(
        "Accept an answer that is exact, rounded or cut to two or more significant digits, or worked from numbers "
        "rounded to two or more decimals. “Accepted” gives the range of those with three digits or more."
    )
    blocks: list[Block] = [Chapter("", [rule])]
    for number, variant in enumerate(variants, 1):
        blocks += [_heading(number, variant), Chapter("", [_answers(variant), *variant.notes])]
    for number, variant in enumerate(() if detail == "answers" else variants, 1):
        heading = _("Solution of exercise {n}: {title}", n=number, title=variant.title)
        blocks.append(Heading(heading, _("Student {n}", n=variant.student)))
        blocks += _solution(variant, with_pictures=detail == "pictures")
    return Handout(_("Mark scheme: {title}", title=title) if title else _("Mark scheme"), _whose(variants), blocks)


def _parts(variant: Variant) -> Iterator[tuple[str, list[Asked]]]:
    """With their letters: (a) to (z), and then (aa)."""
    for place, (_part, asked) in enumerate(groupby(variant.asked, lambda one: one.part)):
        repeats, rest = divmod(place, len(ascii_lowercase))
        yield f"({ascii_lowercase[rest] * (repeats + 1)})", list(asked)


def marks_in_words(marks: float) -> str:
    shown = fmt(marks, _MARK_DIGITS)
    return _("1 mark") if shown == "1" else _("{n} marks", n=shown)


def _whose(variants: Sequence[Variant]) -> str:
    total = sum(asked.marks for variant in variants for asked in variant.asked)
    return _("Student {n}", n=variants[0].student) + " · " + marks_in_words(total)


def _heading(number: int, variant: Variant) -> Heading:
    return Heading(_("Exercise {n}: {title}", n=number, title=variant.title), _whose([variant]))


def _stated(variant: Variant) -> Chapter:
    paragraphs = [line for line in variant.wording.splitlines() if line.strip()]
    conventions = [" ".join(variant.conventions).replace("。 ", "。")] if variant.conventions else []
    return Chapter("", [*paragraphs, *variant.givens, *conventions])


def _room(rows: int, blanks: Sequence[int]) -> int:
    """The most lines that each part can have, with the exercise still on one page."""
    spare = _PAGE_LINES - rows * _ROW_LINES
    fitting = (n for n in range(_MOST_LINES, 1, -1) if sum(max(n, count) + 1 for count in blanks) <= spare)
    return next(fitting, 1)


def _lettered(letter: str, part: list[Asked], lines: int) -> Lettered:
    def blank(asked: Asked) -> Blank:
        label, question = asked.label if len(part) > 1 else "", asked.question
        return (
            Blank(label, options=question.options) if isinstance(question, Pick) else Blank(label, question.line.unit)
        )

    text = part[0].label if len(part) == 1 else part[0].heading or _("Find each of these.")
    return Lettered(letter, text, f"[{marks_in_words(sum(asked.marks for asked in part))}]", [*map(blank, part)], lines)


def _answers(variant: Variant) -> Tabulated:
    rows = [
        ["" if i else letter, asked.label, *_answer(asked), fmt(asked.marks, _MARK_DIGITS)]
        for letter, part in _parts(variant)
        for i, asked in enumerate(part)
    ]
    return Tabulated("", ["", _("Asked"), _("Answer"), _("Accepted"), _("Marks")], rows)


def _answer(asked: Asked) -> tuple[str, str]:
    """The answer, and what is accepted."""
    question = asked.question
    if isinstance(question, Pick):
        right = [question.options[place] for place in sorted(question.right)]
        return " / ".join(right), _("any of these") if len(right) > 1 else right[0]
    accepted = [span for span in question.accepted if _is_as_asked(span, question.answer)]
    low, high = _bound(accepted[0][0], ROUND_FLOOR), _bound(accepted[-1][1], ROUND_CEILING)
    answer = f"{fmt(question.answer, _DIGITS)} {question.line.unit}".strip()
    return answer, low if low == high else _("{low} to {high}", low=low, high=high)


def _is_as_asked(span: Interval, answer: float) -> bool:
    """1000 is right for 1098, but a range that began there would pass 1050 too."""
    return span[0] <= answer <= span[1] or digits_of(float(f"{span[1]:.7g}")) > LEAST_DIGITS


def _bound(number: float, outwards: str) -> str:
    """Short, and never inside what is accepted. An interval's own slack is dropped first."""
    digits = max(_BOUND_DIGITS, len(f"{abs(number):.0f}"))
    return fmt(float(Context(digits, outwards).create_decimal(f"{number:.7g}")), digits)


def _solution(variant: Variant, with_pictures: bool) -> Iterator[Chapter]:
    for chapter in variant.solution.chapters:
        parts = [part for part in chapter.parts if with_pictures or not isinstance(part, Panel)]
        if parts:
            yield chapter if len(parts) == len(chapter.parts) else replace(chapter, parts=parts)

"""What one student's sheet and mark scheme say, in any format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import Literal, NamedTuple

from byhand.i18n import _, fmt
from byhand.lab import Panel, Pick
from byhand.lab.outline import Tabulated

from ..assignments import Asked, Variant
from ..solution import Chapter

_DIGITS = 6  # of an answer, which is more than any student gives
_MARK_DIGITS = 3


class Heading(NamedTuple):
    """Of an exercise. It names the student again, since pages come apart."""

    text: str
    aside: str


class Blank(NamedTuple):
    """A lettered part with room to work, and then a line for its answer or options to tick."""

    letter: str
    label: str
    marks: str
    unit: str = ""
    options: Sequence[str] = ()


Block = Heading | Blank | Chapter
Detail = Literal["answers", "solutions", "pictures"]  # how far a mark scheme goes


class Handout(NamedTuple):
    """It begins a page. All text is plain."""

    title: str
    student: str
    blocks: Sequence[Block]


def sheet_of(title: str, variants: Sequence[Variant]) -> Handout:
    blocks: list[Block] = [Chapter("", [_("Show your working. Give each number exactly, or to 3 significant digits.")])]
    for number, variant in enumerate(variants, 1):
        blocks += [_heading(number, variant), _stated(variant)]
        blocks += [_blank(letter(place), asked) for place, asked in enumerate(variant.asked)]
    name = _("Name:") + " " + "_" * 24
    return Handout(title or _("Assignment"), f"{_whose(variants)} · {name}", blocks)


def scheme_of(title: str, variants: Sequence[Variant], detail: Detail = "solutions") -> Handout:
    """Every exercise's answers come first, so that a sheet can be marked from one page."""
    rule = _(
        "Accept an answer that is exact, rounded or cut to two or more significant digits, or worked from numbers "
        "rounded to two or more decimals. “Accepted” gives the least and the greatest of those."
    )
    blocks: list[Block] = [Chapter("", [rule])]
    for number, variant in enumerate(variants, 1):
        blocks += [_heading(number, variant), Chapter("", [_answers(variant), *variant.notes])]
    for number, variant in enumerate(() if detail == "answers" else variants, 1):
        heading = _("Solution of exercise {n}: {title}", n=number, title=variant.title)
        blocks.append(Heading(heading, _("Student {n}", n=variant.student)))
        blocks += _solution(variant, with_pictures=detail == "pictures")
    return Handout(_("Mark scheme: {title}", title=title) if title else _("Mark scheme"), _whose(variants), blocks)


def letter(place: int) -> str:
    """(a) to (z), and then (aa)."""
    repeats, rest = divmod(place, len(ascii_lowercase))
    return f"({ascii_lowercase[rest] * (repeats + 1)})"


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
    conventions = [" ".join(variant.conventions)] if variant.conventions else []
    return Chapter("", [*paragraphs, *variant.givens, *conventions])


def _blank(name: str, asked: Asked) -> Blank:
    blank = Blank(name, asked.label, f"[{marks_in_words(asked.marks)}]")
    if isinstance(asked.question, Pick):
        return blank._replace(options=asked.question.options)
    return blank._replace(unit=asked.question.line.unit)


def _answers(variant: Variant) -> Tabulated:
    rows = [
        [letter(place), asked.label, *_answer(asked), fmt(asked.marks, _MARK_DIGITS)]
        for place, asked in enumerate(variant.asked)
    ]
    return Tabulated("", ["", _("Asked"), _("Answer"), _("Accepted"), _("Marks")], rows)


def _answer(asked: Asked) -> tuple[str, str]:
    """The answer, and what is accepted."""
    question = asked.question
    if isinstance(question, Pick):
        right = [question.options[place] for place in sorted(question.right)]
        return " / ".join(right), _("any of these") if len(right) > 1 else right[0]
    accepted = question.accepted
    low, high = fmt(accepted[0][0], _DIGITS), fmt(accepted[-1][1], _DIGITS)
    answer = f"{fmt(question.answer, _DIGITS)} {question.line.unit}".strip()
    return answer, low if low == high else _("{low} to {high}", low=low, high=high)


def _solution(variant: Variant, with_pictures: bool) -> Iterator[Chapter]:
    for chapter in variant.solution.chapters:
        parts = [part for part in chapter.parts if with_pictures or not isinstance(part, Panel)]
        if parts:
            yield chapter if len(parts) == len(chapter.parts) else replace(chapter, parts=parts)

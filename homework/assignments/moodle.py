"""Moodle XML: a category for each task, with a Cloze question for each variant.

Moodle takes the first listed answer that a number falls in, and shows the first with full marks as the right one.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from xml.etree import ElementTree

from byhand.i18n import _
from byhand.lab import Pick, Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.digits import Digits
from byhand.lab.notation import Latex, Plain
from byhand.lab.notation.latex import printable
from byhand.lab.outline import Entry, Math, Tabulated

from ..checking import Question
from ..checking.shortening import Interval, cut_and_rounded
from ..fitting import cell_text, pieces_of
from ..ordering import lines_in
from ..solution import Part
from .model import Assignment
from .variants import Asked, Variant

_LONGEST_NAME = 100
_FINEST_SHARE = 1000  # of a mark
_DIGITS_ASKED = 3
_SLACK = 1e-6
_CELL = 'style="border:1px solid #888;padding:2px 10px;text-align:center"'

# HTML's signs, Cloze's, and those that Moodle's filters look for, such as [[ and @@.
_SPECIAL = re.compile(r"""[&<>"'{}~#=%\[\]@\\$]""")
# MathJax reads the page and not its source, so only a character in between stops it taking these for a formula.
_OPENS_TEX = re.compile(r"(?<=[\\$])")
_JOINER = "\u2060"


def moodle_xml(assignment: Assignment, sheets: Sequence[Sequence[Variant]]) -> bytes:
    """`sheets` has each student's variants, as `variants` gives them. Speak the language that they were made in."""
    quiz = ElementTree.Element("quiz")
    for number, column in enumerate(zip(*sheets, strict=True), 1):
        name = f"{number}. {column[0].title}"
        path = ["$course$", "top", _category(assignment.title) or _("Assignment"), _category(name)]
        _put(ElementTree.SubElement(quiz, "question", type="category"), "category", "/".join(path))
        scale = math.lcm(*(_share(asked).denominator for variant in column for asked in variant.asked))
        texts = {_text(variant, scale): variant.student for variant in reversed(column)}  # one, if all have one table
        for text, student in sorted(texts.items(), key=lambda item: item[1]):
            question = ElementTree.SubElement(quiz, "question", type="cloze")
            _put(question, "name", _name(_("{task}, variant {n}", task=name, n=str(student).zfill(3))))
            _put(question, "questiontext", text, format="html")
            _put(question, "generalfeedback", "", format="html")
    ElementTree.indent(quiz)
    content: bytes = ElementTree.tostring(quiz, "UTF-8", xml_declaration=True)
    return content


def _put(parent: ElementTree.Element, tag: str, text: str, **attributes: str) -> None:
    ElementTree.SubElement(ElementTree.SubElement(parent, tag, attributes), "text").text = text


def _name(text: str) -> str:
    """Moodle strips whatever looks like a tag from a name."""
    return printable(text).replace("<", "＜").replace(">", "＞").strip()


def _category(text: str) -> str:
    """A doubled slash is a slash. At either end it would join the path's own."""
    return re.sub(r"^/|/$", lambda _end: " / ", _name(text)[:_LONGEST_NAME]).replace("/", "//")


def _share(asked: Asked) -> Fraction:
    return Fraction(asked.marks).limit_denominator(_FINEST_SHARE)


def _text(variant: Variant, scale: int) -> str:
    """Weights are whole numbers, so all of a task's are multiplied by `scale`."""
    digits = Digits([*lines_in(variant.givens)])
    blocks = [f"<p>{_html(line)}</p>" for line in variant.wording.splitlines() if line.strip()]
    blocks += [_given(part, digits) for part in variant.givens]
    blocks += [f"<p>{_html(' '.join(variant.conventions))}</p>"] if variant.conventions else []
    if any(isinstance(asked.question, Question) for asked in variant.asked):
        blocks.append(_given(_("Give each number as a decimal, to at least three significant digits."), digits))
    items = []
    for _part, blanks in groupby(variant.asked, lambda asked: asked.part):
        items.append("<li>" + "".join(f"<p>{_html(one.label)} {_gap(one, scale)}</p>" for one in blanks) + "</li>")
    return "\n".join([*blocks, '<ol type="a">', *items, "</ol>"])


def _html(text: str) -> str:
    return _SPECIAL.sub(lambda sign: f"&#{ord(sign[0])};", _OPENS_TEX.sub(_JOINER, printable(text)))


def _within_gap(text: str) -> str:
    """Moodle decodes this once as it imports it, and shows the result as HTML. A bare # would end an option."""
    return _html(text).replace("&#", "&amp;\\#")


def _given(part: Part, digits: Digits) -> str:
    if isinstance(part, str):
        return f"<p>{_html(part)}</p>"
    if isinstance(part, Worked):
        return f"<p>{_html(part.label)} {_entry(part, digits, is_named=True)}</p>"
    if not isinstance(part, Tabulated):
        return ""

    def row(entries: Iterable[Entry], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag} {_CELL}>{_entry(one, digits)}</{tag}>" for one in entries) + "</tr>"

    caption = f'<caption style="caption-side:top">{_html(part.title)}</caption>' if part.title else ""
    body = "".join(row(entries, "td") for entries in part.rows)
    head = f"<thead>{row(part.header, 'th')}</thead>"
    return f'<table style="border-collapse:collapse;margin-bottom:1em">{caption}{head}<tbody>{body}</tbody></table>'


def _entry(entry: Entry, digits: Digits, *, is_named: bool = False) -> str:
    """Whatever may hold a user's words is written without TeX."""
    if isinstance(entry, Math):
        return _html(Plain().formula(entry.latex, entry.names)) if entry.names else _tex(entry.latex)
    if not isinstance(entry, Worked | Expr):
        return _html(cell_text(entry, digits))
    line = entry if isinstance(entry, Worked) else Worked("", "", entry)
    is_plain = not is_named or line.names or (line.numbers and any(leaf.note for leaf in line.numbers.leaves()))
    notation = Plain(digits) if is_plain else Latex(digits)
    written = notation.line(line)
    text = " ".join(
        [written.name, *pieces_of(written)] if is_named else pieces_of(written._replace(formula=[]))
    ).strip()
    return _html(text) if is_plain else _tex(text)


def _tex(latex: str) -> str:
    return r"\(" + latex.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + r"\)"


def _gap(asked: Asked, scale: int) -> str:
    question, weight = asked.question, _share(asked) * scale
    if isinstance(question, Pick):
        options = (
            ("=" if place in question.right else "%0%") + (_within_gap(option.strip()) or "…")
            for place, option in enumerate(question.options)
        )
        return f"{{{weight}:MULTICHOICE:{'~'.join(options)}}}"
    return f"{{{weight}:NUMERICAL:{'~'.join(_answers(question))}}}"


def _answers(question: Question) -> Iterator[str]:
    """A slip is listed where nothing right gives its number."""
    right = question.accepted
    yield f"={question.answer + 0.0:.10g}:0"
    yield from (f"={_span(interval)}" for interval in right)
    slipped = [(_shortened(value), _(slip.says)) for slip, value in question.slipped]
    for interval in dict.fromkeys(interval for interval, _said in slipped):
        if not any(_overlap(interval, other) for other in right):
            said = dict.fromkeys(said for other, said in slipped if _overlap(interval, other))
            yield f"%0%{_span(interval)}#{_within_gap(_either(*said))}"


def _shortened(value: float) -> Interval:
    """With as many digits as the question asks for, or more."""
    forms = [value, *cut_and_rounded(value, _DIGITS_ASKED), *cut_and_rounded(value, _DIGITS_ASKED + 1)]
    slack = abs(value) * _SLACK
    return min(forms) - slack, max(forms) + slack


def _either(first: str, second: str = "", *_others: str) -> str:
    if not second:
        return first
    return _("More than one slip gives this number. {first} Or: {second}", first=first, second=second)


def _overlap(one: Interval, other: Interval) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def _span(interval: Interval) -> str:
    low, high = interval
    return f"{(low + high) / 2 + 0.0:.12g}:{(high - low) / 2:.8g}"

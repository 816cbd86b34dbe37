"""Handouts as one Word file. Pandoc takes as long as we do, so it works on one batch while we write the next."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise

from byhand.i18n import language

from ..documents import pandoc
from ..documents.pandoc import Nodes
from ..documents.recurring import Recurring
from ..documents.word import Word, joined, portion
from ..fitting import GAP, width_of
from ..solution import Chapter
from .content import Blank, Block, Handout, Heading, Lettered

_BATCH = 700  # blocks: enough to repay starting pandoc, and few enough that the last is soon done
_PANDOCS = ThreadPoolExecutor(2, "pandoc")  # for all visitors together
_MOST_WAITING = 4  # batches
_TAB = pandoc.node("RawInline", ["openxml", "<w:r><w:tab /></w:r>"])
_GAP = pandoc.node("Str", "\N{EM SPACE}")
_ROOM = [_GAP]  # an empty line


class WordFile:
    def __init__(self, *, keeps_exercises_whole: bool = False) -> None:
        self._keeps_whole = keeps_exercises_whole
        self._blocks: Nodes = []
        self._recurring = Recurring()
        self._portions: list[Future[bytes]] = []

    def add(self, handout: Handout) -> None:
        self._blocks.append(pandoc.styled("Handout", pandoc.words(handout.title)))
        self._blocks.append(pandoc.styled("Whose", pandoc.words(handout.student)))
        for block, after in pairwise([*handout.blocks, None]):
            self._blocks += pandoc.sealed([*_nodes(block, after, self._recurring)])
        if len(self._blocks) >= _BATCH:
            self._hand_over()

    def finished(self) -> bytes:
        if self._blocks:
            self._hand_over()
        return joined([made.result() for made in self._portions], keeps_together=self._keeps_whole)

    def _hand_over(self) -> None:
        if len(self._portions) >= _MOST_WAITING:
            self._portions[-_MOST_WAITING].result()
        self._blocks += self._recurring.appendix()
        self._portions.append(_PANDOCS.submit(portion, self._blocks, language.get()))
        self._blocks = []


class _Chapter(Word):
    def __init__(self, chapter: Chapter, recurring: Recurring) -> None:
        super().__init__(chapter, [])
        self._recurring = recurring

    def in_cell(self, style: str, inlines: Nodes) -> pandoc.Node:
        return self._recurring.mention(super().in_cell(style, inlines))

    def heading(self, title: str) -> pandoc.Node:
        return pandoc.heading(2, self.words(title))


def _nodes(block: Block | None, after: Block | None, recurring: Recurring) -> Iterator[pandoc.Node]:
    if isinstance(block, Heading):
        yield pandoc.heading(1, [*pandoc.words(block.text), _TAB, _aside(block.aside)])
    elif isinstance(block, Lettered):
        letter = pandoc.strong(pandoc.words(block.letter))
        yield pandoc.styled("Asked", [*letter, _TAB, *pandoc.words(block.text), _TAB, _aside(block.marks)])
        lines = [_ROOM] * (block.lines - len(block.blanks)) + [*map(_blank, block.blanks)]
        yield pandoc.styled("Blank", *lines[:-1])
        yield pandoc.styled("Blank" if isinstance(after, Lettered) else "LastBlank", lines[-1])
    elif block:
        yield from _Chapter(block, recurring).blocks()


def _blank(blank: Blank) -> Nodes:
    if not blank.options:
        return [*pandoc.words(blank.label), _GAP, *pandoc.words("_" * 20 + " " + blank.unit)]
    inlines, used = pandoc.words(blank.label), width_of(blank.label)
    for option in (f"☐ {option}" for option in blank.options):
        # LibreOffice would break a line between a box and its words, whatever space parts them.
        width = width_of(option) + GAP
        if used and used + width > Word.LINE:
            inlines.append({"t": "LineBreak"})
            used = 0
        inlines += [_GAP, *pandoc.words(option)]
        used += width
    return inlines


def _aside(text: str) -> pandoc.Node:
    return pandoc.node("Span", [pandoc.attributes("Aside"), pandoc.words(text)])

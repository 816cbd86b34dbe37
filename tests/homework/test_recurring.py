"""A cell that pandoc sets once and we copy is the cell that it would have set in its place."""

import io
from zipfile import ZipFile

from byhand.homework.documents import pandoc
from byhand.homework.documents.recurring import Recurring
from byhand.homework.documents.word import joined, portion

FRACTION = pandoc.styled("Name", [pandoc.math(r"\frac{1}{2}", display=True)])
CELLS = [
    [FRACTION],
    [FRACTION, pandoc.styled("Won", [pandoc.math(r"\frac{1}{2}", display=True)])],
    [pandoc.styled("Label", [])],
    [pandoc.styled("Compact", pandoc.words("<w:p><!--copy 0--></w:p> 晴"))],
]


def document(portions):
    return ZipFile(io.BytesIO(joined([portion(blocks, "en") for blocks in portions]))).read("word/document.xml")


def test_copies_are_the_same_as_cells_set_in_place():
    recurring, portions = Recurring(), []
    for _ in range(2):
        row = [[*map(recurring.mention, cell)] for cell in CELLS]
        portions.append([pandoc.table([], [row], [0.25] * 4), *recurring.appendix()])
    assert len(portions[1]) == 1, "the second has nothing new to set"
    assert document(portions) == document([[pandoc.table([], [CELLS], [0.25] * 4)]] * 2)
